"""Which unheard turns a screen assumes, as it comes to know a person."""

from math import inf

import pytest

from pacnet_client.online.hunches import Record
from pacnet_client.online.predictor import Predictor
from pacnet_shared.geometry import DOWN, LEFT, RELEASED, RIGHT
from pacnet_shared.rules.commands import STICK, Command
from pacnet_shared.rules.movement import clear_stick
from pacnet_shared.rules.seats import BLINKY, PACMAN, PINKY
from pacnet_shared.rules.state import PLAY
from tests.games import playing, put

LEAD_TICKS = 14
PACMAN_PLAYER, BLINKY_PLAYER, PINKY_PLAYER = 1, 2, 3


def screen_of(player):
    predictor = Predictor(playing((PACMAN, BLINKY, PINKY)))
    predictor.own_players = (player,)
    predictor.confirmed.invincible = True
    return predictor


def approach(predictor, seat, start, pressed=None):
    """The way that the actor is first guessed to go. Then the server says what was pressed."""
    state = predictor.confirmed
    if seat != PACMAN:
        # Below the junction at column 6 of the top row.
        put(state, PACMAN, 6, 8, RIGHT)
    actor = put(state, seat, *start)
    clear_stick(actor)
    predictor.confirm(state.tick, None)
    predictor.advance(state.tick + LEAD_TICKS, [])
    guessed = predictor.predicted.actor(seat).heading
    if seat != PACMAN:
        # Half-way to the junction there is still no word of a press.
        predictor.confirm(state.tick + 4, None)
        predictor.advance(state.tick + LEAD_TICKS, [])
    if pressed is not None:
        predictor.learn(state.tick + 1, Command(STICK, actor.driver, pressed))
    predictor.confirm(state.tick + 2 * LEAD_TICKS, None)
    predictor.step_confirmed(predictor.server_tick)
    return guessed


def ghost_guesses(predictor, presses, seat=BLINKY):
    return [approach(predictor, seat, (5, 1, RIGHT), pressed) for pressed in presses]


def test_a_ghost_is_taken_to_chase_only_once_that_person_has_shown_that_they_do():
    predictor = screen_of(PACMAN_PLAYER)
    assert ghost_guesses(predictor, [DOWN] * 3) == [RIGHT, RIGHT, DOWN]
    put(predictor.confirmed, BLINKY, 26, 29, LEFT)
    assert ghost_guesses(predictor, [DOWN], PINKY) == [RIGHT]


def test_a_hunch_is_dropped_when_it_stops_being_right():
    guesses = ghost_guesses(screen_of(PACMAN_PLAYER), [DOWN] * 3 + [None] * 3)
    assert guesses[3:] == [DOWN, DOWN, RIGHT]


def test_far_ahead_a_stranger_near_pacman_is_taken_to_turn_his_way():
    predictor = screen_of(PACMAN_PLAYER)
    state = predictor.confirmed
    put(state, PACMAN, 6, 4, DOWN).stall_passes = 60
    put(state, BLINKY, 4, 1, RIGHT)
    predictor.confirm(state.tick, None)
    predictor.advance(state.tick + 22, [])
    assert predictor.predicted.actor(BLINKY).heading == DOWN


def test_our_own_turns_are_never_assumed():
    assert ghost_guesses(screen_of(BLINKY_PLAYER), [DOWN] * 4) == [RIGHT] * 4


def test_no_turn_is_assumed_before_a_stick_that_we_have():
    predictor = screen_of(PACMAN_PLAYER)
    ghost_guesses(predictor, [DOWN] * 3)
    predictor.learn(predictor.confirmed.tick + LEAD_TICKS, Command(STICK, BLINKY_PLAYER, RELEASED))
    assert ghost_guesses(predictor, [None]) == [RIGHT]


def test_a_catch_that_rests_on_a_hunch_is_not_shown():
    predictor = screen_of(PACMAN_PLAYER)
    ghost_guesses(predictor, [DOWN] * 3)
    state = predictor.confirmed
    state.invincible = False
    put(state, PACMAN, 6, 2, DOWN).stall_passes = 60
    clear_stick(put(state, BLINKY, 5, 1, RIGHT))
    predictor.advance(state.tick + LEAD_TICKS + 6, [])
    shown = predictor.predicted
    assert (shown.actor(BLINKY).tile, shown.phase) == (shown.pacman.tile, PLAY)


@pytest.mark.parametrize(("pressed", "last_guess"), [(DOWN, DOWN), (None, LEFT)])
def test_pacman_is_taken_to_turn_at_a_bend_unless_he_runs_into_walls(pressed, last_guess):
    predictor = screen_of(BLINKY_PLAYER)
    guesses = [approach(predictor, PACMAN, (2, 1, LEFT), pressed) for _ in range(4)]
    assert guesses == [DOWN, DOWN, DOWN, last_guess]


def test_a_hunch_is_not_trusted_where_the_press_would_have_been_heard():
    record = Record(is_trusted_at_first=False)
    for right_from_ticks in (9, inf, 3, 12, 6):
        record.add(right_from_ticks)
    assert record.trusted_from_ticks == 9
