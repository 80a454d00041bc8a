"""The queue between the thread that plays and the thread that writes."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from pacnet_shared.disk.replay_folder import ReplayFolder, file_name

# About 6 MB, and two minutes of 500 rooms.
MOST_WAITING: Final = 10_000


@dataclass(slots=True)
class SpooledFile:
    spool: "Spool"
    name: str
    started_s: int
    # Once a piece is lost, nothing may follow it: the file plays up to the cut.
    overflowed: bool = False
    failed: bool = False
    created: bool = False

    def append(self, data: bytes) -> None:
        self.spool.append(self, data)


class Spool:
    """One thread adds work, and `wake` asks another to call `drain`.

    `now` gives Unix seconds. `tag` tells this process's files from those of any other in the
    folder. `complain` is told, on the writing thread, when recording starts to fail.
    """

    def __init__(
        self,
        folder: ReplayFolder,
        now: Callable[[], float],
        tag: int,
        wake: Callable[[], object],
        complain: Callable[[str], object],
    ) -> None:
        self._folder = folder
        self._now = now
        self._serial = tag
        self._wake = wake
        self._complain = complain
        # Bytes to add to a file, or the name of one to keep.
        self._waiting: deque[tuple[SpooledFile, bytes] | str] = deque()
        self._overflowed = False
        # What has been complained of since a file was last made.
        self._troubles: set[str] = set()

    def new_file(self) -> SpooledFile:
        self._serial += 1
        started_s = int(self._now())
        return SpooledFile(self, file_name(started_s, self._serial), started_s)

    def append(self, file: SpooledFile, data: bytes) -> None:
        if len(self._waiting) >= MOST_WAITING:
            file.overflowed = self._overflowed = True
        if not file.overflowed:
            self._waiting.append((file, data))
            self._wake()

    def keep(self, name: str) -> None:
        self._waiting.append(name)
        self._wake()

    def drain(self) -> None:
        while self._waiting:
            work = self._waiting.popleft()
            try:
                if isinstance(work, str):
                    self._folder.keep(work)
                else:
                    self._write(*work)
            except FileNotFoundError:
                # Someone has deleted the game while it was being played.
                continue
            except OSError as error:
                self._report("refused", error.strerror or str(error))
        if self._overflowed:
            self._overflowed = False
            self._report("slow", "the disk is too slow")

    def _write(self, file: SpooledFile, data: bytes) -> None:
        if file.failed:
            return
        file.failed = True
        if file.created:
            self._folder.append(file.name, data)
        else:
            self._folder.create(file.name, data)
            file.created = True
            self._troubles.clear()
        file.failed = False

    def _report(self, trouble: str, words: str) -> None:
        """Once for each kind, as Windows may word one fault differently from try to try."""
        if trouble not in self._troubles:
            self._troubles.add(trouble)
            self._complain(words)
