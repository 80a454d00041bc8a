"""The mazes that come with the game."""

from functools import cache
from importlib.resources import files
from typing import Final

from pacnet_shared.errors import PacnetError
from pacnet_shared.mazes.model import Maze
from pacnet_shared.mazes.reader import read_maze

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


def is_shipped(maze: Maze) -> bool:
    return maze.name in _NAMES and maze.text == _read_shipped(maze.name).text


@cache
def _read_shipped(name: str) -> Maze:
    file = files("pacnet_shared.mazes") / "files" / f"{name}.txt"
    return read_maze(file.read_text(encoding="utf-8"), name)
