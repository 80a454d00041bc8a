"""Who has won how many of a room's games, whatever their modes."""

from pacnet_server.room.member import Participant
from pacnet_shared.limits import PLAYERS_PER_ROOM
from pacnet_shared.protocol import messages as m
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.state import State


class Tally:
    def __init__(self) -> None:
        self._lines: dict[tuple[bytes, str], m.Wins] = {}

    def count_game(self, state: State, players: dict[int, Participant]) -> None:
        """Where players are not rivals, the game goes to the best scorer among several."""
        mode = mode_of(state.settings)
        winners = mode.winners(state)
        if not mode.has_rivals and len(players) > 1:
            scorers = [each for each in mode.standings(state) if each.player_id and each.points]
            winners = [each.player_id for each in scorers if each.place == scorers[0].place]
        for player_id in players.keys() & winners:
            self.count(players[player_id], wins=1)

    def count(self, player: Participant, wins: int) -> None:
        """With no wins, this brings the name on their line up to date."""
        line = self._lines.pop(player.identity, m.Wins("", 0))
        if line.wins + wins:
            self._lines[player.identity] = m.Wins(player.name, line.wins + wins)
        if len(self._lines) > PLAYERS_PER_ROOM:
            del self._lines[min(self._lines, key=lambda who: self._lines[who].wins)]

    def lines(self) -> list[m.Wins]:
        return sorted(self._lines.values(), key=lambda line: -line.wins)
