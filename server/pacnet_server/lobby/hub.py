"""The whole server, with no I/O: connections and datagrams come in with the time, bytes go out."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any, Final

from pacnet_server.lobby.addresses import household
from pacnet_server.lobby.host_options import HouseRules, Services
from pacnet_server.lobby.limits import CALLERS, CALLERS_PER_ADDRESS, CONNECTIONS_PER_ADDRESS, Gate
from pacnet_server.lobby.member import Member, Refused, Wire
from pacnet_server.lobby.rooms import Rooms
from pacnet_server.room.room import Room
from pacnet_server.stream.relay import Relay
from pacnet_server.stream.router import Switchboard
from pacnet_shared import RELEASE, limits
from pacnet_shared.errors import BadData
from pacnet_shared.protocol import messages as m
from pacnet_shared.protocol.codec import OtherProtocol, decode_from_client, encode, password_bytes
from pacnet_shared.rules.commands import decode_command
from pacnet_shared.rules.seats import NO_SEAT, WISH_WORDS
from pacnet_shared.text import clean_name, clean_text

log = logging.getLogger(__name__)

# At an address's limit, a connection that has been quiet this long makes way for a new one.
_STALE_S: Final = 3.0


@dataclass(eq=False)
class Caller:
    """A connection, from its first byte. It has a member once its hello is accepted."""

    wire: Wire
    address: str
    household: str
    since_s: float
    member: Member | None = None


class Hub:
    def __init__(self, rules: HouseRules, services: Services) -> None:
        self.rules = rules
        self.switchboard = Switchboard(services.random_bytes)
        self._gate = Gate(rules.trusted)
        self.rooms = Rooms(rules, services, self._gate, self.switchboard)
        self.switchboard.on_fault = self._relay_failed
        self._services = services
        self._password = password_bytes(rules.password)
        # Oldest first.
        self._ungreeted: dict[Caller, None] = {}
        self._greeted: dict[Member, Caller] = {}
        # By token, connected or not.
        self._members: dict[bytes, Member] = {}
        self._numbers = count(1)
        self._swept_s = 0.0

    @property
    def is_deserted(self) -> bool:
        return not self._ungreeted and not self._greeted

    def tick(self, now_s: float) -> None:
        self.rooms.tick()
        if now_s - self._swept_s >= 1.0:
            self._swept_s = now_s
            self._sweep(now_s)

    def _sweep(self, now_s: float) -> None:
        for caller in [each for each in self._ungreeted if now_s - each.since_s > limits.HELLO_S]:
            self._hang_up(caller)
        for member in list(self._members.values()):
            self._look_for_life(member, now_s)
        self._gate.forget_idle(now_s)

    def _look_for_life(self, member: Member, now_s: float) -> None:
        feed = member.feed
        if feed and feed.seal.newest and (feed.stream_id, feed.seal.newest) != member.last_packet:
            member.last_packet = (feed.stream_id, feed.seal.newest)
            member.heard_s = member.streamed_s = now_s
        elif now_s - member.heard_s > limits.SEAT_KEPT_S:
            self._forget(member)
        elif member.room is not None and now_s - member.streamed_s > limits.SEAT_KEPT_S:
            # As when a client is restarted, and then left at the list of rooms.
            was_following = feed is not None
            self._guarded(member, lambda: self.rooms.leave(member))
            if was_following:
                member.send(m.Refusal(m.PUT_OUT, "You were away for a minute. Join again."))

    def _relay_failed(self, relay: Relay) -> None:
        self.rooms.abandon(next(r for r in self.rooms.by_name.values() if r.relay is relay))

    # Connections.

    def admits(self, address: str, now_s: float) -> bool:
        """Whether a new connection is worth a TLS handshake."""
        allowance = self._gate.allowance(address)
        return allowance.trusted or allowance.calls.take(now_s)

    def connection_made(self, wire: Wire, address: str, now_s: float) -> Caller:
        caller = Caller(wire, address, household(address), now_s)
        neighbours = [each for each in self._ungreeted if each.household == caller.household]
        if len(neighbours) >= CALLERS_PER_ADDRESS and not self._gate.is_trusted(address):
            self._hang_up(neighbours[0])
        elif len(self._ungreeted) >= CALLERS:
            self._hang_up(next(iter(self._ungreeted)))
        self._ungreeted[caller] = None
        return caller

    def connection_lost(self, caller: Caller) -> None:
        self._ungreeted.pop(caller, None)
        member, caller.member = caller.member, None
        if member is None:
            return
        del self._greeted[member]
        member.wire = None
        if member.room is not None and member.players:
            self._guarded(member, partial(member.room.disconnect, member))
            log.info("dropped", extra={"fields": {"member": member.number, "name": member.name}})
        else:
            self._forget(member)

    def _hang_up(self, caller: Caller, refusal: m.Refusal | None = None) -> None:
        if refusal is not None:
            caller.wire.send_frame(encode(refusal))
        self.connection_lost(caller)
        caller.wire.hang_up()

    def _forget(self, member: Member, refusal: m.Refusal | None = None) -> None:
        if self._members.pop(member.token, None) is None:
            return
        self._guarded(member, lambda: self.rooms.leave(member))
        if member in self._greeted:
            self._hang_up(self._greeted[member], refusal)

    def frame_received(self, caller: Caller, data: bytes, now_s: float) -> None:
        member = caller.member
        if member is None and caller not in self._ungreeted:
            return
        try:
            if member is None:
                self._greet(caller, decode_from_client(data), now_s)
            elif member.frames.take(now_s):
                member.heard_s = now_s
                message = decode_from_client(data)
                self._guarded(member, lambda: self._serve(member, message, now_s))
            else:
                raise BadData("it sent too many messages")
        except OtherProtocol as other:
            older = "You need" if other.protocol < m.PROTOCOL else "The host needs"
            text = (
                f"The server runs pacnet {RELEASE} and you run {other.release}. {older} to upgrade."
            )
            self._turn_away(caller, m.Refusal(m.WRONG_VERSION, text))
        except BadData as fault:
            text = f"The server could not follow your client: {fault}."
            self._turn_away(caller, m.Refusal(m.TURNED_AWAY, text))
        except Refused as refused:
            self._turn_away(caller, refused.refusal)

    def _turn_away(self, caller: Caller, refusal: m.Refusal) -> None:
        log.info("refused", extra={"fields": {"address": caller.address, "why": refusal.text}})
        if caller.member is not None:
            self._forget(caller.member, refusal)
        else:
            self._hang_up(caller, refusal)

    def _guarded(self, member: Member, act: Callable[[], None]) -> None:
        room = member.room
        try:
            act()
        except Refused as refused:
            member.send(refused.refusal)
        except BadData:
            raise
        except Exception:
            room = member.room or room
            if room is None:
                raise
            self.rooms.abandon(room)

    def _greet(self, caller: Caller, hello: m.ClientMessage, now_s: float) -> None:
        if not isinstance(hello, m.Hello):
            raise BadData("it did not begin with a hello")
        if self._services.is_banned(caller.address):
            raise Refused(m.TURNED_AWAY, "Your address is banned from this server.")
        # A token shows that its holder has been let in, whatever a neighbour has mistyped since.
        if hello.token not in self._members:
            fault = self._gate.password_fault(caller.address, hello.password, self._password, now_s)
            if fault is not None:
                raise Refused(m.WRONG_PASSWORD, f"This server {fault}.")
        self._make_space(caller, hello.token, now_s)
        if hello.token in self._members and self._members[hello.token] in self._greeted:
            elsewhere = m.Refusal(m.TURNED_AWAY, "You have connected again from somewhere else.")
            self._hang_up(self._greeted[self._members[hello.token]], elsewhere)
        member = self._members.get(hello.token)
        if member is None:
            token = self._services.random_bytes(m.TOKEN_BYTES)
            number, name = next(self._numbers), clean_name(hello.name)
            member = self._members[token] = Member(number, name, token, hello.is_bot)
        del self._ungreeted[caller]
        caller.member, self._greeted[member] = member, caller
        member.wire, member.heard_s = caller.wire, now_s
        member.address, member.household = caller.address, caller.household
        member.is_bot = member.is_bot or hello.is_bot
        fields = {"member": member.number, "name": member.name, "address": caller.address}
        log.info("connected", extra={"fields": fields})
        mazes = list(self.rules.maze_menu)
        server_name = clean_text(self.rules.name, limits.MAZE_NAME_CHARS)
        member.send(m.Welcome(server_name, RELEASE, member.token, member.number, mazes))

    def _make_space(self, caller: Caller, token: bytes, now_s: float) -> None:
        """Kept seats count too, or one address could hold any number by dropping and dialling."""
        if self._gate.is_trusted(caller.address):
            return
        own = [
            each
            for each in self._members.values()
            if each.household == caller.household and each.token != token
        ]
        if len(own) < CONNECTIONS_PER_ADDRESS:
            return
        dead = [
            each for each in own if not each.wire or (each.feed and now_s - each.heard_s > _STALE_S)
        ]
        if not dead:
            raise Refused(
                m.TURNED_AWAY,
                f"Your address has {CONNECTIONS_PER_ADDRESS} connections here, which is the limit. "
                "The host can lift it with --trust.",
            )
        self._forget(min(dead, key=lambda each: each.heard_s))

    # Requests.

    def _serve(self, member: Member, message: m.ClientMessage, now_s: float) -> None:
        match message:
            case m.Tunnel(datagram):
                self.switchboard.receive(datagram, None)
            case m.LinkReport():
                member.send(m.Pong())
                changed, member.link = message != member.link, message
                if changed and member.room is not None:
                    member.room.apply_link(member)
            case m.Bye():
                self._forget(member)
            case m.Hello():
                raise BadData("it said hello twice")
            case _ if not member.requests.take(now_s):
                reason = m.NO_ENTRY if isinstance(message, m.EnterRoom) else m.NOT_ALLOWED
                raise Refused(reason, "That is too many requests at once. Wait a moment.")
            case m.ListRooms():
                for page in self.rooms.pages():
                    member.send(page)
            case m.EnterRoom():
                member.streamed_s = now_s
                self.rooms.enter(member, message, now_s)
            case _ if member.room is not None and member.feed is not None:
                self._serve_in_room(member, member.room, message, now_s)

    def _serve_in_room(
        self, member: Member, room: Room, message: m.ClientMessage, now_s: float
    ) -> None:
        match message:
            case m.AddPlayer():
                room.add_player(member, message)
            case m.RemovePlayer(player):
                if list(member.players) == [player] and room.is_full():
                    raise Refused(m.NOT_ALLOWED, "There is no space left to watch from.")
                room.remove_player(member, player)
            case m.Ask(code):
                room.ask(member, decode_command(code), now_s)
            case m.Configure():
                self.rooms.configure(member, room, message)
            case m.Kick(number):
                self.rooms.kick(member, room, number, now_s)
            case m.Say(text) if text:
                if not member.chat.take(now_s):
                    raise Refused(m.NOT_ALLOWED, "You are chatting too fast. That was not sent.")
                room.broadcast(m.Chat(member.number, member.label, text))
            case m.Desynced(tick):
                fields = {"room": room.name, "member": member.number, "tick": tick}
                log.warning("desync", extra={"fields": fields})
                room.send_keyframe(member)

    # For the operator.

    def status(self) -> dict[str, Any]:
        """Plain data. A member's number is what `kick` takes."""
        return {
            "rooms": [room.summary()._asdict() for room in self.rooms.by_name.values()],
            "members": [_describe(member) for member in self._members.values()],
            "dropped_datagrams": self.switchboard.dropped,
            "unsent_datagrams": self.switchboard.unsent,
        }

    def announce(self, text: str) -> None:
        for member in self._greeted:
            member.send(m.Notice(f"Host: {clean_text(text, limits.CHAT_CHARS)}"))

    def kick(self, number: int, text: str = "The host has removed you from the server.") -> bool:
        member = next((each for each in self._members.values() if each.number == number), None)
        if member is not None:
            self._forget(member, m.Refusal(m.TURNED_AWAY, text))
        return member is not None

    def shut_down(self) -> None:
        """Banks the scores of games under way, closes their recordings, and tells everyone."""
        goodbye = m.Refusal(
            m.SHUTTING_DOWN, "The server has stopped. You will rejoin if it returns."
        )
        for room in self.rooms.by_name.values():
            room.close()
        self.rooms.by_name.clear()
        for member in self._members.values():
            member.room = None
        for caller in [*self._greeted.values(), *self._ungreeted]:
            self._hang_up(caller, goodbye)


def _describe(member: Member) -> dict[str, Any]:
    state = member.room.state if member.room else None
    seats = [each.seat for each in state.players if each.id in member.players] if state else []
    feed = member.feed
    return {
        "number": member.number,
        "name": member.label,
        "address": member.address,
        "room": member.room.name if member.room else None,
        "seats": ["queue" if seat == NO_SEAT else WISH_WORDS[seat] for seat in seats],
        "connected": member.wire is not None,
        "transport": "udp" if feed and feed.by_udp else "tcp",
        "ping_ms": member.link.rtt_ms,
        "inputs": feed.inputs_had if feed else 0,
        "late_inputs": feed.late_inputs if feed else 0,
    }
