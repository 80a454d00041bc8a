"""Limited sight in Versus: the maze is dark but for a circle round each ghost."""

from functools import lru_cache
from typing import Final

import pygame

from pacnet_client.render import palette
from pacnet_client.render.clearing import clear
from pacnet_client.render.maze_image import MazeImage
from pacnet_client.render.palette import Colour
from pacnet_client.render.picture import Picture
from pacnet_shared.geometry import TILE_PX
from pacnet_shared.rules import versus

_FULL: Final[Colour] = (255, 255, 255)
_LIT_FLOOR: Final[Colour] = (22, 22, 40)
# Light fades over this many maze pixels, ending at the edge of sight.
_FADE_PX: Final = 6


def prepare_sight(image: MazeImage) -> None:
    _light_map(image.walls.get_size())
    for radius_px in (versus.SIGHT_PX, versus.FAR_SIGHT_PX):
        for colour in (_FULL, _LIT_FLOOR):
            _lamp(radius_px, image.tile_px, colour)


def darken(board: pygame.Surface, image: MazeImage, picture: Picture) -> None:
    """Hides whatever has been drawn so far and is out of sight. Only the walls stay, dimly."""
    light = _light_map(board.get_size())
    clear(light, light.get_rect())
    for ghost in picture.state.ghosts:
        centre = image.place(picture.positions[ghost.seat])
        for surface, colour in ((light, _FULL), (board, _LIT_FLOOR)):
            lamp = _lamp(versus.sight_px(ghost), image.tile_px, colour)
            surface.blit(lamp, lamp.get_rect(center=centre), special_flags=pygame.BLEND_RGB_MAX)
    board.blit(light, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    board.blit(image.unlit, (0, 0), special_flags=pygame.BLEND_RGB_MAX)


@lru_cache(maxsize=1)
def _light_map(size: tuple[int, int]) -> pygame.Surface:
    return pygame.Surface(size)


@lru_cache(maxsize=4)
def _lamp(radius_px: int, tile_px: int, colour: Colour) -> pygame.Surface:
    radius, fade = radius_px * tile_px // TILE_PX, max(1, _FADE_PX * tile_px // TILE_PX)
    lamp = pygame.Surface((2 * radius, 2 * radius))
    for inset in range(fade):
        shade = palette.dim(colour, (inset + 1) / fade)
        pygame.draw.circle(lamp, shade, (radius, radius), radius - inset)
    return lamp
