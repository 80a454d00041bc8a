"""A folder of replays. Those that pacnet named expire, oldest first; those in `kept/` never do.

Several processes may share the folder, so any file may have moved or gone at any moment.
"""

import contextlib
import heapq
import os
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Final, NamedTuple

from pacnet_shared.replay.format import SUFFIX

QUOTA_BYTES: Final = 256 * 1024 * 1024
# What a disk really spends on a file: whole blocks.
BLOCK_BYTES: Final = 4096
# The folder is counted again each time this share of the quota has been written, which bounds how
# far other processes can take it past the quota unseen.
_RECOUNTS_PER_QUOTA: Final = 8

_KEPT: Final = "kept"
_OURS: Final = re.compile(r"\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d_[0-9a-f]{8}" + re.escape(SUFFIX))
_APPEND: Final = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)
_CREATE: Final = _APPEND | os.O_CREAT | os.O_EXCL


def file_name(started_s: int, serial: int) -> str:
    when = datetime.fromtimestamp(started_s, UTC).isoformat("_")[:19].replace(":", "-")
    return f"{when}_{serial & 0xFFFFFFFF:08x}{SUFFIX}"


def is_ours(name: str) -> bool:
    return _OURS.fullmatch(name) is not None


class Entry(NamedTuple):
    path: Path
    kept: bool
    modified_ns: int


class ReplayFolder:
    """Its methods raise OSError. Names come from `file_name` or `entries`, never from people."""

    def __init__(self, folder: Path, quota_bytes: int = QUOTA_BYTES) -> None:
        self.folder = folder
        self.quota_bytes = quota_bytes
        # Paths as plain text, since making a Path takes as long as the write itself.
        self._prefix = f"{folder}{os.sep}"
        self._kept_prefix = f"{folder / _KEPT}{os.sep}"
        self._used_bytes = 0
        self._bytes_until_count = 0
        # (modified_ns, name) of the next to expire, oldest last.
        self._oldest: list[tuple[int, str]] = []

    def entries(self) -> list[Entry]:
        """Newest first."""
        found = [
            Entry(folder / name, kept, status.st_mtime_ns)
            for folder, kept in ((self.folder, False), (self.folder / _KEPT, True))
            for name, status in _replays_in(folder)
        ]
        return sorted(found, key=lambda entry: entry.modified_ns, reverse=True)

    def kept_sizes(self) -> dict[str, int]:
        """The bytes that each kept replay takes on the disk, by name."""
        return {name: _on_disk(status.st_size) for name, status in _replays_in(self.folder / _KEPT)}

    def create(self, name: str, data: bytes) -> None:
        self._make_room(_on_disk(len(data)), name)
        try:
            handle = os.open(self._prefix + name, _CREATE, 0o666)
        except FileNotFoundError:
            self.folder.mkdir(parents=True, exist_ok=True)
            handle = os.open(self._prefix + name, _CREATE, 0o666)
        try:
            self._write(handle, data)
        except OSError:
            # A full disk would otherwise gather an empty file for each game.
            (self.folder / name).unlink(missing_ok=True)
            raise

    def append(self, name: str, data: bytes) -> None:
        try:
            handle = os.open(self._prefix + name, _APPEND)
        except FileNotFoundError:
            _write_all(os.open(self._kept_prefix + name, _APPEND), data)
        else:
            self._write(handle, data)
            self._make_room(0, name)

    def keep(self, name: str) -> Path:
        (self.folder / _KEPT).mkdir(exist_ok=True)
        kept = _move(self.folder / name, self.folder / _KEPT / name)
        self._used_bytes -= _on_disk(kept.stat().st_size) if is_ours(name) else 0
        return kept

    def release(self, name: str) -> Path:
        """Let a kept replay expire again."""
        return _move(self.folder / _KEPT / name, self.folder / name)

    def _write(self, handle: int, data: bytes) -> None:
        size = _write_all(handle, data)
        grown = _on_disk(size) - _on_disk(size - len(data))
        self._used_bytes += grown
        self._bytes_until_count -= grown

    def _make_room(self, wanted_bytes: int, spared: str) -> None:
        limit = self.quota_bytes - wanted_bytes
        counted = self._bytes_until_count <= 0
        if counted:
            self._count()
        while self._used_bytes > limit:
            if self._oldest:
                modified_ns, name = self._oldest.pop()
                if name != spared and self._expire(name, modified_ns):
                    counted = False
            elif counted:
                return
            else:
                self._count()
                counted = True

    def _count(self) -> None:
        self._used_bytes = 0
        self._bytes_until_count = self.quota_bytes // _RECOUNTS_PER_QUOTA
        # Enough to last until the next count, and no more: a full folder has 65,000 names.
        most = self._bytes_until_count // BLOCK_BYTES + 16
        self._oldest = heapq.nsmallest(most, self._weigh_ours())[::-1]

    def _weigh_ours(self) -> Iterator[tuple[int, str]]:
        for name, status in _replays_in(self.folder):
            if is_ours(name):
                self._used_bytes += _on_disk(status.st_size)
                yield status.st_mtime_ns, name

    def _expire(self, name: str, modified_ns: int) -> bool:
        path = self.folder / name
        try:
            status = path.stat()
            # One that has grown since the count is a game in play, and no longer old.
            if status.st_mtime_ns != modified_ns:
                return False
            path.unlink()
        except FileNotFoundError:
            # Another process is at work, so the sum is out of date.
            self._oldest.clear()
            return False
        except PermissionError:
            # Windows will not delete a file that is being read.
            return False
        self._used_bytes -= _on_disk(status.st_size)
        return True


def _on_disk(size: int) -> int:
    return -(-size // BLOCK_BYTES) * BLOCK_BYTES


def _write_all(handle: int, data: bytes) -> int:
    """Closes the file, and returns its size."""
    try:
        while data:
            data = data[os.write(handle, data) :]
        return os.lseek(handle, 0, os.SEEK_CUR)
    finally:
        os.close(handle)


def _move(source: Path, target: Path) -> Path:
    if target.exists() and source.exists():
        raise FileExistsError(0, f"there is another {target.name} in {target.parent}")
    return source.rename(target)


def _replays_in(folder: Path) -> Iterator[tuple[str, os.stat_result]]:
    with contextlib.suppress(FileNotFoundError), os.scandir(folder) as entries:
        for entry in entries:
            with contextlib.suppress(FileNotFoundError):
                if entry.name.endswith(SUFFIX) and entry.is_file():
                    yield entry.name, entry.stat()
