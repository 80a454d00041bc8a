"""How a Versus match ends, and who has won it."""

import pytest

from pacnet_shared.geometry import LEFT
from pacnet_shared.rules.commands import JOIN, LEAVE, PRESENCE, SET_READY, Command
from pacnet_shared.rules.modes import MODES
from pacnet_shared.rules.modes.versus import FINAL_TURN_TICKS
from pacnet_shared.rules.seats import ANY_SEAT, BLINKY, NO_SEAT, PACMAN, PINKY
from pacnet_shared.rules.state import DROPPED, LOBBY, OVER, PLAY, READY
from pacnet_shared.rules.step import step
from tests.games import feed_dots, playing, put, run, run_until

VERSUS, CLASSIC = MODES["versus"], MODES["classic"]


def in_first_final_turn(players):
    state = playing([ANY_SEAT] * players, mode="versus", target_points=1000)
    state.invincible = True
    state.player(1).score = 1000
    run_until(state, lambda: state.final_turns and state.phase == PLAY)
    return state


def finish(state):
    run_until(state, lambda: state.phase == OVER, 15_000)


def test_the_target_stays_what_it_was_when_the_match_began():
    state = playing([PACMAN, BLINKY], mode="versus")
    state.player(1).score, state.player(2).score = 12_260, 13_270
    step(state, [Command(JOIN, each, ANY_SEAT) for each in (3, 4, 5)])
    run(state, 20)
    assert (VERSUS.target_points(state), state.phase, state.ticks_left()) == (15_000, PLAY, None)
    state.enter(LOBBY)
    step(state, [Command(SET_READY, 1, 1)])
    run_until(state, lambda: state.phase == READY)
    step(state, [Command(LEAVE, 5)])
    assert VERSUS.target_points(state) == 10_000


def test_a_final_turn_can_overtake_whoever_reached_the_target():
    state = in_first_final_turn(2)
    assert (state.pacman.driver, state.winner, VERSUS.winners(state)) == (2, 0, [])
    state.player(2).score = 5000
    finish(state)
    assert (state.winner, VERSUS.winners(state), state.ticks_left()) == (2, [2], None)


@pytest.mark.parametrize(("players", "turns"), [(2, 1), (4, 3), (5, 4), (9, 4)])
def test_there_are_at_most_four_final_turns_each_with_a_line_and_a_clock(players, turns):
    state, pacmen = in_first_final_turn(players), set()
    for turn in range(1, turns + 1):
        run_until(state, lambda: state.phase == PLAY)
        assert VERSUS.notice(state) == f"Final turn {turn} of {turns}: most points wins"
        assert state.ticks_left() == FINAL_TURN_TICKS
        pacmen.add(state.pacman.driver)
        run_until(state, lambda: state.ticks_left() == 0)
        step(state)
    assert (state.phase, VERSUS.notice(state), len(pacmen - {1})) == (OVER, "", turns)


def test_a_final_turn_outlasts_a_stall_and_a_cleared_maze_does_not_lengthen_it():
    state = in_first_final_turn(2)
    deadline_tick = state.deadline_tick
    step(state, [Command(PRESENCE, 2, DROPPED)])
    run(state, 100)
    state.dots_left = 0
    finish(state)
    assert (state.level, state.play_tick) == (2, deadline_tick)


def test_a_newcomer_cannot_add_a_final_turn():
    state = in_first_final_turn(2)
    step(state, [Command(LEAVE, 1), Command(JOIN, 3, ANY_SEAT)])
    finish(state)
    assert state.final_turns == 1


def test_equal_scores_share_a_place():
    state = in_first_final_turn(4)
    run_until(state, lambda: state.final_turns == 3 and state.ticks_left() == 0, 15_000)
    for player, score in zip(state.players, (700, 2000, 700, 2000), strict=True):
        player.score = score
    step(state)
    places = [(each.place, each.player_id) for each in VERSUS.standings(state)]
    assert places == [(1, 2), (1, 4), (3, 1), (3, 3)]
    assert (state.phase, state.winner, VERSUS.winners(state)) == (OVER, 0, [2, 4])


def test_the_lobby_has_the_next_seats_and_the_standings_keep_the_last():
    state = in_first_final_turn(2)
    run_until(state, lambda: state.phase == LOBBY)
    assert state.player(1).seat == PACMAN
    played = {each.player_id: each.seat for each in VERSUS.standings(state)}
    assert played == {1: BLINKY, 2: PACMAN}
    step(state, [Command(SET_READY, 1, 1)])
    run_until(state, lambda: state.phase == READY)
    assert state.pacman.driver == 1


@pytest.mark.parametrize(
    ("seats", "hidden"), [([], True), ([NO_SEAT], True), ([PINKY], True), ([PINKY, PACMAN], False)]
)
def test_watching_or_queueing_shows_no_more_than_a_ghost_sees(seats, hidden):
    assert VERSUS.hides_pacman(playing(mode="versus"), seats) == hidden
    assert not VERSUS.hides_pacman(playing(mode="versus", sight="full"), seats)


def test_what_was_earned_alone_is_known_apart_from_what_was_earned_against_a_person():
    state = playing([PACMAN])
    state.invincible = True
    feed_dots(state, 5)
    step(state, [Command(JOIN, 2, BLINKY)])
    feed_dots(state, 2)
    put(state, PACMAN, 13, 23, LEFT)
    step(state, [Command(LEAVE, 2)])
    feed_dots(state, 4)
    ann = state.player(1)
    assert (CLASSIC.solo_points(state, ann), CLASSIC.ranked_points(state, ann)) == (90, 110)
