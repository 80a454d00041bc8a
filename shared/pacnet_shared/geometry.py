"""Directions, pixels and tiles.

The origin is the top left of the maze's grid and y runs down. Directions are plain integers, as
they index tables in the innermost loop.
"""

from typing import Final, NamedTuple

TICKS_PER_S: Final = 60
TICK_S: Final = 1 / TICKS_PER_S

TILE_PX: Final = 8
CENTRE_X: Final = 3
CENTRE_Y: Final = 4

# In the arcade's order of preference for ties. `direction ^ 2` is the opposite.
UP: Final = 0
LEFT: Final = 1
DOWN: Final = 2
RIGHT: Final = 3
RELEASED: Final = 4

DIRECTIONS: Final = (UP, LEFT, DOWN, RIGHT)
DIRECTION_NAMES: Final = ("up", "left", "down", "right")
# Typed as open-ended because, compiled, a tuple of known length is rebuilt for each look-up.
DX: Final[tuple[int, ...]] = (0, -1, 0, 1, 0)
DY: Final[tuple[int, ...]] = (-1, 0, 1, 0, 0)


class Pixel(NamedTuple):
    x: int
    y: int


class Cell(NamedTuple):
    """A tile by column and row. Targets may lie outside the maze."""

    col: int
    row: int


def opposite(direction: int) -> int:
    return direction ^ 2


def centre_of(col: int, row: int) -> Pixel:
    return Pixel(col * TILE_PX + CENTRE_X, row * TILE_PX + CENTRE_Y)


def px_past_centre(x: int, y: int, heading: int) -> int:
    """How far an actor is beyond its tile's centre along `heading`; negative before it."""
    return ((x & 7) - CENTRE_X) * DX[heading] + ((y & 7) - CENTRE_Y) * DY[heading]
