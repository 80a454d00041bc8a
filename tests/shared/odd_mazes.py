"""Seeded mazes of every awkward kind, and the promises that any accepted maze must keep."""

import dataclasses
import random
from pathlib import Path

from pacnet_shared.geometry import DIRECTIONS, DX, DY, opposite, px_past_centre
from pacnet_shared.mazes.model import UNREACHABLE
from pacnet_shared.mazes.reader import read_maze

SAMPLES = sorted((Path(__file__).parents[1] / "data" / "mazes").iterdir())


def fields_of(maze):
    names = (each.name for each in dataclasses.fields(maze))
    return {name: getattr(maze, name) for name in names if not name.startswith("_")}


def odd_maze_text(seed):
    """Scattered walls, perhaps a border, and perhaps a house facing any way. Always playable."""
    dice = random.Random(seed)
    width, height = dice.randint(9, 16), dice.randint(9, 14)
    walls = dice.choice((0.05, 0.25, 0.4))
    grid = [["#" if dice.random() < walls else " " for _ in range(width)] for _ in range(height)]
    if dice.random() < 0.6:
        for row in range(height):
            for col in range(width):
                if row in (0, height - 1) or col in (0, width - 1):
                    grid[row][col] = "#" if dice.random() < 0.8 else " "
    # Walls in two corners keep blank edges from being trimmed away.
    grid[0][0] = grid[-1][-1] = "#"
    grid[1][1:8] = " " * 7
    has_house = dice.random() < 0.6
    if has_house:
        inside, door = dice.randint(2, 5), "-" * dice.randint(1, 2)
        house = [f"#{door.center(inside, '#')}#", *[f"#{' ' * inside}#"] * dice.randint(1, 4)]
        for row, line in enumerate([*house, "#" * (inside + 2)], start=2):
            grid[row][1 : 1 + len(line)] = line
    grid[1][7] = "P"

    reached = [(7, 1)]
    for col, row in reached:
        for way in DIRECTIONS:
            beyond = (col + DX[way]) % width, (row + DY[way]) % height
            if grid[beyond[1]][beyond[0]] == " ":
                grid[beyond[1]][beyond[0]] = dice.choice("........o")
                reached.append(beyond)
    for col, row in dice.sample(reached[1:], 0 if has_house else dice.randint(0, 5)):
        grid[row][col] = "G"
    for _ in range(dice.randrange(4)):
        grid = [list(line) for line in zip(*reversed(grid), strict=True)]
    return "\n".join(map("".join, grid))


def assert_sound(maze):
    """What the rules take for granted."""
    start = maze.tile_at(maze.pacman_start.x, maze.pacman_start.y)
    steps = maze.distances_to(start)
    assert not maze.exits[0]
    for tile, exits in enumerate(maze.exits):
        assert bool(exits) == (steps[tile] != UNREACHABLE)
        assert exits or not maze.food[tile]
        for way in DIRECTIONS:
            assert exits >> way & 1 == maze.exits[maze.neighbour(tile, way)] >> opposite(way) & 1
    assert 0 < maze.dot_count == sum(map(bool, maze.food))
    for x, y, heading in (maze.pacman_start, *maze.ghost_starts[: 1 if maze.house else 4]):
        assert px_past_centre(x, y, (heading + 1) % 4) == 0
        between_centres = px_past_centre(x, y, heading) < 0
        way = opposite(heading) if between_centres else heading
        assert maze.exits[maze.tile_at(x, y)] >> way & 1
    for x, y in (*maze.gates, maze.fruit):
        assert maze.exits[maze.tile_at(x, y)]
    for x, y in maze.homes if maze.house else ():
        assert not maze.exits[maze.tile_at(x, y)]
        assert maze.rows[y >> 3][x >> 3] not in "#-"
    assert fields_of(read_maze(maze.text, "another name")) == fields_of(maze)
