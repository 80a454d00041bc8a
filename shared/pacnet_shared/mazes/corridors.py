"""Which tiles can be walked, and how they join up."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Final, NamedTuple

from pacnet_shared.geometry import (
    CENTRE_X,
    CENTRE_Y,
    DOWN,
    DX,
    DY,
    LEFT,
    RIGHT,
    TILE_PX,
    UP,
    Cell,
)
from pacnet_shared.limits import MAZE_TILES
from pacnet_shared.mazes.source import DOOR, WALL, Grid
from pacnet_shared.steps import Steps, finish

_TILES_A_STEP: Final = 512
_SOLID: Final = WALL + DOOR


class Tunnels(NamedTuple):
    """The rows and the columns whose two ends join."""

    rows: frozenset[int]
    cols: frozenset[int]


WHEREVER_OPEN: Final = Tunnels(frozenset(range(MAZE_TILES)), frozenset(range(MAZE_TILES)))


@dataclass(frozen=True)
class Corridors:
    """The visible tiles that can be reached from one start, nearest first."""

    grid: Grid
    # Bit `1 << direction` for each way out. One that leads off the grid is a tunnel's mouth.
    exits: dict[Cell, int]

    def is_hollow(self, col: int, row: int) -> bool:
        """Open, yet cut off: the inside of the house, or a void."""
        return self.grid.at(col, row) not in (WALL, DOOR) and (col, row) not in self.exits

    def headings_at(self, x: int, y: int) -> list[int]:
        """The ways to walk from a pixel, the arcade's leftward start first. Empty off the path."""
        col, across = divmod(x - CENTRE_X, TILE_PX)
        row, down = divmod(y - CENTRE_Y, TILE_PX)
        exits = self.exits.get(Cell(col, row), 0)
        if across and down:
            return []
        if across:
            return [LEFT, RIGHT] if exits >> RIGHT & 1 and col + 1 < self.grid.width else []
        if down:
            return [UP, DOWN] if exits >> DOWN & 1 and row + 1 < self.grid.height else []
        return [way for way in (LEFT, RIGHT, UP, DOWN) if exits >> way & 1]

    def mouths(self) -> list[tuple[Cell, int]]:
        """Each tunnel's two ends, with the direction that leads off the grid."""
        width, height = self.grid.width, self.grid.height
        edges = [(Cell(0, row), LEFT) for row in range(height)]
        edges += [(Cell(col, 0), UP) for col in range(width)]
        ends = []
        for cell, way in edges:
            if self.exits.get(cell, 0) >> way & 1:
                far = Cell((cell.col + DX[way]) % width, (cell.row + DY[way]) % height)
                ends += [(cell, way), (far, way ^ 2)]
        return ends

    def tunnels(self) -> Tunnels:
        mouths = self.mouths()
        return Tunnels(
            frozenset(cell.row for cell, way in mouths if way == LEFT),
            frozenset(cell.col for cell, way in mouths if way == UP),
        )


def explore(grid: Grid, start: Cell, tunnels: Tunnels, no_up: Container[Cell] = ()) -> Corridors:
    return finish(explore_in_steps(grid, start, tunnels, no_up))


def explore_in_steps(
    grid: Grid, start: Cell, tunnels: Tunnels, no_up: Container[Cell] = ()
) -> Steps[Corridors]:
    """An opening in the edge is a dead end unless it is one of `tunnels` and faces another."""
    width, height = grid.width, grid.height
    # The wall that is added at the right and below is also what index -1 finds.
    rows = [*(row + WALL for row in grid.rows), WALL * (width + 1)]
    exits = {start: 0}
    frontier = [start]
    for count, cell in enumerate(frontier, 1):
        if count % _TILES_A_STEP == 0:
            yield
        (col, row), ways = cell, 0
        left, right, above, below = col - 1, col + 1, row - 1, row + 1
        if row in tunnels.rows:
            left, right = left % width, right % width
        if col in tunnels.cols:
            above, below = above % height, below % height
        moves = (UP, col, above), (LEFT, left, row), (DOWN, col, below), (RIGHT, right, row)
        for way, next_col, next_row in moves[1:] if cell in no_up else moves:
            if rows[next_row][next_col] not in _SOLID:
                ways |= 1 << way
                if (next_col, next_row) not in exits:
                    beyond = Cell(next_col, next_row)
                    exits[beyond] = 0
                    frontier.append(beyond)
        exits[cell] = ways
    return Corridors(grid, exits)


def cell_at(x: int, y: int) -> Cell:
    return Cell(x // TILE_PX, y // TILE_PX)
