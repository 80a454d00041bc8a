"""Rooms' records on disk, a small file for each, written by a thread so that no tick waits."""

import dataclasses
import hashlib
import json
import logging
import threading
from pathlib import Path
from typing import Any, Final

from pacnet_server.room.record import Kick, MazeChoice, RoomRecord
from pacnet_shared.disk.writing import replace_file
from pacnet_shared.errors import PacnetError
from pacnet_shared.limits import MAZE_NAME_CHARS, MAZES_PER_ROOM
from pacnet_shared.protocol.messages import Kicked
from pacnet_shared.rules.settings import Settings, settings_from_wire
from pacnet_shared.text import clean_name, clean_text, fold

log = logging.getLogger(__name__)

_VERSION: Final = 1
_RETRY_S: Final = 30
# The most bytes that each may have.
_BINARY_FIELDS: Final = {"id": 16, "owner": 32, "lock": 64, "code_seed": 32, "server_lock": 64}
_IF_LEFT_OUT: Final[dict[str, Any]] = {"kicks": (), "server_lock": ""}


class SavedRooms:
    def __init__(self, data_dir: Path) -> None:
        self._folder = data_dir / "rooms"
        # The newest that each file should hold, or None if it should go.
        self._waiting: dict[Path, RoomRecord | None] = {}
        self._closing = False
        self._changed = threading.Condition()
        self._writer = threading.Thread(target=self._write_until_closed, name="rooms", daemon=True)
        self._writer.start()

    def load(self) -> list[RoomRecord]:
        """Waits for the disk. A file that cannot be read costs only its own room."""
        records = []
        for path in self._folder.glob("*.json"):
            try:
                records.append(_decode(json.loads(path.read_bytes())))
            except (OSError, ValueError, KeyError, TypeError, PacnetError) as error:
                fields = {"file": str(path), "reason": repr(error)}
                log.warning("a saved room could not be read", extra={"fields": fields})
        return records

    def save(self, record: RoomRecord) -> None:
        self._queue(record.name, dataclasses.replace(record))

    def delete(self, record: RoomRecord) -> None:
        self._queue(record.name, None)

    def close(self, wait_s: float) -> None:
        """Write what is waiting."""
        with self._changed:
            self._closing = True
            self._changed.notify()
        self._writer.join(wait_s)

    def _queue(self, name: str, record: RoomRecord | None) -> None:
        # A name is a stranger's text, so only its digest goes into the path.
        path = self._folder / f"{hashlib.sha256(fold(name).encode()).hexdigest()[:32]}.json"
        with self._changed:
            self._waiting[path] = record
            self._changed.notify()

    def _write_until_closed(self) -> None:
        failed: dict[Path, RoomRecord | None] = {}
        while True:
            with self._changed:
                self._changed.wait_for(
                    lambda: self._waiting or self._closing, _RETRY_S if failed else None
                )
                batch, self._waiting, closing = failed | self._waiting, {}, self._closing
            failed = _write(batch, warn=not failed)
            if closing:
                return


def _write(batch: dict[Path, RoomRecord | None], warn: bool) -> dict[Path, RoomRecord | None]:
    """Returns what is still to be written."""
    for path, record in list(batch.items()):
        try:
            if record is None:
                path.unlink(missing_ok=True)
            else:
                replace_file(path, json.dumps(_encode(record), indent=1).encode())
        except OSError as error:
            if warn:
                log.warning("rooms are not being saved", extra={"fields": {"reason": str(error)}})
            break
        del batch[path]
    return batch


def _encode(record: RoomRecord) -> dict[str, Any]:
    return {
        "version": _VERSION,
        "name": record.name,
        "household": record.household,
        "used_at_s": record.used_at_s,
        "settings": dataclasses.asdict(record.settings),
        "mazes": record.mazes,
        "kicks": [_encode_kick(each) for each in record.kicks],
        **{name: getattr(record, name).hex() for name in _BINARY_FIELDS},
    }


def _decode(stored: Any) -> RoomRecord:
    if stored["version"] != _VERSION:
        raise ValueError("it is from a newer pacnet")
    stored = _IF_LEFT_OUT | stored
    binary = {name: bytes.fromhex(stored[name])[:most] for name, most in _BINARY_FIELDS.items()}
    mazes = tuple(
        MazeChoice(clean_text(name, MAZE_NAME_CHARS), str(text)) for name, text in stored["mazes"]
    )
    if not 1 <= len(mazes) <= MAZES_PER_ROOM:
        raise ValueError("it has the wrong number of mazes")
    return RoomRecord(
        name=clean_name(stored["name"]),
        household=str(stored["household"]),
        settings=settings_from_wire(Settings(**stored["settings"]).to_wire()),
        mazes=mazes,
        used_at_s=float(stored["used_at_s"]),
        id=binary["id"],
        owner=binary["owner"],
        lock=binary["lock"],
        code_seed=binary["code_seed"],
        server_lock=binary["server_lock"],
        kicks=tuple(map(_decode_kick, stored["kicks"])),
    )


def _encode_kick(kick: Kick) -> dict[str, Any]:
    housemates = [(person.hex(), players) for person, players in kick.housemates.items()]
    return kick._asdict() | {"person": kick.person.hex(), "housemates": housemates}


def _decode_kick(stored: Any) -> Kick:
    tag, name = stored["shown"]
    return Kick(
        shown=Kicked(int(tag), clean_name(name)),
        person=bytes.fromhex(stored["person"]),
        household=str(stored["household"]),
        housemates={bytes.fromhex(person): int(count) for person, count in stored["housemates"]},
        by_outsider=bool(stored["by_outsider"]),
        at_s=float(stored["at_s"]),
    )
