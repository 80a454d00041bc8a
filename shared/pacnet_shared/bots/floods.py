"""Sets of tiles as the bits of one integer, so that a step along every corridor is a few shifts.

A search made this way costs about the same in a 64x64 open field as in the arcade's maze.
"""

from functools import lru_cache
from typing import Final

from pacnet_shared.geometry import DIRECTIONS, DOWN, LEFT, RIGHT, UP
from pacnet_shared.mazes.model import Maze

# Bit n stands for tile n.
Tiles = int
# Where someone may be, by the heading on which they came into the tile.
Front = tuple[Tiles, Tiles, Tiles, Tiles]

NOBODY: Final[Front] = (0, 0, 0, 0)


def tiles_with(by_tile: bytes | bytearray, mask: int) -> Tiles:
    """The tiles whose byte has any bit of `mask`."""
    return int(by_tile.translate(_digits(mask))[::-1], 2)


@lru_cache
def _digits(mask: int) -> bytes:
    return bytes(b"01"[bool(value & mask)] for value in range(256))


def front_at(tile: int, heading: int) -> Front:
    boards = [0, 0, 0, 0]
    boards[heading] = 1 << tile
    return boards[0], boards[1], boards[2], boards[3]


def tiles_of(front: Front) -> Tiles:
    return front[0] | front[1] | front[2] | front[3]


def within(front: Front, tiles: Tiles) -> Front:
    return front[0] & tiles, front[1] & tiles, front[2] & tiles, front[3] & tiles


def either(one: Front, other: Front) -> Front:
    return one[0] | other[0], one[1] | other[1], one[2] | other[2], one[3] | other[3]


def both(one: Front, other: Front) -> Front:
    return one[0] & other[0], one[1] & other[1], one[2] & other[2], one[3] & other[3]


class Floods:
    """One maze's corridors. Nobody turns back in them, except in a dead end."""

    def __init__(self, maze: Maze) -> None:
        stride, size = maze.stride, len(maze.exits)
        self._stride = stride
        self._last_row = size - stride
        self._exits = up, left, down, right = [tiles_with(maze.exits, 1 << d) for d in DIRECTIONS]
        self.open = up | left | down | right
        self.slow = tiles_with(maze.slow, 0xFF)
        self._dead_ends = (up ^ left ^ down ^ right) & ~(up & down | left & right)
        self._up_unless_barred = up & ~(tiles_with(maze.no_up, 0xFF) & left & right)
        first_col = sum(1 << tile for tile in range(0, size, stride))
        self._wraps_left = left & first_col
        self._wraps_right = right & first_col << stride - 1
        self._wraps_up = up & (1 << stride) - 1
        self._wraps_down = self._wraps_up << self._last_row

    def advance(self, front: Front, heeds_no_up: bool = False) -> Front:
        """One tile on."""
        up, left, down, right = self._turn(*front)
        exits = self._exits
        up &= self._up_unless_barred if heeds_no_up else exits[UP]
        return self._shift(up, left & exits[LEFT], down & exits[DOWN], right & exits[RIGHT])

    def retreat(self, front: Front) -> Front:
        """Everywhere from which `advance` leads into `front`."""
        down, right, up, left = self._shift(front[2], front[3], front[0], front[1])
        return self._turn(up, left, down, right)

    def spread(self, tiles: Tiles) -> Tiles:
        """The neighbours of these tiles."""
        up, left, down, right = self._exits
        return tiles_of(self._shift(tiles & up, tiles & left, tiles & down, tiles & right))

    def _turn(self, up: Tiles, left: Tiles, down: Tiles, right: Tiles) -> Front:
        upright, level = up | down, left | right
        if self._dead_ends:
            cornered = (upright | level) & self._dead_ends
            upright |= cornered
            level |= cornered
        return up | level, left | upright, down | level, right | upright

    def _shift(self, up: Tiles, left: Tiles, down: Tiles, right: Tiles) -> Front:
        stride = self._stride
        wraps = left & self._wraps_left
        left = (left ^ wraps) >> 1 | wraps << stride - 1 if wraps else left >> 1
        wraps = right & self._wraps_right
        right = (right ^ wraps) << 1 | wraps >> stride - 1 if wraps else right << 1
        wraps = up & self._wraps_up
        up = up >> stride | wraps << self._last_row if wraps else up >> stride
        wraps = down & self._wraps_down
        down = (down ^ wraps) << stride | wraps >> self._last_row if wraps else down << stride
        return up, left, down, right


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
        rings = self._rings
        for distance, ring in enumerate(rings):
            if ring & tiles:
                return distance, ring & tiles
            if ring and distance + 1 == len(rings):
                rings.append(self._floods.spread(ring) & self._unseen)
                self._unseen ^= rings[-1]
        return len(rings), tiles
