"""A maze at one size, ready to blit, with its dots kept in step with the game."""

from typing import Final

import pygame

from pacnet_client.online.smoothing import Point
from pacnet_client.render import palette, sprites
from pacnet_client.render.strips import Strips
from pacnet_client.render.walls import border_tiles, draw_walls, has_thin_walls, size_tiles
from pacnet_shared.geometry import CENTRE_X, CENTRE_Y, TILE_PX, Cell
from pacnet_shared.mazes.model import DOT, ENERGIZER, Maze
from pacnet_shared.rules.seats import SEATS
from pacnet_shared.steps import Ahead, Steps

_UNLIT: Final = (125, 125, 125)
_ENERGIZER_OFF: Final = palette.dim(palette.DOT, 0.3)


class MazeImage:
    """Its pictures take a few frames' time to draw: when first wanted, unless they are prepared."""

    def __init__(self, maze: Maze, tile_px: int, least_text_scale: float = 1) -> None:
        self.maze = maze
        # For words on the maze, which must be readable however small its tiles are.
        self.least_text_scale = least_text_scale
        self.tile_px = tile_px
        self.sprite_px = round(1.65 * tile_px) if has_thin_walls(maze) else 2 * tile_px
        self._border_tiles = border_tiles(maze)
        self._border_px = self._border_tiles * tile_px
        self._walls = Ahead(draw_walls(maze, tile_px, maze.colour, palette.DOOR))
        self._flashing = Ahead(draw_walls(maze, tile_px, palette.dim(palette.WHITE, 0.85), None))
        self._unlit = Ahead(_dimmed(self._walls))
        self.energizer_tiles = [tile for tile, food in enumerate(maze.food) if food == ENERGIZER]
        self.energizer = sprites.disc(self._centrable(0.46))
        self.energizer_off = sprites.disc(self._centrable(0.46), _ENERGIZER_OFF)
        dots = [self._cell(tile) for tile, food in enumerate(maze.food) if food == DOT]
        self._full = Ahead(_dotted(self._walls, sprites.disc(self._centrable(0.14)), dots))
        # With the dots of `_food`.
        self._dotted = Ahead(_copied(self._full))
        self._food = bytes(maze.food)

    @property
    def flashing(self) -> Strips:
        return self._flashing.result

    @property
    def unlit(self) -> Strips:
        return self._unlit.result

    def prepare_start(self, with_unlit: bool) -> Steps[None]:
        yield from self._dotted.steps()
        if with_unlit:
            yield from self._unlit.steps()

    def prepare_flashing(self) -> Steps[None]:
        return self._flashing.steps()

    def place(self, point: Point) -> Point:
        """From maze pixels to the image's. The arcade's tile centre is a little off the middle."""
        scale = self.tile_px / TILE_PX
        x, y = point[0] - CENTRE_X + TILE_PX / 2, point[1] - CENTRE_Y + TILE_PX / 2
        return self._border_px + x * scale, self._border_px + y * scale

    def with_dots(self, food: bytes | bytearray) -> Strips:
        """Dots may also come back, when a prediction is undone or a replay rewound."""
        dotted = self._dotted.result
        if food != self._food:
            changes, eaten = _differences(food, self._food), _differences(food, self.maze.food)
            if eaten.bit_count() < changes.bit_count():
                for image, full in zip(dotted.images, self._full.result.images, strict=True):
                    image.blit(full)
                changes = eaten
            while changes:
                tile = (changes.bit_length() - 1) // 8
                changes &= (1 << tile * 8) - 1
                cell, source = self._cell(tile), self._full if food[tile] else self._walls
                dotted.tile(cell).blit(source.result.tile(cell))
            self._food = bytes(food)
        return dotted

    def _cell(self, tile: int) -> Cell:
        col, row = self.maze.cell_of(tile)
        return Cell(col + self._border_tiles, row + self._border_tiles)

    def _centrable(self, share: float) -> int:
        """About this share of a sprite, with as many pixels on each side of it in a tile."""
        return max(2, self.tile_px - 2 * round((self.tile_px - share * self.sprite_px) / 2))


def _differences(food: bytes | bytearray, other: bytes | bytearray) -> int:
    """A byte for each tile, which is 0 where the two agree."""
    return int.from_bytes(food, "little") ^ int.from_bytes(other, "little")


def _copied(original: Ahead[Strips]) -> Steps[Strips]:
    yield from original.steps()
    images = []
    for image in original.result.images:
        yield
        images.append(image.copy())
    return Strips(images, original.result.tile_px)


def _dotted(walls: Ahead[Strips], dot: pygame.Surface, cells: list[Cell]) -> Steps[Strips]:
    strips = yield from _copied(walls)
    for cell in cells:
        yield
        sprites.blit_centred(strips.tile(cell), dot, (strips.tile_px / 2, strips.tile_px / 2))
    return strips


def _dimmed(walls: Ahead[Strips]) -> Steps[Strips]:
    strips = yield from _copied(walls)
    for image in strips.images:
        yield
        image.fill(_UNLIT, special_flags=pygame.BLEND_RGB_MULT)
    return strips


def render_maze(maze: Maze, scale: int) -> pygame.Surface:
    """The maze as a game on it begins. `scale` is image pixels per maze pixel."""
    image = MazeImage(maze, TILE_PX * scale)
    surface = pygame.Surface([tiles * image.tile_px for tiles in size_tiles(maze)])
    image.with_dots(maze.food).draw(surface)
    for tile in image.energizer_tiles:
        sprites.blit_centred(surface, image.energizer, image.place(maze.centre(tile)))
    for seat, (x, y, _) in zip(SEATS, (maze.pacman_start, *maze.ghost_starts), strict=True):
        sprites.blit_centred(surface, sprites.seat_icon(seat, image.sprite_px), image.place((x, y)))
    return surface
