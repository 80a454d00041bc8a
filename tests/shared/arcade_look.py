"""What makes a maze look like the arcade's, judged from its tiles alone."""

from itertools import product

from pacnet_shared.mazes.model import ENERGIZER


def grid_of(text):
    """Without the name and the colour, which would make any two mazes differ."""
    return text.partition("\n\n")[2]


def faults_of_look(maze):
    cells = list(product(range(maze.width), range(maze.height)))
    corridors = {cell for cell in cells if maze.exits[maze.tile_of(*cell)]}
    around = list(product((-1, 0, 1), repeat=2))

    def is_thin(col, row):
        """It belongs to no 2x2 square that is free of corridors."""
        return all(
            corridors & {(col + dx, row), (col, row + dy), (col + dx, row + dy)}
            for dx, dy in around
            if dx and dy
        )

    faults = {
        "lopsided": any(row != row[::-1] for row in maze.rows),
        "wide corridor": any(
            {(col + 1, row), (col, row + 1), (col + 1, row + 1)} <= corridors
            for col, row in corridors
        ),
        "dead end": any(exits.bit_count() == 1 for exits in maze.exits),
        "thin wall": any(is_thin(*cell) for cell in cells if cell not in corridors),
        "no house": maze.house is None,
        "no tunnel": not any(maze.exits[maze.tile_of(-1, row)] for row in range(maze.height)),
        "not four energizers": maze.food.count(ENERGIZER) != 4,
    }
    return {fault for fault, found in faults.items() if found}
