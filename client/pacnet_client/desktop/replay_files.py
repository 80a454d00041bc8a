"""This player's own recordings, in a folder."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pacnet_client.ui.platform import SavedReplay
from pacnet_shared.disk.reading import open_contents, open_replay
from pacnet_shared.disk.replay_folder import ReplayFolder
from pacnet_shared.disk.replay_writer import ReplayWriter
from pacnet_shared.errors import PacnetError
from pacnet_shared.replay.reader import Contents, Replay


class ReplaysOnDisk:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._folder = ReplayFolder(path)
        self.quota_bytes = self._folder.quota_bytes

    def start_recording(self, complain: Callable[[str], object]) -> ReplayWriter:
        return ReplayWriter(ReplayFolder(self._path), complain)

    def newest_first(self) -> list[SavedReplay]:
        with _explained(f"Cannot read {self._path}"):
            return [SavedReplay(entry.path, entry.kept) for entry in self._folder.entries()]

    def contents(self, saved: SavedReplay) -> Contents:
        return open_contents(Path(saved.path))

    def open(self, saved: SavedReplay) -> Replay:
        return open_replay(Path(saved.path))

    def toggle_kept(self, saved: SavedReplay) -> SavedReplay:
        move = self._folder.release if saved.kept else self._folder.keep
        with _explained(f"Cannot change {saved.path}"):
            return SavedReplay(move(saved.path.name), not saved.kept)

    def delete(self, saved: SavedReplay) -> None:
        with _explained(f"Cannot change {saved.path}"):
            Path(saved.path).unlink(missing_ok=True)


@contextmanager
def _explained(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PacnetError(f"{what}: {error.strerror}.") from None
