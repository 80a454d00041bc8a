"""A maze at one size, ready to blit, with its dots kept in step with the game."""

from typing import Final

import pygame

from pacnet_client.online.smoothing import Point
from pacnet_client.render import palette, sprites
from pacnet_client.render.walls import border_tiles, draw_walls, has_thin_walls
from pacnet_shared.geometry import CENTRE_X, CENTRE_Y, TILE_PX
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
        self._border_px = border_tiles(maze) * tile_px
        self._walls = Ahead(draw_walls(maze, tile_px, maze.colour, palette.DOOR))
        self._flashing = Ahead(draw_walls(maze, tile_px, palette.dim(palette.WHITE, 0.85), None))
        self._unlit = Ahead(_dimmed(self._walls))
        self.energizer_tiles = [tile for tile, food in enumerate(maze.food) if food == ENERGIZER]
        self.energizer = sprites.disc(self._centrable(0.46))
        self.energizer_off = sprites.disc(self._centrable(0.46), _ENERGIZER_OFF)
        self._dot = sprites.disc(self._centrable(0.14))
        dots = [self.place(maze.centre(tile)) for tile, food in enumerate(maze.food) if food == DOT]
        self._full = Ahead(_dotted(self._walls, self._dot, dots))
        # With the dots of `_food`.
        self._dotted: pygame.Surface | None = None
        self._food = bytes(maze.food)

    @property
    def flashing(self) -> pygame.Surface:
        return self._flashing.result

    @property
    def unlit(self) -> pygame.Surface:
        return self._unlit.result

    def prepare_start(self, with_unlit: bool) -> Steps[None]:
        yield from self._walls.steps()
        yield
        yield from self._full.steps()
        yield
        self.with_dots(self._food)
        yield
        if with_unlit:
            yield from self._unlit.steps()

    def prepare_flashing(self) -> Steps[None]:
        return self._flashing.steps()

    def place(self, point: Point) -> Point:
        """From maze pixels to the image's. The arcade's tile centre is a little off the middle."""
        scale = self.tile_px / TILE_PX
        x, y = point[0] - CENTRE_X + TILE_PX / 2, point[1] - CENTRE_Y + TILE_PX / 2
        return self._border_px + x * scale, self._border_px + y * scale

    def with_dots(self, food: bytes | bytearray) -> pygame.Surface:
        """Dots may also come back, when a prediction is undone or a replay rewound."""
        if self._dotted is None:
            self._dotted = self._full.result.copy()
        if food != self._food:
            changes, eaten = _differences(food, self._food), _differences(food, self.maze.food)
            if eaten.bit_count() < changes.bit_count():
                self._dotted.blit(self._full.result)
                changes = eaten
            while changes:
                tile = (changes.bit_length() - 1) // 8
                changes &= (1 << tile * 8) - 1
                self._redraw(self._dotted, tile, food[tile])
            self._food = bytes(food)
        return self._dotted

    def _redraw(self, surface: pygame.Surface, tile: int, food: int) -> None:
        col, row = self.maze.cell_of(tile)
        area = pygame.Rect(col * self.tile_px, row * self.tile_px, self.tile_px, self.tile_px)
        area.move_ip(self._border_px, self._border_px)
        surface.blit(self._walls.result, area, area)
        if food == DOT:
            sprites.blit_centred(surface, self._dot, self.place(self.maze.centre(tile)))

    def _centrable(self, share: float) -> int:
        """About this share of a sprite, with as many pixels on each side of it in a tile."""
        return max(2, self.tile_px - 2 * round((self.tile_px - share * self.sprite_px) / 2))


def _differences(food: bytes | bytearray, other: bytes | bytearray) -> int:
    """A byte for each tile, which is 0 where the two agree."""
    return int.from_bytes(food, "little") ^ int.from_bytes(other, "little")


def _dotted(
    walls: Ahead[pygame.Surface], dot: pygame.Surface, places: list[Point]
) -> Steps[pygame.Surface]:
    image = walls.result.copy()
    for place in places:
        yield
        sprites.blit_centred(image, dot, place)
    return image


def _dimmed(walls: Ahead[pygame.Surface]) -> Steps[pygame.Surface]:
    image = walls.result.copy()
    yield
    image.fill(_UNLIT, special_flags=pygame.BLEND_RGB_MULT)
    return image


def render_maze(maze: Maze, scale: int) -> pygame.Surface:
    """The maze as a game on it begins. `scale` is image pixels per maze pixel."""
    image = MazeImage(maze, TILE_PX * scale)
    surface = image.with_dots(maze.food)
    for tile in image.energizer_tiles:
        sprites.blit_centred(surface, image.energizer, image.place(maze.centre(tile)))
    for seat, (x, y, _) in zip(SEATS, (maze.pacman_start, *maze.ghost_starts), strict=True):
        sprites.blit_centred(surface, sprites.seat_icon(seat, image.sprite_px), image.place((x, y)))
    return surface
