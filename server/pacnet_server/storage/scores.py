"""High scores for the tick loop: read from memory, written by a thread of their own."""

import logging
import queue
import secrets
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Final, NamedTuple

from pacnet_server.storage import score_file
from pacnet_server.storage.score_file import BOARDS_IN_MEMORY, Damaged, Leaders, Locked, Score
from pacnet_shared.errors import PacnetError

log = logging.getLogger(__name__)

LOCK_PATIENCE_S: Final = 10.0
# Short, so that neither starting nor stopping waits long for a lock.
_LOCK_WAIT_S: Final = 0.25
_MOST_WAITING: Final = 4096
# Another server may share the file.
_REFRESH_S: Final = 1.0


class _Submission(NamedTuple):
    score: Score
    saved: Callable[[int | None], None]


class _Renaming(NamedTuple):
    board: str
    name: str
    points: int
    new_name: str


class Scores:
    """`call_in_reactor` is the reactor's `callFromThread`."""

    def __init__(
        self,
        data_dir: Path,
        call_in_reactor: Callable[[Callable[[], None]], object],
        lock_patience_s: float = LOCK_PATIENCE_S,
    ) -> None:
        self._path = data_dir / score_file.FILE_NAME
        self._call_in_reactor = call_in_reactor
        self._lock_patience_s = lock_patience_s
        self._waiting: queue.SimpleQueue[_Submission | _Renaming | None] = queue.SimpleQueue()
        self._closing = False
        # The writer only ever replaces this whole, so readers need no lock.
        self._leaders: Leaders = {}
        self._newest_id = 0
        self._wanted: set[str] = set()
        self._trouble = ""
        self._refresh()
        self._writer = threading.Thread(target=self._write_until_closed, daemon=True)
        self._writer.start()

    def best(self, board: str) -> list[tuple[str, int, int]]:
        """The top ten as (name, points, level). Only what is safely on disk is here."""
        if board not in self._leaders:
            self._wanted.add(board)
        return [(score.name, score.points, score.level) for score in self._leaders.get(board, ())]

    def rankings(self) -> dict[str, list[tuple[str, int, int]]]:
        return {board: self.best(board) for board, scores in self._leaders.items() if scores}

    def submit(
        self,
        board: str,
        name: str,
        points: int,
        level: int,
        replay: str | None,
        saved: Callable[[int | None], None],
    ) -> None:
        """Later, `saved` gets the rank (1 is best) once it is committed, or None if that failed."""
        now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        submission = _Submission(Score(board, name, points, level, replay, now), saved)
        if self._waiting.qsize() < _MOST_WAITING and not self._closing:
            self._waiting.put(submission)
        else:
            self._give_up([submission], "the disk is not keeping up, or the server is stopping")

    def rename(self, board: str, name: str, points: int, new_name: str) -> None:
        """For a score that was submitted before its player had given a name."""
        if self._waiting.qsize() < _MOST_WAITING:
            self._waiting.put(_Renaming(board, name, points, new_name))

    def close(self, wait_s: float) -> None:
        """Write what is waiting."""
        self._closing = True
        self._waiting.put(None)
        self._writer.join(wait_s)

    def _refresh(self) -> None:
        wanted = list(self._wanted)
        try:
            self._newest_id, changed = score_file.read_changes(
                self._path, self._newest_id, wanted, _LOCK_WAIT_S
            )
        except Damaged:
            self._set_aside()
        except PacnetError as error:
            self._warn("high scores are unavailable", error)
        else:
            self._trouble = ""
            self._remember({board: [] for board in wanted} | changed)
            self._wanted.difference_update(wanted)

    def _remember(self, fresh: Leaders) -> None:
        if fresh:
            older = [each for each in self._leaders.items() if each[0] not in fresh]
            self._leaders = dict([*older, *fresh.items()][-BOARDS_IN_MEMORY:])

    def _warn(self, event: str, error: Exception) -> None:
        """Once, though the file is tried again every second."""
        if self._trouble != event:
            self._trouble = event
            log.warning(event, extra={"fields": {"reason": str(error)}})

    def _write_until_closed(self) -> None:
        while True:
            try:
                taken = [self._waiting.get(timeout=_REFRESH_S)]
            except queue.Empty:
                self._refresh()
                continue
            while not self._waiting.empty():
                taken.append(self._waiting.get())
            if batch := [each for each in taken if isinstance(each, _Submission)]:
                self._write(batch)
            for each in taken:
                if isinstance(each, _Renaming):
                    self._rename(each)
            if None in taken:
                return

    def _write(self, batch: list[_Submission]) -> None:
        try:
            ranks = self._commit([submission.score for submission in batch])
        except PacnetError as error:
            self._give_up(batch, str(error))
            return
        self._refresh()
        for submission, rank in zip(batch, ranks, strict=True):
            self._call_in_reactor(partial(submission.saved, rank))

    def _rename(self, renaming: _Renaming) -> None:
        try:
            score_file.rename(self._path, *renaming, _LOCK_WAIT_S)
        except PacnetError as error:
            log.warning("a score was not renamed", extra={"fields": {"reason": str(error)}})
        self._wanted.add(renaming.board)
        self._refresh()

    def _commit(self, scores: list[Score]) -> list[int]:
        deadline_s = time.monotonic() + self._lock_patience_s
        while True:
            try:
                return score_file.add(self._path, scores, _LOCK_WAIT_S)
            except Locked:
                if self._closing or time.monotonic() > deadline_s:
                    raise
            except Damaged:
                self._set_aside()
                return score_file.add(self._path, scores, _LOCK_WAIT_S)

    def _give_up(self, batch: list[_Submission], reason: str) -> None:
        for score, saved in batch:
            log.error("score not saved", extra={"fields": {**score._asdict(), "reason": reason}})
            self._call_in_reactor(partial(saved, None))

    def _set_aside(self) -> None:
        """Keep a damaged file under a name of its own, so that new scores have somewhere to go."""
        stamp = f"{time.strftime('%Y%m%d')}-{secrets.token_hex(4)}"
        kept = self._path.with_name(f"scores-damaged-{stamp}.db")
        try:
            self._path.rename(kept)
        except OSError as error:
            self._warn("the score file is damaged", error)
        else:
            self._leaders, self._newest_id = {}, 0
            log.warning(
                "the score file was damaged, so a new one begins",
                extra={"fields": {"kept": str(kept)}},
            )
