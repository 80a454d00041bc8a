"""Bounds the recordings of high scores, which the replay store never expires.

Any player can open a new ranking by changing a setting, and top it, so they would fill the disk.
"""

import logging
import math
from pathlib import Path

from pacnet_server.storage import score_file
from pacnet_shared.disk.replay_folder import BLOCK_BYTES, ReplayFolder
from pacnet_shared.errors import PacnetError

log = logging.getLogger(__name__)


class KeptReplays:
    def __init__(self, data_dir: Path, store: ReplayFolder) -> None:
        self._score_path = data_dir / score_file.FILE_NAME
        self._store = store
        self._is_full = False

    def has_space(self) -> bool:
        """Without it, a new high score is saved with no recording. No older one loses its own."""
        return not self._is_full

    def tidy(self) -> None:
        """Past the quota, let games that have left every top ten expire. Waits for the disk."""
        try:
            self._is_full = self._release_unranked() > 0
        except (OSError, PacnetError) as error:
            log.warning("kept replays were not tidied", extra={"fields": {"reason": str(error)}})
        if self._is_full:
            log.warning("new high scores keep no replay until --replay-quota-mib is raised")

    def _release_unranked(self) -> int:
        """The bytes that are still over the quota."""
        store = self._store
        kept = {path.name: path.stat().st_size for path in (store.folder / "kept").glob("*")}
        sizes = {name: math.ceil(size / BLOCK_BYTES) * BLOCK_BYTES for name, size in kept.items()}
        surplus_bytes = sum(sizes.values()) - store.quota_bytes
        if surplus_bytes > 0:
            boards = score_file.read_leaders(self._score_path, wait_s=1)
            ranked = {score.replay for leaders in boards.values() for score in leaders}
            for name in sizes.keys() - ranked:
                store.release(name)
                surplus_bytes -= sizes[name]
        return surplus_bytes
