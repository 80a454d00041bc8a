"""Opening the files that people name. None is read past its limit."""

import secrets
from pathlib import Path
from typing import Final

from pacnet_shared.errors import BadData, PacnetError
from pacnet_shared.limits import MAZE_BYTES
from pacnet_shared.mazes.generator import FRESH_SEEDS, RANDOM, generate, is_random, seed_in
from pacnet_shared.mazes.model import Maze
from pacnet_shared.mazes.reader import read_maze
from pacnet_shared.mazes.shipped import shipped_maze, shipped_names
from pacnet_shared.mazes.source import BadMaze
from pacnet_shared.replay.format import FILE_BYTES, MAGIC
from pacnet_shared.replay.reader import Contents, Replay, read_contents, read_replay
from pacnet_shared.typed_text import decode_text

# Told to save these as UTF-8, a person would be none the wiser.
_NOT_TEXT: Final[dict[tuple[bytes, ...], str]] = {
    (MAGIC,): "a replay",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): "a picture",
    (b"PK\x03\x04", b"%PDF", b"\x1f\x8b"): "a document or an archive",
}


def read_head(path: Path, most_bytes: int, way_out: str = "check the path") -> bytes:
    """One byte more than `most_bytes` comes back if the file is too long."""
    try:
        with path.open("rb") as file:
            return file.read(most_bytes + 1)
    except OSError as error:
        raise PacnetError(f"cannot read {path}: {error.strerror}; {way_out}") from None


def load_maze(name_or_path: str) -> Maze:
    """A maze by name, or a file, as chosen on this machine. Never give it text from the network."""
    if name_or_path.lower() in shipped_names():
        return shipped_maze(name_or_path)
    if is_random(name_or_path):
        seed = seed_in(name_or_path)
        return read_maze(generate(secrets.randbelow(FRESH_SEEDS) if seed is None else seed))
    path = Path(name_or_path)
    try:
        return read_maze(read_maze_text(path), path.stem)
    except BadMaze as error:
        raise PacnetError(f"{name_or_path}: {error}") from None


def read_maze_text(path: Path) -> str:
    names = ", ".join([*shipped_names(), RANDOM])
    data = read_head(path, MAZE_BYTES, f"give a maze file or one of {names}.")
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise PacnetError(f"{path}: this is {kind}, but a maze is plain text.")
    if len(data) > MAZE_BYTES:
        raise PacnetError(f"{path}: a maze may be at most {MAZE_BYTES // 1024} KiB.")
    try:
        return decode_text(data)
    except BadData as error:
        raise PacnetError(f"{path}: {error}.") from None


def open_replay(path: Path) -> Replay:
    try:
        return read_replay(read_head(path, FILE_BYTES))
    except BadData as error:
        raise BadData(f"{path}: {error}") from None


def open_contents(path: Path) -> Contents:
    return read_contents(read_head(path, FILE_BYTES))
