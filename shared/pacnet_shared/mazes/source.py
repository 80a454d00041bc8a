"""A maze file taken apart into its settings and its grid, each remembering where it stood."""

import re
from dataclasses import dataclass
from typing import Final, NamedTuple

from pacnet_shared.errors import BadData
from pacnet_shared.geometry import Cell
from pacnet_shared.limits import MAZE_BYTES, MAZE_TILES

WALL: Final = "#"
DOOR: Final = "-"

# Other spellings of our tiles. Berkeley's layouts may number their ghosts.
_SPELLINGS: Final = str.maketrans("%Opg1234", "#oPGGGGG")
_NOT_A_TILE: Final = re.compile(r"[^#.oPG -]")
_LINE_END: Final = re.compile(r"\r\n?|\n")
_SETTING: Final = re.compile(r"( *)([^\W\d][^:=]*)[:=] *(.*)")
# Two letters running that are not tiles.
_WORDS: Final = r".*[^\W\dopg]{2}"
_PROSE: Final = re.compile(rf" *(?![#% ]){_WORDS}", re.IGNORECASE)
# "#" is a wall too, so it starts a comment only when words follow.
_COMMENT: Final = re.compile(rf" *(;|//|#+ *(?=\w){_WORDS})", re.IGNORECASE)


class BadMaze(BadData):
    """Lines and columns count from 1, as an editor shows them."""

    def __init__(self, line: int, column: int, cause: str) -> None:
        super().__init__(f"line {line}, column {column}: {cause}")
        self.line = line
        self.column = column
        self.cause = cause


class SettingLine(NamedTuple):
    key: str
    value: str
    line: int
    key_column: int
    value_column: int

    def fault(self, cause: str) -> BadMaze:
        return BadMaze(self.line, self.value_column, cause)


@dataclass(frozen=True)
class Grid:
    """Rows of equal length, in our own spelling."""

    rows: tuple[str, ...]
    width: int
    height: int
    first_line: int
    indent: int

    def at(self, col: int, row: int) -> str:
        """Beyond the edge is wall."""
        return self.rows[row][col] if 0 <= col < self.width and 0 <= row < self.height else WALL

    def find(self, tiles: str) -> list[Cell]:
        """In reading order."""
        return [
            Cell(col, row)
            for row, line in enumerate(self.rows)
            for col, tile in enumerate(line)
            if tile in tiles
        ]

    def fault(self, cell: Cell, cause: str) -> BadMaze:
        return BadMaze(self.first_line + cell.row, self.indent + cell.col + 1, cause)

    def refuse_unknown_tiles(self) -> None:
        for row, line in enumerate(self.rows):
            if found := _NOT_A_TILE.search(line):
                what = "a tab" if found[0] == "\t" else ascii(found[0])
                raise self.fault(
                    Cell(found.start(), row),
                    f"{what} is not a tile; use # . o - P G or a space, with settings above",
                )


def split_source(text: str) -> tuple[list[SettingLine], Grid]:
    if len(text) > MAZE_BYTES:
        raise BadMaze(1, 1, f"a maze may be at most {MAZE_BYTES // 1024} KiB")
    # Text copied from a web page has no-break spaces.
    plain = text.removeprefix("\ufeff").replace("\xa0", " ").rstrip()
    lines = [line.rstrip() for line in _LINE_END.split(plain)]
    settings: list[SettingLine] = []
    for index, line in enumerate(lines):
        spaced = line.replace("\t", " ")
        if not line or _COMMENT.match(spaced):
            continue
        found = _SETTING.fullmatch(spaced)
        if not found and _PROSE.match(spaced):
            cause = "this is neither a setting nor a row; write key: value, or ; for a comment"
            raise BadMaze(index + 1, 1, cause)
        if not found:
            return settings, _grid(lines[index:], index + 1)
        key = " ".join(re.split(r"[ _-]+", found[2].strip().lower()))
        settings.append(SettingLine(key, found[3], index + 1, found.end(1) + 1, found.start(3) + 1))
    raise BadMaze(len(lines), 1, "there is no grid; draw one with # for walls and . for dots")


def _grid(lines: list[str], first_line: int) -> Grid:
    if len(lines) > MAZE_TILES:
        raise BadMaze(first_line + MAZE_TILES, 1, f"a maze may have at most {MAZE_TILES} rows")
    indent = min(len(line) - len(line.lstrip(" ")) for line in lines if line)
    for row, line in enumerate(lines):
        if len(line) - indent > MAZE_TILES:
            raise BadMaze(
                first_line + row,
                indent + MAZE_TILES + 1,
                f"a maze may have at most {MAZE_TILES} columns",
            )
    width = max(map(len, lines)) - indent
    rows = tuple(line[indent:].translate(_SPELLINGS).ljust(width) for line in lines)
    return Grid(rows, width, len(rows), first_line, indent)
