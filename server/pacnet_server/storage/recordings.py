"""Every room's games go to one folder, written by one thread so that no tick waits for the disk."""

import logging
import secrets
import threading
import time
from pathlib import Path
from typing import Final

from pacnet_shared.disk.replay_folder import QUOTA_BYTES, Store
from pacnet_shared.disk.spool import Spool
from pacnet_shared.replay.recorder import GameRecorder

log = logging.getLogger(__name__)

# Waking for each room's piece would cost more than writing it.
_GATHER_S: Final = 0.25
_LAST_WRITES_S: Final = 1.0


class Recordings:
    """The folder is made when the first game is written."""

    def __init__(self, folder: Path, quota_bytes: int = QUOTA_BYTES) -> None:
        self._folder = folder
        self._has_work = threading.Event()
        self._closing = threading.Event()
        self._spool = Spool(
            Store(folder, quota_bytes), time.time, secrets.randbits(32), self._wake, self._complain
        )
        self._thread = threading.Thread(
            target=self._write_until_closed, name="replays", daemon=True
        )
        self._thread.start()

    def recorder(self) -> GameRecorder:
        """For one room."""
        return GameRecorder(self._spool)

    def close(self) -> None:
        """Write what is waiting. Close the rooms' recorders first."""
        self._closing.set()
        self._has_work.set()
        self._thread.join(_LAST_WRITES_S)

    def _wake(self) -> None:
        if not self._has_work.is_set():
            self._has_work.set()

    def _write_until_closed(self) -> None:
        while not self._closing.is_set():
            self._has_work.wait()
            self._closing.wait(_GATHER_S)
            self._has_work.clear()
            self._spool.drain()
        self._spool.drain()

    def _complain(self, cause: str) -> None:
        log.warning(
            "games are not being recorded",
            extra={"fields": {"folder": self._folder, "cause": cause}},
        )
