"""Where several Pac-Men start. A maze marks one place only, so the others are worked out."""

from functools import lru_cache
from itertools import pairwise
from typing import Final

from pacnet_shared.geometry import DIRECTIONS, Cell
from pacnet_shared.mazes.model import ENERGIZER, UNREACHABLE, Maze, Start
from pacnet_shared.rules.state import State
from pacnet_shared.rules.targeting import roll

# Team-mates stand this far apart, where there is room.
TEAM_GAP_TILES: Final = 2
# Rivals who are this far from each other and from the ghosts are far enough.
RIVAL_GAP_TILES: Final = 7


@lru_cache(maxsize=32)
def team_starts(maze: Maze, count: int) -> list[Start]:
    """Side by side, around the maze's own start and facing away from it."""
    steps = maze.distances_to(maze.tile_at(maze.pacman_start.x, maze.pacman_start.y))
    nearest = sorted(_corridors(maze), key=steps.__getitem__)
    tiles: list[int] = []
    for tile in nearest:
        cell = maze.cell_of(tile)
        if all(_gap(cell, maze.cell_of(other)) >= TEAM_GAP_TILES for other in tiles):
            tiles.append(tile)
        if len(tiles) == count:
            break
    inwards = [-each for each in steps]
    return [_start(maze, tiles[index % len(tiles)], inwards) for index in range(count)]


@lru_cache(maxsize=32)
def rival_starts(maze: Maze, count: int) -> list[Start]:
    """Well apart, clear of the ghosts, and as nearly as can be the same way from an energizer."""
    steps, corridors = _steps_to_energizers(maze), _corridors(maze)
    by_steps: dict[int, list[int]] = {}
    for tile in corridors:
        by_steps.setdefault(steps[tile], []).append(tile)
    # Furthest first, so that a round does not open with a scramble for power.
    rings = [by_steps[each] for each in sorted(by_steps, reverse=True) if each]
    choices = rings + [ring + nearer for ring, nearer in pairwise(rings)]
    best_gap, best = -1, corridors
    for choice in choices:
        gap, tiles = _spread(maze, choice, count)
        if gap > best_gap:
            best_gap, best = gap, tiles
        if gap >= RIVAL_GAP_TILES:
            break
    if best_gap < TEAM_GAP_TILES:
        best = _spread(maze, corridors, count)[1]
    return [_start(maze, tile, steps) for tile in best]


def dealt(state: State, starts: list[Start]) -> list[Start]:
    """Shuffled once for the game and moved round by one each level, so all get the same places."""
    shuffled, dice = list(starts), state.seed
    for index in range(len(shuffled) - 1, 0, -1):
        dice = roll(dice)
        other = (dice >> 16) % (index + 1)
        shuffled[index], shuffled[other] = shuffled[other], shuffled[index]
    turn = state.level % len(shuffled)
    return shuffled[turn:] + shuffled[:turn]


def _corridors(maze: Maze) -> list[int]:
    """The tiles on show that Pac-Man can reach."""
    steps = maze.distances_to(maze.tile_at(maze.pacman_start.x, maze.pacman_start.y))
    tiles = [maze.tile_of(col, row) for row in range(maze.height) for col in range(maze.width)]
    return [tile for tile in tiles if steps[tile] != UNREACHABLE]


def _steps_to_energizers(maze: Maze) -> list[int]:
    frontier = [tile for tile, food in enumerate(maze.food) if food == ENERGIZER]
    steps = [0 if food == ENERGIZER else UNREACHABLE for food in maze.food]
    for tile in frontier:
        for way in DIRECTIONS:
            beyond = maze.neighbour(tile, way)
            if maze.exits[tile] >> way & 1 and steps[beyond] == UNREACHABLE:
                steps[beyond] = steps[tile] + 1
                frontier.append(beyond)
    return steps


def _spread(maze: Maze, tiles: list[int], count: int) -> tuple[int, list[int]]:
    """Each in turn as far as can be from the ghosts and those before, and the least such gap."""
    cells = [maze.cell_of(tile) for tile in tiles]
    gates = {Cell(x >> 3, y >> 3) for x, y in maze.gates}
    gaps = [min(_gap(cell, gate) for gate in gates) for cell in cells]
    chosen: list[int] = []
    least = 0
    for _ in range(count):
        least = max(gaps)
        # In a maze too small for everyone, some share a tile.
        index = gaps.index(least) if least else len(chosen) % len(tiles)
        chosen.append(tiles[index])
        gaps = [min(gap, _gap(cell, cells[index])) for gap, cell in zip(gaps, cells, strict=True)]
    return least, chosen


def _gap(one: Cell, other: Cell) -> int:
    return abs(one.col - other.col) + abs(one.row - other.row)


def _start(maze: Maze, tile: int, steps: list[int]) -> Start:
    """On the tile's centre, facing the open way that has the fewest `steps`."""
    ways = [way for way in DIRECTIONS if maze.exits[tile] >> way & 1]
    heading = min(ways, key=lambda way: steps[maze.neighbour(tile, way)], default=0)
    x, y = maze.centre(tile)
    return Start(x, y, heading)
