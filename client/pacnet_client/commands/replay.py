"""`pacnet replay FILE [--verify | --gif OUT]`"""

import argparse
import sys
import time
from math import inf
from pathlib import Path
from typing import Final

from pacnet_client.desktop.files import explained
from pacnet_shared.disk.reading import open_replay, read_head
from pacnet_shared.errors import PacnetError
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.replay.reader import Replay
from pacnet_shared.replay.verify import clock_text, verify
from pacnet_shared.rules.modes import mode_of

_PROGRESS_EVERY_S: Final = 1.0


def run(args: argparse.Namespace) -> int:
    if args.gif is None and (args.start, args.end) != (None, None):
        raise PacnetError("--from and --to are a clip's; add --gif OUT.")
    replay = open_replay(args.file)
    if args.gif is not None:
        _save_clip(args, replay)
        return 0
    if args.verify:
        _verify(args.file, replay)
        return 0
    # Here, so that verifying needs no pygame.
    from pacnet_client.desktop.platform import run_window
    from pacnet_client.scenes.playback.viewer import ViewerScene

    return run_window(lambda app: [ViewerScene(app, replay)])


class _Progress:
    """A line on standard error, now and then, for work that takes a while."""

    def __init__(self, verb: str, ticks: int, at_once: bool = False) -> None:
        self._verb, self._ticks = verb, ticks
        self._due_s = time.monotonic() + (0 if at_once else _PROGRESS_EVERY_S)

    def show(self, position: int) -> None:
        if time.monotonic() >= self._due_s:
            self._due_s = time.monotonic() + _PROGRESS_EVERY_S
            line = f"{self._verb} {clock_text(position)} of {clock_text(self._ticks)}"
            print(line, end="\r" if sys.stderr.isatty() else "\n", file=sys.stderr, flush=True)


def _save_clip(args: argparse.Namespace, replay: Replay) -> None:
    from pacnet_client.desktop.clips import make_gif
    from pacnet_client.desktop.system_fonts import SystemFonts
    from pacnet_client.render import labels
    from pacnet_client.render.film import USUAL_CLIP_TICKS, Clip

    labels.use_fonts(SystemFonts(patient=True))
    start = round((args.start or 0) * TICKS_PER_S)
    end = start + USUAL_CLIP_TICKS if args.end is None else round(args.end * TICKS_PER_S)
    clip, out = Clip(replay, start, end).checked(), args.gif
    with explained(f"Cannot write {out}"):
        # A slip of the hand must not cost someone the recording itself.
        if out.is_file() and read_head(out, 3) not in (b"GIF8", b""):
            raise PacnetError(f"{out} exists and is not a GIF; choose another name.")
        data, progress = bytearray(), _Progress("drawn", clip.ticks, at_once=True)
        for share, piece in make_gif(clip):
            data += piece
            progress.show(round(share * clip.ticks))
        out.write_bytes(data)
    print(f"{out}: {clock_text(clip.start)} to {clock_text(clip.end)}, {len(data) / 1e6:.1f} MB")


def _verify(path: Path, replay: Replay) -> None:
    contents = replay.contents
    try:
        last, catches, gaps = verify(replay, _Progress("checked", contents.ticks).show)
    except PacnetError as error:
        raise PacnetError(f"{path}: {error}") from None
    print(
        f"verified: score {last.score}, catches {len(catches)}, last tick {last.tick}, "
        f"level {last.level} ({clock_text(contents.ticks)}, {contents.ending.value})"
    )
    names = contents.names_at(contents.ticks)
    # A name must not fail on a console that lacks its letters.
    encoding = sys.stdout.encoding
    mode = mode_of(last.settings)
    # In Royale it is rounds that win, and not points.
    places = {each.player_id: each.place for each in mode.standings(last) if mode.has_rivals}
    for player in sorted(last.players, key=lambda each: (places.get(each.id, inf), -each.score)):
        name = names.get(player.id, f"Player {player.id}").encode(encoding, "replace")
        print(f"{player.score:>9}  {name.decode(encoding)}")
    if gaps:
        print(f"gaps: {gaps}; play that the recorder did not see is taken on trust")
