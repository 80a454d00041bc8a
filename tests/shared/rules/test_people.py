"""People in the rules: their ghosts, their seats, the lobby and the two modes."""

from itertools import pairwise

import pytest

from pacnet_shared.geometry import DOWN, LEFT, RELEASED, RIGHT, UP
from pacnet_shared.rules import roster, sight
from pacnet_shared.rules.commands import JOIN, LEAVE, NEW_GAME, PRESENCE, SET_READY, WANT, Command
from pacnet_shared.rules.fright import begin_fright
from pacnet_shared.rules.modes import versus
from pacnet_shared.rules.seats import (
    ANY_GHOST,
    ANY_SEAT,
    BLINKY,
    CLYDE,
    COMPUTER,
    INKY,
    NO_SEAT,
    PACMAN,
    PINKY,
)
from pacnet_shared.rules.state import (
    DROPPED,
    DYING,
    IDLE,
    LOBBY,
    OVER,
    PLAY,
    PRESENT,
    READY,
    ROAMING,
    WAITING,
)
from pacnet_shared.rules.step import step
from tests.games import feed_dots, playing, put, run, run_until, stick


def as_blinky(col, row, heading, past_px=0, **settings):
    state = playing([BLINKY], **settings)
    state.invincible = True
    return state, put(state, BLINKY, col, row, heading, past_px)


def cell(actor):
    return actor.x >> 3, actor.y >> 3


def seats(state):
    return {player.id: player.seat for player in state.players}


def catch(state, seat):
    put(state, seat, *cell(state.pacman), LEFT)
    step(state)
    assert state.phase == DYING
    run_until(state, lambda: state.phase != DYING)


def test_with_no_stick_a_ghost_goes_straight_through_a_crossing_and_follows_a_bend():
    state, ghost = as_blinky(6, 7, UP)
    run_until(state, lambda: ghost.y >> 3 == 2, most_ticks=60)
    assert ghost.x >> 3 == 6
    put(state, BLINKY, 3, 1, LEFT)
    run(state, 30)
    assert (ghost.x >> 3, ghost.heading) == (1, DOWN)


def test_at_a_t_it_takes_the_computers_choice():
    state, ghost = as_blinky(6, 2, UP)
    run(state, 20)
    # Towards Blinky's corner.
    assert ghost.heading == RIGHT


def test_a_late_turn_is_forgiven_but_gains_nothing():
    state, on_time = as_blinky(7, 5, LEFT)
    late_state = state.copy()
    late = late_state.actor(BLINKY)
    stick(state, 1, DOWN)
    run_until(late_state, lambda: late.x == 6 * 8 + 3 - 3)
    stick(late_state, 1, DOWN)
    run(late_state, 10)
    run(state, late_state.tick - state.tick)
    assert (late.x, late.y, late.heading) == (on_time.x, on_time.y, DOWN)


def test_a_turn_four_pixels_late_is_missed():
    state, ghost = as_blinky(7, 5, LEFT)
    run_until(state, lambda: ghost.x == 6 * 8 + 3 - 4)
    stick(state, 1, DOWN)
    run(state, 5)
    assert ghost.heading == LEFT


@pytest.mark.parametrize(
    ("rule", "headings"),
    [("always", [LEFT, RIGHT]), ("cooldown", [LEFT, LEFT]), ("never", [RIGHT, RIGHT])],
)
def test_reversing_follows_the_rooms_rule(rule, headings):
    state, ghost = as_blinky(13, 29, RIGHT, past_px=1, ghost_reversing=rule)
    seen = []
    for way in (LEFT, RIGHT):
        stick(state, 1, way)
        run(state, 20)
        seen.append(ghost.heading)
    assert seen == headings


def test_a_reversal_waits_for_the_next_centre_and_recharges_in_three_seconds():
    state, ghost = as_blinky(13, 29, RIGHT, past_px=1)
    stick(state, 1, LEFT)
    run_until(state, lambda: ghost.heading == LEFT)
    assert ghost.x == 14 * 8 + 3 - 1
    assert ghost.reverse_ready - state.play_tick == 179


def test_an_energizer_never_turns_a_person_round():
    state, ghost = as_blinky(13, 29, RIGHT)
    begin_fright(state)
    run(state, 30)
    assert ghost.blue
    assert ghost.heading == RIGHT


def test_a_person_may_use_the_no_up_tiles():
    state, ghost = as_blinky(13, 11, LEFT)
    stick(state, 1, UP)
    run(state, 20)
    assert cell(ghost) == (12, 10)


@pytest.mark.parametrize(("way", "heading"), [(RIGHT, RIGHT), (RELEASED, LEFT)])
def test_a_person_is_let_out_within_three_seconds_by_the_side_they_choose(way, heading):
    state = playing([CLYDE])
    stick(state, 1, way)
    clyde = state.actor(CLYDE)
    run_until(state, lambda: clyde.place != WAITING)
    assert state.tick <= 182
    run_until(state, lambda: clyde.place == ROAMING)
    run(state, 12)
    assert clyde.heading == heading


def test_a_human_clyde_does_not_shut_inky_in():
    state = playing([CLYDE])
    state.invincible = True
    run_until(state, lambda: state.actor(CLYDE).place == ROAMING)
    feed_dots(state, 30)
    step(state)
    assert state.actor(INKY).place != WAITING


def test_a_handover_makes_no_jump_and_clears_the_stick():
    state, ghost = as_blinky(7, 5, LEFT)
    stick(state, 1, UP)
    x, y = ghost.x, ghost.y
    step(state, [Command(LEAVE, 1)])
    assert (ghost.driver, ghost.stick) == (COMPUTER, RELEASED)
    assert abs(ghost.x - x) + abs(ghost.y - y) <= 1


def test_the_queue_takes_seats_as_they_come_free():
    state = playing([ANY_SEAT] * 7)
    assert [player.id for player in roster.queue(state)] == [6, 7]
    step(state, [Command(LEAVE, 3)])
    assert seats(state)[6] == PINKY
    assert [player.id for player in roster.queue(state)] == [7]


def test_a_dropped_players_seat_is_covered_and_kept():
    state = playing([PACMAN])
    step(state, [Command(PRESENCE, 1, DROPPED), Command(JOIN, 2, PACMAN)])
    assert (state.pacman.driver, seats(state)) == (COMPUTER, {1: PACMAN, 2: NO_SEAT})
    step(state, [Command(PRESENCE, 1, PRESENT)])
    assert state.pacman.driver == 1


@pytest.mark.parametrize(("newcomer", "seat"), [(PINKY, INKY), (INKY, PACMAN)])
def test_an_idle_player_gets_their_seat_back_if_it_is_still_free(newcomer, seat):
    state = playing([ANY_SEAT])
    step(state, [Command(WANT, 1, INKY), Command(WANT, 1, ANY_SEAT), Command(PRESENCE, 1, IDLE)])
    assert state.actor(INKY).driver == COMPUTER
    step(state, [Command(JOIN, 2, newcomer), Command(PRESENCE, 1, PRESENT)])
    assert seats(state)[1] == seat


def test_a_person_is_not_credited_with_what_the_computer_ate():
    state = playing([PACMAN])
    feed_dots(state, 2)
    step(state, [Command(PRESENCE, 1, DROPPED)])
    feed_dots(state, 3)
    assert (state.score, state.player(1).pacman_score) == (50, 20)


def test_classic_counts_a_catch_and_an_assist():
    state = playing([PACMAN, BLINKY, PINKY, INKY])
    put(state, PINKY, 16, 23, LEFT)
    put(state, INKY, 1, 1, RIGHT)
    catch(state, BLINKY)
    assert [(each.catches, each.assists) for each in state.players[1:]] == [(1, 0), (0, 1), (0, 0)]


def lobby(wishes):
    state = playing(wishes, lives=1)
    catch(state, BLINKY)
    run_until(state, lambda: state.phase == LOBBY)
    return state


def test_after_a_game_pacman_passes_to_the_next_who_wants_him():
    assert seats(lobby([PACMAN, ANY_GHOST, ANY_SEAT])) == {1: PINKY, 2: BLINKY, 3: PACMAN}
    assert seats(lobby([PACMAN, ANY_GHOST])) == {1: PACMAN, 2: BLINKY}


def test_over_an_evening_seven_people_all_play_and_all_get_to_be_pacman():
    state = playing([ANY_SEAT] * 7, lives=1)
    pacmen, sat_out = [], []
    for _ in range(7):
        pacmen.append(state.pacman.driver)
        sat_out.append({player.id for player in roster.queue(state)})
        catch(state, BLINKY)
        run_until(state, lambda: state.phase == LOBBY)
        step(state, [Command(SET_READY, 1, 1)])
        run_until(state, lambda: state.phase == PLAY)
    assert sorted(pacmen) == [1, 2, 3, 4, 5, 6, 7]
    assert not any(first & second for first, second in pairwise(sat_out))


@pytest.mark.parametrize(("ready", "ticks"), [([1], 900), ([1, 2], 180)])
def test_the_lobby_waits_for_the_unready_only_so_long(ready, ticks):
    state = lobby([PACMAN, BLINKY])
    run(state, 2000)
    assert state.phase == LOBBY
    step(state, [Command(SET_READY, player, 1) for player in ready])
    began = state.tick
    run_until(state, lambda: state.phase == READY)
    assert ticks - 2 <= state.tick - began <= ticks


def test_someone_alone_plays_again_at_once():
    state = lobby([PACMAN])
    step(state, [Command(SET_READY, 1, 1)])
    assert (state.phase, state.lives, state.score) == (READY, 1, 0)


def test_versus_catcher_takes_points_and_becomes_pacman():
    state = playing([PACMAN, BLINKY], mode="versus")
    feed_dots(state, 3)
    state.player(1).score = 1000
    catch(state, BLINKY)
    assert seats(state) == {1: BLINKY, 2: PACMAN}
    assert [each.score for each in state.players] == [
        1000 - versus.STOLEN_POINTS,
        versus.STOLEN_POINTS,
    ]
    assert (state.phase, state.dots_left) == (READY, 241)


def test_versus_longest_waiting_replaces_longest_seated_ghost():
    state = playing([ANY_SEAT] * 7, mode="versus")
    catch(state, CLYDE)
    assert seats(state) == {
        1: CLYDE,
        2: NO_SEAT,
        3: PINKY,
        4: INKY,
        5: PACMAN,
        6: BLINKY,
        7: NO_SEAT,
    }
    assert [player.id for player in roster.queue(state)] == [7, 2]


def test_versus_grey_ghost_is_harmless_until_touched_and_then_catches_for_that_person():
    state = playing([PACMAN, CLYDE], mode="versus")
    put(state, BLINKY, *cell(state.pacman), LEFT)
    step(state)
    assert state.phase == PLAY
    put(state, BLINKY, 3, 1, RIGHT)
    put(state, CLYDE, 3, 1, LEFT)
    step(state)
    catch(state, BLINKY)
    assert (seats(state)[2], state.player(2).catches) == (PACMAN, 1)


def test_versus_cleared_maze_pays_a_bonus_and_stays_level():
    state = playing([PACMAN, BLINKY], mode="versus")
    difficulty, state.dots_left = state.difficulty, 1
    feed_dots(state, 1)
    run_until(state, lambda: state.phase == READY)
    assert state.player(1).score == 10 + versus.CLEARED_POINTS
    assert (state.dots_left, state.difficulty) == (244, difficulty)


def test_versus_hint_comes_after_five_unseen_seconds_and_fruit_widens_sight():
    state = playing([PACMAN, BLINKY], mode="versus")
    for tick in range(300):
        assert sight.hint_direction(state, state.actor(BLINKY)) == RELEASED, tick
        put(state, PACMAN, 1, 29, LEFT)
        for seat in (BLINKY, PINKY, INKY, CLYDE):
            put(state, seat, 1, 1, UP)
        step(state)
    blinky = state.actor(BLINKY)
    assert sight.hint_direction(state, blinky) == DOWN
    narrow_px, state.fruit_ticks = sight.sight_px(blinky), 100
    put(state, BLINKY, 12, 17, RIGHT)
    run(state, 12)
    assert sight.sight_px(blinky) > narrow_px
    assert not state.fruit_ticks


def test_versus_has_a_seat_for_someone_whose_own_was_taken_while_they_idled():
    state = playing([PACMAN, BLINKY], mode="versus")
    step(state, [Command(PRESENCE, 1, IDLE)])
    catch(state, BLINKY)
    step(state, [Command(PRESENCE, 1, PRESENT)])
    assert seats(state) == {1: BLINKY, 2: PACMAN}


def test_versus_recruits_do_not_win_pacman_for_someone_who_has_walked_away():
    state = playing([PACMAN, CLYDE], mode="versus")
    state.actor(BLINKY).ally = 2
    step(state, [Command(PRESENCE, 2, IDLE)])
    catch(state, BLINKY)
    assert seats(state) == {1: PACMAN, 2: NO_SEAT}


def test_versus_loss_stays_with_a_pacman_who_leaves_as_he_is_caught():
    state = playing([ANY_SEAT] * 6, mode="versus")
    state.player(1).score, state.player(6).score = 300, 1000
    put(state, BLINKY, *cell(state.pacman), LEFT)
    run_until(state, lambda: state.phase == DYING)
    step(state, [Command(LEAVE, 1)])
    run_until(state, lambda: state.phase == READY)
    assert (seats(state)[2], state.player(2).score) == (PACMAN, 300)
    assert (state.player(6).score, state.player(6).owed_turn) == (1000, True)


def test_versus_bonus_goes_to_whoever_ate_the_last_dot_even_if_caught_on_it():
    state = playing([PACMAN, BLINKY], mode="versus")
    state.dots_left = 1
    pacman = put(state, PACMAN, 5, 1, RIGHT, past_px=4)
    pacman.stall_passes, pacman.cursor = 0, 1
    put(state, BLINKY, 6, 1, LEFT)
    step(state)
    assert (state.phase, state.dots_left) == (DYING, 0)
    run_until(state, lambda: state.dots_left)
    assert state.player(2).score == versus.STOLEN_POINTS
    assert state.player(1).score == 10 + versus.CLEARED_POINTS - versus.STOLEN_POINTS


def test_a_new_game_asked_for_at_game_over_still_passes_pacman_on():
    state = playing([PACMAN, ANY_SEAT], lives=1)
    catch(state, BLINKY)
    assert state.phase == OVER
    step(state, [Command(NEW_GAME)])
    assert (state.phase, state.pacman.driver) == (READY, 2)
