import pytest

from pacnet_client.render import palette
from pacnet_client.render.overlay import mode_of, planned_path
from pacnet_shared.geometry import DOWN, LEFT, RIGHT, UP
from pacnet_shared.rules.fright import begin_fright
from pacnet_shared.rules.keyframe import checksum
from pacnet_shared.rules.seats import BLINKY, CLYDE, GHOST_SEATS, INKY, PINKY
from pacnet_shared.rules.state import BIG
from pacnet_shared.rules.step import step
from tests.client.pixels import Shot
from tests.games import playing, put


def chase():
    state = playing()
    state.mode_switches, state.invincible = 1, True
    state.pacman.stall_passes = BIG
    return state


@pytest.mark.parametrize("seat", [BLINKY, PINKY, CLYDE])
@pytest.mark.parametrize("reversing", [False, True])
def test_the_path_is_the_one_that_the_ghost_then_takes(seat, reversing):
    state = chase()
    ghost = put(state, seat, 21, 3, UP, past_px=2)
    ghost.must_reverse = reversing
    path, taken = planned_path(state, seat), []
    while len(taken) < len(path):
        if ghost.decision_tile not in taken[-1:]:
            taken.append(ghost.decision_tile)
        step(state)
    assert len(path) > 10
    assert taken == path


def test_modes_are_named():
    state = playing((0, PINKY))
    blinky, pinky, _, clyde = state.ghosts
    assert [mode_of(state, each) for each in (blinky, clyde)] == ["SCATTER", "WAIT"]
    state.mode_switches = 1
    put(state, PINKY, 1, 1, RIGHT)
    put(state, CLYDE, 12, 23, LEFT)
    assert [mode_of(state, each) for each in (blinky, pinky, clyde)] == ["CHASE", "PERSON", "SHY"]
    begin_fright(state)
    assert mode_of(state, blinky) == "FRIGHT"


def test_targets_inkys_vector_and_clydes_circle_are_drawn():
    state = chase()
    put(state, 0, 12, 20, LEFT)
    for seat, col in zip(GHOST_SEATS, (18, 1, 26, 21), strict=True):
        put(state, seat, col, 17 if seat == BLINKY else 1, DOWN if seat == BLINKY else LEFT)
    put(state, INKY, 26, 2, UP)
    plain, shot = Shot(state), Shot(state, overlay=True)
    col, row = state.maze.cell_of(state.ghosts[0].decision_tile)
    inkys_target = shot.cell(2 * 10 - col, 2 * 20 - row).inflate(16, 16)
    assert shot.count(palette.PINK, shot.cell(8, 20).inflate(8, 8)) > 10
    assert shot.count(palette.CYAN, inkys_target) > 10
    # Inside walls, where no path runs: the vector, then the circle.
    for cell in ((16, 18), (4, 18)):
        assert shot.pixels(shot.cell(*cell)) != plain.pixels(plain.cell(*cell))


def test_drawing_it_leaves_the_game_alone():
    state = playing()
    before = checksum(state)
    Shot(state, overlay=True)
    assert checksum(state) == before
