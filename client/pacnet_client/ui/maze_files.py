"""The player's own mazes, as the scenes see them. It is a part of `Platform`."""

from pathlib import PurePath
from typing import NamedTuple, Protocol


class MazeFile(NamedTuple):
    path: PurePath
    text: str


class UnsavedMaze(NamedTuple):
    """What the editor held when it was last used."""

    key: str
    head: tuple[str, ...]
    rows: tuple[str, ...]
    # The file that it was opened from, as it was then.
    file: MazeFile | None


class MazeFiles(Protocol):
    def paths(self) -> list[PurePath]:
        """Of the files in the player's folder, by name."""

    def read(self, path: PurePath) -> MazeFile: ...
    def read_if_there(self, path: PurePath) -> MazeFile | None: ...
    def path_for(self, name: str) -> PurePath:
        """In the player's folder, whatever the name holds."""

    def write(self, file: MazeFile) -> None:
        """Whatever it replaces is kept among the backups."""

    def keep_copy(self, name: str, text: str) -> PurePath:
        """In the player's folder, beside any other maze of that name."""

    def show_folder(self) -> None: ...

    def new_key(self) -> str: ...
    def unsaved(self) -> list[UnsavedMaze]: ...
    def keep_unsaved(self, maze: UnsavedMaze) -> None: ...
    def forget_unsaved(self, key: str) -> None: ...
