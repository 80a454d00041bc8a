"""The whole server, with no I/O: connections and datagrams come in with the time, bytes go out."""

import logging
from collections.abc import Hashable
from contextlib import suppress
from typing import Any, Final

from pacnet_server.lobby.addresses import household
from pacnet_server.lobby.admission import Admission, is_same, refuse_in_clear
from pacnet_server.lobby.backlog import Backlog
from pacnet_server.lobby.connection import Arrival, Connection, Stage
from pacnet_server.lobby.connections import Connections
from pacnet_server.lobby.directory import Directory
from pacnet_server.lobby.entrance import Entrance
from pacnet_server.lobby.host_options import HostOptions
from pacnet_server.lobby.limits import ADDRESS_CREDIT_S, AddressLimits
from pacnet_server.lobby.maze_library import MazeLibrary
from pacnet_server.lobby.requests import Requests, reason_against
from pacnet_server.lobby.rooms import Rooms
from pacnet_server.room.member import Member, Refused, Wire
from pacnet_server.room.room import Room
from pacnet_server.room.services import Services
from pacnet_server.stream.router import Router, SendTo
from pacnet_shared import RELEASE, limits
from pacnet_shared.errors import BadData, PacnetError
from pacnet_shared.protocol import messages as m
from pacnet_shared.protocol.codec import OtherProtocol, decode_from_client, password_bytes
from pacnet_shared.protocol.packets import datagram_in
from pacnet_shared.rules.seats import NO_SEAT, SEAT_TABLE
from pacnet_shared.steps import Steps
from pacnet_shared.text import clean_text

log = logging.getLogger(__name__)


# What a frame is charged before it is decoded: for itself, and for each byte. A request's time is
# measured and charged on top, while a packet's is too short and too frequent to be worth measuring.
_PACKET_S: Final = 30e-6
_PACKET_BYTE_S: Final = 0.05e-6
_REQUEST_S: Final = 50e-6
_REQUEST_BYTE_S: Final = 0.3e-6
_DIRECTORY_SWEEP_S: Final = 60


class Hub:
    """Datagrams go straight to `router.receive`."""

    def __init__(self, options: HostOptions, services: Services, sendto: SendTo) -> None:
        password = password_bytes(options.password)
        self.options = options
        self.router = Router(sendto, services.random_bytes)
        self._services = services
        self._backlog = Backlog()
        self._limits = AddressLimits(options.trusted)
        self._library = MazeLibrary(options, services.random_bytes)
        self._directory = Directory(services, password, options.settings, self._library.defaults)
        self._admission = Admission(password, self._directory, self._limits)
        self.rooms = Rooms(self._directory, options.max_rooms)
        parts = (self._limits, self._library, self._directory, self._admission, self.rooms)
        entrance = Entrance(options.settings, services, self.router, *parts)
        self._connections = Connections(
            self.rooms, self._backlog, self._limits, services.random_bytes
        )
        self._requests = Requests(services, *parts, entrance, self._connections)
        self._swept_s = self._directory_swept_s = 0.0

    @property
    def is_deserted(self) -> bool:
        return not self._connections.greeting and not self._connections.open_count

    def invite_code(self) -> str:
        """The default room's."""
        return self._directory.default.code

    def tick(self, now_s: float) -> None:
        self.rooms.tick()
        self.router.flush()
        if (owner := self._backlog.next_owner()) is not None:
            self._step_backlog(owner, now_s)
        if now_s - self._swept_s >= 1.0:
            self._swept_s = now_s
            self._sweep(now_s)

    def _step_backlog(self, owner: Hashable, now_s: float) -> None:
        began_s = self._services.cpu_s()
        self._backlog.step()
        if isinstance(owner, Connection):
            cost_s = self._services.cpu_s() - began_s
            self._limits.of(owner.household).work_s.spend(now_s, cost_s)
            owner.work_s.spend(now_s, cost_s)

    def _sweep(self, now_s: float) -> None:
        self._connections.sweep(now_s)
        self._limits.forget_unused(now_s)
        for room in self.rooms.by_name.values():
            room.moderation.sweep(now_s, self._services.wall_s())
            if room.game.wants_next_mazes() and not self._backlog.holds(room):
                self._backlog.run(room, self._draw_next_mazes(room, now_s))
        if now_s - self._directory_swept_s >= _DIRECTORY_SWEEP_S:
            self._directory_swept_s = now_s
            self._directory.sweep(self.rooms.by_name)

    def _draw_next_mazes(self, room: Room, now_s: float) -> Steps[None]:
        rules, allowance = room.game.rules, self._limits.of(room.audience.members[0].household)
        # Over the allowance, the next sweep tries again.
        with suppress(PacnetError):
            mazes = yield from self._library.load(rules.choices, allowance, now_s)
            if room.game.rules is rules:
                room.game.set_next_mazes(mazes)

    # Connections.

    def trusts(self, address: str) -> bool:
        return self._limits.of(household(address)).trusted

    def admits(self, address: str, now_s: float) -> bool:
        """Whether a new connection is worth a handshake."""
        allowance = self._limits.of(household(address))
        has_time = not allowance.work_s.is_empty(now_s, -ADDRESS_CREDIT_S)
        return allowance.trusted or (has_time and allowance.handshakes.take(now_s))

    def connection_made(self, wire: Wire, arrival: Arrival, now_s: float) -> Connection:
        return self._connections.made(wire, arrival, now_s)

    def connection_lost(self, connection: Connection) -> None:
        self._connections.lost(connection)

    def frame_received(self, connection: Connection, data: bytes, now_s: float) -> None:
        if connection.stage is not Stage.OPEN and connection.stage is not Stage.GREETING:
            return
        allowance, datagram = self._limits.of(connection.household), datagram_in(data)
        is_spent = allowance.work_s.is_empty(now_s, 0) and connection.is_spent(now_s)
        if is_spent and not allowance.trusted:
            # As if the line had broken: a client that meant no harm dials again and has its seats.
            self._connections.lost(connection)
            return
        if datagram is not None and connection.member is not None and connection.frames.take(now_s):
            connection.heard_s = now_s
            self.router.receive(datagram, None)
            cost_s = _PACKET_S + _PACKET_BYTE_S * len(data)
        else:
            began_s = self._services.cpu_s()
            self._read(connection, data, now_s)
            cost_s = _REQUEST_S + _REQUEST_BYTE_S * len(data) + self._services.cpu_s() - began_s
        allowance.work_s.spend(now_s, cost_s)
        connection.spend(now_s, cost_s)

    def _read(self, connection: Connection, data: bytes, now_s: float) -> None:
        try:
            if connection.member is None:
                self._greet(connection, decode_from_client(data), now_s)
            elif connection.frames.take(now_s):
                connection.heard_s = now_s
                self._serve(connection, connection.member, decode_from_client(data), now_s)
            else:
                raise BadData("it sent too many messages")
        except OtherProtocol as other:
            older = "You need" if other.protocol < m.PROTOCOL else "The host needs"
            text = f"The server runs pacnet {RELEASE} and you run {other.release}."
            self._turn_away(connection, m.Refusal(m.WRONG_VERSION, f"{text} {older} to upgrade."))
        except BadData as fault:
            text = f"The server could not follow your client: {fault}."
            self._turn_away(connection, m.Refusal(m.TURNED_AWAY, text))
        except Refused as refused:
            self._turn_away(connection, refused.refusal)

    def _turn_away(self, connection: Connection, refusal: m.Refusal) -> None:
        fields = {"address": connection.arrival.address, "why": refusal.text}
        log.info("refused", extra={"fields": fields})
        self._connections.end(connection, refusal)

    def _greet(self, connection: Connection, hello: m.ClientMessage, now_s: float) -> None:
        address = connection.arrival.address
        if not isinstance(hello, m.Hello):
            raise BadData("it did not begin with a hello")
        is_host = is_same(hello.host_key, self.options.host_key)
        if self._services.is_banned(address) and not is_host:
            raise Refused(m.TURNED_AWAY, "Your address is banned from this server.")
        refuse_in_clear(connection.arrival, hello.password, m.WRONG_CODE)
        # A token shows that its holder has been let in, whatever a neighbour has mistyped since.
        old = self._connections.resumed_by(hello)
        access = old.access if old else self._admission.to_server(connection, hello, is_host, now_s)
        member = self._connections.welcome(connection, hello, access, is_host, now_s)
        fields = {"member": member.number, "name": member.name, "address": address}
        log.info("connected", extra={"fields": fields})
        name = clean_text(self.options.name, limits.MAZE_NAME_CHARS)
        mazes = list(self.options.maze_menu)
        member.send(m.Welcome(name, RELEASE, connection.token, member.number, mazes))

    def _serve(
        self, connection: Connection, member: Member, message: m.ClientMessage, now_s: float
    ) -> None:
        match message:
            case m.Tunnel(datagram):
                self.router.receive(datagram, None)
            case m.LinkReport():
                member.send(m.Pong())
                member.link = message
                if member.stream is not None:
                    member.stream.set_link(message)
            case m.Bye():
                self._connections.end(connection)
            case m.Hello():
                raise BadData("it said hello twice")
            case m.Desynced(tick):
                # Never refused, or the client would stay wrong. The stream paces the keyframes.
                room, stream = self.rooms.room_of(member), member.stream
                if room is not None and stream is not None and stream.want_keyframe():
                    fields = {"room": room.name, "member": member.number, "tick": tick}
                    log.warning("desync", extra={"fields": fields})
            case _ if connection.requests.take(now_s):
                steps = self._requests.serve(connection, member, message, now_s)
                self._backlog.run(connection, steps)
            case _:
                text = "That is too many requests at once. Wait a moment."
                member.send(m.Refusal(reason_against(message), text))

    # For the operator.

    def status(self) -> dict[str, Any]:
        """Plain data. A member's number is what `kick` takes."""
        known = self._connections.by_token.values()
        return {
            "rooms": [room.summary()._asdict() for room in self.rooms.by_name.values()],
            "members": [self._describe(each, each.member) for each in known if each.member],
            "dropped_datagrams": self.router.dropped,
            "unsent_datagrams": self.router.unsent,
        }

    def _describe(self, connection: Connection, member: Member) -> dict[str, Any]:
        room, stream = self.rooms.room_of(member), member.stream
        players = room.state.players if room else []
        seats = [each.seat for each in players if each.id in member.players]
        return {
            "number": member.number,
            "name": member.label,
            "address": connection.arrival.address,
            "room": room.name if room else None,
            "seats": ["queue" if seat == NO_SEAT else SEAT_TABLE[seat].word for seat in seats],
            "connected": connection.stage is Stage.OPEN,
            "transport": "udp" if stream and stream.by_udp else connection.arrival.transport,
            "ping_ms": member.link.rtt_ms,
            "inputs": stream.inputs_had if stream else 0,
            "late_inputs": stream.late_inputs if stream else 0,
        }

    def announce(self, text: str) -> None:
        for each in self._connections.by_token.values():
            if each.member is not None:
                each.member.send(m.Notice(f"Host: {clean_text(text, limits.CHAT_CHARS)}"))

    def kick(self, number: int, text: str = "The host has removed you from the server.") -> None:
        for each in list(self._connections.by_token.values()):
            if each.member is not None and each.member.number == number:
                self._connections.end(each, m.Refusal(m.TURNED_AWAY, text))

    def shut_down(self) -> None:
        """Banks the scores of games under way, closes their recordings, and tells everyone."""
        goodbye = m.Refusal(
            m.SHUTTING_DOWN, "The server has stopped. You will rejoin if it returns."
        )
        if self.options.host_key:
            goodbye = m.Refusal(m.HOST_LEFT, "The host has ended the game.")
        self.rooms.close_all()
        for each in [*self._connections.by_token.values(), *self._connections.greeting]:
            self._connections.end(each, goodbye)
