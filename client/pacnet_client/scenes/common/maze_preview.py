"""A small picture of a chosen maze."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final, Protocol

import pygame

from pacnet_client.online.maze_choice import MazeChoice
from pacnet_client.render.maze_image import render_maze
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import Canvas
from pacnet_shared.mazes.generator import FRESH_SEEDS, generate, is_random, seed_in
from pacnet_shared.mazes.model import Maze
from pacnet_shared.mazes.reader import read_maze
from pacnet_shared.mazes.shipped import shipped_maze, shipped_names

# Plain `random` is shown as a few samples in turn.
_SAMPLES: Final = 4
_SAMPLE_S: Final = 1.5
_TALLEST: Final = 166


class ServerMazes(Protocol):
    @property
    def names(self) -> Sequence[str]: ...
    def maze(self, name: str) -> Maze | None:
        """None until the server has sent it."""


def fresh_seed(now_s: float) -> int:
    return int(now_s * 1e6) % FRESH_SEEDS


@lru_cache(maxsize=2 * _SAMPLES)
def random_maze(seed: int) -> Maze:
    return read_maze(generate(seed))


def maze_of(choice: MazeChoice, server: ServerMazes | None, now_s: float) -> Maze | None:
    """For plain `random`, it is only an example."""
    if isinstance(choice, Maze):
        return choice
    if is_random(choice):
        seed = seed_in(choice)
        return random_maze(1 + int(now_s / _SAMPLE_S) % _SAMPLES if seed is None else seed)
    if choice in shipped_names():
        return shipped_maze(choice)
    return server.maze(choice) if server else None


def draw_preview(canvas: Canvas, body: Area, maze: Maze | None, caption: str) -> Area:
    """Beside the rest of a page, or above it. Returns what is left of `body`."""
    if canvas.narrow:
        picture, rest = body.cut_top(body.height // 4, 4)
    else:
        picture, rest = body.cut_right(body.width * 0.32, 12)
    words, picture = picture.centred(picture.width, _TALLEST).cut_bottom(11, 3)
    if maze and min(size := canvas.rect(picture).size) > 0:
        canvas.sprite(_fitted(maze, size), picture.middle, picture.centre_y)
    canvas.name(caption, words.middle, words.top, align="centre", width=words.width)
    return rest


@lru_cache(maxsize=16)
def _fitted(maze: Maze, room: tuple[int, int]) -> pygame.Surface:
    image = render_maze(maze, 1 if maze.width > 40 or maze.height > 40 else 2)
    return pygame.transform.smoothscale(image, image.get_rect().fit((0, 0), room).size)
