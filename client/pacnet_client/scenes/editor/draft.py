"""A maze being edited, playable or not. It never changes: each edit gives a new one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Final

from pacnet_shared.geometry import TILE_PX, Cell, Pixel
from pacnet_shared.mazes.corridors import Tunnels
from pacnet_shared.mazes.header import SETTINGS, Area, Setting, key_of
from pacnet_shared.mazes.model import Maze, Start
from pacnet_shared.mazes.reader import read_maze, read_source
from pacnet_shared.mazes.source import BadMaze, Grid, SettingLine, lines_of, setting_on
from pacnet_shared.steps import finish

EMPTY: Final = " "


@dataclass(frozen=True)
class Draft:
    # The lines above the grid, as they were typed.
    head: tuple[str, ...]
    # Of equal length.
    rows: tuple[str, ...]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def grid(self) -> Grid:
        return Grid(self.rows, self.width, self.height, len(self.head) + 1, 0)

    @property
    def text(self) -> str:
        return "".join(f"{line}\n" for line in (*self.head, *map(str.rstrip, self.rows)))

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell.col < self.width and 0 <= cell.row < self.height

    def painted(self, tiles: Mapping[Cell, str]) -> "Draft":
        inside = {cell: tile for cell, tile in tiles.items() if self.holds(cell)}
        return replace(self, rows=self.grid.painted(inside).rows)

    def settings(self) -> dict[str, SettingLine]:
        lines = (setting_on(line, number) for number, line in enumerate(self.head, 1))
        return {key_of(line): line for line in lines if line}

    def value_of(self, setting: Setting[Any]) -> Any:
        """None if the head leaves it out, or gives it wrongly."""
        line = self.settings().get(setting.key)
        try:
            return setting.read(line.value) if line else None
        except ValueError:
            return None

    def with_setting(self, key: str, value: str) -> "Draft":
        head = list(self.head)
        if line := self.settings().get(key):
            head[line.line - 1] = head[line.line - 1][: line.value_column - 1] + value
        else:
            last = max((at for at, text in enumerate(head, 1) if text), default=0)
            head[last:] = [f"{key}: {value}", ""]
        return replace(self, head=tuple(head))

    def commented_out(self, *line_numbers: int) -> "Draft":
        """A setting that no longer fits the grid stays in the file, where it can be revived."""
        lines = enumerate(self.head, 1)
        return replace(self, head=tuple(f"; {t}" if n in line_numbers else t for n, t in lines))

    def shifted_settings(self, cols: int) -> "Draft":
        """For a grid that has gained this many columns on its left."""
        draft = self
        for setting in SETTINGS.values():
            value = self.value_of(setting)
            if (moved := _shifted(value, cols)) != value:
                draft = draft.with_setting(setting.key, setting.write(moved))
        return draft


def draft_of_file(text: str) -> tuple[Draft, bool]:
    """Also says whether it is another game's file, which our spelling would spoil for that game."""
    _, grid = finish(read_source(text))
    head = lines_of(text)[: grid.first_line - 1]
    if "".join(head).lstrip().startswith(("{", "---")):
        head = [f"; {line}" if line else "" for line in head]
    return Draft(tuple(head), grid.rows), grid.foreign


def draft_of_maze(maze: Maze) -> Draft:
    """With only those settings that the grid would not give by itself."""
    draft, _ = draft_of_file(maze.text)
    try:
        derived = set(lines_of(read_maze("\n".join(maze.rows)).text))
    except BadMaze:
        return draft
    return replace(
        draft, head=tuple(line for line in draft.head if not line or line not in derived)
    )


def _shifted(value: Any, cols: int) -> Any:
    match value:
        case Start() | Pixel():
            return value._replace(x=value.x + cols * TILE_PX)
        case Cell():
            return value._replace(col=value.col + cols)
        case Area():
            return value._replace(left=max(value.left + cols, 0), right=max(value.right + cols, 0))
        case Tunnels():
            return value._replace(cols=frozenset(col + cols for col in value.cols))
        case tuple():
            return tuple(_shifted(each, cols) for each in value)
    return value
