"""Bounds the recordings of high scores, which the replay store never expires.

Any player can open a new ranking by changing a setting, and top it, so they would fill the disk.
"""

import logging
import math
from pathlib import Path

from pacnet_server import score_file
from pacnet_shared.errors import PacnetError
from pacnet_shared.replay.store import BLOCK_BYTES, Store

log = logging.getLogger(__name__)


def release_surplus(data_dir: Path, store: Store) -> None:
    """Past the quota, let the least deserving expire like other games. This waits for the disk.

    First go those that have left the top ten, then the lowest scores.
    """
    try:
        kept = {path.name: path.stat().st_size for path in (store.folder / "kept").glob("*")}
        sizes = {name: math.ceil(size / BLOCK_BYTES) * BLOCK_BYTES for name, size in kept.items()}
        surplus_bytes = sum(sizes.values()) - store.quota_bytes
        if surplus_bytes <= 0:
            return
        boards = score_file.read_leaders(data_dir / score_file.FILE_NAME, wait_s=1)
        points = {score.replay: score.points for leaders in boards.values() for score in leaders}
        for name in sorted(sizes, key=lambda name: (points.get(name, -1), name)):
            store.release(name)
            surplus_bytes -= sizes[name]
            if surplus_bytes <= 0:
                return
    except (OSError, PacnetError) as error:
        log.warning("kept replays were not trimmed", extra={"fields": {"reason": str(error)}})
