"""What holds for every mode, and for the seats and commands that they share."""

import ast
from pathlib import Path

import pytest

from pacnet_shared.mazes.shipped import classic
from pacnet_shared.rules import commands as kinds
from pacnet_shared.rules import seats
from pacnet_shared.rules.commands import Command, decode_command, encode_command
from pacnet_shared.rules.modes import MODES
from pacnet_shared.rules.settings import CHOICES, Settings
from pacnet_shared.rules.setup import new_state
from pacnet_shared.rules.state import LOBBY, OVER, READY
from pacnet_shared.rules.step import step
from tests.games import playing, run, run_until

ROOT = Path(__file__).parents[3]


def names_a_mode(node):
    for each in ast.walk(node):
        word = getattr(each, "id", None) or getattr(each, "attr", None)
        if word in {name.upper() for name in MODES} | {type(m).__name__ for m in MODES.values()}:
            return True
        if isinstance(each, ast.Constant) and each.value in MODES:
            return True
    return False


def mode_checks(source):
    """The lines that compare with a mode's name or class, match on it, or key a table by it."""
    tested = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Compare | ast.MatchValue):
            tested.append(node)
        elif isinstance(node, ast.Dict):
            tested += filter(None, node.keys)
        elif isinstance(node, ast.Call) and getattr(node.func, "id", "") == "isinstance":
            tested.append(node)
    return [node.lineno for node in tested if names_a_mode(node)]


def test_nothing_outside_the_modes_folder_tells_modes_apart_by_name():
    files = [path for path in ROOT.glob("*/pacnet_*/**/*.py") if "modes" not in path.parts]
    assert len(files) > 100
    found = {str(path): mode_checks(path.read_bytes()) for path in files}
    assert {path: lines for path, lines in found.items() if lines} == {}


@pytest.mark.parametrize(
    "source", ["mode != VERSUS", "mode in ('classic',)", "{s.CLASSIC: 1}", "isinstance(m, Versus)"]
)
def test_that_check_finds_them(source):
    assert mode_checks(source) == [1]


def test_the_setting_offers_each_mode_and_each_other_setting_has_a_use():
    assert CHOICES[0].values == tuple(MODES)
    used = {name for mode in MODES.values() for name in mode.settings}
    assert used == {choice.name for choice in CHOICES}


@pytest.mark.parametrize("mode", MODES.values(), ids=MODES)
def test_any_wish_finds_a_seat_of_its_kind_that_the_mode_has(mode):
    for wish in range(seats.ANY_SEAT + 1):
        state = playing([wish], mode=mode.name)
        seat = seats.SEAT_TABLE[state.player(1).seat]
        assert seat in mode.seats
        wants_ghost = seats.is_ghost(wish) or wish == seats.ANY_GHOST
        assert (seat.kind == seats.GHOST_KIND) == (wants_ghost and mode.name != "versus")
        assert state.driven_by(1) is state.actors()[seat.number] is state.actor(seat.number)


def test_no_seat_and_the_wishes_are_all_different():
    others = [seats.NO_SEAT, seats.ANY_GHOST, seats.ANY_PACMAN, seats.ANY_SEAT]
    assert len({*range(seats.LAST_SEAT + 1), *others}) == 16


def test_every_wish_fits_a_command_of_sixteen_bits():
    for wish in range(seats.ANY_SEAT + 1):
        command = Command(kinds.WANT, seats.LAST_PLAYER_ID, wish)
        assert encode_command(command) < 2**16
        assert decode_command(encode_command(command)) == command


@pytest.mark.parametrize("mode", MODES)
def test_a_held_lobby_starts_only_when_told(mode):
    state = new_state(Settings(mode=mode), (classic(),), 1)
    step(state, [Command(kinds.HOLD, 0, 1), Command(kinds.JOIN, 1, seats.ANY_SEAT)])
    step(state, [Command(kinds.SET_READY, 1, 1)])
    run(state, 1000)
    assert (state.phase, state.countdown_ticks, state.player(1).ready) == (LOBBY, 0, True)
    for command in (Command(kinds.NEW_GAME), Command(kinds.HOLD, 0, 0)):
        told = state.copy()
        step(told, [command])
        assert told.phase == READY


@pytest.mark.parametrize("mode", ["classic", "coop"])
def test_a_time_limit_ends_the_game_and_has_a_ranking_of_its_own(mode):
    state = playing([seats.ANY_PACMAN] * 2, mode=mode, time_limit_minutes=1)
    state.invincible = True
    assert state.ticks_left() == 3600
    run_until(state, lambda: state.phase == OVER)
    assert (state.play_tick, state.ticks_left(), state.lives) == (3600, 0, 3)
    assert MODES[mode].ranked_settings(state.settings, False)["time_limit_minutes"] == 1
    assert "time_limit_minutes" not in MODES[mode].ranked_settings(Settings(mode=mode), False)
