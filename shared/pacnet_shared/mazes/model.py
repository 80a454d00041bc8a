"""A maze as the rules see it. It never changes; the dots that are left live in the state.

A *tile* is an index into a grid that has `MARGIN` unseen tiles on every side, where tunnels run
before they wrap. A *cell* is (col, row) in the visible grid, so the margin has cols -2 and -1.
"""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from pacnet_shared.geometry import DX, DY, TILE_PX, Cell, Pixel, centre_of

MARGIN: Final = 2
MARGIN_PX: Final = MARGIN * TILE_PX

EMPTY: Final = 0
DOT: Final = 1
ENERGIZER: Final = 2

UNREACHABLE: Final = 0xFFFF
CLASSIC_DOTS: Final = 244
# Enough for the distances between all the tiles of an ordinary maze.
DISTANCE_CACHE_BYTES: Final = 2_000_000


class Start(NamedTuple):
    x: int
    y: int
    heading: int


class House(NamedTuple):
    """`outward` leads from inside through the door. Ghosts bob `bob_px` that way from home."""

    outward: int
    bob_px: int


@dataclass(eq=False)
class Maze:
    """Tuples of four are in the order Blinky, Pinky, Inky, Clyde."""

    name: str
    colour: tuple[int, int, int]
    # The reader's own spelling, with every setting written out. This goes on the wire.
    text: str
    # For drawing: "#" wall, "-" door, anything else open or void.
    rows: tuple[str, ...]
    width: int
    height: int
    # `width + 2 * MARGIN`: the distance between a tile and the one below it.
    stride: int

    # By tile. `exits` has bit `1 << direction` for each open neighbour, and is 0 off the corridors.
    exits: bytes
    food: bytes
    slow: bytes
    no_up: bytes
    dot_count: int

    pacman_start: Start
    # With a house, Blinky starts at his gate and the others inside. Without, each is at its gate.
    ghost_starts: tuple[Start, ...]
    house: House | None
    # Where eyes leave the corridors, and where they then revive. The same without a house.
    gates: tuple[Pixel, ...]
    homes: tuple[Pixel, ...]
    scatter_targets: tuple[Cell, ...]
    fruit: Pixel

    pinky_ahead_tiles: int
    inky_ahead_tiles: int
    clyde_radius_tiles: int
    # The dots that free each ghost on level 1, level 2, and from level 3.
    house_limits: tuple[tuple[int, ...], ...]
    # The dots that free Pinky, Inky and Clyde after a death.
    global_limits: tuple[int, ...]

    _distances: dict[int, Sequence[int]] = field(default_factory=dict, repr=False)

    def tile_of(self, col: int, row: int) -> int:
        return (row + MARGIN) * self.stride + col + MARGIN

    def tile_at(self, x: int, y: int) -> int:
        return ((y >> 3) + MARGIN) * self.stride + (x >> 3) + MARGIN

    def cell_of(self, tile: int) -> Cell:
        return Cell(tile % self.stride - MARGIN, tile // self.stride - MARGIN)

    def centre(self, tile: int) -> Pixel:
        return centre_of(tile % self.stride - MARGIN, tile // self.stride - MARGIN)

    def neighbour(self, tile: int, direction: int) -> int:
        """The next tile that way, through the wrap, whether open or not."""
        stride = self.stride
        col = (tile + DX[direction]) % stride
        row = (tile // stride + DY[direction]) % (self.height + 2 * MARGIN)
        return row * stride + col

    def scaled(self, classic_dots: int) -> int:
        """An arcade threshold, in proportion to this maze's dots."""
        return (classic_dots * self.dot_count + CLASSIC_DOTS // 2) // CLASSIC_DOTS

    def distances_to(self, goal: int) -> Sequence[int]:
        """`measure_to`, remembered within `DISTANCE_CACHE_BYTES`."""
        steps = self._distances.get(goal)
        if steps is None:
            # Two bytes a tile, and under 200 for keeping each table.
            if (len(self._distances) + 1) * (2 * len(self.exits) + 200) > DISTANCE_CACHE_BYTES:
                del self._distances[next(iter(self._distances))]
            steps = self._distances[goal] = array("H", self.measure_to(goal))
        return steps

    def measure_to(self, goal: int, most_steps: int = UNREACHABLE) -> list[int]:
        """Steps along the corridors from every tile to `goal`."""
        steps = [UNREACHABLE] * len(self.exits)
        steps[goal] = 0
        frontier = [goal]
        for tile in frontier:
            if steps[tile] == most_steps:
                break
            for direction in range(4):
                if self.exits[tile] >> direction & 1:
                    beyond = self.neighbour(tile, direction)
                    if steps[beyond] == UNREACHABLE:
                        steps[beyond] = steps[tile] + 1
                        frontier.append(beyond)
        return steps
