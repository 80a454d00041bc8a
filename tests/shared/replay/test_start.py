"""Verifying does not take a recording's first keyframe on trust."""

import pytest

from pacnet_shared.disk.reading import open_replay
from pacnet_shared.mazes.shipped import classic
from pacnet_shared.replay.start import is_game_start
from pacnet_shared.replay.verify import Mismatch, verify
from pacnet_shared.rules import commands as kinds
from pacnet_shared.rules import state as parts
from pacnet_shared.rules.commands import Command
from pacnet_shared.rules.events import GAME_BEGAN
from pacnet_shared.rules.modes import MODES
from pacnet_shared.rules.seats import PACMAN
from pacnet_shared.rules.step import step
from tests.replays import Disk, Table
from tests.shared.rules.test_random_play import random_game


def recorded(folder, forge, *commands):
    disk = Disk(folder)
    table = Table(Disk(folder / "unused").recorder(), seats=(PACMAN,))
    forge(table.state)
    table.recorder = disk.recorder()
    table.recorder.restart(table.state)
    for command in commands:
        table.match.append(command)
    table.run(300)
    table.recorder.close()
    return open_replay(next(folder.glob("*.pacreplay")))


@pytest.mark.parametrize(
    ("forge", "gaps"),
    [
        (lambda state: None, 0),
        (lambda state: setattr(state.players[0], "pacman_score", 3_333_360), 1),
        (lambda state: setattr(state, "lives", 9), 1),
        (lambda state: setattr(state, "dots_left", 1), 1),
        (lambda state: state.food.__setitem__(state.food.index(1), 0), 1),
    ],
)
def test_a_start_that_the_rules_could_not_give_is_a_gap(tmp_path, forge, gaps):
    assert verify(recorded(tmp_path, forge)).gaps == gaps


def test_an_invincible_start_fails(tmp_path):
    with pytest.raises(Mismatch, match="invincible"):
        verify(recorded(tmp_path, lambda state: setattr(state, "invincible", True)))


@pytest.mark.parametrize("kind", sorted(kinds.PRACTICE_KINDS))
def test_a_command_from_practice_fails(tmp_path, kind):
    with pytest.raises(Mismatch, match="practice"):
        verify(recorded(tmp_path, lambda state: None, Command(kind, 1, 1)))


@pytest.mark.parametrize("seed", range(8))
def test_every_real_start_passes_whatever_came_before_or_happens_during_ready(seed):
    state, log = random_game(seed, 4000)
    starts, is_new = 0, False
    for tick, commands in enumerate(log):
        restart = [Command(kinds.NEW_GAME)] * (tick % 900 == 899)
        began = any(event.kind == GAME_BEGAN for event in step(state, restart + commands))
        is_new = began or (is_new and state.phase == parts.READY)
        if is_new and (began or tick % 40 == 0):
            assert is_game_start(state), tick
            starts += began
    assert starts >= 4


@pytest.mark.parametrize("mode", MODES)
def test_no_field_that_bears_on_the_result_can_be_preset(tmp_path, mode):
    start = Table(Disk(tmp_path).recorder(), seats=(PACMAN,), mode=mode, mazes=(classic(),)).state
    unnoticed = set()
    for part, fields in [
        (lambda state: state, parts.STATE_FIELDS),
        (lambda state: state.pacman, parts.PACMAN_FIELDS),
        (lambda state: state.ghosts[2], parts.GHOST_FIELDS),
        (lambda state: state.players[0], parts.PLAYER_FIELDS),
    ]:
        for name in fields.bounds:
            forged = start.copy()
            value = getattr(part(forged), name)
            setattr(part(forged), name, not value if type(value) is bool else value ^ 1)
            if name != "rules_version" and is_game_start(forged):
                unnoticed.add(name)
    history = {"tick", "play_tick", "tickets", "games", "seed", "fright_ticks", "ghosts_eaten"}
    people = {"starters", "wish", "idle_seat", "since", "pacman_since", "owed_turn", "played_seat"}
    presses = {"paused", "countdown_ticks", "stick", "stick_expires", "held"}
    assert unnoticed <= history | people | presses
