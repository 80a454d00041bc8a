"""Mazes that are hard on a bot: open ground, dead ends, and the largest size."""

import random

from pacnet_shared.limits import MAZE_TILES
from pacnet_shared.mazes.reader import read_maze


def field(width, height):
    """No walls but the border, and a dot on every other tile."""
    grid = [[". "[(col + row) % 2] for col in range(width)] for row in range(height)]
    return _finish(grid, f"field {width}")


def warren(size, loops):
    """A tree of corridors, so full of dead ends, with some walls knocked through."""
    dice = random.Random(size)
    grid = [["#"] * size for _ in range(size)]
    grid[1][1], trail = ".", [(1, 1)]
    while trail:
        col, row = trail[-1]
        unvisited = [
            (c, r)
            for c, r in ((col - 2, row), (col + 2, row), (col, row - 2), (col, row + 2))
            if 0 < c < size - 1 and 0 < r < size - 1 and grid[r][c] == "#"
        ]
        if unvisited:
            c, r = dice.choice(unvisited)
            grid[r][c] = grid[(r + row) // 2][(c + col) // 2] = "."
            trail.append((c, r))
        else:
            trail.pop()
    for _ in range(loops):
        col, row = dice.randrange(2, size - 2, 2), dice.randrange(1, size - 1, 2)
        col, row = dice.choice([(col, row), (row, col)])
        grid[row][col] = "."
    return _finish(grid, f"warren {size}")


def _finish(grid, name):
    grid[0] = grid[-1] = ["#"] * len(grid[0])
    for line in grid:
        line[0] = line[-1] = "#"
    last_col, last_row = (len(grid[0]) - 3) | 1, (len(grid) - 3) | 1
    grid[1][1], grid[last_row][last_col] = "P", "G"
    grid[1][last_col] = grid[last_row][1] = "o"
    return read_maze("\n".join("".join(line) for line in grid), name)


AWKWARD_MAZES = {
    "field": lambda: field(24, 14),
    "warren": lambda: warren(19, 30),
    "largest field": lambda: field(MAZE_TILES, MAZE_TILES),
    "largest warren": lambda: warren(MAZE_TILES, 300),
}
