"""`pacnet maze check`, `generate` and `edit`."""

import argparse
import secrets
from pathlib import Path

from pacnet_shared.disk.reading import load_maze
from pacnet_shared.errors import PacnetError
from pacnet_shared.mazes.generator import CLASSIC_SIZE, FRESH_SEEDS, generate
from pacnet_shared.mazes.model import ENERGIZER, Maze

_PICTURE_SCALE = 3


def run(args: argparse.Namespace) -> int:
    if args.action == "generate":
        seed = secrets.randbelow(FRESH_SEEDS) if args.seed is None else args.seed
        print(generate(seed, args.size or CLASSIC_SIZE), end="")
        return 0
    if args.action == "edit":
        # Here, so that the other two do not wait for pygame to load.
        from pacnet_client.commands.maze_edit import edit

        return edit(args.file)
    maze = load_maze(str(args.file))
    if args.png:
        _draw(maze, args.png)
    print(_describe(maze))
    return 0


def _describe(maze: Maze) -> str:
    energizers = maze.food.count(ENERGIZER)
    dead_ends = sum(exits.bit_count() == 1 for exits in maze.exits)
    settings, _, _grid = maze.text.partition("\n\n")
    return (
        f"{maze.name}: {maze.width}x{maze.height} tiles, {maze.dot_count} dots "
        f"(energizers: {energizers}, dead ends: {dead_ends})\n\n{settings}"
    )


def _draw(maze: Maze, path: Path) -> None:
    # Imported here so that a plain check does not wait for pygame to load.
    import pygame

    from pacnet_client.render.maze_image import render_maze

    picture = render_maze(maze, _PICTURE_SCALE)
    try:
        with path.open("wb") as file:
            pygame.image.save(picture, file, "png")
    except OSError as error:
        raise PacnetError(f"{path}: {error.strerror}; choose another place for --png.") from None
