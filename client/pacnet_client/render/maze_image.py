"""A maze at one size, ready to blit, with its dots kept in step with the game."""

from typing import Final

import pygame

from pacnet_client.online.smoothing import Point
from pacnet_client.render import palette, sprites
from pacnet_client.render.walls import border_tiles, draw_walls, has_thin_walls
from pacnet_shared.geometry import CENTRE_X, CENTRE_Y, TILE_PX
from pacnet_shared.mazes.model import DOT, ENERGIZER, Maze
from pacnet_shared.rules.seats import SEATS

_UNLIT: Final = (125, 125, 125)
_ENERGIZER_OFF: Final = palette.dim(palette.DOT, 0.3)


class MazeImage:
    """Building one takes a few frames' time, and using it next to none."""

    def __init__(self, maze: Maze, tile_px: int, least_text_scale: float = 1) -> None:
        self.maze = maze
        # For words on the maze, which must be readable however small its tiles are.
        self.least_text_scale = least_text_scale
        self.tile_px = tile_px
        self.sprite_px = round(1.65 * tile_px) if has_thin_walls(maze) else 2 * tile_px
        self._border_px = border_tiles(maze) * tile_px
        self.walls = draw_walls(maze, tile_px, maze.colour, palette.DOOR)
        self.flashing = draw_walls(maze, tile_px, palette.dim(palette.WHITE, 0.85), None)
        self.unlit = self.walls.copy()
        self.unlit.fill(_UNLIT, special_flags=pygame.BLEND_RGB_MULT)
        self.energizer_tiles = [tile for tile, food in enumerate(maze.food) if food == ENERGIZER]
        self.energizer = sprites.disc(self._centrable(0.46))
        self.energizer_off = sprites.disc(self._centrable(0.46), _ENERGIZER_OFF)
        self._dot = sprites.disc(self._centrable(0.14))
        self._dotted = self.walls.copy()
        self._food = bytes(len(maze.food))

    def place(self, point: Point) -> Point:
        """From maze pixels to the image's. The arcade's tile centre is a little off the middle."""
        scale = self.tile_px / TILE_PX
        x, y = point[0] - CENTRE_X + TILE_PX / 2, point[1] - CENTRE_Y + TILE_PX / 2
        return self._border_px + x * scale, self._border_px + y * scale

    def with_dots(self, food: bytes | bytearray) -> pygame.Surface:
        """Dots may also come back, when a prediction is undone or a replay rewound."""
        if food != self._food:
            changes = int.from_bytes(food, "little") ^ int.from_bytes(self._food, "little")
            while changes:
                tile = (changes.bit_length() - 1) // 8
                changes &= (1 << tile * 8) - 1
                self._redraw(tile, food[tile])
            self._food = bytes(food)
        return self._dotted

    def _redraw(self, tile: int, food: int) -> None:
        col, row = self.maze.cell_of(tile)
        area = pygame.Rect(col * self.tile_px, row * self.tile_px, self.tile_px, self.tile_px)
        area.move_ip(self._border_px, self._border_px)
        self._dotted.blit(self.walls, area, area)
        if food == DOT:
            sprites.blit_centred(self._dotted, self._dot, self.place(self.maze.centre(tile)))

    def _centrable(self, share: float) -> int:
        """About this share of a sprite, with as many pixels on each side of it in a tile."""
        return max(2, self.tile_px - 2 * round((self.tile_px - share * self.sprite_px) / 2))


def render_maze(maze: Maze, scale: int) -> pygame.Surface:
    """The maze as a game on it begins. `scale` is image pixels per maze pixel."""
    image = MazeImage(maze, TILE_PX * scale)
    surface = image.with_dots(maze.food)
    for tile in image.energizer_tiles:
        sprites.blit_centred(surface, image.energizer, image.place(maze.centre(tile)))
    for seat, (x, y, _) in zip(SEATS, (maze.pacman_start, *maze.ghost_starts), strict=True):
        sprites.blit_centred(surface, sprites.seat_icon(seat, image.sprite_px), image.place((x, y)))
    return surface
