"""Limited sight in Versus: the maze is dark but for a circle round each ghost."""

from functools import lru_cache
from typing import Final

import pygame

from pacnet_client.render import palette
from pacnet_client.render.maze_image import MazeImage
from pacnet_client.render.palette import Colour
from pacnet_client.render.picture import Picture
from pacnet_shared.geometry import TILE_PX
from pacnet_shared.rules import sight
from pacnet_shared.steps import Steps

_FULL: Final[Colour] = (255, 255, 255)
_LIT_FLOOR: Final[Colour] = (27, 25, 24)
# Light fades over this many maze pixels, ending at the edge of sight.
_FADE_PX: Final = 6


def prepare_sight(image: MazeImage) -> Steps[None]:
    for radius_px in (sight.SIGHT_PX, sight.FAR_SIGHT_PX):
        for colour in (_FULL, _LIT_FLOOR):
            _lamp(radius_px, image.tile_px, colour)
            yield


def lit_areas(image: MazeImage, picture: Picture) -> list[pygame.Rect]:
    """A square round each ghost's circle. Nothing outside them need be drawn."""
    return [
        _lamp(sight.sight_px(ghost), image.tile_px, _FULL).get_rect(
            center=image.place(picture.positions[ghost.seat])
        )
        for ghost in picture.state.ghosts
    ]


def darken(board: pygame.Surface, image: MazeImage, picture: Picture) -> None:
    """Hides whatever has been drawn so far and is out of sight. Only the walls stay, dimly."""
    patches = []
    for ghost, area in zip(picture.state.ghosts, lit_areas(image, picture), strict=True):
        radius_px = sight.sight_px(ghost)
        patch = _lamp(radius_px, image.tile_px, _LIT_FLOOR).copy()
        patch.blit(board, (-area.x, -area.y), special_flags=pygame.BLEND_RGB_MAX)
        lamp = _lamp(radius_px, image.tile_px, _FULL)
        patch.blit(lamp, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
        patches.append((patch, area))
    board.blit(image.unlit, (0, 0))
    board.fblits(patches, pygame.BLEND_RGB_MAX)


@lru_cache(maxsize=4)
def _lamp(radius_px: int, tile_px: int, colour: Colour) -> pygame.Surface:
    radius, fade = radius_px * tile_px // TILE_PX, max(1, _FADE_PX * tile_px // TILE_PX)
    lamp = pygame.Surface((2 * radius, 2 * radius))
    for inset in range(fade):
        shade = palette.dim(colour, (inset + 1) / fade)
        pygame.draw.circle(lamp, shade, (radius, radius), radius - inset)
    return lamp
