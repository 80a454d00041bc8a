"""The step function. Server, prediction, bots and replays all move a game through here."""

from collections.abc import Sequence

from pacnet_shared.rules import roster, versus
from pacnet_shared.rules.commands import (
    JOIN,
    LEAVE,
    NEW_GAME,
    PAUSE,
    PRESENCE,
    RESUME,
    SET_READY,
    STICK,
    WANT,
    Command,
)
from pacnet_shared.rules.events import Event
from pacnet_shared.rules.movement import set_stick
from pacnet_shared.rules.phases import advance_phase
from pacnet_shared.rules.seats import COMPUTER, NO_SEAT, PACMAN
from pacnet_shared.rules.settings import VERSUS
from pacnet_shared.rules.setup import begin_game
from pacnet_shared.rules.state import LOBBY, OVER, State
from pacnet_shared.rules.timing import COUNTDOWN_TICKS

# Rises whenever the same start and log would give another game. Replays carry it.
RULES_VERSION = 1


def step(state: State, commands: Sequence[Command] = ()) -> list[Event]:
    """Move `state` on by one tick, with the commands that are stamped for it.

    A command that makes no sense by now, such as a stick from someone who has left, does nothing.
    """
    events: list[Event] = []
    state.tick += 1
    if commands:
        for kind, player_id, value in commands:
            if kind == STICK:
                _steer(state, player_id, value)
            elif kind >= PAUSE:
                _control(state, kind, events)
            else:
                _change_roster(state, kind, player_id, value)
    if not state.paused:
        advance_phase(state, events)
    elif state.countdown_ticks:
        state.countdown_ticks -= 1
        state.paused = state.countdown_ticks > 0
    return events


def _steer(state: State, player_id: int, direction: int) -> None:
    if state.pacman.driver == player_id:
        set_stick(state, state.pacman, direction)
    elif player_id != COMPUTER:
        for ghost in state.ghosts:
            if ghost.driver == player_id:
                set_stick(state, ghost, direction)


def _control(state: State, kind: int, events: list[Event]) -> None:
    if kind == NEW_GAME:
        if state.phase == OVER and state.settings.mode != VERSUS:
            roster.pass_seats_on(state)
        begin_game(state, events)
    elif kind == PAUSE and state.phase not in (LOBBY, OVER):
        state.paused = True
        state.countdown_ticks = 0
    elif kind == RESUME and state.paused and not state.countdown_ticks:
        state.countdown_ticks = COUNTDOWN_TICKS


def _change_roster(state: State, kind: int, player_id: int, value: int) -> None:
    player = state.player(player_id)
    if player is None:
        newcomer = roster.join(state, player_id, value) if kind == JOIN else None
        if newcomer is not None and state.settings.mode == VERSUS:
            newcomer.owed_turn = not versus.is_past_halfway(state)
    elif kind == LEAVE:
        roster.leave(state, player)
    elif kind == WANT:
        # In Versus, Pac-Man is won by catching him, and is not left to dodge the loss.
        fought_over = state.settings.mode == VERSUS and state.phase != LOBBY
        if not (fought_over and player.seat != NO_SEAT and PACMAN in (value, player.seat)):
            roster.want(state, player, value)
    elif kind == PRESENCE:
        roster.set_presence(state, player, value)
    elif kind == SET_READY:
        player.ready = value != 0 and state.phase in (LOBBY, OVER)
    roster.settle(state)
