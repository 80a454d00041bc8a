"""Mazes that could have been in the arcade, each made from a seed.

People pass seeds to each other, so any change to what a seed gives is a breaking change.
"""

from itertools import pairwise
from typing import Final

from pacnet_shared.errors import PacnetError
from pacnet_shared.geometry import Cell
from pacnet_shared.limits import MAZE_TILES
from pacnet_shared.mazes.blueprint import Block, Blueprint, draw_blueprint
from pacnet_shared.mazes.dice import MOST_SEED, Dice
from pacnet_shared.mazes.source import DOOR, WALL

RANDOM: Final = "random"
CLASSIC_SIZE: Final = (28, 31)
LEAST_TILES: Final = 19
# A seed that nobody chose is below this, so that it is short enough to pass on.
FRESH_SEEDS: Final = 1_000_000

_COLOURS: Final = ("blue", "cyan", "green", "orange", "pink", "purple", "red")
_ENERGIZER_PLACES: Final = 6

# The left half, with the middle column if there is one.
_Half = list[list[str]]


def is_random(name: str) -> bool:
    """Whether a maze's name is `random` or begins with `random:`."""
    return name.lower().partition(":")[0] == RANDOM


def seed_in(name: str) -> int | None:
    """The seed of `random:SEED`. None for plain `random`, which asks for a new one each game."""
    _, colon, digits = name.partition(":")
    if not colon:
        return None
    if not (digits.isdecimal() and len(digits) <= 20 and int(digits) <= MOST_SEED):
        raise PacnetError(f"A maze's seed is a whole number from 0 to {MOST_SEED}, as in random:7.")
    return int(digits)


def generate(seed: int, size: tuple[int, int] = CLASSIC_SIZE) -> str:
    """The text of a maze file."""
    width, height = size
    if not LEAST_TILES <= min(size) <= max(size) <= MAZE_TILES:
        least, most = f"{LEAST_TILES}x{LEAST_TILES}", f"{MAZE_TILES}x{MAZE_TILES}"
        raise PacnetError(f"A random maze is from {least} to {most} tiles, not {width}x{height}.")
    dice = Dice(seed)
    plan = draw_blueprint(width, height, dice)
    half = [[WALL] * ((width + 1) // 2) for _ in range(height)]
    _cut_corridors(half, plan)
    _cut_tunnels(half, plan)
    _build_house(half, plan, width)
    _place_energizers(half, dice)
    half[plan.ys[plan.pacman_line]][-1] = "P"

    name = f"{RANDOM}:{seed}" if size == CLASSIC_SIZE else f"{width}x{height} seed {seed}"
    rows = ("".join(row + row[: width // 2][::-1]).rstrip() for row in half)
    return f"name: {name}\ncolour: {dice.choice(_COLOURS)}\n\n" + "\n".join(rows) + "\n"


def _fill(half: _Half, left: int, top: int, right: int, bottom: int, tile: str) -> None:
    for row in half[top : bottom + 1]:
        row[left : right + 1] = tile * (right + 1 - left)


def _cut_corridors(half: _Half, plan: Blueprint) -> None:
    middle = len(half[0]) - 1
    for col, (left, right) in enumerate(pairwise([*plan.xs, middle])):
        for row, y in enumerate(plan.ys):
            if plan.divides(Block(col, row - 1), Block(col, row)):
                _fill(half, left, y, right, y, ".")
            if plan.divides(Block(col - 1, row), Block(col, row)):
                _fill(half, left, y, left, plan.ys[row + 1], ".")


def _cut_tunnels(half: _Half, plan: Blueprint) -> None:
    for line in plan.tunnel_lines:
        y = plan.ys[line]
        _fill(half, 0, y, half[y].index(".") - 1, y, " ")


def _build_house(half: _Half, plan: Blueprint, width: int) -> None:
    """As in the arcade, the corridor round it and the ways into that have no dots."""
    middle, left = len(half[0]) - 1, plan.xs[-2]
    top, bottom = plan.ys[plan.house_line], plan.ys[plan.house_line + 2]
    for row in half[top - 2 : bottom + 3]:
        row[left - 2 :] = "".join(row[left - 2 :]).replace(".", " ")
    _fill(half, left + 2, top + 2, middle, bottom - 2, " ")
    _fill(half, middle - width % 2, top + 1, middle, top + 1, DOOR)


def _place_energizers(half: _Half, dice: Dice) -> None:
    """Near each corner, and part of the way along an upright corridor."""
    upright = [
        Cell(col, row)
        for row, line in enumerate(half)
        for col, tile in enumerate(line[:-1])
        if tile == "." and line[col - 1] == line[col + 1] == WALL
    ]
    for corner_row in (0, len(half) - 1):
        # Each keeps to its own half, even in a maze so small that the best places are the same.
        near = [cell for cell in upright if 2 * abs(cell.row - corner_row) < len(half) - 1]
        ranked = sorted((2 * cell.col + abs(cell.row - corner_row), cell) for cell in near)
        _, (col, row) = dice.choice(ranked[:_ENERGIZER_PLACES])
        half[row][col] = "o"
