"""Work that is done ahead: it leaves later frames nothing slow to do, and changes no picture."""

from itertools import count

import pygame
import pytest

from pacnet_client.desktop.platform import Desktop
from pacnet_client.online.destination import Destination
from pacnet_client.online.smoothing import positions_of
from pacnet_client.render import labels, palette, rehearsal, strips, walls
from pacnet_client.render.display import DESKTOP
from pacnet_client.render.game_view import GameView
from pacnet_client.render.maze_image import render_maze
from pacnet_client.render.patches import Patches
from pacnet_client.render.picture import Picture
from pacnet_client.render.rehearsal import rehearse
from pacnet_client.scenes.room import game
from pacnet_client.scenes.room.connecting import ServerScene
from pacnet_client.ui.chores import Chore
from pacnet_shared.mazes.shipped import classic, shipped_maze
from pacnet_shared.rules.seats import ANY_SEAT, BLINKY, PACMAN
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.state import CLEARED, OVER
from pacnet_shared.rules.timing import CLEARED_STILL_TICKS
from pacnet_shared.steps import finish
from tests.client.pixels import SIZE, Shot, pixels
from tests.client.ui_world import arrive, open_world, room_scene
from tests.games import playing, run_until

# The driver puts its own in place of these.
SHOW_PATCH = Patches.show
MOST_OPENING_FRAMES = Desktop.opening_frames


def test_the_flash_and_the_next_maze_are_ready_in_time_and_look_the_same(monkeypatch):
    state, view = playing(), GameView()
    state.mazes = classic(), shipped_maze("compact")
    view.expect(SIZE, Picture(state, state, positions_of(state)), DESKTOP)
    while view.prepare():
        pass
    state.enter(CLEARED)
    state.phase_ticks = CLEARED_STILL_TICKS
    flashing = state.copy()
    run_until(state, lambda: state.level == 2)
    unprepared = [Shot(each).pixels() for each in (flashing, state)]
    monkeypatch.setattr(walls, "tile_image", lambda *_: pytest.fail("walls were drawn in play"))
    assert state.maze is not classic()
    assert [Shot(each, view=view).pixels() for each in (flashing, state)] == unprepared


@pytest.mark.parametrize("name", ["classic", "orbit"])
def test_a_maze_has_no_seams_between_its_strips(name, monkeypatch):
    pictures = []
    for strip_pixels in (1, 10**9):
        monkeypatch.setattr(strips, "_STRIP_PIXELS", strip_pixels)
        pictures.append(pixels(render_maze(shipped_maze(name), 2)))
    assert pictures[0] == pictures[1]


def open_room(ui, monkeypatch, step_s):
    """Each step of work takes `step_s`. Returns the number of frames for which it stays black."""
    monkeypatch.setattr(Patches, "show", SHOW_PATCH)
    monkeypatch.setattr(Desktop, "opening_frames", MOST_OPENING_FRAMES)
    open_world(ui)
    steps = count()
    monkeypatch.setattr(game, "Chore", lambda work, _: Chore(work, lambda: next(steps) * step_s))
    ui.start(ServerScene(ui.app, Destination("arcade", name="Ann")))
    ui.until(lambda: room_scene(ui))
    frames = 0
    while not any(pixels(ui.surface)):
        ui.frames()
        frames += 1
    return frames


def test_a_room_s_first_picture_is_made_over_a_few_frames(ui, monkeypatch):
    assert 2 < open_room(ui, monkeypatch, 3e-5) < MOST_OPENING_FRAMES


def test_a_slow_computer_does_not_wait_long_for_a_room_s_first_picture(ui, monkeypatch):
    assert open_room(ui, monkeypatch, 0.003) == MOST_OPENING_FRAMES


def test_a_rehearsed_picture_needs_nothing_more_and_looks_the_same(monkeypatch):
    state, view = playing((PACMAN, BLINKY), mode="versus"), GameView()
    picture = Picture(state, state, positions_of(state), own_players=(2,), names={1: "Rehearsed"})
    size = 611, 503
    finish(view.rehearse(size, picture, DESKTOP))
    rehearsed, plain = pygame.Surface(size), pygame.Surface(size)
    with monkeypatch.context() as patch:
        # Whatever is new would break this drawing off.
        patch.setattr(rehearsal, "_things_left", 0)
        patch.setattr(walls, "tile_image", lambda *_: pytest.fail("walls were drawn late"))
        view.draw(rehearsed, picture)
    GameView().draw(plain, picture)
    assert pixels(rehearsed) == pixels(plain)


def test_a_game_may_move_to_another_maze_while_its_picture_is_rehearsed():
    state, view = playing(maze=shipped_maze("compact")), GameView()
    state.mazes = state.maze, classic()
    steps = view.rehearse(SIZE, Picture(state, state, positions_of(state)), DESKTOP)
    next(steps)
    state.enter(CLEARED)
    run_until(state, lambda: state.maze is classic())
    finish(steps)
    assert Shot(state, view=view).pixels() == Shot(state).pixels()


def test_a_rehearsal_takes_a_few_things_at_a_time_and_ends():
    # The last has no font, so it is made of many smaller things.
    lines = [f"Rehearsed line {number}" for number in range(20)] + ["\u4e00\u4e01\u4e02\u4e03"]
    drawn = []

    def draw():
        drawn[:] = [labels.render_label(line, 13, palette.PINK) for line in lines]

    assert len(list(rehearse(draw))) > 6
    assert len(drawn) == len(lines)
    assert len(list(rehearse(draw))) == 1


def test_the_results_are_rehearsed_unseen_while_the_game_is_over(ui, monkeypatch):
    monkeypatch.setattr(Patches, "show", SHOW_PATCH)
    world = open_world(ui, settings=Settings(lives=1))
    room = arrive(ui, wish=PACMAN)
    world.join("A name apart", ANY_SEAT)
    while room.state.phase != OVER:
        world.run(0.4)
        ui.frames()
    before = pygame.image.tobytes(ui.surface, "RGB")
    while room.prepare():
        pass
    assert pygame.image.tobytes(ui.surface, "RGB") == before
    set_line, late = labels.typeset.set_line, []
    monkeypatch.setattr(
        labels.typeset, "set_line", lambda line, *rest: late.append(line) or set_line(line, *rest)
    )
    ui.until("Pac-Man scored")
    assert ui.shows("A name apart")
    assert not any("Pac-Man scored" in line or "A name" in line for line in late), late
