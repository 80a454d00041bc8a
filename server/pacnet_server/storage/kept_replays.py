"""Bounds the recordings of high scores, which the replay folder never expires.

Any player can open a new ranking by changing a setting, and top it. So beside the quota for all,
each address has a share of the space, and can open rankings that keep a replay only so fast.
"""

import hashlib
import json
import logging
import time
from collections import Counter, deque
from collections.abc import Callable
from pathlib import Path
from typing import Final

from pacnet_server.storage import score_file
from pacnet_shared.disk.replay_folder import ReplayFolder
from pacnet_shared.disk.writing import replace_file
from pacnet_shared.errors import PacnetError
from pacnet_shared.rate_limit import Bucket
from pacnet_shared.replay.recorder import GameRecorder

log = logging.getLogger(__name__)

SHARES_OF_QUOTA: Final = 8
NEW_RANKINGS_AT_ONCE: Final = 24
_NEW_RANKINGS_PER_S: Final = 1 / 1800
_VERSION: Final = 1


class KeptReplays:
    """`keep` reads memory. `tidy` waits for the disk, so call it from a thread."""

    def __init__(
        self, data_dir: Path, folder: ReplayFolder, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._score_path = data_dir / score_file.FILE_NAME
        self._keepers_path = data_dir / "kept-replays.json"
        self._folder = folder
        self._clock = clock
        self._new_rankings: dict[str, Bucket] = {}
        # A replay's name and its keeper, who is a digest of an address, until `tidy` saves them.
        self._unsaved: deque[tuple[str, str]] = deque()
        self._is_full = False
        self._over_share: frozenset[str] = frozenset()

    def keep(self, recorder: GameRecorder, household: str, opens_ranking: bool) -> str | None:
        """The replay's name, or None if the score must do without. No older one loses its own."""
        keeper = hashlib.sha256(household.encode()).hexdigest()[:16]
        if self._is_full or keeper in self._over_share:
            return None
        if opens_ranking and not self._may_open_ranking(keeper):
            return None
        name = recorder.protect()
        if name is not None:
            self._unsaved.append((name, keeper))
        return name

    def _may_open_ranking(self, keeper: str) -> bool:
        now_s = self._clock()
        buckets = {who: each for who, each in self._new_rankings.items() if not each.is_full(now_s)}
        self._new_rankings = buckets
        fresh = Bucket(NEW_RANKINGS_AT_ONCE, _NEW_RANKINGS_PER_S)
        return buckets.setdefault(keeper, fresh).take(now_s)

    def tidy(self) -> None:
        """Where space has run out, let games that have left every top ten expire."""
        try:
            sizes = self._folder.kept_sizes()
            keepers = self._keepers(sizes)
            self._weigh(sizes, keepers)
            if self._is_full or self._over_share:
                self._release_unranked(sizes, keepers)
                self._weigh(sizes, keepers)
        except (OSError, PacnetError) as error:
            log.warning("kept replays were not tidied", extra={"fields": {"reason": str(error)}})
        if self._is_full:
            log.warning("new high scores keep no replay until --replay-quota-mib is raised")

    def _keepers(self, sizes: dict[str, int]) -> dict[str, str]:
        """By replay. They are on disk so that a restart gives nobody a second share."""
        try:
            stored = dict(json.loads(self._keepers_path.read_bytes())["keepers"])
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            stored = {}
        keepers = {name: str(keeper) for name, keeper in stored.items() if name in sizes}
        while self._unsaved:
            keepers.setdefault(*self._unsaved.popleft())
        if keepers != stored:
            text = json.dumps({"version": _VERSION, "keepers": keepers})
            replace_file(self._keepers_path, text.encode())
        return keepers

    def _weigh(self, sizes: dict[str, int], keepers: dict[str, str]) -> None:
        used: Counter[str] = Counter()
        for name, keeper in keepers.items():
            used[keeper] += sizes.get(name, 0)
        share_bytes = self._folder.quota_bytes // SHARES_OF_QUOTA
        self._over_share = frozenset(keeper for keeper in used if used[keeper] > share_bytes)
        self._is_full = sum(sizes.values()) > self._folder.quota_bytes

    def _release_unranked(self, sizes: dict[str, int], keepers: dict[str, str]) -> None:
        boards = score_file.read_leaders(self._score_path, wait_s=1)
        ranked = {score.replay for leaders in boards.values() for score in leaders}
        for name in sizes.keys() - ranked:
            if self._is_full or keepers.get(name) in self._over_share:
                self._folder.release(name)
                del sizes[name]
