"""The server's rooms: making them, letting people in and putting them out, and ticking them."""

import logging
from typing import Final

from pacnet_server.lobby.addresses import household
from pacnet_server.lobby.host_options import HouseRules, Services
from pacnet_server.lobby.limits import ROOMS_PER_ADDRESS, Gate
from pacnet_server.lobby.member import Member, Refused
from pacnet_server.room.room import Room
from pacnet_server.stream.router import Switchboard
from pacnet_shared.mazes.model import Maze
from pacnet_shared.protocol import messages as m
from pacnet_shared.rules.commands import NEW_GAME, Command
from pacnet_shared.text import fold

log = logging.getLogger(__name__)

BARRED_S: Final = 300


class Rooms:
    """A room exists only while it has members. The default one is made afresh when needed."""

    def __init__(
        self, rules: HouseRules, services: Services, gate: Gate, switchboard: Switchboard
    ) -> None:
        self.by_name: dict[str, Room] = {}
        self._rules = rules
        self._services = services
        self._gate = gate
        self._switchboard = switchboard

    def tick(self) -> None:
        for room in list(self.by_name.values()):
            # With everyone's connection down, the game waits for them.
            if room.relay.feeds:
                try:
                    room.tick()
                except Exception:
                    self.abandon(room)

    def abandon(self, room: Room) -> None:
        """From an `except` block: a bug in one room must not take the others with it."""
        log.exception("room failed", extra={"fields": {"room": room.name}})
        self.by_name.pop(fold(room.name), None)
        for member in room.members:
            if member.feed is not None:
                self._switchboard.close(member.feed)
            member.room = member.feed = None
            member.players.clear()
            member.send(m.Refusal(m.PUT_OUT, "A fault in the server ended this room. Join again."))
        try:
            room.close()
        except Exception:
            log.exception("a failed room's results were lost")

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
        elif room is not member.room:
            self._check_entry(member, room, asked, now_s)
        if room is not member.room:
            self.leave(member)
        self.by_name[fold(name)] = room
        room.admit(member, asked.players)
        if is_new:
            # No lobby for the first in, even with several at one screen.
            room.match.append(Command(NEW_GAME))

    def _check_entry(self, member: Member, room: Room, asked: m.EnterRoom, now_s: float) -> None:
        room.barred = {who: until_s for who, until_s in room.barred.items() if until_s > now_s}
        if member.token in room.barred or household(member.address) in room.barred:
            raise Refused(m.NO_ENTRY, f"You were kicked from {room.name}. Try in a few minutes.")
        fault = self._gate.password_fault(member.address, asked.password, room.password, now_s)
        if fault is not None:
            raise Refused(m.ROOM_PASSWORD, f"The room {room.name} {fault}.")
        if room.is_full():
            raise Refused(m.NO_ENTRY, f"The room {room.name} is full. Try another.")

    def _make(self, member: Member, name: str, asked: m.EnterRoom) -> Room:
        rules = self._rules
        if fold(name) == m.DEFAULT_ROOM:
            room = Room(
                m.DEFAULT_ROOM, rules.settings, rules.mazes, self._switchboard, self._services
            )
            room.owner = member if rules.first_in_owns_default_room else None
            return room
        makers = [room.maker_address for room in self.by_name.values() if room.maker_address]
        address = household(member.address)
        if len(makers) >= rules.max_rooms:
            raise Refused(
                m.NO_ENTRY,
                f"The server has its limit of {rules.max_rooms} rooms. Join one of them.",
            )
        if makers.count(address) >= ROOMS_PER_ADDRESS and not self._gate.is_trusted(member.address):
            raise Refused(
                m.NO_ENTRY, f"Your address has made {ROOMS_PER_ADDRESS} rooms. Join one of them."
            )
        mazes = self._mazes(asked.mazes, m.NO_ENTRY) or rules.mazes
        room = Room(
            name, asked.settings or rules.settings, mazes, self._switchboard, self._services
        )
        room.owner, room.maker_address, room.password = member, address, asked.password
        return room

    def _mazes(self, names: list[str], reason: str) -> tuple[Maze, ...]:
        menu = self._rules.maze_menu
        for name in names:
            if name not in menu:
                raise Refused(reason, f"This server has no maze called {name}.")
        return tuple(menu[name]() for name in names)

    def leave(self, member: Member) -> None:
        room = member.room
        if room is not None:
            room.dismiss(member)
            if not room.members:
                del self.by_name[fold(room.name)]
                room.close()

    def configure(self, member: Member, room: Room, asked: m.Configure) -> None:
        if room.owner is None:
            raise Refused(
                m.NOT_ALLOWED, "The host sets this room's rules. Make a room of your own."
            )
        if member is not room.owner:
            raise Refused(m.NOT_ALLOWED, f"Only {room.owner.label} can change this room.")
        room.configure(asked.settings, self._mazes(asked.mazes, m.NOT_ALLOWED) or room.state.mazes)

    def kick(self, member: Member, room: Room, number: int, now_s: float) -> None:
        target = next((each for each in room.members if each.number == number), None)
        if target is None or target is member:
            raise Refused(m.NOT_ALLOWED, "Nobody else here has that number.")
        if target is room.owner:
            raise Refused(m.NOT_ALLOWED, "A room's owner cannot be kicked.")
        if not room.carries(member, number, f"kicking {target.label}", now_s):
            return
        room.tell(f"{target.label} was kicked", but=target)
        self.leave(target)
        target.send(m.Refusal(m.PUT_OUT, f"You were kicked from {room.name}."))
        room.barred[target.token] = now_s + BARRED_S
        # Their address too, unless it is also that of someone who is staying.
        address = household(target.address)
        if all(household(each.address) != address for each in room.members):
            room.barred[address] = now_s + BARRED_S

    def pages(self) -> list[m.RoomList]:
        """The default room first, then the busiest."""
        rules = self._rules
        default = m.RoomSummary(
            m.DEFAULT_ROOM, rules.settings.mode, rules.mazes[0].name, 0, 0, False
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
