"""The edits that can be made to a draft."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Final, NamedTuple

from pacnet_client.scenes.editor.draft import EMPTY, Draft
from pacnet_shared.geometry import Cell
from pacnet_shared.limits import MAZE_TILES
from pacnet_shared.mazes import header as keys
from pacnet_shared.mazes.corridors import WHEREVER_OPEN, Tunnels, cell_at, explore
from pacnet_shared.mazes.source import DOOR, WALL

LEAST_TILES: Final = 5
_HOUSE_HEIGHT: Final = 5


class Tool(NamedTuple):
    name: str
    help: str
    # From a draft, a cell and whether to mirror, the tiles to change.
    tiles: Callable[[Draft, Cell, bool], dict[Cell, str]]
    # It paints a trail. The others place one thing, which follows the pointer until it is let go.
    trails: bool = True


def apply(tool: Tool, draft: Draft, cell: Cell, mirror: bool) -> Draft:
    return _overruling(draft, draft.painted(tool.tiles(draft, cell, mirror)))


def pacman_cell(draft: Draft) -> Cell | None:
    if start := draft.value_of(keys.PACMAN):
        cell = cell_at(start.x, start.y)
        return cell if draft.grid.at(*cell) not in (WALL, DOOR) else None
    return next(iter(draft.grid.find("P")), None)


def reachable(draft: Draft, start: Cell) -> set[Cell]:
    return set(explore(draft.grid, start, draft.value_of(keys.TUNNELS) or WHEREVER_OPEN).exits)


def new_draft(width: int, height: int, inside: str) -> Draft:
    """The least that can be played: a house, and below it Pac-Man with a few dots."""
    edge, row = WALL * width, WALL + inside * (width - 2) + WALL
    draft = Draft((), (edge, *[row] * (height - 2), edge))
    middle = Cell(width // 2, height // 2 - 1)
    house = _house(draft, middle, mirror=True)
    below = middle.row + _HOUSE_HEIGHT // 2 + 1
    cols = range(min(house).col, max(house).col + 1)
    draft = draft.painted(house | {Cell(col, below): "." for col in cols})
    return draft.painted(_pacman(draft, Cell(middle.col, below), mirror=True))


def filled_with_dots(draft: Draft) -> Draft:
    """Every empty tile that Pac-Man can reach, but for the mouths of the tunnels."""
    start, grid = pacman_cell(draft), draft.grid
    tunnels = _open_lines(draft)

    def is_mouth(col: int, row: int) -> bool:
        across = row in tunnels.rows and col in (0, draft.width - 1)
        return across or (col in tunnels.cols and row in (0, draft.height - 1))

    cells = reachable(draft, start) - {start} if start else ()
    return draft.painted({c: "." for c in cells if grid.at(*c) == EMPTY and not is_mouth(*c)})


def widened(draft: Draft, step: int, mirror: bool) -> Draft:
    """One column more or fewer on the right, and with `mirror` on the left too."""
    width = draft.width + step * (1 + mirror)
    if width > MAZE_TILES or width < min(LEAST_TILES, draft.width):
        return draft
    rows = [_stretched(row, step) for row in draft.rows]
    if mirror:
        rows = [_stretched(row[::-1], step)[::-1] for row in rows]
    return replace(draft.shifted_settings(step) if mirror else draft, rows=tuple(rows))


def heightened(draft: Draft, step: int) -> Draft:
    """One row more or fewer at the bottom."""
    if not min(LEAST_TILES, draft.height) <= draft.height + step <= MAZE_TILES:
        return draft
    columns = [_stretched("".join(column), step) for column in zip(*draft.rows, strict=True)]
    return replace(draft, rows=tuple(map("".join, zip(*columns, strict=True))))


def _stretched(line: str, step: int) -> str:
    """The outer wall is kept, and so is any tunnel through it."""
    if step > 0:
        return line + (WALL if line[-1] in (WALL, DOOR) else EMPTY)
    return line[:-2] + line[-1]


def _overruling(before: Draft, after: Draft) -> Draft:
    """A setting would hold a start or a tunnel in its old place, so it gives way to the brush."""
    settings = after.settings()
    rules = (
        ((keys.PACMAN,), lambda draft: draft.grid.find("P")),
        ((keys.HOUSE, keys.GHOSTS), lambda draft: draft.grid.find(f"{DOOR}G")),
        ((keys.TUNNELS, keys.SLOW), _open_lines),
    )
    lines = [
        settings[setting.key].line
        for pinned, marks in rules
        for setting in pinned
        if setting.key in settings and marks(before) != marks(after)
    ]
    return after.commented_out(*lines)


def _open_lines(draft: Draft) -> Tunnels:
    at, right, bottom = draft.grid.at, draft.width - 1, draft.height - 1
    return Tunnels(
        frozenset(row for row in range(bottom + 1) if WALL not in (at(0, row), at(right, row))),
        frozenset(col for col in range(right + 1) if WALL not in (at(col, 0), at(col, bottom))),
    )


def mirrored(draft: Draft, cell: Cell) -> Cell:
    return Cell(draft.width - 1 - cell.col, cell.row)


def _brush(tile: str, draft: Draft, cell: Cell, mirror: bool) -> dict[Cell, str]:
    cells = [cell, mirrored(draft, cell)] if mirror else [cell]
    # A trail of dots runs through the starts, and leaves them be.
    spared = "PG" if tile == "." else ""
    return {each: tile for each in cells if draft.grid.at(*each) not in spared}


def _pacman(draft: Draft, cell: Cell, mirror: bool) -> dict[Cell, str]:
    tiles = dict.fromkeys(draft.grid.find("P"), EMPTY)
    # Beside the middle of a maze of even width, he stands exactly on it.
    on_middle = mirror and abs(mirrored(draft, cell).col - cell.col) == 1
    return tiles | _brush("P", draft, cell, on_middle)


def _house(draft: Draft, cell: Cell, mirror: bool) -> dict[Cell, str]:
    """A house with a corridor round it. The old one is walled up."""
    tiles = dict.fromkeys(_old_house(draft), WALL)
    width = min(8 - draft.width % 2, draft.width - 4)
    height = min(_HOUSE_HEIGHT, draft.height - 4)
    if min(width, height) < 3:
        return {}
    left = (draft.width - width) // 2 if mirror else cell.col - width // 2
    left = max(2, min(left, draft.width - 2 - width))
    top = max(2, min(cell.row - height // 2, draft.height - 2 - height))
    for col, row in product(range(-1, width + 1), range(-1, height + 1)):
        here, depth = Cell(left + col, top + row), min(col, row, width - 1 - col, height - 1 - row)
        if depth == 0:
            tiles[here] = DOOR if row == 0 and abs(2 * col + 1 - width) <= 1 else WALL
        elif depth > 0 or tiles.get(here, draft.grid.at(*here)) in (WALL, DOOR):
            tiles[here] = EMPTY
    return tiles


def _old_house(draft: Draft) -> set[Cell]:
    """The door, and the smaller of the two spaces that it parts."""
    grid = draft.grid
    door = grid.find(DOOR)
    if not door:
        return set()
    col, row = door[0]
    sides = [Cell(col + dx, row + dy) for dx, dy in ((0, -1), (0, 1), (-1, 0), (1, 0))]
    spaces = [reachable(draft, side) for side in sides if grid.at(*side) not in (WALL, DOOR)]
    parted = len(spaces) > 1 and spaces[0] != spaces[1]
    return set(door) | (min(spaces, key=len) if parted else set())


def _tunnel(draft: Draft, cell: Cell, mirror: bool) -> dict[Cell, str]:
    """Through the nearest edge and the one opposite, as far as the first open tile; or shut it."""
    across = min(cell.col, draft.width - 1 - cell.col) <= min(cell.row, draft.height - 1 - cell.row)
    if across:
        line = [Cell(col, cell.row) for col in range(draft.width)]
    else:
        line = [Cell(cell.col, row) for row in range(draft.height)]
    at, tiles = draft.grid.at, {}
    if WALL not in (at(*line[0]), at(*line[-1])):
        tiles = {line[0]: WALL, line[-1]: WALL}
    else:
        for inwards in (line, line[::-1]):
            for each in inwards:
                if at(*each) != WALL:
                    break
                tiles[each] = EMPTY
    if mirror and not across:
        tiles |= {mirrored(draft, each): tile for each, tile in tiles.items()}
    return tiles


TOOLS: Final = (
    Tool("Wall", "Draw walls.", partial(_brush, WALL)),
    Tool("Dot", "Lay dots, cutting a corridor through any wall.", partial(_brush, ".")),
    Tool("Empty", "Cut a corridor with no dots, or rub things out.", partial(_brush, EMPTY)),
    Tool("Energizer", "Place an energizer.", partial(_brush, "o"), trails=False),
    Tool("Pac-Man", "Move Pac-Man's start.", _pacman, trails=False),
    Tool("Ghost", "Place a ghost's start, in a maze with no house.", partial(_brush, "G"), False),
    Tool("House", "Build the ghosts' house, or move it.", _house, trails=False),
    Tool("Door", "Draw the door of a house of your own shape.", partial(_brush, DOOR)),
    Tool("Tunnel", "Open or shut a tunnel through the nearest edge.", _tunnel, trails=False),
)
