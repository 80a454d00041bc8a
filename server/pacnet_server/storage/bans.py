"""Addresses that may not connect, kept in the data folder."""

import json
import threading
from pathlib import Path
from typing import Final

from pacnet_server.lobby.addresses import household
from pacnet_server.storage.data_dir import using
from pacnet_shared.disk.writing import replace_file
from pacnet_shared.errors import PacnetError

_VERSION: Final = 1


def as_banned(text: str) -> str | None:
    """The form in which an address is listed, or None if `text` is no address."""
    try:
        return household(text.strip("[]"))
    except ValueError:
        return None


class Bans:
    """`holds` and `impose` use memory. `add` and `remove` wait for the disk: use a thread."""

    def __init__(self, data_dir: Path) -> None:
        self._path = data_dir / "bans.json"
        self._changing = threading.Lock()
        self._stored = self._read()
        self._unsaved: set[str] = set()

    @property
    def listed(self) -> frozenset[str]:
        return self._stored | self._unsaved

    def holds(self, address: str) -> bool:
        return household(address) in self._stored or household(address) in self._unsaved

    def impose(self, address: str) -> None:
        """It holds from now on, whether or not `add` can save it."""
        self._unsaved.add(household(address))

    def add(self, address: str) -> None:
        self.impose(address)
        # Each change starts from the file, which another server on this folder may have changed.
        with self._changing:
            imposed = frozenset(self._unsaved)
            self._write(self._read() | imposed)
            self._unsaved -= imposed

    def remove(self, address: str) -> None:
        with self._changing:
            self._unsaved.discard(household(address))
            self._stored -= {household(address)}
            if household(address) in (stored := self._read()):
                self._write(stored - {household(address)})

    def _read(self) -> frozenset[str]:
        with using(self._path):
            if not self._path.exists():
                return frozenset()
            data = self._path.read_bytes()
        try:
            stored = json.loads(data)
            if stored["version"] != _VERSION:
                raise PacnetError(f"{self._path} is from a newer pacnet: upgrade, or delete it")
            return frozenset(household(entry) for entry in stored["banned"])
        except (ValueError, KeyError, TypeError, AttributeError):
            raise PacnetError(
                f"{self._path} is damaged: mend it, or delete it to lift every ban"
            ) from None

    def _write(self, listed: frozenset[str]) -> None:
        text = json.dumps({"version": _VERSION, "banned": sorted(listed)}, indent=2)
        with using(self._path):
            replace_file(self._path, f"{text}\n".encode())
        self._stored = listed
