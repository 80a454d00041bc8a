"""Properties of seeded random play, with people coming, going and pausing."""

import random
from dataclasses import fields

import pytest

from pacnet_client.online.smoothing import positions_of
from pacnet_server.stream.quiet_ticks import quiet_ticks
from pacnet_shared.geometry import CENTRE_X, CENTRE_Y
from pacnet_shared.mazes.shipped import classic, shipped_maze
from pacnet_shared.rules import commands as kinds
from pacnet_shared.rules.commands import STICK, Command
from pacnet_shared.rules.fright import begin_fright
from pacnet_shared.rules.keyframe import checksum, decode_keyframe, encode_keyframe
from pacnet_shared.rules.modes import MODES
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.setup import new_state
from pacnet_shared.rules.state import ACTIVE, EYES, FALLEN, NOWHERE, PLAY, ROAMING
from pacnet_shared.rules.step import step

RARE = [
    *[(kinds.JOIN, 16)] * 4,
    (kinds.LEAVE, 1),
    (kinds.WANT, 16),
    (kinds.PRESENCE, 3),
    *[(kinds.SET_READY, 2)] * 2,
    *[(kinds.RESUME, 1)] * 3,
]


def random_game(seed, ticks):
    """A start, and the commands for each tick. The seeds take the modes in turn."""
    rng = random.Random(seed)
    settings = Settings(
        mode=list(MODES)[seed % len(MODES)],
        lives=9,
        start_level=rng.choice([1, 2, 5, 21]),
        ghost_reversing=rng.choice(["always", "cooldown", "never"]),
    )
    mazes = (classic(), shipped_maze("crossroads"))[:: rng.choice([1, -1])]
    people = 7 if seed % 8 < 4 else 15
    log = [[] for _ in range(ticks)]
    for commands in log:
        if rng.random() < 0.4:
            commands.append(Command(STICK, rng.randrange(people), rng.randrange(5)))
        if rng.random() < 0.1:
            commands.append(kinds.computer_stick(rng.randrange(12), rng.randrange(5)))
        if rng.random() < 0.03:
            kind, values = rng.choice(RARE)
            commands.append(Command(kind, rng.randrange(1, people), rng.randrange(values)))
        if rng.random() < 0.0005:
            commands.append(Command(kinds.PAUSE))
    return new_state(settings, mazes, seed), log


@pytest.mark.parametrize("seed", range(12))
def test_nobody_enters_a_wall_or_sticks(seed):
    state, log = random_game(seed, 8000)
    maze, since = state.maze, {}
    for commands in log:
        before, was_playing = positions_of(state), state.phase == PLAY
        were = [getattr(actor, "status", None) for actor in state.actors()]
        step(state, commands)
        drivers = [actor.driver for actor in state.actors() if actor.driver]
        assert len(drivers) == len(set(drivers))
        if state.phase != PLAY or not was_playing:
            maze, since = state.maze, {}
            continue
        if state.tick % 700 == 0:
            begin_fright(state)
        for actor, (x, y), was in zip(state.actors(), before, were, strict=True):
            restarted = was not in (None, ACTIVE) and actor.status != was
            sent_home = state.settings.mode == "royale" and actor.tile == NOWHERE
            # A late turn is the longest move, but for the wrap.
            assert restarted or sent_home or not 8 < abs(actor.x - x) + abs(actor.y - y) < 200
        for pacman in state.pacmen:
            assert maze.exits[pacman.tile]
            assert pacman.status != FALLEN or pacman.status_ticks < 600 or state.lives == 1
        for ghost in state.ghosts:
            in_corridors = ghost.place in (ROAMING, EYES)
            if in_corridors:
                assert maze.exits[maze.tile_at(ghost.x, ghost.y)]
                assert ghost.x & 7 == CENTRE_X or ghost.y & 7 == CENTRE_Y
            where = (ghost.x, ghost.y) if ghost.place == ROAMING else ghost.place
            if since.get(ghost.seat, (None,))[0] != where or ghost.pause_ticks:
                since[ghost.seat] = (where, state.play_tick)
            # In the house, each dot that he eats puts off the inactivity timer.
            assert state.play_tick - since[ghost.seat][1] < (4 if ghost.place == ROAMING else 3000)


def first_divergence(state, log, step_function):
    """At every tick, restore a twin from the keyframe and play both on: where do they part?"""
    twins = []
    for commands in log:
        twins = [*twins[-3:], decode_keyframe(encode_keyframe(state), state.mazes)]
        for each in (state, *twins):
            step_function(each, commands)
        if any(checksum(twin) != checksum(state) for twin in twins):
            return state.tick
    return None


@pytest.mark.parametrize("seed", range(4, 8))
def test_a_keyframe_from_any_tick_plays_on_to_the_same_checksum(seed):
    state, log = random_game(seed, 2000)
    assert first_divergence(state, log, step) is None


def test_that_check_finds_state_that_a_keyframe_leaves_out():
    state, log = random_game(0, 400)

    def forgetful_step(each, commands):
        step(each, commands)
        # Remembered outside the state, so only the original knows it.
        if each is state and each.tick == 300:
            each.dice ^= 1

    assert first_divergence(state, log, forgetful_step) == 300


def test_a_copy_shares_nothing_that_changes():
    state, log = random_game(7, 1500)
    for commands in log[:500]:
        step(state, commands)
    copy, summed = state.copy(), checksum(state)
    for commands in log[500:]:
        step(state, commands)
    assert checksum(copy) == summed != checksum(state)


def test_a_copy_has_every_field():
    state, log = random_game(7, 500)
    for commands in log:
        step(state, commands)
    assert state.players
    for part in (state, *state.actors(), *state.players):
        for each in fields(part):
            if each.metadata:
                was = getattr(part, each.name)
                for value in each.metadata["bounds"]:
                    setattr(part, each.name, value)
                    assert state.copy() == state, each.name
                setattr(part, each.name, was)


@pytest.mark.parametrize("seed", range(8))
def test_a_stick_changes_nothing_for_as_long_as_it_is_said_to_be_quiet(seed):
    state, log = random_game(seed, 2500)
    rng, quiet_total = random.Random(seed), 0
    for commands in log:
        step(state, commands)
        actor, direction = rng.choice(state.actors()), rng.randrange(5)
        if actor.driver and state.phase == PLAY and not state.paused and rng.random() < 0.5:
            quiet = quiet_ticks(state, actor, direction)
            told, untold = state.copy(), state.copy()
            for tick in range(quiet):
                step(told, [] if tick else [Command(STICK, actor.driver, direction)])
                step(untold)
            assert positions_of(told) == positions_of(untold)
            quiet_total += quiet
    assert quiet_total > 100
