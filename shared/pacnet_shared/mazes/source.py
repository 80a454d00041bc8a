"""A maze file taken apart into its settings and its grid, each remembering where it stood."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Final, NamedTuple

from pacnet_shared.errors import BadData
from pacnet_shared.geometry import Cell
from pacnet_shared.limits import MAZE_BYTES, MAZE_TILES

WALL: Final = "#"
DOOR: Final = "-"

_SPELLINGS: Final = str.maketrans("%Opg", "#oPG")
_NOT_A_TILE: Final = re.compile(r"[^#.oPG -]")
_LINE_END: Final = re.compile(r"\r\n?|\n")
_SETTING: Final = re.compile(r"( *)([^\W\d][^:=]*)[:=] *(.*)")
# Two letters running that are not tiles.
_WORDS: Final = r".*[^\W\dopg]{2}"
_PROSE: Final = re.compile(rf" *(?![#% ]){_WORDS}", re.IGNORECASE)
# "#" is a wall too, so it starts a comment only when words follow.
_COMMENT: Final = re.compile(rf" *(;|//|#+ *(?=\w){_WORDS})", re.IGNORECASE)
_PACAI_RULE: Final = re.compile(r" *-{3,}")


class BadMaze(BadData):
    """Lines and columns count from 1, as an editor shows them. `cells` are the tiles to blame."""

    def __init__(self, line: int, column: int, cause: str, cells: Sequence[Cell] = ()) -> None:
        super().__init__(f"line {line}, column {column}: {cause}")
        self.line = line
        self.column = column
        self.cause = cause
        self.cells = cells


class SettingLine(NamedTuple):
    key: str
    value: str
    line: int
    key_column: int
    value_column: int

    def fault(self, cause: str, *cells: Cell) -> BadMaze:
        return BadMaze(self.line, self.value_column, cause, cells)


@dataclass(frozen=True)
class Grid:
    """Rows of equal length, in our own spelling."""

    rows: tuple[str, ...]
    width: int
    height: int
    first_line: int
    indent: int
    # It was drawn for Berkeley's game or for pacai.
    foreign: bool = False

    def at(self, col: int, row: int) -> str:
        """Beyond the edge is wall."""
        return self.rows[row][col] if 0 <= col < self.width and 0 <= row < self.height else WALL

    def find(self, tiles: str) -> list[Cell]:
        """In reading order."""
        found = re.finditer(f"[{re.escape(tiles)}]", "".join(self.rows))
        width = self.width
        return [Cell(at % width, at // width) for at in map(re.Match.start, found)]

    def painted(self, tiles: Mapping[Cell, str]) -> "Grid":
        rows = list(self.rows)
        for (col, row), tile in tiles.items():
            rows[row] = rows[row][:col] + tile + rows[row][col + 1 :]
        return replace(self, rows=tuple(rows))

    def fault(self, cause: str, *cells: Cell) -> BadMaze:
        """It is reported at the first of `cells`, or else at the grid's corner."""
        col, row = cells[0] if cells else (0, 0)
        return BadMaze(self.first_line + row, self.indent + col + 1, cause, cells)

    def refuse_unknown_tiles(self) -> None:
        for row, line in enumerate(self.rows):
            if found := _NOT_A_TILE.search(line):
                what = "a tab" if found[0] == "\t" else ascii(found[0])
                raise self.fault(
                    f"{what} is not a tile; use # . o - P G or a space, with settings above",
                    Cell(found.start(), row),
                )


def lines_of(text: str) -> list[str]:
    # Text copied from a web page has no-break spaces.
    plain = text.removeprefix("\ufeff").replace("\xa0", " ").rstrip()
    return [line.rstrip() for line in _LINE_END.split(plain)]


def split_source(text: str) -> tuple[list[SettingLine], Grid]:
    if len(text) > MAZE_BYTES:
        raise BadMaze(1, 1, f"a maze may be at most {MAZE_BYTES // 1024} KiB")
    lines = _without_pacai_header(lines_of(text))
    settings: list[SettingLine] = []
    for index, line in enumerate(lines):
        if not line or _COMMENT.match(line.replace("\t", " ")):
            continue
        if setting := setting_on(line, index + 1):
            settings.append(setting)
        elif _PROSE.match(line.replace("\t", " ")):
            cause = "this is neither a setting nor a row; write key: value, or ; for a comment"
            raise BadMaze(index + 1, 1, cause)
        else:
            return settings, _grid(lines[index:], index + 1)
    raise BadMaze(len(lines), 1, "there is no grid; draw one with # for walls and . for dots")


def setting_on(line: str, number: int) -> SettingLine | None:
    found = _SETTING.fullmatch(line.replace("\t", " "))
    if not found:
        return None
    key = " ".join(re.split(r"[ _-]+", found[2].strip().lower()))
    return SettingLine(key, found[3], number, found.end(1) + 1, found.start(3) + 1)


def _without_pacai_header(lines: list[str]) -> list[str]:
    """Its JSON, which may be missing, ends at a line of dashes and says nothing that we need."""
    end = next((at for at, line in enumerate(lines) if _PACAI_RULE.fullmatch(line)), None)
    if end is None:
        return lines
    header, below = "".join(lines[:end]).strip(), "".join(lines[end + 1 :]).strip()
    if header.startswith("{") or (not header and below.startswith("%")):
        return [""] * (end + 1) + lines[end + 1 :]
    return lines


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
    return Grid(rows, width, len(rows), first_line, indent, foreign="%" in lines[0] + lines[-1])
