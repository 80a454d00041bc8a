"""Clips, the timeline's marks, what the list leaves out, and watching a bot."""

import os

import pygame
from PIL import Image

from pacnet_client.commands.arena.games import Fixture, set_up
from pacnet_client.render import palette
from pacnet_client.scenes.menus.main_menu import MainMenuScene
from pacnet_client.scenes.playback.bot_game import BotGameScene
from pacnet_client.scenes.playback.replays import ReplayListScene
from pacnet_client.scenes.playback.viewer import ViewerScene
from pacnet_shared.disk.reading import open_replay
from pacnet_shared.disk.replay_folder import file_name
from pacnet_shared.replay import format as fmt
from pacnet_shared.rules.events import ATE_GHOST, FELL
from pacnet_shared.rules.keyframe import checksum
from pacnet_shared.rules.seats import PACMAN
from tests.replays import NOON_S, Disk, Table
from tests.shared.odd_replays import blocks_of, file_of


def recorded(folder, ticks, changes_per_s=4):
    disk = Disk(folder)
    table = Table(disk.recorder(), (PACMAN,), changes_per_s=changes_per_s)
    table.run(ticks)
    table.recorder.close()
    return disk.files()[0]


def test_a_dropped_replay_opens_and_a_stretch_of_it_is_saved(ui, tmp_path):
    path = recorded(tmp_path / "game", 700).rename(tmp_path / "from a friend.bin")
    ui.start(MainMenuScene(ui.app))
    ui.post(pygame.DROPFILE, file=str(path))
    viewer = ui.top
    ui.tap("right", "k", "z")
    ui.post(pygame.MOUSEWHEEL, y=-1)
    ui.click("End here")
    assert len(viewer.clip) == 60
    ui.click("Save 1.0 s as a GIF")
    ui.until("Clip saved")
    (clip,) = ui.desktop.folders.clips.iterdir()
    with Image.open(clip) as gif:
        assert gif.n_frames == 30
    ui.choose("OK")
    assert ui.top is viewer


def test_the_timeline_marks_eaten_ghosts_and_knock_outs(ui, tmp_path):
    disk = Disk(tmp_path / "game")
    contest = set_up(Fixture(("normal",), 1, "compact", "royale"), recorder := disk.recorder())
    first = {}
    while not {ATE_GHOST, FELL} <= first.keys():
        first = {event.kind: event for event in contest.advance()} | first
    recorder.close()
    ui.start(ViewerScene(ui.app, open_replay(disk.files()[0])))
    timeline, length = ui.top.timeline, ui.top.playhead.length
    fallen = palette.SEAT_COLOURS[first[FELL].seat]
    for kind, colour in ((ATE_GHOST, palette.FRIGHTENED), (FELL, fallen)):
        x = timeline.track.left + timeline.track.width * first[kind].tick // length
        assert ui.pixels_of(colour, pygame.Rect(x - 8, timeline.track.top - 8, 16, 8))


def test_the_list_is_in_date_order_and_leaves_out_what_is_not_a_game(ui, tmp_path):
    folder = ui.desktop.folders.replays
    folder.mkdir(parents=True)
    game = recorded(tmp_path / "game", 700).read_bytes()
    wait = recorded(tmp_path / "wait", 700, changes_per_s=0).read_bytes()
    fragment = recorded(tmp_path / "fragment", 200).read_bytes()
    for day, data in enumerate((game, wait, game, fragment, game)):
        blocks = blocks_of(data)
        blocks[0][1] = started_s = NOON_S + day * 86_400
        path = folder / ("sent.pacreplay" if day == 2 else file_name(started_s, 0))
        path.write_bytes(file_of(blocks, fmt.PREAMBLE))
        # As after a copy: the files' own times run the other way.
        os.utime(path, (NOON_S - day, NOON_S - day))
    ui.start(ReplayListScene(ui.app))

    def days():
        dates = [int(row.label[8:10]) for row in ui.top.rows() if row.label.startswith("2026")]
        return [date - min(dates) for date in dates]

    assert days() == [4, 2, 0]
    ui.focus("Show")
    ui.tap("left")
    assert days() == [4, 3, 2, 1, 0]

    # The next list knows which to leave out, without opening them.
    ui.app.remove(ui.top)
    files, opened = ui.desktop.replays, []
    contents = files.contents
    files.contents = lambda saved: opened.append(saved) or contents(saved)
    ui.start(ReplayListScene(ui.app))
    assert days() == [4, 2, 0] and len(opened) == 3


def test_a_watched_bot_can_be_rewound_and_its_failure_is_shown(ui, tmp_path):
    bot = tmp_path / "mine.py"
    bot.write_text("def move(view):\n    assert view.score < 30, 'too rich'\n")
    failures = []
    scene = BotGameScene(ui.app, set_up(Fixture((str(bot),), 1), None), "mine", failures.append)
    ui.start(scene)
    ui.tap("x", "x", "x")
    ui.until("mine failed: AssertionError: too rich")
    last = checksum(scene.state)
    ui.tap("p", "r", "r")
    assert checksum(scene.state) != last
    ui.tap("f", "f", "f")
    assert (checksum(scene.state), len(failures)) == (last, 1)
