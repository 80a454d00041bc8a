"""Which room to ask for: the one that the player wants, or after a drop the one they were in."""

from collections.abc import Mapping, Sequence

from pacnet_client.online.maze_choice import MazeChoice, name_for_server
from pacnet_shared.limits import DEFAULT_ROOM
from pacnet_shared.protocol import messages as m
from pacnet_shared.rules.seats import ANY_SEAT
from pacnet_shared.rules.state import State
from pacnet_shared.text import fold


class RoomEntries:
    def __init__(self, code: str) -> None:
        # The invite code that we came with, and once in a room that room's.
        self.code = code
        # Sent, or to be sent once the line is up, and not yet answered.
        self.asked: m.EnterRoom | None = None
        # For the room, should that request make it.
        self.mazes: Sequence[MazeChoice] = ()
        # What got us into the room that we are in, with that room's id.
        self._granted: m.EnterRoom | None = None

    def ask(self, entry: m.EnterRoom, mazes: Sequence[MazeChoice] = ()) -> None:
        self.asked, self.mazes = entry, mazes

    def lost_mazes(self, names: list[str]) -> bool:
        """True once, if the room that we asked for turns out to play other mazes than ours."""
        if self.asked is not None or not self.mazes:
            return False
        wanted, self.mazes = self.mazes, ()
        return names != [name_for_server(each) for each in wanted]

    def refused(self) -> None:
        self.asked, self.mazes = None, ()

    def left(self) -> None:
        self._granted = None

    def learn_code(self, code: str) -> None:
        self.code = code or self.code

    def replace_code(self, code: str) -> None:
        """A request for no room in particular now means the room that has this code."""
        self.code = code
        if self.asked is not None and code:
            room = "" if self.asked.room == DEFAULT_ROOM else self.asked.room
            self.asked = self.asked._replace(room=room, code=code)

    def started(self, room: str, room_id: bytes) -> None:
        """A Start may also be the old room changing its rules, or an earlier request's answer."""
        if self.asked is not None and fold(self.asked.room or room) == fold(room):
            self._granted, self.asked = self.asked, None
        elif self._granted is None or fold(self._granted.room) != fold(room):
            self._granted = m.EnterRoom(room, b"", [], None, [], False)
        self._granted = self._granted._replace(room=room, room_id=room_id)

    def way_back(self, state: State | None, own_names: Mapping[int, str]) -> m.EnterRoom | None:
        """By the room's id, so that another room of the same name will not do."""
        if self._granted is None or state is None:
            return None
        wishes = {player.id: player.wish for player in state.players}
        players = [
            m.AddPlayer(name, wishes.get(own, ANY_SEAT), will_wait=True)
            for own, name in own_names.items()
        ]
        return self._granted._replace(
            players=players, settings=None, mazes=[], must_be_new=False, code=self.code
        )
