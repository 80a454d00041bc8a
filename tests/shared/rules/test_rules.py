"""What the traces do not reach. Cells are the classic maze's, counted from its top left."""

import pytest

from pacnet_shared.geometry import DIRECTIONS, DOWN, LEFT, RELEASED, RIGHT, UP, opposite
from pacnet_shared.mazes.model import EMPTY
from pacnet_shared.mazes.shipped import classic, shipped_maze
from pacnet_shared.rules import events as kinds
from pacnet_shared.rules.commands import JOIN, PAUSE, RESUME, Command
from pacnet_shared.rules.fright import begin_fright
from pacnet_shared.rules.ghosts import look_ahead
from pacnet_shared.rules.keyframe import checksum
from pacnet_shared.rules.scoring import FRUIT_POINTS
from pacnet_shared.rules.seats import BLINKY, CLYDE, GHOST_SEATS, INKY, PACMAN, PINKY
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.setup import new_state
from pacnet_shared.rules.state import (
    CLEARED,
    DYING,
    EYES,
    INTERMISSION,
    LEAVING,
    OVER,
    PLAY,
    READY,
    ROAMING,
    WAITING,
)
from pacnet_shared.rules.step import step
from tests.games import die, feed_dots, playing, put, run, run_until, stick


def of_kind(events, kind):
    return [event for event in events if event.kind == kind]


def eat_energizer(state):
    put(state, PACMAN, 1, 4, UP)
    run_until(state, lambda: state.fright_passes or not state.food[state.maze.tile_of(1, 3)])


def meet(state, seat):
    pacman = state.pacman
    put(state, seat, pacman.x >> 3, pacman.y >> 3, pacman.heading)
    return step(state)


def test_a_tapped_turn_is_taken():
    state = playing()
    put(state, PACMAN, 8, 5, LEFT)
    stick(state, 1, DOWN)
    stick(state, 1, RELEASED)
    run(state, 30)
    assert (state.pacman.x >> 3, state.pacman.heading) == (6, DOWN)


def test_a_turn_tapped_two_junctions_ago_has_expired():
    state = playing()
    put(state, PACMAN, 20, 5, LEFT)
    stick(state, 1, UP)
    stick(state, 1, RELEASED)
    run(state, 70)
    assert state.pacman.x >> 3 < 15
    assert state.pacman.heading == LEFT


def test_the_arcade_stick_forgets_a_tap():
    state = playing(turn_buffer_ticks=0)
    put(state, PACMAN, 8, 5, LEFT)
    stick(state, 1, DOWN)
    stick(state, 1, RELEASED)
    run(state, 30)
    assert state.pacman.heading == LEFT


@pytest.mark.parametrize("gap_px", range(8))
@pytest.mark.parametrize("delay_ticks", range(4))
def test_nobody_passes_through_a_ghost(gap_px, delay_ticks):
    state = playing()
    run(state, delay_ticks)
    put(state, PACMAN, 3, 29, RIGHT, past_px=gap_px - 3)
    put(state, BLINKY, 9, 29, LEFT)
    run_until(state, lambda: state.phase == DYING, most_ticks=40)
    assert state.hit_seat == BLINKY


def test_ghosts_score_200_to_1600_and_an_energizer_restarts_the_chain():
    state = playing()
    eat_energizer(state)
    points = []
    for seat in GHOST_SEATS:
        points += [event.value for event in of_kind(meet(state, seat), kinds.ATE_GHOST)]
        run_until(state, lambda: not state.score_pause_ticks)
    assert points == [200, 400, 800, 1600]
    begin_fright(state)
    assert of_kind(meet(state, BLINKY), kinds.ATE_GHOST)[0].value == 200


def test_play_and_the_fright_timer_stand_still_while_a_score_shows():
    state = playing()
    eat_energizer(state)
    meet(state, BLINKY)
    before = (state.fright_passes, [(actor.x, actor.y) for actor in state.actors()])
    run(state, 59)
    assert (state.fright_passes, [(actor.x, actor.y) for actor in state.actors()]) == before
    step(state)
    assert state.fright_passes < before[0]


def test_fright_lasts_its_seconds_and_holds_the_scatter_timer():
    state = playing()
    state.invincible = True
    eat_energizer(state)
    mode_ticks = state.mode_ticks
    run(state, 358)
    assert state.fright_passes
    assert state.mode_ticks == mode_ticks
    run(state, 2)
    assert not state.fright_passes
    assert not any(ghost.blue for ghost in state.ghosts)


def test_an_energizer_turns_ghosts_in_the_house_blue():
    state = playing()
    eat_energizer(state)
    assert state.actor(CLYDE).place == WAITING
    assert all(ghost.blue for ghost in state.ghosts)


@pytest.mark.parametrize("passes_left", range(1, 6))
def test_a_ghost_that_is_drawn_blue_is_never_lethal(passes_left):
    state = playing()
    eat_energizer(state)
    state.fright_passes = passes_left
    meet(state, BLINKY)
    assert state.phase == PLAY
    assert state.actor(BLINKY).place == EYES


def test_fright_ends_once_all_four_have_revived():
    state = playing()
    eat_energizer(state)
    for ghost in state.ghosts[1:]:
        ghost.blue = False
    put(state, BLINKY, 12, 11, RIGHT).place = EYES
    run_until(state, lambda: state.actor(BLINKY).place == LEAVING, most_ticks=60)
    assert not state.fright_passes


def test_fright_does_not_survive_a_death():
    state = playing()
    eat_energizer(state)
    state.actor(BLINKY).blue = False
    meet(state, BLINKY)
    assert state.phase == DYING
    run_until(state, lambda: state.phase == PLAY)
    assert not state.fright_passes
    assert not any(ghost.blue for ghost in state.ghosts)


def test_fright_does_not_survive_a_level():
    state = playing()
    eat_energizer(state)
    state.dots_left = 0
    step(state)
    assert state.phase == CLEARED
    assert not any(ghost.blue for ghost in state.ghosts)
    run_until(state, lambda: state.phase == PLAY)
    assert (state.level, state.fright_passes, state.dots_left) == (2, 0, 244)


def test_eyes_get_home_from_every_tile_and_heading():
    start = playing()
    start.invincible = True
    maze = start.maze
    tried = 0
    for tile, exits in enumerate(maze.exits):
        for heading in (way for way in DIRECTIONS if exits >> opposite(way) & 1):
            state = start.copy()
            ghost = put(state, GHOST_SEATS[tried % 4], *maze.cell_of(tile), heading)
            ghost.place = EYES
            look_ahead(ghost, tile)
            shortest_px = 8 * maze.distances_to(maze.tile_at(*maze.gates[0]))[tile]
            run_until(state, lambda g=ghost: g.place >= WAITING, most_ticks=shortest_px // 2 + 30)
            assert (ghost.x, ghost.y)[0] == maze.homes[ghost.seat - 1].x
            tried += 1
    assert tried > 600


@pytest.mark.parametrize("seat", GHOST_SEATS)
@pytest.mark.parametrize("after_a_death", [False, True])
def test_a_ghost_eaten_late_in_a_level_leaves_the_house_again(seat, after_a_death):
    state = playing()
    if after_a_death:
        die(state)
    state.invincible = True
    run_until(state, lambda: all(ghost.place == ROAMING for ghost in state.ghosts))
    feed_dots(state, 200)
    begin_fright(state)
    meet(state, seat)
    ghost = state.actor(seat)
    assert ghost.place == EYES
    run_until(state, lambda: ghost.place == ROAMING, most_ticks=1500)


@pytest.mark.parametrize(("level", "limits"), [(1, (0, 30, 90)), (2, (0, 0, 50)), (3, (0, 0, 0))])
def test_each_ghost_has_its_own_dot_counter(level, limits):
    assert dots_at_release(playing(start_level=level)) == limits


def test_after_a_death_one_counter_frees_them_until_clyde_switches_it_off():
    state = playing()
    die(state)
    # At 32 his own counter applies again, and it starts from nothing.
    assert dots_at_release(state) == (7, 17, 32 + 60)


def dots_at_release(state):
    state.invincible = True
    step(state)
    released = {}
    for eaten in range(100):
        for seat in (PINKY, INKY, CLYDE):
            if state.actor(seat).place != WAITING:
                released.setdefault(seat, eaten)
        feed_dots(state, 1)
    return tuple(released.values())


def test_elroy_speeds_up_twice_and_chases_through_scatter():
    state = playing()
    state.invincible = True
    feed_dots(state, 223)
    assert state.elroy == 0
    feed_dots(state, 1)
    assert state.elroy == 1
    assert blinky_px_in_16_ticks(state) == 16
    feed_dots(state, 10)
    assert state.elroy == 2
    assert blinky_px_in_16_ticks(state) == 17


def blinky_px_in_16_ticks(state):
    put(state, PACMAN, 12, 11, UP)
    blinky = put(state, BLINKY, 3, 29, RIGHT)
    blinky.must_reverse, state.mode_switches, x = False, 7, blinky.x
    run(state, 16)
    return blinky.x - x


def test_after_a_death_elroy_waits_for_clyde():
    state = playing()
    state.invincible = True
    feed_dots(state, 230)
    die(state)
    state.invincible = True
    run_until(state, lambda: state.elroy)
    assert state.actor(CLYDE).place == LEAVING


@pytest.mark.parametrize(
    ("level", "fruit"), list(zip((1, 2, 3, 5, 7, 9, 11, 13), range(8), strict=True))
)
def test_fruit_comes_at_70_dots_and_scores_by_level(level, fruit):
    state = playing(start_level=level)
    state.invincible = True
    feed_dots(state, 69)
    assert not state.fruit_ticks
    feed_dots(state, 1)
    put(state, PACMAN, 12, 17, RIGHT)
    assert [event.value for event in of_kind(run(state, 20), kinds.ATE_FRUIT)] == [
        FRUIT_POINTS[fruit]
    ]


def test_the_second_fruit_stays_570_ticks_and_a_death_removes_one():
    state = playing()
    state.invincible = True
    feed_dots(state, 170)
    put(state, PACMAN, 1, 1, UP)
    run(state, 568)
    assert state.fruit_ticks == 1
    die(state)
    assert not state.fruit_ticks


def test_one_extra_life_at_10000():
    state = playing()
    state.score = 9_990
    assert len(of_kind(run(state, 60), kinds.EXTRA_LIFE)) == 1
    state.score = 19_990
    feed_dots(state, 2)
    assert state.lives == 4


def test_three_deaths_end_the_game_and_dots_stay_eaten_until_then():
    state = playing()
    feed_dots(state, 5)
    die(state)
    die(state)
    assert (state.lives, state.dots_left) == (1, 239)
    meet(state, BLINKY)
    assert of_kind(run_until(state, lambda: state.phase == OVER), kinds.GAME_ENDED)
    assert not state.won


@pytest.mark.parametrize(
    ("level", "after"), [(1, READY), (2, INTERMISSION), (255, READY), (256, READY)]
)
def test_levels_are_endless(level, after):
    state = playing(start_level=level)
    state.dots_left = 0
    step(state)
    run_until(state, lambda: state.phase != CLEARED)
    assert state.phase == after
    run_until(state, lambda: state.phase == PLAY)
    assert state.level == level + 1


def test_a_game_can_be_won():
    state = playing(start_level=4, levels_to_win=1)
    state.dots_left = 0
    run_until(state, lambda: state.phase == OVER)
    assert state.won


def test_mazes_take_turns():
    mazes = (classic(), shipped_maze("compact"))
    state = new_state(Settings(start_level=3), mazes, seed=1)
    step(state, [Command(JOIN, 1, PACMAN)])
    seen = []
    for _ in range(3):
        run_until(state, lambda: state.phase == PLAY)
        seen.append((state.maze, state.dots_left))
        state.dots_left = 0
        step(state)
    assert seen == [(mazes[0], 244), (mazes[1], 155), (mazes[0], 244)]


@pytest.mark.parametrize("moment", ["ready", "fright", "fruit", "dying"])
def test_no_timer_runs_in_a_pause(moment):
    state = playing()
    if moment == "fright":
        eat_energizer(state)
    elif moment == "fruit":
        feed_dots(state, 70)
    else:
        meet(state, BLINKY)
        run_until(state, lambda: state.phase == (READY if moment == "ready" else DYING))
    before = state.copy()
    step(state, [Command(PAUSE)])
    run(state, 1000)
    step(state, [Command(RESUME)])
    run_until(state, lambda: not state.paused, most_ticks=180)
    assert state.tick > before.tick + 1170
    before.tick = state.tick
    assert checksum(state) == checksum(before)


@pytest.mark.parametrize("col", [-2, -1, 28, 29])
@pytest.mark.parametrize("what", ["reverse", "die", "eat"])
def test_anything_can_happen_in_the_unseen_tunnel(col, what):
    state = playing()
    state.food[state.maze.tile_of(6, 14)] = EMPTY
    put(state, PACMAN, col, 14, LEFT)
    if what == "reverse":
        state.invincible = True
        put(state, BLINKY, col, 14, LEFT).must_reverse = True
        stick(state, 1, RIGHT)
        run(state, 100)
        assert 0 <= state.pacman.x >> 3 < 28
        assert 0 <= state.actor(BLINKY).x >> 3 < 28
    elif what == "die":
        meet(state, BLINKY)
        run_until(state, lambda: state.phase == READY)
        assert state.lives == 2
    else:
        state.invincible = True
        begin_fright(state)
        meet(state, BLINKY)
        assert state.actor(BLINKY).place == EYES
        run_until(state, lambda: state.actor(BLINKY).place == ROAMING, most_ticks=400)
