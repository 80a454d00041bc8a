"""This player's own copy of each game that they play or watch."""

import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pacnet_client.desktop.folders import Folders
from pacnet_shared.disk.replay_folder import Store
from pacnet_shared.disk.spool import Spool
from pacnet_shared.replay.recorder import GameRecorder


def replay_folder(folders: Folders) -> Path:
    return folders.data / "replays"


class Recordings:
    """Writes on a thread of its own, which finishes its work before Python exits."""

    def __init__(self, folders: Folders) -> None:
        # For the player, once recording has failed.
        self.trouble: str | None = None
        self._writer = ThreadPoolExecutor(1, "replays")
        store = Store(replay_folder(folders))
        self._spool = Spool(store, time.time, secrets.randbits(32), self._wake, self._complain)

    def recorder(self) -> GameRecorder:
        """For one session."""
        return GameRecorder(self._spool)

    def close(self) -> None:
        """Wait until everything so far is written."""
        self._writer.shutdown()

    def _wake(self) -> None:
        try:
            self._writer.submit(self._spool.drain)
        except RuntimeError:
            # The writer has stopped, as it does when Python exits, but a game was still open.
            self._spool.drain()

    def _complain(self, cause: str) -> None:
        self.trouble = f"Games are not being recorded: {cause}."
