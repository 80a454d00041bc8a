from pathlib import Path

import pygame
import pytest

from pacnet_client.render import palette
from pacnet_client.scenes.playback.practice import PracticeScene
from pacnet_client.scenes.playback.replays import PAGE_GAMES, ReplayListScene
from pacnet_client.scenes.playback.viewer import RUN_UP_TICKS, ViewerScene
from pacnet_shared.disk.reading import open_replay
from pacnet_shared.disk.replay_folder import ReplayFolder, file_name
from pacnet_shared.disk.replay_writer import ReplayWriter
from pacnet_shared.geometry import LEFT, RIGHT
from pacnet_shared.replay.reader import read_replay
from pacnet_shared.rules.keyframe import checksum
from pacnet_shared.rules.seats import BLINKY, INKY, PACMAN, SEAT_TABLE
from pacnet_shared.rules.state import PLAY
from tests.replays import NOON_S, Disk, Table


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    disk = Disk(tmp_path_factory.mktemp("replays"))
    Table(disk.recorder()).finish()
    return disk.files()[0].read_bytes()


@pytest.fixture
def viewer(ui, recording):
    ui.start(ViewerScene(ui.app, read_replay(recording)))
    return ui.top


def ticks_over(ui, scene, frames):
    before = scene.state.tick
    ui.frames(frames)
    return scene.state.tick - before


def test_the_viewer_runs_from_a_quarter_to_eight_times(ui, viewer):
    assert ticks_over(ui, viewer, 8) == pytest.approx(8, abs=1)
    ui.tap(*"zzz")
    assert ticks_over(ui, viewer, 8) == pytest.approx(2, abs=1)
    ui.pad(*["rightshoulder"] * 6)
    assert ticks_over(ui, viewer, 8) == pytest.approx(64, abs=1)


def test_pausing_and_single_steps_both_ways(ui, viewer):
    ui.tap("right", "space")
    here = viewer.playhead.position
    assert here > 300
    assert ticks_over(ui, viewer, 3) == 0
    ui.tap("f", "f", "r")
    assert viewer.playhead.position == here + 1
    ui.click("Play")
    assert ticks_over(ui, viewer, 4) >= 3


def test_rewind_lasts_while_a_key_or_the_mouse_is_held(ui, viewer):
    ui.tap("right")
    ui.hold("r")
    assert ticks_over(ui, viewer, 5) == pytest.approx(-10, abs=1)
    ui.release("r")
    assert ticks_over(ui, viewer, 3) > 0
    pos = next(box.center for words, box in ui.words if words == "Rewind")
    ui.post(pygame.MOUSEBUTTONDOWN, pos=pos, button=pygame.BUTTON_LEFT)
    assert ticks_over(ui, viewer, 5) == pytest.approx(-10, abs=1)
    ui.post(pygame.MOUSEBUTTONUP, pos=pos, button=pygame.BUTTON_LEFT)
    assert ticks_over(ui, viewer, 3) > 0


def test_catches_are_marked_on_the_timeline_and_can_be_gone_to(ui, viewer, recording):
    catches = read_replay(recording).contents.catches
    track = viewer.timeline.track
    for catch in catches:
        spot = pygame.Rect(0, 0, 8, 16)
        spot.center = track.left + track.width * catch.position // viewer.playhead.length, track.y
        assert ui.pixels_of(palette.SEAT_COLOURS[catch.seat], spot)
    ui.tap("p", "down", "down")
    assert viewer.playhead.position == catches[1].position - RUN_UP_TICKS
    ui.tap("up")
    assert viewer.playhead.position == catches[0].position - RUN_UP_TICKS


def test_dragging_the_timeline_to_the_end_and_watching_again(ui, viewer):
    track = viewer.timeline.track
    ui.post(pygame.MOUSEBUTTONDOWN, pos=track.center, button=pygame.BUTTON_LEFT)
    assert viewer.playhead.position == pytest.approx(viewer.playhead.length / 2, abs=5)
    ui.post(pygame.MOUSEMOTION, pos=(9999, 0), buttons=(1, 0, 0))
    ui.post(pygame.MOUSEBUTTONUP, pos=(9999, 0), button=pygame.BUTTON_LEFT)
    assert viewer.playhead.at_end
    ui.click("Again")
    assert viewer.playhead.position < 5


def test_taking_over_waits_for_a_key_and_returns_to_the_same_moment(ui, viewer):
    ui.tap("right", "t")
    moment = checksum(viewer.state)
    ui.choose("Blinky")
    scene = ui.top
    # Taking over is a step of its own, in which nothing is played.
    assert (scene.state.tick, scene.practice.seat) == (viewer.state.tick + 1, BLINKY)
    assert scene.state.play_tick == viewer.state.play_tick
    assert ticks_over(ui, scene, 3) == 0
    ui.tap("left")
    assert ticks_over(ui, scene, 3) > 0
    ui.tap("escape")
    ui.choose("Leave")
    assert (ui.top, checksum(viewer.state)) == (viewer, moment)


def test_practice_is_set_up_from_its_menu_with_a_pad(ui):
    scene = PracticeScene(ui.app)
    ui.start(scene)
    for label, button in (("Seat", "left"), ("Seat", "left"), ("Maze", "right"), ("Level", "left")):
        ui.focus(label, pad=True)
        ui.pad(f"dpad_{button}")
    ui.choose("Invincible", pad=True)
    assert ticks_over(ui, scene, 3) == 0
    ui.choose("Play", pad=True)
    ui.frames(2)
    state = scene.state
    assert (state.level, state.maze.name.lower(), state.invincible) == (256, "compact", True)
    assert state.actor(INKY).driver
    assert not ui.desktop.folders.data.exists()


def test_practice_has_every_mode_and_leaves_a_seat_that_the_next_one_lacks(ui):
    scene, played = PracticeScene(ui.app), []
    ui.start(scene)
    for label, button in (("Mode", "left"), ("Seat", "right"), ("Mode", "right")):
        ui.focus(label, pad=True)
        ui.pad(f"dpad_{button}")
        played.append((scene.state.settings.mode, scene.state.driven_by(1).seat))
    assert played == [("royale", PACMAN), ("royale", 5), ("classic", PACMAN)]


@pytest.fixture
def practice(ui):
    scene = PracticeScene(ui.app)
    ui.start(scene)
    ui.choose("Play")
    while scene.state.phase != PLAY:
        scene.advance()
    return scene


def test_save_point_retry_rewind_and_slow_motion(ui, practice):
    ui.tap("right", "p", "k")
    saved = practice.state.tick
    assert practice.state.pacman.heading == RIGHT
    ui.hold("left")
    ui.frames(10)
    assert practice.state.pacman.heading == LEFT
    ui.hold("r")
    assert ticks_over(ui, practice, 3) < 0
    ui.release("r")
    ui.tap(*"zzz")
    assert ticks_over(ui, practice, 8) == pytest.approx(2, abs=1)
    ui.tap("p", "l")
    assert practice.state.tick == saved


def test_step_mode_by_key_and_by_swipe(ui, practice):
    ui.tap("f")
    col = practice.state.pacman.x >> 3
    assert ticks_over(ui, practice, 3) == 0
    ui.tap("left")
    ui.frames(14)
    assert practice.state.pacman.x >> 3 == col - 1
    ui.post(pygame.MOUSEBUTTONDOWN, pos=(200, 200), button=pygame.BUTTON_LEFT)
    ui.post(pygame.MOUSEMOTION, pos=(100, 200), buttons=(1, 0, 0))
    ui.post(pygame.MOUSEBUTTONUP, pos=(100, 200), button=pygame.BUTTON_LEFT)
    ui.frames(14)
    assert practice.state.pacman.x >> 3 == col - 2
    ui.tap("r")
    assert practice.state.pacman.x >> 3 == col - 1


def fill_folder(ui, files):
    folder = ui.desktop.folders.replays
    folder.mkdir(parents=True)
    for serial, data in enumerate(files):
        (folder / file_name(NOON_S, serial)).write_bytes(data)
    ui.start(ReplayListScene(ui.app))
    return folder


def test_an_empty_list_says_how_it_fills(ui):
    ui.start(ReplayListScene(ui.app))
    assert ui.shows("is recorded here")
    ui.choose("Back")
    assert not ui.app.scenes


def test_watching_keeping_and_deleting_from_the_list(ui, recording):
    folder = fill_folder(ui, [recording])
    assert ui.shows("one, two, three")
    assert ui.shows(f"{read_replay(recording).contents.score:,}")
    ui.tap("return")
    ui.choose("Watch")
    assert isinstance(ui.top, ViewerScene)
    ui.tap("escape", "return")
    ui.choose("Keep")
    assert [path.parent.name for path in folder.rglob("*.pacreplay")] == ["kept"]
    ui.tap("return")
    ui.choose("Delete")
    ui.choose("Cancel")
    assert list(folder.rglob("*.pacreplay"))
    ui.tap("return")
    ui.choose("Delete")
    ui.choose("Delete")
    assert not list(folder.rglob("*.pacreplay"))


def test_the_list_has_pages_and_shows_a_bad_file_with_its_fault(ui):
    fill_folder(ui, [b"junk"] * (PAGE_GAMES + 1))
    assert ui.shows("1 of 2")
    assert ui.shows("not a pacnet replay")
    ui.tap("right")
    assert ui.shows("2 of 2")
    ui.tap("return")
    ui.choose("Delete")
    ui.choose("Delete")
    assert ui.shows("1 of 1")


def test_a_game_that_has_gone_since_the_list_was_made_is_a_message(ui, recording):
    folder = fill_folder(ui, [recording])
    next(folder.iterdir()).unlink()
    for choice in ("Watch", "Keep"):
        ui.tap("return")
        ui.choose(choice)
        assert ui.shows("Sorry")
        ui.tap("escape")


def test_the_client_keeps_its_own_copy(ui):
    troubles = []
    recordings = ReplayWriter(ReplayFolder(ui.desktop.folders.replays), troubles.append)
    table = Table(recordings.recorder(), lives=1)
    table.finish()
    recordings.close()
    (file,) = ui.desktop.folders.replays.iterdir()
    assert open_replay(file).contents.last_checksum == checksum(table.state)
    assert not troubles


def test_the_winner_of_a_replay_that_is_taken_over_keeps_their_name(ui):
    viewer = ViewerScene(ui.app, open_replay(Path(__file__).parents[2] / "data/versus.pacreplay"))
    ui.start(viewer)
    viewer.playhead.seek(viewer.playhead.length)
    winner = viewer.state.winner
    loser = next(each for each in viewer.state.players if each.id != winner)
    ui.tap("t")
    ui.choose(SEAT_TABLE[loser.seat].name)
    assert ui.top.names()[winner] == viewer.names()[winner]
    assert ui.shows(viewer.names()[winner]) and not ui.shows("Player ")


def test_escape_leaves_the_menu_that_practice_opens_on(ui):
    scene = PracticeScene(ui.app)
    ui.start(scene)
    ui.choose("Mode")
    ui.tap("escape")
    assert not ui.app.scenes
