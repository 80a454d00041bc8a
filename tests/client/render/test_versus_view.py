import pytest

from pacnet_client.render import palette
from pacnet_shared.geometry import DOWN, LEFT
from pacnet_shared.mazes.model import EMPTY
from pacnet_shared.rules import sight
from pacnet_shared.rules.seats import BLINKY, PACMAN, PINKY
from pacnet_shared.rules.state import DROPPED, READY
from tests.client.pixels import Shot
from tests.games import playing, put

AS_GHOST = {"own_players": (2,)}


def game(**settings):
    return playing((PACMAN, BLINKY), mode="versus", **settings)


def test_a_computer_ghost_is_grey_until_it_takes_its_recruiters_colour():
    state = game()
    grey = Shot(state)
    state.ghosts[PINKY - 1].ally = 2
    allied = Shot(state)
    assert grey.count(palette.HARMLESS, grey.around(PINKY)) > 200
    assert allied.count(palette.RED, allied.around(PINKY)) > 200


@pytest.mark.parametrize("overlay", [False, True])
def test_nothing_on_screen_gives_away_an_unseen_pacman(overlay):
    state = game()
    put(state, PINKY, 21, 5, LEFT)
    put(state, PACMAN, 6, 26, LEFT)
    state.mode_switches = 1
    one = Shot(state, overlay=overlay, **AS_GHOST)
    put(state, PACMAN, 26, 29, DOWN)
    state.food[state.maze.tile_of(25, 29)] = state.food[state.maze.tile_of(1, 23)] = EMPTY
    assert Shot(state, overlay=overlay, **AS_GHOST).pixels() == one.pixels()


def test_he_shows_near_any_ghost_and_fruit_widens_the_circle():
    def is_seen(rows_away):
        put(state, PACMAN, 6, 5 + rows_away, DOWN)
        shot = Shot(state, **AS_GHOST)
        return shot.count(palette.YELLOW, shot.around(PACMAN)) > 0

    state = game()
    pinky = put(state, PINKY, 6, 5, DOWN)
    beyond = sight.SIGHT_PX // 8 + 2
    assert is_seen(beyond - 3)
    assert not is_seen(beyond)
    pinky.far_sighted = True
    assert is_seen(beyond)


@pytest.mark.parametrize(
    ("own_players", "sight", "seen"),
    [
        ((2,), "limited", False),
        ((2,), "full", True),
        ((1, 2), "limited", True),
        ((), "limited", True),
    ],
)
def test_who_has_limited_sight(own_players, sight, seen):
    state = game(sight=sight)
    put(state, PACMAN, 1, 29, LEFT)
    state.players[1].presence = DROPPED
    shot = Shot(state, own_players=own_players)
    assert (shot.count(palette.YELLOW, shot.around(PACMAN)) > 0) == seen


def test_a_hint_points_his_way_once_he_has_been_lost():
    state = game()
    put(state, BLINKY, 6, 5, DOWN)
    put(state, PACMAN, 6, 26, DOWN)
    quiet = Shot(state, **AS_GHOST)
    state.unseen_ticks = sight.HINT_AFTER_TICKS
    hinted = Shot(state, **AS_GHOST)
    below = hinted.square(51, 44 + 28, 3)
    assert quiet.count(palette.YELLOW, quiet.maze) == 0
    assert hinted.count(palette.YELLOW, below) == hinted.count(palette.YELLOW, hinted.maze) > 50


def test_the_new_pacman_is_told_so_and_counted_in():
    state, signs = game(), []
    state.enter(READY)
    for state.phase_ticks in (0, 59, 60, 120, 179):
        shot = Shot(state, own_players=(1,))
        sign = shot.square(111, 40, 8)
        signs.append(shot.pixels(sign))
        assert shot.count(palette.YELLOW, shot.around(PACMAN)) > 200
    assert [signs.index(each) for each in signs] == [0, 0, 2, 3, 3]
    assert Shot(state, **AS_GHOST).pixels(sign) != signs[-1]
