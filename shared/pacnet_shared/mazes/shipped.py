"""The mazes that come with the game, and mazes from files."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Final

from pacnet_shared.errors import PacnetError
from pacnet_shared.limits import MAZE_BYTES
from pacnet_shared.mazes.model import Maze
from pacnet_shared.mazes.reader import read_maze
from pacnet_shared.mazes.source import BadMaze

# In the order that menus show them.
_NAMES: Final = ("classic", "compact", "crossroads", "harbour", "hourglass", "orbit")


def shipped_names() -> list[str]:
    return list(_NAMES)


def classic() -> Maze:
    return shipped_maze("classic")


def shipped_maze(name: str) -> Maze:
    """Safe with a name from the network: only a listed name reaches a path."""
    if name.lower() not in _NAMES:
        raise PacnetError(f"There is no maze called {name!r}; choose from {', '.join(_NAMES)}.")
    return _read_shipped(name.lower())


@cache
def _read_shipped(name: str) -> Maze:
    file = files("pacnet_shared.mazes") / "files" / f"{name}.txt"
    return read_maze(file.read_text(encoding="utf-8"), name)


def load_maze(name_or_path: str) -> Maze:
    """A shipped maze or a file, as chosen on this machine. Never give it text from the network."""
    if name_or_path.lower() in _NAMES:
        return shipped_maze(name_or_path)
    path = Path(name_or_path)
    try:
        with path.open("rb") as file:
            data = file.read(MAZE_BYTES + 1)
    except OSError as error:
        raise PacnetError(
            f"{name_or_path}: {error.strerror}; give a maze file or one of {', '.join(_NAMES)}."
        ) from None
    if len(data) > MAZE_BYTES:
        raise PacnetError(f"{name_or_path}: a maze may be at most {MAZE_BYTES // 1024} KiB.")
    try:
        return read_maze(data.decode("utf-8-sig"), path.stem)
    except UnicodeDecodeError:
        raise PacnetError(f"{name_or_path}: this is not UTF-8 text; save it as UTF-8.") from None
    except BadMaze as error:
        raise PacnetError(f"{name_or_path}: {error}") from None
