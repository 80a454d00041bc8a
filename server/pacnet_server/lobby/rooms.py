"""The server's rooms: making them, letting people in and putting them out, and ticking them."""

import logging

from pacnet_server.lobby.host_options import HostOptions
from pacnet_server.lobby.limits import ROOMS_PER_ADDRESS, AddressLimits
from pacnet_server.room.member import Member, Refused
from pacnet_server.room.room import Room
from pacnet_server.room.services import Services
from pacnet_server.stream.router import Router
from pacnet_shared.limits import SPECTATORS_PER_ROOM
from pacnet_shared.mazes.model import Maze
from pacnet_shared.protocol import messages as m
from pacnet_shared.rules.commands import NEW_GAME, Command
from pacnet_shared.text import fold

log = logging.getLogger(__name__)


class Rooms:
    """A room exists only while it has members. The default one is made afresh when needed."""

    def __init__(
        self, options: HostOptions, services: Services, limits: AddressLimits, router: Router
    ) -> None:
        self.by_name: dict[str, Room] = {}
        self._by_member: dict[Member, Room] = {}
        # The household that made each room but the default one.
        self._makers: dict[Room, str] = {}
        self._options = options
        self._services = services
        self._limits = limits
        self._router = router

    def room_of(self, member: Member) -> Room | None:
        return self._by_member.get(member)

    def tick(self) -> None:
        for room in list(self.by_name.values()):
            # With everyone's connection down, the game waits for them.
            if room.relay.streams:
                try:
                    room.tick()
                except Exception:
                    self.abandon(room)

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
        self._makers.pop(room, None)
        for member in room.audience.members:
            self._by_member.pop(member, None)
        try:
            room.close()
        except Exception:
            log.exception("a room's results were lost")

    def enter(self, member: Member, asked: m.EnterRoom, now_s: float) -> None:
        name = asked.room or m.DEFAULT_ROOM
        room = self.by_name.get(fold(name))
        if asked.must_be_new and (room is not None or fold(name) == m.DEFAULT_ROOM):
            raise Refused(m.NO_ENTRY, f"There is a room called {name}. Choose another name.")
        is_new = room is None
        if room is None:
            try:
                room = self._make(member, name, asked)
            except Refused:
                raise
            except Exception:
                # Left to the hub, this would end the room that the member is still in.
                log.exception("room failed", extra={"fields": {"room": name}})
                raise Refused(m.NO_ENTRY, "A fault in the server stopped that room.") from None
        elif room is not self.room_of(member):
            self._check_entry(member, room, asked, now_s)
        if room is not self.room_of(member):
            self.leave(member)
        self.by_name[fold(name)] = self._by_member[member] = room
        room.admit(member, asked.players)
        if is_new:
            # No lobby for the first in, even with several at one screen.
            room.relay.append(Command(NEW_GAME))

    def _check_entry(self, member: Member, room: Room, asked: m.EnterRoom, now_s: float) -> None:
        if room.moderation.bars(member, now_s):
            raise Refused(m.NO_ENTRY, f"You were kicked from {room.name}. Try in a few minutes.")
        fault = self._limits.password_fault(member.household, asked.password, room.password, now_s)
        if fault is not None:
            raise Refused(m.ROOM_PASSWORD, f"The room {room.name} {fault}.")
        if room.audience.spectators() >= SPECTATORS_PER_ROOM:
            raise Refused(m.NO_ENTRY, f"The room {room.name} is full. Try another.")

    def _make(self, member: Member, name: str, asked: m.EnterRoom) -> Room:
        options, router, services = self._options, self._router, self._services
        if fold(name) == m.DEFAULT_ROOM:
            owner = member if options.first_in_owns_default_room else None
            return Room(m.DEFAULT_ROOM, options.settings, options.mazes, router, services, owner)
        if len(self._makers) >= options.max_rooms:
            text = f"The server has its limit of {options.max_rooms} rooms. Join one of them."
            raise Refused(m.NO_ENTRY, text)
        made = list(self._makers.values()).count(member.household)
        if made >= ROOMS_PER_ADDRESS and not self._limits.is_trusted(member.household):
            text = f"Your address has made {ROOMS_PER_ADDRESS} rooms. Join one of them."
            raise Refused(m.NO_ENTRY, text)
        mazes = self.mazes(asked.mazes, m.NO_ENTRY) or options.mazes
        settings = asked.settings or options.settings
        room = Room(name, settings, mazes, router, services, member, asked.password)
        self._makers[room] = member.household
        return room

    def mazes(self, names: list[str], reason: str) -> tuple[Maze, ...]:
        menu = self._options.maze_menu
        for name in names:
            if name not in menu:
                raise Refused(reason, f"This server has no maze called {name}.")
        return tuple(menu[name]() for name in names)

    def disconnect(self, member: Member) -> None:
        room = self.room_of(member)
        if room is not None:
            room.audience.close_stream(member)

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

    def pages(self) -> list[m.RoomList]:
        """The default room first, then the busiest."""
        options = self._options
        default = m.RoomSummary(
            m.DEFAULT_ROOM, options.settings.mode, options.mazes[0].name, 0, 0, False
        )
        summaries = {m.DEFAULT_ROOM: default} | {
            key: room.summary() for key, room in self.by_name.items()
        }
        rooms = sorted(
            summaries.values(), key=lambda each: (each.name != default.name, -each.players)
        )
        return [
            m.RoomList(first, len(rooms), rooms[first : first + m.ROOMS_PER_PAGE])
            for first in range(0, len(rooms), m.ROOMS_PER_PAGE)
        ]
