"""The steps of a route, through any maze of one size.

An *entry* is a tile with the heading on which someone came into it: `tile * PER_TILE + heading`.
Nobody turns back except in a dead end. The heading `FREE` is for one who may do so at any time.
"""

from functools import lru_cache
from typing import Final

from pacnet_shared.geometry import DIRECTIONS, DOWN, DX, DY, LEFT, RELEASED, RIGHT, UP, opposite
from pacnet_shared.mazes.model import Maze

FREE: Final = RELEASED
PER_TILE: Final = 5
_EXIT_SETS: Final = 16


class Entries:
    def __init__(self, stride: int, rows: int) -> None:
        # By tile: the way out of it that wraps round the grid, or RELEASED.
        middle = bytes([LEFT, *[RELEASED] * (stride - 2), RIGHT])
        self._wrapping = bytes([UP] * stride) + middle * (rows - 2) + bytes([DOWN] * stride)
        self._offsets = [
            _offsets(stride, rows, wrapping, exits, heading)
            for wrapping in range(RELEASED + 1)
            for exits in range(_EXIT_SETS)
            for heading in range(PER_TILE)
        ]

    def offsets(self, entry: int, exits: int) -> tuple[int, ...]:
        """What to add to an entry for each that can follow it, given the exits of its tile."""
        kind = self._wrapping[entry // PER_TILE] * _EXIT_SETS + exits
        return self._offsets[kind * PER_TILE + entry % PER_TILE]


def _offsets(stride: int, rows: int, wrapping: int, exits: int, heading: int) -> tuple[int, ...]:
    if heading != FREE:
        exits = exits & ~(1 << opposite(heading)) or exits
    offsets = []
    for way in DIRECTIONS:
        if exits >> way & 1:
            across, down = (1 - stride, 1 - rows) if way == wrapping else (1, 1)
            tiles = DX[way] * across + DY[way] * down * stride
            offsets.append(tiles * PER_TILE + (0 if heading == FREE else way - heading))
    return tuple(offsets)


def entries_of(maze: Maze) -> Entries:
    return _entries_for(maze.stride, len(maze.exits) // maze.stride)


@lru_cache(maxsize=32)
def _entries_for(stride: int, rows: int) -> Entries:
    return Entries(stride, rows)
