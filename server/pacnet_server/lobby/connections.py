"""Every connection: how many there may be, whose each is, and when it ends."""

import logging
from collections.abc import Callable
from hashlib import blake2s
from itertools import count
from typing import Final

from pacnet_server.lobby.addresses import household
from pacnet_server.lobby.backlog import Backlog
from pacnet_server.lobby.connection import TRANSITIONS, Access, Arrival, Change, Connection, Stage
from pacnet_server.lobby.limits import (
    CONNECTIONS_PER_ADDRESS,
    GREETINGS,
    GREETINGS_PER_ADDRESS,
    AddressLimits,
)
from pacnet_server.lobby.rooms import Rooms
from pacnet_server.room.member import Member, Refused, Wire
from pacnet_server.room.room import Room
from pacnet_shared import limits
from pacnet_shared.protocol import messages as m
from pacnet_shared.protocol.codec import encode
from pacnet_shared.text import clean_name

log = logging.getLogger(__name__)

# At an address's limit, a connection that has been quiet this long makes way for a new one.
_STALE_S: Final = 3.0
_ELSEWHERE: Final = m.Refusal(m.TURNED_AWAY, "You have connected again from somewhere else.")


class Connections:
    def __init__(
        self,
        rooms: Rooms,
        backlog: Backlog,
        address_limits: AddressLimits,
        random_bytes: Callable[[int], bytes],
    ) -> None:
        # Oldest first.
        self.greeting: list[Connection] = []
        # The open and the dropped.
        self.by_token: dict[bytes, Connection] = {}
        self.open_count = 0
        self._rooms = rooms
        self._backlog = backlog
        self._limits = address_limits
        self._random_bytes = random_bytes
        self._numbers = count(1)

    def made(self, wire: Wire, arrival: Arrival, now_s: float) -> Connection:
        connection = Connection(wire, arrival, household(arrival.address), now_s, now_s)
        own = [each for each in self.greeting if each.household == connection.household]
        if len(own) >= GREETINGS_PER_ADDRESS and not self._limits.of(connection.household).trusted:
            self.end(own[0])
        elif len(self.greeting) >= GREETINGS:
            self.end(self.greeting[0])
        self.greeting.append(connection)
        return connection

    def resumed_by(self, hello: m.Hello) -> Connection | None:
        """A person never carries on as a bot, nor a bot as a person: their scores would mix."""
        old = self.by_token.get(hello.token)
        return old if old and old.member and old.member.is_bot == hello.is_bot else None

    def welcome(
        self, connection: Connection, hello: m.Hello, access: Access, is_host: bool, now_s: float
    ) -> Member:
        """The member whose token the hello has, or else a new one."""
        old, holder = self.resumed_by(hello), self.by_token.get(hello.token)
        if holder and not old and holder.stage is Stage.DROPPED:
            self.end(holder)
        self._make_space(connection, old, now_s)
        if old is not None:
            self._change(old, Change.REPLACED, _ELSEWHERE)
            connection.take_over(old)
        if connection.member is None:
            token = connection.token = self._random_bytes(m.TOKEN_BYTES)
            # Only a digest is kept, so that neither a saved room nor a tag gives a person away.
            person = blake2s(hello.person or token, digest_size=16).digest()
            name = clean_name(hello.name)
            connection.member = Member(next(self._numbers), name, hello.is_bot, person, is_host)
        member, trusted = connection.member, self._limits.of(connection.household).trusted
        member.wire = connection.wire
        # Numbers begin again at a restart, so without the tag a kick could fall on a stranger.
        alone = f"member {member.number} {member.tag}"
        member.household = alone if trusted else connection.household
        connection.access, connection.heard_s = access, now_s
        self._change(connection, Change.WELCOMED)
        return member

    def lost(self, connection: Connection) -> None:
        member = connection.member
        room = self._rooms.room_of(member) if member else None
        # An owner who is only watching has a room to lose too.
        if member is None or room is None or not (member.players or room.moderation.leads(member)):
            self.end(connection)
        elif self._change(connection, Change.BROKE):
            log.info("dropped", extra={"fields": {"member": member.number, "name": member.name}})

    def end(self, connection: Connection, refusal: m.Refusal | None = None) -> None:
        self._change(connection, Change.ENDED, refusal)

    def _change(self, connection: Connection, change: Change, why: m.Refusal | None = None) -> bool:
        """The only place where a connection changes its stage. False if it did not."""
        was, member = connection.stage, connection.member
        if (was, change) not in TRANSITIONS:
            return False
        stage = connection.stage = TRANSITIONS[was, change]
        self.open_count += (stage is Stage.OPEN) - (was is Stage.OPEN)
        if was is Stage.GREETING:
            self.greeting.remove(connection)
        if stage is Stage.OPEN:
            self.by_token[connection.token] = connection
            return True
        self._backlog.drop(connection)
        if member is not None:
            member.wire = None
            if change is Change.ENDED:
                del self.by_token[connection.token]
                self._rooms.leave(member)
            else:
                self._rooms.disconnect(member)
        if was is not Stage.DROPPED:
            if why is not None:
                connection.wire.send_frame(encode(why))
            connection.wire.hang_up()
        return True

    def _make_space(self, connection: Connection, old: Connection | None, now_s: float) -> None:
        """Kept seats count too, or one address could hold any number by dropping and dialling."""
        if self._limits.of(connection.household).trusted:
            return
        own = [
            each
            for each in self.by_token.values()
            if each.household == connection.household and each is not old
        ]
        if len(own) < CONNECTIONS_PER_ADDRESS:
            return
        dead = [each for each in own if _seems_dead(each, now_s)]
        if not dead:
            raise Refused(
                m.TURNED_AWAY,
                f"Your address has {CONNECTIONS_PER_ADDRESS} connections here, which is the limit. "
                "The host can lift it with --trust.",
            )
        self.end(min(dead, key=lambda each: each.heard_s))

    def replace_code(self, old_code: str, room: Room) -> None:
        """Those in the room hold its new code. Anyone else loses what the old one earned them."""
        for each in self.by_token.values():
            if each.access.code != old_code:
                continue
            if each.member in room.audience.members:
                each.access = each.access._replace(code=room.record.code)
            else:
                each.access = each.access._replace(code="", lobby=each.access.everywhere)

    def sweep(self, now_s: float) -> None:
        """End what has been silent for too long."""
        for each in [each for each in self.greeting if now_s - each.heard_s > limits.HELLO_S]:
            self.end(each)
        for each in list(self.by_token.values()):
            if each.member is not None:
                self._look_for_life(each, each.member, now_s)

    def _look_for_life(self, connection: Connection, member: Member, now_s: float) -> None:
        stream = member.stream
        packet = (stream.stream_id, stream.seal.newest) if stream and stream.seal.newest else None
        if packet and packet != connection.last_packet:
            connection.last_packet = packet
            connection.heard_s = connection.streamed_s = now_s
        elif now_s - connection.heard_s > limits.SEAT_KEPT_S:
            self.end(connection)
        elif now_s - connection.streamed_s > limits.SEAT_KEPT_S and self._rooms.room_of(member):
            # As when a client is restarted, and then left at the list of rooms.
            self._rooms.leave(member)
            if stream is not None:
                member.send(m.Refusal(m.PUT_OUT, "You were away for a minute. Join again."))


def _seems_dead(connection: Connection, now_s: float) -> bool:
    should_be_heard = connection.member is not None and connection.member.stream is not None
    quiet = should_be_heard and now_s - connection.heard_s > _STALE_S
    return quiet or connection.stage is Stage.DROPPED
