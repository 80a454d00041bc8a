"""The whole server, with no I/O: connections and datagrams come in with the time, bytes go out."""

import logging
from typing import Any

from pacnet_server.lobby.connection import Arrival, Connection, Stage
from pacnet_server.lobby.connections import Connections
from pacnet_server.lobby.host_options import HostOptions
from pacnet_server.lobby.limits import AddressLimits
from pacnet_server.lobby.requests import serve
from pacnet_server.lobby.rooms import Rooms
from pacnet_server.room.member import Member, Refused, Wire
from pacnet_server.room.services import Services
from pacnet_server.stream.router import Router, SendTo
from pacnet_shared import RELEASE, limits
from pacnet_shared.errors import BadData
from pacnet_shared.protocol import messages as m
from pacnet_shared.protocol.codec import OtherProtocol, decode_from_client, password_bytes
from pacnet_shared.rules.seats import NO_SEAT, SEAT_TABLE
from pacnet_shared.text import clean_text

log = logging.getLogger(__name__)


class Hub:
    """Datagrams go straight to `router.receive`."""

    def __init__(self, options: HostOptions, services: Services, sendto: SendTo) -> None:
        self.options = options
        self.router = Router(sendto, services.random_bytes)
        self._limits = AddressLimits(options.trusted)
        self.rooms = Rooms(options, services, self._limits, self.router)
        self._connections = Connections(self.rooms, self._limits, services.random_bytes)
        self._is_banned = services.is_banned
        self._password = password_bytes(options.password)
        self._swept_s = 0.0

    @property
    def is_deserted(self) -> bool:
        return not self._connections.greeting and not self._connections.open_count

    def tick(self, now_s: float) -> None:
        self.rooms.tick()
        if now_s - self._swept_s >= 1.0:
            self._swept_s = now_s
            self._connections.sweep(now_s)
            self._limits.forget_idle(now_s)

    # Connections.

    def admits(self, address: str, now_s: float) -> bool:
        """Whether a new connection is worth a TLS handshake."""
        allowance = self._limits.allowance(address)
        return allowance.trusted or allowance.handshakes.take(now_s)

    def connection_made(self, wire: Wire, arrival: Arrival, now_s: float) -> Connection:
        return self._connections.made(wire, arrival, now_s)

    def connection_lost(self, connection: Connection) -> None:
        self._connections.lost(connection)

    def frame_received(self, connection: Connection, data: bytes, now_s: float) -> None:
        try:
            if connection.stage is Stage.GREETING:
                self._greet(connection, decode_from_client(data), now_s)
            elif connection.stage is Stage.OPEN and connection.member is not None:
                if not connection.frames.take(now_s):
                    raise BadData("it sent too many messages")
                connection.heard_s = now_s
                self._serve(connection, connection.member, decode_from_client(data), now_s)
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
        if self._is_banned(address):
            raise Refused(m.TURNED_AWAY, "Your address is banned from this server.")
        # A token shows that its holder has been let in, whatever a neighbour has mistyped since.
        if hello.token not in self._connections.by_token:
            fault = self._limits.password_fault(address, hello.password, self._password, now_s)
            if fault is not None:
                raise Refused(m.WRONG_PASSWORD, f"This server {fault}.")
        member = self._connections.welcome(connection, hello, now_s)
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
            case _:
                try:
                    serve(self.rooms, connection, member, message, now_s)
                except Refused as refused:
                    member.send(refused.refusal)
                except BadData:
                    raise
                except Exception:
                    if (room := self.rooms.room_of(member)) is None:
                        raise
                    self.rooms.abandon(room)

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
            "transport": "udp" if stream and stream.by_udp else "tcp",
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
        text = "The server has stopped. You will rejoin if it returns."
        self.rooms.close_all()
        for each in [*self._connections.by_token.values(), *self._connections.greeting]:
            self._connections.end(each, m.Refusal(m.SHUTTING_DOWN, text))
