"""Sets of tiles as the bits of one integer, so that a step along every corridor is a few shifts.

Measuring a distance this way costs about the same in a 64x64 open field as in the arcade's maze.
"""

from functools import lru_cache

from pacnet_shared.geometry import DIRECTIONS
from pacnet_shared.mazes.model import Maze

# Bit n stands for tile n.
Tiles = int


def tiles_with(by_tile: bytes | bytearray, mask: int) -> Tiles:
    """The tiles whose byte has any bit of `mask`."""
    return int(by_tile.translate(_digits(mask))[::-1], 2)


@lru_cache
def _digits(mask: int) -> bytes:
    return bytes(b"01"[bool(value & mask)] for value in range(256))


class Floods:
    """One maze's corridors."""

    def __init__(self, maze: Maze) -> None:
        stride, size = maze.stride, len(maze.exits)
        up, left, down, right = [tiles_with(maze.exits, 1 << way) for way in DIRECTIONS]
        self.open = up | left | down | right
        self._stride = stride
        self._last_row = size - stride
        first_row = (1 << stride) - 1
        first_col = ((1 << size) - 1) // first_row
        self._wraps_up, self._wraps_down = up & first_row, down & first_row << self._last_row
        self._wraps_left, self._wraps_right = left & first_col, right & first_col << stride - 1
        self._wraps = self._wraps_up | self._wraps_down | self._wraps_left | self._wraps_right
        self._up, self._down = up ^ self._wraps_up, down ^ self._wraps_down
        self._left, self._right = left ^ self._wraps_left, right ^ self._wraps_right

    def spread(self, tiles: Tiles) -> Tiles:
        """The neighbours of these tiles."""
        stride = self._stride
        beside = (tiles & self._left) >> 1 | (tiles & self._right) << 1
        beside |= (tiles & self._up) >> stride | (tiles & self._down) << stride
        if tiles & self._wraps:
            beside |= (tiles & self._wraps_left) << stride - 1
            beside |= (tiles & self._wraps_right) >> stride - 1
            beside |= (tiles & self._wraps_up) << self._last_row
            beside |= (tiles & self._wraps_down) >> self._last_row
        return beside


@lru_cache(maxsize=64)
def floods_of(maze: Maze) -> Floods:
    return Floods(maze)


class Rings:
    """The tiles at each distance from some goals, worked out only as far as is asked."""

    def __init__(self, floods: Floods, goals: Tiles) -> None:
        self._floods = floods
        self._rings = [goals]
        self._unseen = floods.open & ~goals

    def nearest(self, tiles: Tiles) -> tuple[int, Tiles]:
        """How near any of `tiles` is to a goal, and which are. All of them, if there is no way."""
        rings, distance = self._rings, 0
        while rings[distance]:
            if found := rings[distance] & tiles:
                return distance, found
            distance += 1
            if distance == len(rings):
                rings.append(self._floods.spread(rings[-1]) & self._unseen)
                self._unseen ^= rings[-1]
        return len(rings), tiles
