"""The editor, clips and the list of replays: `python -m tests.bench.making`.

The real scenes run in a 1152x864 window with no display. Times are CPU time, which is also the
clock by which the scenes share out their long work.
"""

import gc
import statistics
import tempfile
import time
from pathlib import Path

import pygame
import pytest

from pacnet_client.commands.arena.games import Fixture, set_up
from pacnet_client.desktop.clips import make_gif
from pacnet_client.render.film import LONGEST_CLIP_TICKS, USUAL_CLIP_TICKS, Clip
from pacnet_client.scenes.editor.document import Document
from pacnet_client.scenes.editor.draft import draft_of_file
from pacnet_client.scenes.editor.scene import EditorScene
from pacnet_client.scenes.playback.replays import ReplayListScene
from pacnet_shared.disk.reading import open_replay
from pacnet_shared.disk.replay_folder import file_name
from pacnet_shared.geometry import TICKS_PER_S, Cell
from pacnet_shared.mazes.generator import generate
from tests.client.ui_driver import Driver
from tests.replays import NOON_S, Disk, Table

FILES = 10_000


def cost_ms(work, *args, **fields):
    began_s = time.process_time()
    work(*args, **fields)
    return (time.process_time() - began_s) * 1000


def editor(ui, size):
    draft, _ = draft_of_file(generate(1, size))
    open_ms = cost_ms(lambda: ui.start(EditorScene(ui.app, Document(ui.desktop.mazes, draft))))
    places = [ui.top.view.rect_of(Cell(step // 2, step)).center for step in range(1, size[1])]
    ui.post(pygame.MOUSEBUTTONDOWN, pos=places[0], button=pygame.BUTTON_LEFT)
    costs = [cost_ms(ui.post, pygame.MOUSEMOTION, pos=pos, buttons=(1, 0, 0)) for pos in places]
    ui.app.remove(ui.top)
    print(
        f"editor, {size[0]}x{size[1]}: opens in {open_ms:.0f} ms; a frame of a mirrored stroke "
        f"takes {statistics.median(costs):.1f} ms, at worst {max(costs):.1f}"
    )


def clip(folder, title, fixture, ticks=USUAL_CLIP_TICKS):
    disk = Disk(folder / title)
    contest = set_up(fixture, recorder := disk.recorder())
    for _ in range(240 + ticks):
        contest.advance()
    recorder.close()
    chosen, pieces = Clip(open_replay(disk.files()[0]), 240, 240 + ticks), []
    took_ms = cost_ms(lambda: pieces.extend(piece for _, piece in make_gif(chosen)))
    size_mb = sum(map(len, pieces)) / 1e6
    print(f"a {ticks // TICKS_PER_S} s clip, {title}: {size_mb:.2f} MB in {took_ms / 1000:.1f} s")


def replay_list(ui, folder, title, name_of, changes_per_s):
    disk = Disk(folder / title)
    Table(disk.recorder(), changes_per_s=changes_per_s).finish()
    data, replays = disk.files()[0].read_bytes(), ui.desktop.folders.replays
    replays.mkdir(parents=True, exist_ok=True)
    for serial in range(FILES):
        (replays / name_of(serial)).write_bytes(data)
    for visit in ("first", "again"):
        costs = [cost_ms(lambda: ui.start(ReplayListScene(ui.app)))]
        while ui.top.animated:
            costs.append(cost_ms(ui.frames))
        turn_ms = cost_ms(ui.tap, "right")
        print(
            f"{FILES} replays, {title}, {visit}: opens in {costs[0]:.0f} ms, "
            f"filled after {sum(costs):.0f} ms; a page turns in {turn_ms:.0f} ms"
        )
        ui.app.remove(ui.top)
    for path in replays.iterdir():
        path.unlink()


def main():
    with tempfile.TemporaryDirectory() as home, pytest.MonkeyPatch.context() as patch:
        patch.setattr("pacnet_client.desktop.window.first_size", lambda *_: (1152, 864))
        folder = Path(home)
        ui = Driver(folder, patch)
        ui.desktop.now_s = time.process_time
        # As the desktop's loop does.
        gc.freeze()
        for size in ((28, 31), (64, 64)):
            editor(ui, size)
        (folder / "large.txt").write_text(generate(1, (64, 64)))
        crowd = ("easy", "normal") * 4
        clip(folder, "Classic", Fixture(("normal",), 1))
        clip(folder, "Versus for five", Fixture(crowd[:5], 1, mode="versus"))
        clip(folder, "Royale for eight", Fixture(crowd, 1, mode="royale"))
        clip(folder, "that in 64x64", Fixture(crowd, 1, str(folder / "large.txt"), "royale"))
        clip(folder, "the longest", Fixture(crowd, 2, mode="royale"), LONGEST_CLIP_TICKS)
        replay_list(ui, folder, "games", lambda serial: file_name(NOON_S + serial, 0), 4)
        replay_list(ui, folder, "renamed", lambda serial: f"{serial}.pacreplay", 4)
        replay_list(ui, folder, "all waits", lambda serial: file_name(NOON_S + serial, 0), 0)
        ui.close()


if __name__ == "__main__":
    main()
