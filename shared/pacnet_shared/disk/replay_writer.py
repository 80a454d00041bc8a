"""Recorded games go to their folder on one thread, so that no tick or frame waits for the disk."""

import secrets
import threading
import time
from collections.abc import Callable
from typing import Final

from pacnet_shared.disk.replay_folder import ReplayFolder
from pacnet_shared.disk.spool import Spool
from pacnet_shared.replay.recorder import GameRecorder

# Waking for each room's piece would cost more than writing it.
_GATHER_S: Final = 1.0
_LAST_WRITES_S: Final = 1.0


class ReplayWriter:
    """`complain` is told the cause, on the writing thread, when recording starts to fail."""

    def __init__(self, folder: ReplayFolder, complain: Callable[[str], object]) -> None:
        self._has_work = threading.Event()
        self._closing = threading.Event()
        self._spool = Spool(folder, time.time, secrets.randbits(32), self._has_work.set, complain)
        self._thread = threading.Thread(target=self._write_until_closed, daemon=True)
        self._thread.start()

    def recorder(self) -> GameRecorder:
        """For one room, or one stay on a server."""
        return GameRecorder(self._spool)

    def close(self) -> None:
        """Write what is waiting. Close the recorders first."""
        self._closing.set()
        self._has_work.set()
        self._thread.join(_LAST_WRITES_S)

    def _write_until_closed(self) -> None:
        while not self._closing.is_set():
            self._has_work.wait()
            self._closing.wait(_GATHER_S)
            self._has_work.clear()
            self._spool.drain()
        self._spool.drain()
