"""Which room to ask for: the one that the player wants, or after a drop the one they were in."""

from collections.abc import Mapping, Sequence

from pacnet_shared.protocol import messages as m
from pacnet_shared.rules.seats import ANY_SEAT
from pacnet_shared.rules.state import State
from pacnet_shared.text import fold


class Entries:
    def __init__(self) -> None:
        # Sent, or to be sent once the line is up, and not yet answered.
        self.asked: m.EnterRoom | None = None
        # What got us into the room that we are in.
        self._granted: m.EnterRoom | None = None

    def ask(self, entry: m.EnterRoom) -> None:
        self.asked = entry

    def refused(self) -> None:
        self.asked = None

    def left(self) -> None:
        self._granted = None

    def started(self, room: str) -> None:
        """A Start may also be the old room changing its rules, or an earlier request's answer."""
        if self.asked is not None and fold(self.asked.room) == fold(room):
            self._granted, self.asked = self.asked, None
        elif self._granted is None or fold(self._granted.room) != fold(room):
            self._granted = m.EnterRoom(room, b"", [], None, [], False)

    def way_back(
        self, state: State | None, own_names: Mapping[int, str], offered_mazes: Sequence[str]
    ) -> m.EnterRoom | None:
        """All that we know of the room, since the server may have been restarted and lost it."""
        if self._granted is None or state is None:
            return None
        wishes = {player.id: player.wish for player in state.players}
        players = [
            m.AddPlayer(name, wishes.get(own, ANY_SEAT), will_wait=True)
            for own, name in own_names.items()
        ]
        mazes = [maze.name for maze in state.mazes if maze.name in offered_mazes]
        return self._granted._replace(
            players=players, settings=state.settings, mazes=mazes, must_be_new=False
        )
