"""The player's own mazes, with the editor's backups and unsaved work beside them."""

import contextlib
import json
import re
import secrets
import shutil
import time
from pathlib import Path, PurePath
from typing import Final

from pacnet_client.desktop.files import claim_name, explained, show_folder
from pacnet_client.ui.maze_files import MazeFile, UnsavedMaze
from pacnet_shared.disk.reading import read_maze_text
from pacnet_shared.disk.writing import replace_file
from pacnet_shared.errors import PacnetError

_SUFFIX: Final = ".txt"
# Windows keeps these for devices, whatever follows the dot.
_DEVICE: Final = re.compile(r"con|prn|aux|nul|(com|lpt)\w")


class MazesOnDisk:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._backups = folder / "backups"
        self._unsaved = folder / "unsaved"

    def paths(self) -> list[PurePath]:
        with explained(f"Cannot read {self._folder}"):
            found = [path for path in self._folder.glob("[!.]*") if path.is_file()]
        return sorted(found, key=lambda path: path.name.casefold())

    def read(self, path: PurePath) -> MazeFile:
        return MazeFile(path, read_maze_text(Path(path)))

    def read_if_there(self, path: PurePath) -> MazeFile | None:
        try:
            return self.read(path)
        except PacnetError:
            return MazeFile(path, "") if Path(path).exists() else None

    def path_for(self, name: str) -> PurePath:
        stem = "-".join(re.findall(r"\w+", name.lower())) or "maze"
        return self._folder / (stem + "-maze" * bool(_DEVICE.fullmatch(stem)) + _SUFFIX)

    def write(self, file: MazeFile) -> None:
        # A link is followed, and stays a link.
        path, data = Path(file.path).resolve(), file.text.encode()
        with explained(f"Cannot save {file.path}"):
            backup = None
            if path.exists():
                stem = f"{path.stem}_{time.strftime('%Y-%m-%d_%H-%M-%S')}"
                backup = shutil.copy(path, claim_name(self._backups, stem, path.suffix))
            replace_file(path, data)
            if backup:
                shutil.copymode(backup, path)

    def keep_copy(self, name: str, text: str) -> PurePath:
        stem = self.path_for(name).stem
        for path in self.paths():
            if path.stem.startswith(stem) and self.read_if_there(path) == (path, text):
                return path
        path = claim_name(self._folder, stem, _SUFFIX)
        with explained(f"Cannot save {path}"):
            replace_file(path, text.encode())
        return path

    def show_folder(self) -> None:
        show_folder(self._folder)

    def new_key(self) -> str:
        return f"{time.strftime('%Y-%m-%d_%H-%M-%S')}_{secrets.token_hex(4)}"

    def unsaved(self) -> list[UnsavedMaze]:
        """Newest first. A file that cannot be read is left where it is."""
        found = []
        for path in sorted(self._unsaved.glob("*.json"), reverse=True):
            with contextlib.suppress(OSError, ValueError, TypeError):
                head, rows, file = json.loads(path.read_bytes())
                file = file and MazeFile(Path(file[0]), file[1])
                found.append(UnsavedMaze(path.stem, tuple(head), tuple(rows), file))
        return found

    def keep_unsaved(self, maze: UnsavedMaze) -> None:
        data = json.dumps(maze[1:], default=str, indent=0).encode()
        with explained(f"Cannot keep unsaved work in {self._unsaved}"):
            replace_file(self._unsaved / f"{maze.key}.json", data)

    def forget_unsaved(self, key: str) -> None:
        with explained(f"Cannot change {self._unsaved}"):
            (self._unsaved / f"{key}.json").unlink(missing_ok=True)
