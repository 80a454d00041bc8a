"""A bot in a person's place: it plays whichever seat its player has, as that changes."""

from pacnet_shared.bots.brain import Brain
from pacnet_shared.bots.pilot import Pilot
from pacnet_shared.rules.commands import SET_READY, STICK, Command
from pacnet_shared.rules.seats import NO_SEAT
from pacnet_shared.rules.state import LOBBY, State
from pacnet_shared.sync.log import Schedule


class AutoPlayer:
    def __init__(self, brain: Brain) -> None:
        self._pilot = Pilot(brain, lead_ticks=1)
        # The games that had been played when it last said that it was ready.
        self._ready_after = -1

    def act(self, state: State, player_id: int) -> Command | None:
        """Once a tick, with the state that the player would see: what they do next, if anything."""
        player = state.player(player_id)
        if player is None:
            return None
        if state.phase == LOBBY and not player.ready and self._ready_after != state.games:
            self._ready_after = state.games
            return Command(SET_READY, player_id, 1)
        if player.seat == NO_SEAT:
            return None
        move = self._pilot.steer(state, Schedule(), player.seat)
        return None if move is None else Command(STICK, player_id, move[1])
