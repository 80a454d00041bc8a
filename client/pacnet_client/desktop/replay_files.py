"""This player's own recordings, in a folder."""

from collections.abc import Callable, Set
from contextlib import suppress
from datetime import datetime
from pathlib import Path, PurePath
from typing import Final

from pacnet_client.desktop.clips import make_gif
from pacnet_client.desktop.files import claim_name, explained, show_folder
from pacnet_client.desktop.folders import Folders
from pacnet_client.render.film import Clip
from pacnet_client.ui.platform import SavedClip, SavedReplay
from pacnet_shared.disk.reading import open_contents, open_replay, read_head
from pacnet_shared.disk.replay_folder import Entry, ReplayFolder, file_name, is_ours
from pacnet_shared.disk.replay_writer import ReplayWriter
from pacnet_shared.disk.writing import replace_file
from pacnet_shared.errors import PacnetError
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.replay.format import MAGIC, SUFFIX
from pacnet_shared.replay.reader import Contents, Replay, read_start_s
from pacnet_shared.steps import Steps

# Enough to hold a replay's first block.
_HEAD_BYTES: Final = 512


class ReplaysOnDisk:
    def __init__(self, folders: Folders) -> None:
        self._path, self._clips = folders.replays, folders.clips
        self._uneventful = folders.data / "uneventful_replays.txt"
        self._folder = ReplayFolder(self._path)
        self.quota_bytes = self._folder.quota_bytes

    def start_recording(self, complain: Callable[[str], object]) -> ReplayWriter:
        return ReplayWriter(ReplayFolder(self._path), complain)

    def newest_first(self) -> list[SavedReplay]:
        with explained(f"Cannot read {self._path}"):
            entries = sorted(self._folder.entries(), key=_when_played, reverse=True)
        return [SavedReplay(each.path, each.kept, is_ours(each.path.name)) for each in entries]

    def uneventful_names(self) -> set[str]:
        try:
            return set(self._uneventful.read_text("ascii", "replace").split())
        except OSError:
            return set()

    def remember_uneventful(self, names: Set[str]) -> None:
        # Without it the list is only slower.
        with suppress(OSError):
            replace_file(self._uneventful, "\n".join(names).encode())

    def contents(self, saved: SavedReplay) -> Contents:
        return open_contents(Path(saved.path))

    def open(self, saved: SavedReplay) -> Replay:
        return open_replay(Path(saved.path))

    def toggle_kept(self, saved: SavedReplay) -> SavedReplay:
        move = self._folder.release if saved.kept else self._folder.keep
        with explained(f"Cannot change {saved.path}"):
            return saved._replace(path=move(saved.path.name), kept=not saved.kept)

    def delete(self, saved: SavedReplay) -> None:
        with explained(f"Cannot change {saved.path}"):
            Path(saved.path).unlink(missing_ok=True)

    def open_if_replay(self, path: PurePath) -> Replay | None:
        is_replay = path.suffix == SUFFIX or read_head(Path(path), len(MAGIC)).startswith(MAGIC)
        return open_replay(Path(path)) if is_replay else None

    def save_clip(self, clip: Clip, progress: Callable[[float], None]) -> Steps[SavedClip]:
        data = bytearray()
        for share, piece in make_gif(clip):
            data += piece
            progress(share)
            yield
        when = datetime.fromtimestamp(clip.replay.contents.started_s + clip.start // TICKS_PER_S)
        path = claim_name(self._clips, f"pacnet_{when:%Y-%m-%d_%H-%M-%S}", ".gif")
        with explained(f"Cannot write {path}"):
            return SavedClip(path, path.write_bytes(data))

    def show_folder(self) -> None:
        show_folder(self._path)

    def show_clips(self) -> None:
        show_folder(self._clips)


def _when_played(entry: Entry) -> str:
    """As our names spell it. Copying a file changes its time, but not this."""
    if is_ours(entry.path.name):
        return entry.path.name
    try:
        return file_name(read_start_s(read_head(entry.path, _HEAD_BYTES)), 0)
    except PacnetError:
        return ""
