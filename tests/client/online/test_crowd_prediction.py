"""Among several Pac-Men: what a screen shows at once, and what it leaves to the server."""

import pytest

from pacnet_client.online.predictor import Predictor
from pacnet_shared.geometry import DOWN, LEFT, RIGHT, UP
from pacnet_shared.rules.events import FELL
from pacnet_shared.rules.movement import gap_px
from pacnet_shared.rules.seats import BLINKY, PACMAN
from pacnet_shared.rules.state import ACTIVE, OUT
from tests.bench.royale_netcode import RoyaleTrial
from tests.games import put
from tests.shared.rules.test_royale import contest

RIVAL = 5
LEAD_TICKS = 12


def guess(state):
    predictor = Predictor(state)
    predictor.own_players = (1,)
    predictor.advance(state.tick + LEAD_TICKS, [])
    return predictor


def confirm(predictor):
    tick = predictor.predicted.tick
    predictor.confirm(tick, None)
    predictor.advance(tick + LEAD_TICKS, [])
    return predictor.predicted


@pytest.mark.parametrize("catcher", [BLINKY, RIVAL])
def test_a_catch_stops_both_at_once_and_the_fall_waits_for_the_server(catcher):
    state = contest()
    put(state, PACMAN, 5, 29, RIGHT)
    put(state, catcher, 7, 29, LEFT)
    state.actor(RIVAL).power_ticks = 200
    predictor = guess(state)
    assert predictor.predicted.pacman.status == ACTIVE
    assert FELL not in [event.kind for event in predictor.take_events()]
    held = [(actor.x, actor.y) for actor in map(predictor.predicted.actor, (PACMAN, catcher))]
    shown = confirm(predictor)
    assert shown.pacman.status == OUT
    assert [(actor.x, actor.y) for actor in map(shown.actor, (PACMAN, catcher))] == held
    assert gap_px(shown.maze, shown.pacman, shown.actor(catcher)) < 8


@pytest.mark.parametrize(("rival_col", "at_once"), [(1, False), (21, True)])
def test_an_energizer_is_shown_at_once_only_if_no_rival_could_have_it(rival_col, at_once):
    state = contest()
    put(state, PACMAN, 1, 4, UP)
    put(state, RIVAL, rival_col, 1, UP)
    predictor = guess(state)
    shown = predictor.predicted
    assert (shown.pacman.power_ticks > 0, shown.food[shown.maze.tile_of(1, 3)] == 0) == (
        at_once,
    ) * 2
    assert confirm(predictor).pacman.power_ticks > 0


def test_a_bounce_is_shown_at_once():
    state = contest()
    put(state, PACMAN, 5, 29, RIGHT)
    put(state, RIVAL, 7, 29, LEFT)
    assert guess(state).predicted.pacman.heading == LEFT


def test_a_rival_is_taken_to_turn_at_a_bend_until_we_hear_otherwise():
    state = contest()
    put(state, RIVAL, 2, 1, LEFT)
    put(state, PACMAN, 25, 1, RIGHT)
    predictor = guess(state)
    assert [predictor.predicted.actor(seat).heading for seat in (RIVAL, PACMAN)] == [DOWN, RIGHT]
    assert confirm(predictor).actor(RIVAL).heading == LEFT


def test_eight_people_on_a_bad_line():
    """A little under the table's figures, as 20 s is a small sample."""
    trial = RoyaleTrial().measure(20)
    counts = trial.counts
    assert trial.on_time >= 99
    assert trial.percent("person exact", "person") >= 87
    assert counts["knock-outs"] > 0
    assert counts["undone"] == counts["far"] == counts["desyncs"] == 0
