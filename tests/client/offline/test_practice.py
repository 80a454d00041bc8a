import math

import pytest

from pacnet_client.offline import practice as practice_module
from pacnet_client.offline.pace import Pace
from pacnet_client.offline.practice import Practice
from pacnet_shared.geometry import DOWN, LEFT, RELEASED, RIGHT, UP
from pacnet_shared.mazes.shipped import classic
from pacnet_shared.rules.commands import PAUSE, Command
from pacnet_shared.rules.events import CAUGHT, FELL
from pacnet_shared.rules.keyframe import checksum
from pacnet_shared.rules.seats import BLINKY, COMPUTER, INKY, PACMAN, PINKY, SEATS
from pacnet_shared.rules.state import OVER, PLAY
from pacnet_shared.rules.step import step
from tests.games import playing, run


def started(seat=PACMAN, level=1):
    practice = Practice.from_start(classic(), level, seat, seed=1)
    while practice.state.phase != PLAY:
        practice.advance()
    return practice


def play(practice, ticks):
    return [event for _ in range(ticks) for event in practice.advance()]


def move(practice, direction):
    practice.ask_move(direction)
    play(practice, 40)
    assert practice.is_waiting


def cell_of(practice, seat):
    actor = practice.state.actor(seat)
    return actor.x >> 3, actor.y >> 3


def test_it_starts_on_any_level_in_any_seat():
    state = started(INKY, level=21).state
    assert (state.level, state.difficulty) == (21, playing(start_level=21).difficulty)
    assert [actor.driver for actor in state.actors()] == [0, 0, 0, 1, 0]


def test_rewinding_passes_back_through_each_tick_even_from_a_death():
    practice, seen = started(), []
    while practice.state.lives == 3:
        seen.append(checksum(practice.state))
        practice.advance()
    for expected in seen[::-1][2::3]:
        practice.rewind(3)
        assert checksum(practice.state) == expected
    practice.rewind(10**6)
    assert (practice.history_ticks, practice.state.tick) == (0, 2)


def test_history_is_bounded(monkeypatch):
    monkeypatch.setattr(practice_module, "HISTORY_TICKS", 50)
    practice = started()
    tick = practice.state.tick
    practice.rewind(1000)
    assert practice.state.tick == tick - 50


def test_after_a_rewind_the_key_that_is_down_now_steers():
    practice = started()
    practice.steer(RIGHT)
    play(practice, 10)
    practice.steer(LEFT)
    practice.rewind(5)
    play(practice, 3)
    assert practice.state.pacman.heading == LEFT


def test_after_a_rewind_a_key_that_was_down_then_is_forgotten():
    practice = started()
    practice.steer(UP)
    play(practice, 4)
    practice.steer(RELEASED)
    practice.rewind(1)
    play(practice, 40)
    assert practice.state.pacman.heading == LEFT


def test_a_retry_is_the_same_game_each_time_and_can_be_undone():
    practice = started(PINKY)
    play(practice, 200)
    practice.save()
    saved, ends = checksum(practice.state), set()
    for _ in range(3):
        practice.retry()
        assert checksum(practice.state) == saved
        play(practice, 300)
        ends.add(checksum(practice.state))
    practice.retry()
    practice.rewind(1)
    assert ends == {checksum(practice.state)}


@pytest.mark.parametrize("invincible", [False, True])
def test_invincibility_outlasts_a_retry(invincible):
    practice = started()
    practice.invincible = invincible
    practice.retry()
    assert any(event.kind == CAUGHT for event in play(practice, 1500)) != invincible


def test_game_over_waits_for_a_rewind():
    practice = started()
    play(practice, 6000)
    assert (practice.state.phase, practice.state.phase_ticks) == (OVER, 0)
    practice.rewind(400)
    assert not practice.is_waiting


@pytest.mark.parametrize("level", [1, 5, 21])
def test_in_step_mode_each_press_is_one_tile(level):
    practice = started(level=level)
    practice.stepping = True
    tick = practice.state.tick
    assert play(practice, 30) == []
    assert practice.state.tick == tick
    move(practice, LEFT)
    cells = []
    for direction in (UP, UP, DOWN, DOWN, LEFT, RIGHT):
        blinky = cell_of(practice, BLINKY)
        move(practice, direction)
        cells.append(cell_of(practice, PACMAN))
        # Speeds stay the arcade's, so a faster ghost gains a tile now and then.
        assert math.dist(blinky, cell_of(practice, BLINKY)) <= 2
    assert cells == [(12, 22), (12, 21), (12, 22), (12, 23), (11, 23), (12, 23)]


def test_in_step_mode_a_ghost_moves_a_tile_and_turns_where_asked():
    practice = started(BLINKY)
    practice.stepping = True
    cells = []
    for direction in (LEFT, UP, UP, UP, LEFT):
        move(practice, direction)
        cells.append(cell_of(practice, BLINKY))
    assert cells[-4:] == [(12, 10), (12, 9), (12, 8), (11, 8)]


def test_in_step_mode_a_press_into_a_wall_moves_only_the_others():
    practice = started()
    practice.stepping = True
    for _ in range(9):
        move(practice, LEFT)
    pacman, blinky = cell_of(practice, PACMAN), cell_of(practice, BLINKY)
    move(practice, LEFT)
    assert cell_of(practice, PACMAN) == pacman
    assert cell_of(practice, BLINKY) != blinky


def test_in_step_mode_moves_are_undone_one_by_one():
    practice, seen = started(), []
    practice.stepping = True
    for direction in (LEFT, LEFT, UP):
        seen.append((practice.state.tick, cell_of(practice, PACMAN)))
        move(practice, direction)
    for expected in seen[::-1]:
        practice.undo_move()
        assert (practice.state.tick, cell_of(practice, PACMAN)) == expected


@pytest.mark.parametrize("mode", ["classic", "versus"])
@pytest.mark.parametrize("seat", SEATS)
def test_taking_over_moves_nobody_and_leaves_the_replay_alone(seat, mode):
    state = playing((PACMAN, BLINKY, INKY), mode=mode)
    run(state, 40)
    step(state, [Command(PAUSE)])
    before = checksum(state)
    practice = Practice(state, seat)
    assert [cell_of(practice, each) for each in SEATS] == [
        (actor.x >> 3, actor.y >> 3) for actor in state.actors()
    ]
    assert [actor.driver != COMPUTER for actor in practice.state.actors()] == [
        each == seat for each in SEATS
    ]
    play(practice, 30)
    assert practice.state.play_tick == state.play_tick + 30
    assert checksum(state) == before


@pytest.mark.parametrize(("notches", "ticks"), [(-9, 15), (-1, 30), (0, 60), (9, 480)])
def test_pace_follows_the_speed_at_any_frame_rate(notches, ticks):
    pace = Pace((0.25, 0.5, 1, 8))
    pace.shift(notches)
    assert sum(pace.ticks_due(frame / 128, 1) for frame in range(129)) == ticks
    assert pace.ticks_due(2, 0) == 0
    assert pace.ticks_due(60, 1) <= ticks // 10 + 1


def test_in_royale_a_knock_out_hands_the_held_key_to_a_ghost_and_can_be_rewound():
    practice = Practice.from_start(classic(), 1, 6, seed=1, mode="royale")
    practice.steer(LEFT)
    while practice.state.actor(6).driver:
        practice.advance()
    practice.advance()
    ghost = practice.state.driven_by(1)
    assert (ghost in practice.state.ghosts, ghost.stick) == (True, LEFT)
    assert all(pacman.score for pacman in practice.state.pacmen[:2])
    practice.rewind(5)
    assert practice.state.driven_by(1).seat == 6


def test_among_several_only_the_person_is_invincible():
    practice = Practice.from_start(classic(), 1, PACMAN, seed=1, mode="royale")
    practice.invincible = True
    fallen = set()
    while not fallen:
        fallen = {event.seat for event in practice.advance() if event.kind == FELL}
    assert PACMAN not in fallen
