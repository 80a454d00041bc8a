"""Royale: power, bounces, ghosts for those who are out, and how rounds and matches end."""

import pytest

from pacnet_shared.geometry import LEFT, RIGHT, UP
from pacnet_shared.mazes.model import ENERGIZER
from pacnet_shared.mazes.shipped import shipped_maze, shipped_names
from pacnet_shared.rules import events as kinds
from pacnet_shared.rules.commands import JOIN, LEAVE, WANT, Command
from pacnet_shared.rules.keyframe import decode_keyframe, encode_keyframe
from pacnet_shared.rules.modes import MODES, royale
from pacnet_shared.rules.modes.ghost_loans import TURN_TICKS
from pacnet_shared.rules.seats import (
    ANY_PACMAN,
    ANY_SEAT,
    BLINKY,
    NO_SEAT,
    PACMAN,
    is_pacman,
    pacman_seats,
)
from pacnet_shared.rules.starts import rival_starts
from pacnet_shared.rules.state import ACTIVE, LOBBY, OUT, OVER, PLAY, READY, ROAMING, ROUND_OVER
from pacnet_shared.rules.step import step
from tests.games import playing, put, run, run_until, stick

ROYALE = MODES["royale"]
SEATS = pacman_seats(8)
SECOND = SEATS[1]


def contest(people=4, **settings):
    state = playing([ANY_SEAT] * people, mode="royale", **settings)
    # Past the opening tick, at which those who have not steered are made safe.
    state.life_ticks = state.play_tick = 1
    return state


def knock_out(state, *seats):
    """By a rival who is big for one tick. Player 1 does it, unless he is among them."""
    eater = next(each for each in state.pacmen if each.status == ACTIVE and each.seat not in seats)
    put(state, eater.seat, 12, 29, LEFT).power_ticks = 2
    for seat in seats:
        put(state, seat, 12, 29, LEFT).safe_ticks = 0
    state.life_ticks += 1
    step(state)
    assert all(state.actor(seat).status == OUT for seat in seats)
    step(state)


@pytest.mark.parametrize(("people", "pacmen"), [(1, 4), (4, 4), (6, 6), (12, 8)])
def test_bots_make_up_four_and_twelve_can_play(people, pacmen):
    state = contest(people)
    assert sum(pacman.status == ACTIVE for pacman in state.pacmen) == pacmen
    assert all(state.driven_by(player.id) for player in state.players)


@pytest.mark.parametrize("name", shipped_names())
@pytest.mark.parametrize("count", [4, 8])
def test_starts_are_apart_and_about_as_far_from_an_energizer(name, count):
    maze = shipped_maze(name)
    tiles = [maze.tile_at(x, y) for x, y, _ in rival_starts(maze, count)]
    energizers = [tile for tile, food in enumerate(maze.food) if food == ENERGIZER]
    steps = [min(maze.distances_to(each)[tile] for each in energizers) for tile in tiles]
    assert 0 < min(steps) >= max(steps) - 1
    assert min(maze.distances_to(one)[two] for one in tiles for two in tiles if one < two) >= 3


def test_someone_who_has_not_steered_yet_is_safe_until_they_do_or_for_eight_seconds():
    state = playing([ANY_SEAT] * 2, mode="royale")
    state.invincible = True
    run(state, 10)
    assert [pacman.safe_ticks > 0 for pacman in state.pacmen[:4]] == [True, True, False, False]
    stick(state, 2, UP)
    assert [pacman.safe_ticks > 0 for pacman in state.pacmen[:2]] == [True, False]
    for pacman in state.pacmen[2:]:
        pacman.spared = True
    run(state, 8 * 60 - 11)
    assert state.pacman.safe_ticks == 1


def test_everyone_gets_each_start_in_turn():
    state, seen = contest(rounds_to_win=9), set()
    for _ in range(4):
        seen |= {(pacman.seat, pacman.tile) for pacman in state.pacmen[:4]}
        knock_out(state, *SEATS[1:4])
        run_until(state, lambda: state.phase == PLAY)
    assert len(seen) == 16


def test_an_energizer_makes_its_eater_big_and_he_eats_a_rival():
    state = contest()
    big, small = put(state, PACMAN, 1, 4, UP), put(state, SECOND, 1, 1, UP)
    run_until(state, lambda: big.power_ticks, 20)
    assert (state.is_prey(small), state.is_prey(big), state.ghosts[0].blue) == (True, False, True)
    run_until(state, lambda: small.status == OUT, 40)
    assert (state.player(1).knockouts, state.player(2).deaths) == (1, 1)
    where = big.x, big.y
    run(state, 25)
    assert (big.x, big.y) == where


def test_a_blue_ghost_neither_harms_nor_feeds_a_small_pacman():
    state = contest()
    big = put(state, PACMAN, 1, 4, UP)
    run_until(state, lambda: big.power_ticks, 20)
    small, blinky = put(state, SECOND, 12, 29, LEFT), put(state, BLINKY, 12, 29, LEFT)
    step(state)
    assert (small.status, blinky.place) == (ACTIVE, ROAMING)


def test_a_dead_heat_for_an_energizer_powers_both():
    state = contest()
    one, other = put(state, PACMAN, 1, 4, UP), put(state, SECOND, 1, 2, UP ^ 2, past_px=-3)
    run(state, 10)
    assert one.power_ticks == other.power_ticks > 0


@pytest.mark.parametrize("power_ticks", [0, 200])
@pytest.mark.parametrize(("row", "left_col", "right_col"), [(29, 5, 9), (14, 27, 0)])
def test_equals_bounce_apart_and_never_get_through(power_ticks, row, left_col, right_col):
    state = contest()
    state.invincible = True
    one, other = put(state, PACMAN, left_col, row, RIGHT), put(state, SECOND, right_col, row, LEFT)
    one.power_ticks = other.power_ticks = power_ticks
    stick(state, 1, RIGHT)
    stick(state, 2, LEFT)
    bounces = []
    for _ in range(120):
        bounces += [event.seat for event in step(state) if event.kind == kinds.BOUNCED]
        assert 0 < (other.x - one.x) % 256 < 64
    assert bounces.count(PACMAN) == bounces.count(SECOND) > 1


def test_fruit_and_the_last_dot_refill_the_maze():
    for fruit_ticks, dots_left in ((100, 50), (0, 1)):
        state = contest()
        state.invincible, state.fruit_ticks, state.dots_left = True, fruit_ticks, dots_left
        state.food[state.maze.tile_of(1, 3)] = 0
        put(state, PACMAN, 12, 17, RIGHT)
        run_until(state, lambda state=state: state.food == state.maze.food, 30)
        assert (state.phase, state.dots_left) == (PLAY, 244)


def test_whoever_is_caught_steers_the_ghost_that_did_it_until_the_next_round():
    state = contest()
    put(state, SECOND, 12, 29, LEFT)
    put(state, BLINKY, 12, 29, RIGHT)
    step(state)
    assert (state.driven_by(2), state.player(2).seat) == (state.actor(BLINKY), SECOND)
    step(state, [Command(WANT, 2, SEATS[5])])
    assert state.player(2).seat == SECOND
    knock_out(state, *SEATS[2:4])
    run_until(state, lambda: state.phase == READY)
    assert state.driven_by(2) is state.actor(SECOND)
    assert not any(ghost.driver for ghost in state.ghosts)


def test_the_newest_replaces_whoever_has_had_a_ghost_longest():
    state = contest(9)
    for seat in SEATS[1:4]:
        knock_out(state, seat)
    assert {ghost.driver for ghost in state.ghosts} == {9, 2, 3, 4}
    for seat, gone in ((SEATS[4], 9), (SEATS[5], 2)):
        ghost = state.driven_by(gone)
        knock_out(state, seat)
        assert (ghost.driver, state.driven_by(gone)) == (SEATS.index(seat) + 1, None)
    step(state, [Command(LEAVE, 6)])
    assert state.driven_by(2) is not None


@pytest.mark.parametrize(("people", "turns"), [(8, 1), (12, 2)])
def test_those_left_without_a_ghost_take_turns_with_the_rest(people, turns):
    state = contest(people)
    knock_out(state, *SEATS[2:])
    state.invincible = True
    out = set(range(3, people + 1))
    for _ in range(4):
        served = {ghost.driver for ghost in state.ghosts}
        assert served < out
        for _ in range(turns):
            state.life_ticks += TURN_TICKS - state.life_ticks % TURN_TICKS - 1
            step(state)
            served |= {ghost.driver for ghost in state.ghosts}
        assert served == out


def test_someone_who_joins_in_mid_round_has_a_ghost_and_then_a_pacman():
    state = contest()
    step(state, [Command(JOIN, 5, ANY_PACMAN)])
    assert state.driven_by(5) in state.ghosts
    knock_out(state, *SEATS[1:4])
    run_until(state, lambda: state.phase == READY)
    assert state.driven_by(5) is state.pacmen[4]


def test_a_persons_ghost_is_soon_in_the_corridors_even_when_eaten_far_from_home():
    state = contest()
    knock_out(state, SECOND)
    ghost = state.driven_by(2)
    put(state, ghost.seat, 1, 29, LEFT).blue = True
    put(state, PACMAN, 1, 29, LEFT).power_ticks = state.fright_passes = 300
    step(state)
    assert ghost.place != ROAMING
    run_until(state, lambda: ghost.place == ROAMING, 180)


def test_the_first_to_three_rounds_wins_and_then_the_ghosts_get_pacmen():
    state = contest(10)
    for wins in (1, 2, 3):
        run_until(state, lambda: state.phase == PLAY)
        knock_out(state, *SEATS[1:])
        assert (state.phase, state.round_winner) == (ROUND_OVER, PACMAN)
        assert (state.round, state.player(1).wins) == (wins, wins)
    run_until(state, lambda: state.phase == OVER, 200)
    assert (state.winner, ROYALE.standings(state)[0].wins) == (1, 3)
    run_until(state, lambda: state.phase == LOBBY)
    assert is_pacman(state.player(9).seat)
    assert is_pacman(state.player(10).seat)


def test_the_computer_can_win_and_then_no_player_has():
    state = contest(1, rounds_to_win=1)
    knock_out(state, *SEATS[:3])
    run_until(state, lambda: state.phase == OVER)
    first = ROYALE.standings(state)[0]
    assert (first.player_id, first.seat, first.wins, ROYALE.winners(state)) == (0, SEATS[3], 1, [])


@pytest.mark.parametrize(("bonuses", "winner"), [((0, 5000), SECOND), ((5000, 5000), NO_SEAT)])
def test_a_round_tightens_and_after_two_minutes_the_most_points_wins(bonuses, winner):
    state, speeds = contest(), []
    state.invincible = True
    for ticks in (1, *royale.TIGHTEN_TICKS):
        run_until(state, lambda ticks=ticks: state.life_ticks == ticks)
        speeds.append(decode_keyframe(encode_keyframe(state), state.mazes).difficulty.ghost_pct[0])
    assert speeds == [75, 85, 95, 105]
    for pacman, bonus in zip(state.pacmen, bonuses, strict=False):
        pacman.round_score = bonus
    run_until(state, lambda: state.phase == ROUND_OVER)
    assert (state.life_ticks, state.round_winner) == (120 * 60, winner)


def test_once_it_tightens_the_ghosts_go_for_whoever_has_eaten_least():
    state = contest()
    state.pressure = 1
    for pacman, points in zip(state.pacmen, (900, 800, 0, 700), strict=False):
        pacman.round_score = points
    step(state)
    assert sum(ghost.quarry == SEATS[2] for ghost in state.ghosts) >= 2
    assert PACMAN not in [ghost.quarry for ghost in state.ghosts]
