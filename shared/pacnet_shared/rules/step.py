"""The step function. Server, prediction, bots and replays all move a game through here."""

from collections.abc import Sequence

from pacnet_shared.rules import roster
from pacnet_shared.rules.commands import (
    COMPUTER_STICK,
    CONTROL_KINDS,
    HOLD,
    INVINCIBLE,
    JOIN,
    LEAVE,
    NEW_GAME,
    PAUSE,
    PRESENCE,
    RESUME,
    ROSTER_KINDS,
    SET_READY,
    STICK,
    TAKE_OVER,
    WANT,
    Command,
)
from pacnet_shared.rules.events import Event
from pacnet_shared.rules.modes import MODES, Mode
from pacnet_shared.rules.movement import set_stick
from pacnet_shared.rules.phases import advance_phase
from pacnet_shared.rules.seats import COMPUTER, PACMAN
from pacnet_shared.rules.setup import begin_game
from pacnet_shared.rules.state import LOBBY, OVER, State
from pacnet_shared.rules.timing import COUNTDOWN_TICKS


def step(state: State, commands: Sequence[Command] = ()) -> list[Event]:
    """Move `state` on by one tick, with the commands that are stamped for it.

    A command that makes no sense by now, such as a stick from someone who has left, does nothing.
    """
    events: list[Event] = []
    mode = MODES[state.settings.mode]
    state.tick += 1
    if commands:
        for command in commands:
            kind, player_id, value = command.kind, command.player, command.value
            if kind == STICK:
                _steer(state, player_id, value)
            elif kind == COMPUTER_STICK:
                _steer_for_computer(state, player_id, value)
            elif kind in ROSTER_KINDS:
                _change_roster(state, mode, kind, player_id, value)
            elif kind in CONTROL_KINDS:
                _control(state, mode, kind, value, events)
            else:
                _practise(state, mode, kind, player_id, value)
    if not state.paused:
        advance_phase(state, mode, events)
    elif state.countdown_ticks:
        state.countdown_ticks -= 1
        state.paused = state.countdown_ticks > 0
    return events


def _steer(state: State, player_id: int, direction: int) -> None:
    if player_id == COMPUTER:
        _steer_for_computer(state, PACMAN, direction)
    elif (actor := state.driven_by(player_id)) is not None:
        set_stick(state, actor, direction)


def _steer_for_computer(state: State, seat: int, direction: int) -> None:
    for pacman in state.pacmen:
        if pacman.seat == seat and pacman.driver == COMPUTER:
            set_stick(state, pacman, direction)


def _control(state: State, mode: Mode, kind: int, value: int, events: list[Event]) -> None:
    if kind == NEW_GAME:
        if state.phase == OVER:
            mode.pass_seats_on(state)
        begin_game(state, events)
    elif kind == HOLD:
        state.held = value != 0
    elif kind == PAUSE and state.phase not in (LOBBY, OVER):
        state.paused = True
        state.countdown_ticks = 0
    elif kind == RESUME and state.paused and not state.countdown_ticks:
        state.countdown_ticks = COUNTDOWN_TICKS


def _change_roster(state: State, mode: Mode, kind: int, player_id: int, value: int) -> None:
    player = state.player(player_id)
    if player is None:
        newcomer = roster.join(state, player_id, value) if kind == JOIN else None
        if newcomer is not None:
            mode.welcome(state, newcomer)
    elif kind == LEAVE:
        roster.leave(state, player)
    elif kind == WANT:
        if mode.may_move(state, player, value):
            roster.want(state, player, value)
    elif kind == PRESENCE:
        roster.set_presence(state, player, value)
    elif kind == SET_READY:
        player.ready = value != 0 and state.phase in (LOBBY, OVER)
    mode.settle(state)


def _practise(state: State, mode: Mode, kind: int, player_id: int, value: int) -> None:
    if kind == INVINCIBLE:
        state.invincible = value != 0
    elif kind == TAKE_OVER and player_id and value < len(state.actors()):
        roster.take_over(state, player_id, value)
        mode.settle(state)
        # Nothing moves on this tick, and play goes on from the next even if it was paused.
        state.paused, state.countdown_ticks = True, 1
