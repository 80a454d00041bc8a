"""The settings above the grid: how each is read, and how it is written back.

Places are `col,row` in tiles from 0. Actors and the fruit may also stand on halves, as in `13.5`.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, Final, Generic, NamedTuple, TypeVar

from pacnet_shared.geometry import CENTRE_X, CENTRE_Y, DIRECTION_NAMES, TILE_PX, Cell, Pixel
from pacnet_shared.limits import MAZE_NAME_CHARS, MAZE_TILES
from pacnet_shared.mazes.corridors import Tunnels
from pacnet_shared.mazes.model import House, Start
from pacnet_shared.mazes.source import BadMaze, SettingLine
from pacnet_shared.text import clean_text

T = TypeVar("T")

FORMAT_VERSION: Final = 1
# These two keep a room's mazes, all together, within one network frame.
MAX_SLOW_AREAS: Final = 64
MAX_NO_UP_TILES: Final = 32
MAX_BOB_PX: Final = 8

COLOURS: Final = {
    "blue": (33, 33, 255),
    "cyan": (0, 200, 220),
    "green": (30, 190, 80),
    "grey": (150, 150, 165),
    "orange": (255, 130, 30),
    "pink": (255, 110, 180),
    "purple": (150, 70, 255),
    "red": (230, 40, 50),
    "white": (235, 235, 245),
    "yellow": (230, 200, 40),
}


class Area(NamedTuple):
    """A rectangle of tiles, corners included."""

    left: int
    top: int
    right: int
    bottom: int


@dataclass(frozen=True)
class Setting(Generic[T]):
    """`read` raises ValueError, and the person is then shown `expects`."""

    key: str
    expects: str
    read: Callable[[str], T]
    write: Callable[[T], str]


def _whole(text: str, low: int, high: int) -> int:
    if not re.fullmatch(r"-?[0-9]{1,5}", text) or not low <= int(text) <= high:
        raise ValueError(text)
    return int(text)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;()]+", text.lower())


def _groups(text: str, size: int, fewest: int, most: int) -> list[list[str]]:
    words = [] if text.lower() == "none" else _words(text)
    if len(words) % size or not fewest <= len(words) // size <= most:
        raise ValueError(text)
    return [words[at : at + size] for at in range(0, len(words), size)]


def _listed(items: Iterable[str]) -> str:
    return "; ".join(items) or "none"


def _commas(numbers: Iterable[int]) -> str:
    return ",".join(map(str, numbers))


def _read_colour(text: str) -> tuple[int, int, int]:
    if named := COLOURS.get(text.lower().replace("gray", "grey")):
        return named
    red, green, blue = bytes.fromhex(text.removeprefix("#"))
    return red, green, blue


def _px(tiles: str) -> int:
    whole = tiles.removesuffix(".5")
    half_px = TILE_PX // 2 if whole != tiles else 0
    if whole.startswith("-"):
        raise ValueError(tiles)
    return _whole(whole, 0, MAZE_TILES) * TILE_PX + half_px


def _read_pixel(text: str) -> Pixel:
    col, row = _words(text)
    return Pixel(_px(col) + CENTRE_X, _px(row) + CENTRE_Y)


def _write_pixel(at: Pixel | Start) -> str:
    return f"{(at.x - CENTRE_X) / TILE_PX:g},{(at.y - CENTRE_Y) / TILE_PX:g}"


def _read_start(text: str) -> Start:
    col, row, heading = _words(text)
    return Start(*_read_pixel(f"{col},{row}"), DIRECTION_NAMES.index(heading))


def _write_start(start: Start) -> str:
    return f"{_write_pixel(start)} {DIRECTION_NAMES[start.heading]}"


def _read_house(text: str) -> House | None:
    if text.lower() == "none":
        return None
    outward, bob_px = _words(text)
    return House(DIRECTION_NAMES.index(outward), _whole(bob_px, 1, MAX_BOB_PX))


def _read_cells(text: str, fewest: int, most: int) -> tuple[Cell, ...]:
    return tuple(
        Cell(*(_whole(word, -MAZE_TILES, 2 * MAZE_TILES) for word in pair))
        for pair in _groups(text, 2, fewest, most)
    )


def _read_span(text: str) -> list[int]:
    first, dash, last = text.partition("-")
    return sorted(_whole(end, 0, MAZE_TILES - 1) for end in (first, last if dash else first))


def _read_areas(text: str) -> tuple[Area, ...]:
    spans = (map(_read_span, pair) for pair in _groups(text, 2, 0, MAX_SLOW_AREAS))
    return tuple(Area(left, top, right, bottom) for (left, right), (top, bottom) in spans)


def _write_area(area: Area) -> str:
    spans = ((area.left, area.right), (area.top, area.bottom))
    return ",".join(f"{low}-{high}" if low < high else str(low) for low, high in spans)


def _read_tunnels(text: str) -> Tunnels:
    rows: set[int] = set()
    cols: set[int] = set()
    axes = {"row": rows, "col": cols, "column": cols}
    axis = None
    for (word,) in _groups(text, 1, 0, 4 * MAZE_TILES):
        if word.removesuffix("s") in axes:
            axis = axes[word.removesuffix("s")]
        elif axis is None:
            raise ValueError(text)
        else:
            axis.add(_whole(word, 0, MAZE_TILES - 1))
    return Tunnels(frozenset(rows), frozenset(cols))


def _write_tunnels(tunnels: Tunnels) -> str:
    axes = (("rows", tunnels.rows), ("cols", tunnels.cols))
    return _listed(f"{word} {_commas(sorted(lines))}" for word, lines in axes if lines)


def _read_limits(text: str) -> tuple[tuple[int, ...], ...]:
    # Blinky never waits, so the file leaves him out. The last level given holds from then on.
    levels = [
        (0, *(_whole(word, 0, MAZE_TILES**2) for word in level)) for level in _groups(text, 3, 1, 3)
    ]
    return tuple(levels + levels[-1:] * (3 - len(levels)))


def _tiles_setting(key: str) -> Setting[int]:
    expects = f"a number of tiles from 0 to {MAZE_TILES}"
    return Setting(key, expects, lambda text: _whole(text, 0, MAZE_TILES), str)


FORMAT: Final = Setting[int](
    "format",
    f"{FORMAT_VERSION}; a later format needs a later pacnet",
    lambda text: _whole(text, FORMAT_VERSION, FORMAT_VERSION),
    str,
)
NAME: Final = Setting[str]("name", "text", lambda text: clean_text(text, MAZE_NAME_CHARS), str)
COLOUR: Final = Setting[tuple[int, int, int]](
    "colour",
    f"a code such as #2121ff, or one of {', '.join(COLOURS)}",
    _read_colour,
    lambda colour: f"#{bytes(colour).hex()}",
)
PINKY_AHEAD: Final = _tiles_setting("pinky ahead")
INKY_AHEAD: Final = _tiles_setting("inky ahead")
CLYDE_RADIUS: Final = _tiles_setting("clyde radius")
HOUSE_LIMITS: Final = Setting[tuple[tuple[int, ...], ...]](
    "house limits",
    "dots for Pinky, Inky and Clyde on up to three levels, such as 0,30,60; 0,0,50; 0,0,0",
    _read_limits,
    lambda levels: _listed(_commas(level[1:]) for level in levels),
)
PACMAN: Final = Setting[Start](
    "pacman", "a place and a heading, such as 13.5,23 left", _read_start, _write_start
)
HOUSE: Final = Setting[House | None](
    "house",
    f"none, or the way out and a bob of 1 to {MAX_BOB_PX} pixels, such as up 4",
    _read_house,
    lambda house: f"{DIRECTION_NAMES[house.outward]} {house.bob_px}" if house else "none",
)
GHOSTS: Final = Setting[tuple[Start, ...]](
    "ghosts",
    "four places with headings, such as 9,7 left; 9,9 down; 8,9 up; 10,9 up",
    lambda text: tuple(_read_start(" ".join(words)) for words in _groups(text, 3, 4, 4)),
    lambda starts: _listed(map(_write_start, starts)),
)
SCATTER: Final = Setting[tuple[Cell, ...]](
    "scatter",
    "four tiles, such as 25,-4; 2,-4; 27,31; 0,31",
    lambda text: _read_cells(text, 4, 4),
    lambda cells: _listed(map(_commas, cells)),
)
FRUIT: Final = Setting[Pixel]("fruit", "a place, such as 13.5,17", _read_pixel, _write_pixel)
TUNNELS: Final = Setting[Tunnels](
    "tunnels", "none, or rows and columns, such as rows 4,16; cols 7", _read_tunnels, _write_tunnels
)
SLOW: Final = Setting[tuple[Area, ...]](
    "slow",
    f"none, or up to {MAX_SLOW_AREAS} areas, such as 0-4,14; 23-27,14",
    _read_areas,
    lambda areas: _listed(map(_write_area, areas)),
)
NO_UP: Final = Setting[tuple[Cell, ...]](
    "no up",
    f"none, or up to {MAX_NO_UP_TILES} tiles, such as 12,11; 15,11",
    lambda text: _read_cells(text, 0, MAX_NO_UP_TILES),
    lambda cells: _listed(map(_commas, cells)),
)

SETTINGS: Final[dict[str, Setting[Any]]] = {
    setting.key: setting
    for setting in (
        FORMAT,
        NAME,
        COLOUR,
        PINKY_AHEAD,
        INKY_AHEAD,
        CLYDE_RADIUS,
        HOUSE_LIMITS,
        PACMAN,
        HOUSE,
        GHOSTS,
        SCATTER,
        FRUIT,
        TUNNELS,
        SLOW,
        NO_UP,
    )
}
_OTHER_KEYS: Final = {"color": COLOUR.key, "pac man": PACMAN.key}


def key_of(line: SettingLine) -> str:
    return _OTHER_KEYS.get(line.key, line.key)


class Header:
    """Holds what the file gave, and collects what is derived, so that all of it can be written."""

    def __init__(self, lines: Iterable[SettingLine]) -> None:
        self._lines: dict[str, SettingLine] = {}
        self._values: dict[str, Any] = {}
        for line in lines:
            key = key_of(line)
            if key not in SETTINGS:
                raise BadMaze(line.line, line.key_column, _unknown(key))
            if key in self._lines:
                cause = f"{key} is already set on line {self._lines[key].line}; keep one"
                raise BadMaze(line.line, line.key_column, cause)
            try:
                self._values[key] = SETTINGS[key].read(line.value)
            except ValueError:
                raise line.fault(f"{key} should be {SETTINGS[key].expects}") from None
            self._lines[key] = line

    def given(self, setting: Setting[T]) -> T | None:
        return self._values[setting.key] if setting.key in self._lines else None

    def settle(self, setting: Setting[T], derive: Callable[[], T]) -> T:
        """The file's value, or else the derived one."""
        if setting.key not in self._values:
            self._values[setting.key] = derive()
        value: T = self._values[setting.key]
        return value

    def record(self, setting: Setting[T], value: T) -> None:
        self._values[setting.key] = value

    def fault(self, setting: Setting[Any], cause: str, *cells: Cell) -> BadMaze:
        """For a setting that the file gives."""
        return self._lines[setting.key].fault(cause, *cells)

    def spelling(self) -> str:
        """Every setting must have been settled."""
        return "".join(f"{key}: {s.write(self._values[key])}\n" for key, s in SETTINGS.items())


def _unknown(key: str) -> str:
    shown = clean_text(key, MAZE_NAME_CHARS)
    if close := get_close_matches(shown, SETTINGS, n=1):
        return f"there is no setting '{shown}'; did you mean '{close[0]}'?"
    return f"there is no setting '{shown}'; there are {', '.join(SETTINGS)}"
