"""A bot in a person's place: it plays whichever seat its player has, as that changes."""

from typing import Final

from pacnet_shared.bots.brain import Brain
from pacnet_shared.bots.pilot import Pilot
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.rules.commands import PRESENCE, SET_READY, STICK, Command
from pacnet_shared.rules.schedule import Schedule
from pacnet_shared.rules.state import IDLE, LOBBY, PRESENT, State

# A request takes a round trip to show in the state, so it is not repeated before this.
ASK_AGAIN_TICKS: Final = 2 * TICKS_PER_S


class AutoPlayer:
    def __init__(self, brain: Brain) -> None:
        self._pilot = Pilot(brain, lead_ticks=1)
        self._awaiting_answer = range(0)

    def act(self, state: State, player_id: int) -> Command | None:
        """From the state that the player sees: what they do for the next tick, if anything."""
        player = state.player(player_id)
        if player is None:
            return None
        if player.presence == IDLE:
            return self._ask(state, Command(PRESENCE, player_id, PRESENT))
        if state.phase == LOBBY and not player.ready:
            return self._ask(state, Command(SET_READY, player_id, 1))
        actor = state.driven_by(player_id)
        if actor is None:
            return None
        move = self._pilot.steer(state, Schedule(), actor.seat)
        return None if move is None else Command(STICK, player_id, move[1])

    def _ask(self, state: State, command: Command) -> Command | None:
        if state.tick in self._awaiting_answer:
            return None
        self._awaiting_answer = range(state.tick, state.tick + ASK_AGAIN_TICKS)
        return command
