"""Co-op: falling, rescues, the pool of lives, and who the ghosts go for."""

from pacnet_shared.geometry import LEFT, RIGHT
from pacnet_shared.rules import events as kinds
from pacnet_shared.rules.commands import JOIN, LEAVE, WANT, Command
from pacnet_shared.rules.fright import begin_fright
from pacnet_shared.rules.modes import MODES
from pacnet_shared.rules.seats import ANY_PACMAN, BLINKY, PACMAN, PINKY
from pacnet_shared.rules.state import ABSENT, ACTIVE, EYES, FALLEN, OVER, PLAY, READY
from pacnet_shared.rules.step import step
from pacnet_shared.rules.targeting import quarry_of, target_of
from pacnet_shared.rules.timing import FALLEN_TICKS
from tests.games import feed_dots, playing, put, run, run_until

COOP = MODES["coop"]
SECOND, THIRD = 5, 6


def team(people=2, **settings):
    return playing([ANY_PACMAN] * people, mode="coop", **settings)


def catch(state, seat):
    pacman = put(state, seat, 3 + 4 * (seat == PACMAN), 29, LEFT)
    pacman.safe_ticks = 0
    put(state, BLINKY, *state.maze.cell_of(pacman.tile), RIGHT).blue = False
    events = step(state)
    assert pacman.status == FALLEN
    return pacman, events


def statuses(state):
    return [pacman.status for pacman in state.pacmen]


def test_the_computer_makes_up_two_and_others_drop_in_and_out():
    state = team(1)
    assert statuses(state) == [ACTIVE, ACTIVE, ABSENT, ABSENT]
    step(state, [Command(JOIN, 2, ANY_PACMAN), Command(JOIN, 3, ANY_PACMAN)])
    assert [pacman.driver for pacman in state.pacmen] == [1, 2, 3, 0]
    assert (state.actor(THIRD).status, state.actor(THIRD).safe_ticks > 0) == (ACTIVE, True)
    step(state, [Command(WANT, 2, 7), Command(LEAVE, 1)])
    assert statuses(state) == [ABSENT, ACTIVE, ACTIVE, ABSENT]


def test_a_fall_stops_nobody_else_and_costs_a_life_after_ten_seconds():
    state = team()
    state.actor(SECOND).safe_ticks = 9999
    pacman, events = catch(state, PACMAN)
    told = [(event.kind, event.seat, event.value) for event in events if event.kind >= kinds.CAUGHT]
    assert told == [(kinds.CAUGHT, BLINKY, 0), (kinds.FELL, PACMAN, BLINKY)]
    where, play_tick = (pacman.x, pacman.y), state.play_tick
    run(state, FALLEN_TICKS - 1)
    assert ((pacman.x, pacman.y), state.lives) == (where, 3)
    assert state.play_tick == play_tick + FALLEN_TICKS - 1
    step(state)
    assert (pacman.status, state.lives, pacman.x) == (ACTIVE, 2, state.maze.pacman_start.x)
    put(state, BLINKY, *state.maze.cell_of(pacman.tile), LEFT)
    run(state, 30)
    assert pacman.status == ACTIVE


def test_a_rescue_is_free_and_is_credited():
    state = team()
    pacman, _ = catch(state, PACMAN)
    put(state, BLINKY, 1, 1, RIGHT)
    put(state, SECOND, 4, 29, RIGHT)
    events = run_until(state, lambda: pacman.status == ACTIVE, 60)
    assert (kinds.RESCUED, PACMAN, SECOND) in [(each.kind, *each[2:]) for each in events]
    assert (state.lives, state.player(2).rescues, state.player(1).deaths) == (3, 1, 1)


def test_on_the_last_life_he_waits_for_a_rescue_and_the_game_ends_when_all_are_down():
    state = team(lives=1)
    state.actor(SECOND).safe_ticks = 9999
    pacman, _ = catch(state, PACMAN)
    run(state, FALLEN_TICKS + 100)
    assert (pacman.status, state.phase) == (FALLEN, PLAY)
    assert "only a rescue" in COOP.notice(state)
    catch(state, SECOND)
    run_until(state, lambda: state.phase == OVER, 130)
    assert (state.lives, state.won) == (0, False)


def test_with_everyone_down_nobody_lies_for_ten_seconds():
    state = team()
    catch(state, PACMAN)
    catch(state, SECOND)
    run(state, 121)
    assert (statuses(state)[:2], state.lives) == ([ACTIVE, ACTIVE], 1)


def test_leaving_does_not_save_the_life():
    state = team(3)
    for pacman in state.pacmen[1:]:
        pacman.safe_ticks = 9999
    catch(state, PACMAN)
    step(state, [Command(LEAVE, 1)])
    run(state, FALLEN_TICKS)
    assert (state.lives, state.pacman.status) == (2, ABSENT)


def test_eating_a_ghost_freezes_only_that_ghost():
    state = team()
    begin_fright(state)
    put(state, PACMAN, 7, 29, LEFT)
    blinky, play_tick = put(state, BLINKY, 7, 29, RIGHT), state.play_tick
    run(state, 20)
    assert (blinky.place, blinky.worth, blinky.x >> 3) == (EYES, 200, 7)
    assert (state.play_tick, state.player(1).ghosts_eaten) == (play_tick + 20, 1)


def test_the_team_has_one_score_and_results_say_who_ate():
    state = team()
    state.invincible = True
    state.actor(SECOND).stall_passes = 60
    feed_dots(state, 4)
    assert [COOP.ranked_points(state, player) for player in state.players] == [40, 40]
    assert [player.dots for player in state.players] == [4, 0]


def test_a_cleared_maze_brings_the_fallen_back_for_nothing():
    state = team()
    catch(state, PACMAN)
    state.dots_left = 0
    run_until(state, lambda: state.phase == READY)
    assert (state.level, state.lives, statuses(state)[:2]) == (2, 3, [ACTIVE, ACTIVE])


def test_ghosts_share_out_the_team_and_stick_to_their_pick_until_he_falls():
    state = team()
    step(state)
    picks = [ghost.quarry for ghost in state.ghosts]
    assert sorted(picks) == [PACMAN, PACMAN, SECOND, SECOND]
    state.mode_switches = 1
    put(state, PACMAN, 1, 1, LEFT)
    put(state, SECOND, 26, 1, RIGHT)
    run(state, 30)
    assert [ghost.quarry for ghost in state.ghosts] == picks
    for seat, col in ((PACMAN, 1 - 4), (SECOND, 26 + 4)):
        state.actor(PINKY).quarry = seat
        assert target_of(state, state.actor(PINKY)) == (col, 1)
    catch(state, PACMAN)
    assert {quarry_of(state, ghost).seat for ghost in state.ghosts} == {SECOND}
