"""Opening the files that people name. None is read past its limit."""

from pathlib import Path

from pacnet_shared.errors import BadData, PacnetError
from pacnet_shared.limits import MAZE_BYTES
from pacnet_shared.mazes.model import Maze
from pacnet_shared.mazes.reader import read_maze
from pacnet_shared.mazes.shipped import shipped_maze, shipped_names
from pacnet_shared.mazes.source import BadMaze
from pacnet_shared.replay.format import FILE_BYTES
from pacnet_shared.replay.reader import Contents, Replay, read_contents, read_replay


def read_head(path: Path, most_bytes: int, way_out: str = "check the path") -> bytes:
    """One byte more than `most_bytes` comes back if the file is too long."""
    try:
        with path.open("rb") as file:
            return file.read(most_bytes + 1)
    except OSError as error:
        raise PacnetError(f"cannot read {path}: {error.strerror}; {way_out}") from None


def load_maze(name_or_path: str) -> Maze:
    """A shipped maze or a file, as chosen on this machine. Never give it text from the network."""
    if name_or_path.lower() in shipped_names():
        return shipped_maze(name_or_path)
    path = Path(name_or_path)
    data = read_head(path, MAZE_BYTES, f"give a maze file or one of {', '.join(shipped_names())}.")
    if len(data) > MAZE_BYTES:
        raise PacnetError(f"{name_or_path}: a maze may be at most {MAZE_BYTES // 1024} KiB.")
    try:
        return read_maze(data.decode("utf-8-sig"), path.stem)
    except UnicodeDecodeError:
        raise PacnetError(f"{name_or_path}: this is not UTF-8 text; save it as UTF-8.") from None
    except BadMaze as error:
        raise PacnetError(f"{name_or_path}: {error}") from None


def open_replay(path: Path) -> Replay:
    try:
        return read_replay(read_head(path, FILE_BYTES))
    except BadData as error:
        raise BadData(f"{path}: {error}") from None


def open_contents(path: Path) -> Contents:
    return read_contents(read_head(path, FILE_BYTES))
