"""Who has won how many of a room's games, whatever their modes."""

from pacnet_server.room.member import Participant
from pacnet_shared.limits import PLAYERS_PER_ROOM
from pacnet_shared.protocol import messages as m


class Tally:
    def __init__(self) -> None:
        self._lines: dict[tuple[bytes, str], m.Wins] = {}

    def count(self, player: Participant, wins: int) -> None:
        """With no wins, this brings the name on their line up to date."""
        line = self._lines.pop(player.identity, m.Wins("", 0))
        if line.wins + wins:
            self._lines[player.identity] = m.Wins(player.name, line.wins + wins)
        if len(self._lines) > PLAYERS_PER_ROOM:
            del self._lines[min(self._lines, key=lambda who: self._lines[who].wins)]

    def lines(self) -> list[m.Wins]:
        return sorted(self._lines.values(), key=lambda line: -line.wins)
