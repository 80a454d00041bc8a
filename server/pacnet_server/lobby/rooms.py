"""The rooms that are in use: who is in which, and ticking them."""

import logging

from pacnet_server.lobby.directory import Directory
from pacnet_server.lobby.limits import ROOMS_PER_ADDRESS
from pacnet_server.room.member import Member, Refused
from pacnet_server.room.room import Room
from pacnet_shared.protocol import messages as m
from pacnet_shared.text import fold

log = logging.getLogger(__name__)


class Rooms:
    """A room runs only while it has members. An empty one is just its record in the directory."""

    def __init__(self, directory: Directory, max_rooms: int) -> None:
        self.by_name: dict[str, Room] = {}
        self._by_member: dict[Member, Room] = {}
        # The household that opened each room but the default one.
        self._openers: dict[Room, str] = {}
        self._directory = directory
        self._max_rooms = max_rooms

    def room_of(self, member: Member) -> Room | None:
        return self._by_member.get(member)

    def tick(self) -> None:
        # With everyone's connection down, the game waits for them.
        for room in [each for each in self.by_name.values() if each.game.relay.streams]:
            try:
                room.tick()
            except Exception:
                self.abandon(room)

    def check_space(self, opener: Member) -> None:
        if len(self._openers) >= self._max_rooms:
            text = f"The server has its limit of {self._max_rooms} rooms. Join one of them."
            raise Refused(m.NO_ENTRY, text)
        if list(self._openers.values()).count(opener.household) >= ROOMS_PER_ADDRESS:
            text = f"Your address has made {ROOMS_PER_ADDRESS} rooms. Join one of them."
            raise Refused(m.NO_ENTRY, text)

    def enter(self, member: Member, room: Room, players: list[m.AddPlayer]) -> None:
        """The first to enter a room opens it."""
        if room is not self.room_of(member):
            self.leave(member)
        if fold(room.name) not in self.by_name and room.record.owner:
            self._openers[room] = member.household
        self.by_name[fold(room.name)] = self._by_member[member] = room
        room.admit(member, players)

    def disconnect(self, member: Member) -> None:
        room = self.room_of(member)
        if room is not None:
            room.disconnect(member)

    def leave(self, member: Member) -> None:
        room = self._by_member.pop(member, None)
        if room is not None:
            try:
                room.dismiss(member)
            except Exception:
                self.abandon(room)
            else:
                if not room.audience.members:
                    self._close(room)

    def abandon(self, room: Room) -> None:
        """From an `except` block: a bug in one room must not take the others with it."""
        log.exception("room failed", extra={"fields": {"room": room.name}})
        self._close(room)
        for member in room.audience.members:
            member.send(m.Refusal(m.PUT_OUT, "A fault in the server ended this room. Join again."))

    def close_all(self) -> None:
        for room in list(self.by_name.values()):
            self._close(room)

    def _close(self, room: Room) -> None:
        del self.by_name[fold(room.name)]
        if self._openers.pop(room, None) is not None:
            self._directory.mark_used(room.record)
        for member in room.audience.members:
            self._by_member.pop(member, None)
        try:
            room.close()
        except Exception:
            log.exception("a room's results were lost")
