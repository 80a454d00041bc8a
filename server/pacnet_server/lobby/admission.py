"""Who may come in, to the server and then to a room: passwords, invite codes and the host's key."""

from functools import partial
from hashlib import sha256
from hmac import compare_digest

from pacnet_server.lobby.connection import Access, Arrival, Connection
from pacnet_server.lobby.directory import Directory, unlocks
from pacnet_server.lobby.limits import AddressLimits
from pacnet_server.room.member import Member, Refused
from pacnet_server.room.record import RoomRecord
from pacnet_shared.limits import DEFAULT_ROOM
from pacnet_shared.protocol import messages as m

_WRONG_CODE = "That invite code is wrong, or has been replaced. Ask for a new link."


def is_same(given: bytes, wanted: bytes) -> bool:
    # Digests are of one length, so not even the secret's length shows in the timing.
    return bool(wanted) and compare_digest(sha256(given).digest(), sha256(wanted).digest())


def refuse_in_clear(arrival: Arrival, password: bytes, reason: str) -> None:
    if password and not arrival.encrypted:
        text = "This connection is not encrypted, so it takes no password. Use the invite code."
        raise Refused(reason, text)


class Admission:
    def __init__(self, password: bytes, directory: Directory, limits: AddressLimits) -> None:
        self._password = password
        self._directory = directory
        self._limits = limits

    def to_server(
        self, connection: Connection, hello: m.Hello, is_host: bool, now_s: float
    ) -> Access:
        """Raises Refused."""
        arrival, allowance = connection.arrival, self._limits.of(connection.household)
        # A code that is not needed here may still be of use at a room, but must not be in the way.
        tries_code = hello.code and allowance.may_guess(now_s)
        invited = self._room_of(connection, hello.code, m.WRONG_CODE, now_s) if tries_code else None
        code = invited.code if invited else ""
        if is_host or not (self._password or arrival.tunnelled):
            return Access(everywhere=True, lobby=True, code=code)
        if hello.password and not arrival.tunnelled:
            if allowance.guess(
                lambda: is_same(hello.password, self._password), m.WRONG_PASSWORD, now_s
            ):
                return Access(everywhere=True, lobby=True, code=code)
            if not invited:
                raise Refused(m.WRONG_PASSWORD, "That is not this server's password.")
        if invited:
            return Access(everywhere=False, lobby=invited is self._directory.default, code=code)
        if hello.code:
            if not tries_code:
                self._room_of(connection, hello.code, m.WRONG_CODE, now_s)
            raise Refused(m.WRONG_CODE, _WRONG_CODE)
        if arrival.tunnelled or not arrival.encrypted:
            raise Refused(m.WRONG_CODE, "This game needs its invite code.")
        raise Refused(m.WRONG_PASSWORD, "This server needs a password.")

    def find_room(
        self, connection: Connection, asked: m.EnterRoom, now_s: float
    ) -> RoomRecord | None:
        """The room that is meant, or None if it is yet to be made."""
        code = asked.code or connection.access.code
        if asked.room or not code:
            record = self._directory.named(asked.room or DEFAULT_ROOM)
        elif not (record := self._room_of(connection, code, m.ROOM_CODE, now_s)):
            raise Refused(m.ROOM_CODE, _WRONG_CODE)
        if asked.room_id and (record is None or record.id != asked.room_id):
            raise Refused(m.ROOM_GONE, f"The room {asked.room} that you were in has closed.")
        if record is None and asked.code not in ("", connection.access.code):
            # A link to a room that has expired must not make its holder the owner of a new one.
            raise Refused(m.ROOM_GONE, f"The room {asked.room} has closed. Ask for a new link.")
        if record is None and not connection.access.lobby:
            raise Refused(m.NO_ENTRY, "Your invitation is for one room, so you cannot make others.")
        return record

    def to_room(
        self,
        connection: Connection,
        member: Member,
        record: RoomRecord,
        asked: m.EnterRoom,
        now_s: float,
    ) -> None:
        """Raises Refused."""
        access, name = connection.access, record.name
        may_knock = access.everywhere or (access.lobby and record is self._directory.default)
        if (may_knock and not record.lock) or member.person == record.owner:
            return
        if access.code == record.code:
            return
        if asked.code and self._room_of(connection, asked.code, m.ROOM_CODE, now_s) is record:
            return
        if not may_knock or not connection.arrival.encrypted or (asked.code and not asked.password):
            text = _WRONG_CODE if asked.code else f"The room {name} needs its invite code."
            raise Refused(m.ROOM_CODE, text)
        if not asked.password:
            raise Refused(m.ROOM_PASSWORD, f"The room {name} needs a password.")
        allowance = self._limits.of(connection.household)
        opens = partial(unlocks, record.lock, asked.password)
        if not allowance.guess(opens, m.ROOM_PASSWORD, now_s):
            raise Refused(m.ROOM_PASSWORD, f"That is not the password for {name}.")

    def needs_code(self, record: RoomRecord) -> bool:
        return bool(self._password or record.lock)

    def _room_of(
        self, connection: Connection, code: str, reason: str, now_s: float
    ) -> RoomRecord | None:
        record = self._directory.with_code(code)
        self._limits.of(connection.household).guess(lambda: record is not None, reason, now_s)
        return record
