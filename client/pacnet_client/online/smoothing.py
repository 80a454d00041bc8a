"""Where to draw the actors: between two ticks, and gliding out corrections along the corridors.

None of this enters the state.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import dist, floor
from typing import Final

from pacnet_shared.geometry import DIRECTIONS, TILE_PX
from pacnet_shared.mazes.model import Maze
from pacnet_shared.rules.seats import is_ghost
from pacnet_shared.rules.state import State

Point = tuple[float, float]
Positions = Sequence[Point]

GLIDE_S: Final = 0.1
# For whoever is upon a Pac-Man, where it really is matters more than how smoothly it moves.
NEAR_GLIDE_S: Final = 0.05
_NEAR_PX: Final = 2 * TILE_PX
# Further than this in one tick is a teleport: the tunnel's wrap, or a new life.
_TELEPORT_PX: Final = 8
_LONGEST_GLIDE_TILES: Final = 10


def positions_of(state: State) -> list[Point]:
    return [(actor.x, actor.y) for actor in state.actors()]


def interpolate(before: Positions, after: Positions, fraction: float) -> list[Point]:
    return [
        end if dist(start, end) > _TELEPORT_PX else _towards(start, end, fraction)
        for start, end in zip(before, after, strict=True)
    ]


def _towards(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


class Glides:
    """After a correction, an actor is drawn some way back along the path from where it was."""

    def __init__(self) -> None:
        self.corrections = 0
        self._drawn: list[Point] = []
        # By seat: how far off it was, and when.
        self._glides: dict[int, tuple[float, float]] = {}

    def correct(self, maze: Maze, guessed: Positions, known: Positions, now_s: float) -> None:
        """Both are for the moment last drawn: as it was guessed, and as it is now known."""
        for seat, (drawn, old, new) in enumerate(zip(self._drawn, guessed, known, strict=False)):
            if old != new:
                self.corrections += 1
                path = corridor_path(maze, new, drawn)
                if path is None:
                    self._glides.pop(seat, None)
                else:
                    self._glides[seat] = (_length(path), now_s)

    def apply(self, maze: Maze, positions: Positions, now_s: float) -> list[Point]:
        drawn = list(positions)
        for seat, (off_px, began_s) in list(self._glides.items()):
            is_near = any(
                other != seat and not is_ghost(other) and dist(positions[seat], at) < _NEAR_PX
                for other, at in enumerate(positions)
            )
            left_px = off_px * (1 - (now_s - began_s) / (NEAR_GLIDE_S if is_near else GLIDE_S))
            path = corridor_path(maze, positions[seat], self._drawn[seat]) if left_px > 0 else None
            if path is None:
                del self._glides[seat]
            else:
                drawn[seat] = _along(path, left_px)
        self._drawn = drawn
        return drawn


def corridor_path(maze: Maze, start: Point, end: Point) -> list[Point] | None:
    """A short way between two points that crosses no wall and no wrap, if there is one."""
    first = maze.tile_at(floor(start[0]), floor(start[1]))
    last = maze.tile_at(floor(end[0]), floor(end[1]))
    if not maze.exits[first] or not maze.exits[last]:
        # In or at the house.
        return [start, end] if dist(start, end) <= TILE_PX else None
    came_from = {last: last}
    frontier = [last]
    for _ in range(_LONGEST_GLIDE_TILES):
        if first in came_from:
            break
        frontier = [each for tile in frontier for each in _reach(maze, tile, came_from)]
    if first not in came_from:
        return None
    tiles = [first]
    while tiles[-1] != last:
        tiles.append(came_from[tiles[-1]])
    return [start, *(maze.centre(tile) for tile in tiles[1:-1]), end]


def _reach(maze: Maze, tile: int, came_from: dict[int, int]) -> list[int]:
    reached = []
    for direction in DIRECTIONS:
        beyond = maze.neighbour(tile, direction)
        wraps = abs(beyond - tile) not in (1, maze.stride)
        if maze.exits[tile] >> direction & 1 and not wraps and beyond not in came_from:
            came_from[beyond] = tile
            reached.append(beyond)
    return reached


def _length(path: list[Point]) -> float:
    return sum(dist(start, end) for start, end in pairwise(path))


def _along(path: list[Point], px: float) -> Point:
    for start, end in pairwise(path):
        leg_px = dist(start, end)
        if px < leg_px:
            return _towards(start, end, px / leg_px)
        px -= leg_px
    return path[-1]
