"""Work that is done ahead: it leaves later frames nothing slow to do, and changes no picture."""

import pygame
import pytest

from pacnet_client.online.smoothing import positions_of
from pacnet_client.render import labels, palette, walls
from pacnet_client.render.display import DESKTOP
from pacnet_client.render.game_view import GameView
from pacnet_client.render.patches import Patches
from pacnet_client.render.picture import Picture
from pacnet_client.render.rehearsal import rehearse
from pacnet_shared.mazes.shipped import classic, shipped_maze
from pacnet_shared.rules.seats import ANY_SEAT, PACMAN
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.state import CLEARED, OVER
from pacnet_shared.rules.timing import CLEARED_STILL_TICKS
from tests.client.pixels import SIZE, Shot
from tests.client.ui_world import arrive, open_world
from tests.games import playing, run_until

# The driver puts its own in place of this.
SHOW_PATCH = Patches.show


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
