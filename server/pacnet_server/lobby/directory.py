"""Every room that exists, in use or standing empty: its owner, lock, rules and invite code."""

from collections import Counter
from collections.abc import Container
from hashlib import blake2s, pbkdf2_hmac
from hmac import compare_digest
from typing import Final

from pacnet_server.room.member import Member
from pacnet_server.room.record import MazeChoice, RoomRecord
from pacnet_server.room.services import Services
from pacnet_shared.limits import DEFAULT_ROOM
from pacnet_shared.rules.settings import Settings
from pacnet_shared.text import fold

# None looks like a digit, and with no vowels they spell nothing rude.
CODE_LETTERS: Final = "BCDFGHJKLMNPQRSTVWXYZ"
CODE_LENGTH: Final = 6
# A room in use is marked so this often, and a crash can lose that much of its day.
_MARK_EVERY_S: Final = 3600
KEPT_EMPTY_S: Final = 24 * 3600 + _MARK_EVERY_S
# Past either, a new room takes the place of the oldest empty one of whoever has the most.
RECORDS_PER_ADDRESS: Final = 64
RECORDS: Final = 4096

_SALT_BYTES: Final = 16
# About a millisecond, since it runs between ticks.
_HASH_ROUNDS: Final = 4096


def _lock(password: bytes, salt: bytes) -> bytes:
    return salt + pbkdf2_hmac("sha256", password, salt, _HASH_ROUNDS)


def unlocks(lock: bytes, password: bytes) -> bool:
    return compare_digest(lock, _lock(password, lock[:_SALT_BYTES])) if lock else not password


class Directory:
    def __init__(
        self, services: Services, password: bytes, settings: Settings, mazes: tuple[MazeChoice, ...]
    ) -> None:
        """The arguments are the server's own. The default room keeps only its code and kicks."""
        self._store = services.saved_rooms
        self._random_bytes = services.random_bytes
        self._wall_s = services.wall_s
        self._password = password
        stored = self._store.load() if self._store else []
        self._by_name = {fold(each.name): each for each in stored}
        self._by_code: dict[str, RoomRecord] = {}
        old = self._by_name.get(DEFAULT_ROOM)
        self.default = RoomRecord(DEFAULT_ROOM.encode(), DEFAULT_ROOM, b"", "", settings, mazes)
        self.default.server_lock = self._new_lock(password)
        if old is not None:
            self.default.code_seed, self.default.kicks = old.code_seed, old.kicks
        self._by_name[DEFAULT_ROOM] = self.default
        # With the old seeds, going back to an earlier password would bring back its codes.
        has_new_password = old is not None and not unlocks(old.server_lock, password)
        for record in self._by_name.values():
            if has_new_password or not self._take_code(record):
                self._draw_code(record)
                self._save(record)
        self.sweep(())

    def named(self, name: str) -> RoomRecord | None:
        return self._by_name.get(fold(name))

    def with_code(self, code: str) -> RoomRecord | None:
        return self._by_code.get(code.upper())

    def make(
        self,
        name: str,
        owner: Member,
        settings: Settings,
        mazes: tuple[MazeChoice, ...],
        in_use: Container[str],
    ) -> RoomRecord:
        """Follow with `set_password`, which gives it a code and saves it."""
        if old := self.named(name) or self._surplus(owner.household, in_use):
            self._forget(old)
        room_id = self._random_bytes(8)
        record = RoomRecord(room_id, name, owner.person, owner.household, settings, mazes)
        self._by_name[fold(name)] = record
        return record

    def set_password(self, record: RoomRecord, password: bytes) -> None:
        record.lock = self._new_lock(password)
        self.renew_code(record)

    def renew_code(self, record: RoomRecord) -> None:
        old = record.code
        self._draw_code(record)
        self._by_code.pop(old, None)
        self.mark_used(record)

    def set_rules(
        self, record: RoomRecord, settings: Settings, mazes: tuple[MazeChoice, ...]
    ) -> None:
        record.settings, record.mazes = settings, mazes
        self.mark_used(record)

    def mark_used(self, record: RoomRecord) -> None:
        record.used_at_s = self._wall_s()
        self._save(record)

    def sweep(self, in_use: Container[str]) -> None:
        """`in_use` holds folded names."""
        now_s = self._wall_s()
        for key, record in list(self._by_name.items()):
            age_s = now_s - record.used_at_s
            if key in in_use and age_s > _MARK_EVERY_S:
                self.mark_used(record)
            elif age_s > KEPT_EMPTY_S and record is not self.default:
                self._forget(record)

    def _new_lock(self, password: bytes) -> bytes:
        return _lock(password, self._random_bytes(_SALT_BYTES)) if password else b""

    def _save(self, record: RoomRecord) -> None:
        if self._store is not None:
            self._store.save(record)

    def _draw_code(self, record: RoomRecord) -> None:
        while True:
            record.code_seed = self._random_bytes(16)
            if self._take_code(record):
                return

    def _take_code(self, record: RoomRecord) -> bool:
        """False if it has no seed yet, or another room has that code."""
        digest = blake2s(self._password, key=record.code_seed).digest()
        number, letters = int.from_bytes(digest), len(CODE_LETTERS)
        code = "".join(CODE_LETTERS[number // letters**at % letters] for at in range(CODE_LENGTH))
        if not record.code_seed or code in self._by_code:
            return False
        record.code, self._by_code[code] = code, record
        return True

    def _surplus(self, household: str, in_use: Container[str]) -> RoomRecord | None:
        empty = [each for key, each in self._by_name.items() if each.owner and key not in in_use]
        counts = Counter(each.household for each in empty)
        if counts[household] < RECORDS_PER_ADDRESS:
            if len(self._by_name) <= RECORDS:
                return None
            household = max(counts, key=counts.__getitem__)
        own = [each for each in empty if each.household == household]
        return min(own, key=lambda each: each.used_at_s)

    def _forget(self, record: RoomRecord) -> None:
        del self._by_name[fold(record.name)], self._by_code[record.code]
        if self._store is not None:
            self._store.delete(record)
