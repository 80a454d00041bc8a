"""Limited sight in Versus: the maze is dark but for a circle round each ghost."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import product
from typing import Final

import pygame

from pacnet_client.render import palette
from pacnet_client.render.maze_image import MazeImage
from pacnet_client.render.picture import Picture
from pacnet_shared.geometry import TILE_PX
from pacnet_shared.rules import sight
from pacnet_shared.steps import Steps

_LIT_FLOOR: Final = (27, 25, 24)
# Light fades over this many maze pixels, ending at the edge of sight.
_FADE_PX: Final = 6


def prepare_sight(image: MazeImage) -> Steps[None]:
    for radius_px, draw in product((sight.SIGHT_PX, sight.FAR_SIGHT_PX), (_floor, _hole)):
        draw(radius_px, image.tile_px)
        yield


def darken(board: pygame.Surface, image: MazeImage, picture: Picture) -> None:
    """Covers the board with the unlit walls, in which each ghost has cut a hole."""
    holes = []
    for ghost in picture.state.ghosts:
        hole = _hole(sight.sight_px(ghost), image.tile_px)
        x, y = (int(px) - hole.width // 2 for px in image.place(picture.positions[ghost.seat]))
        floor = _floor(sight.sight_px(ghost), image.tile_px)
        board.blit(floor, (x, y), special_flags=pygame.BLEND_RGB_MAX)
        holes.append((hole, x, y))
    for top, strip in image.unlit.by_top():
        cuts = [
            (hole, (x, y - top)) for hole, x, y in holes if -hole.height < y - top < strip.height
        ]
        board.blit(_with_holes(strip, cuts) if cuts else strip, (0, top))


def _with_holes(
    strip: pygame.Surface, cuts: list[tuple[pygame.Surface, tuple[int, int]]]
) -> pygame.Surface:
    """Good until the next call."""
    sheet = _sheet(strip.size)
    sheet.blit(strip)
    sheet.fblits(cuts, pygame.BLEND_RGBA_SUB)
    return sheet


@lru_cache(maxsize=2)
def _sheet(size: tuple[int, int]) -> pygame.Surface:
    """It is used again and again, as new memory costs more than the drawing."""
    return pygame.Surface(size, pygame.SRCALPHA)


@lru_cache(maxsize=2)
def _floor(radius_px: int, tile_px: int) -> pygame.Surface:
    return _disc(radius_px, tile_px, 0, partial(palette.dim, _LIT_FLOOR))


@lru_cache(maxsize=2)
def _hole(radius_px: int, tile_px: int) -> pygame.Surface:
    return _disc(radius_px, tile_px, pygame.SRCALPHA, lambda light: (0, 0, 0, round(255 * light)))


def _disc(
    radius_px: int, tile_px: int, flags: int, colour: Callable[[float], Sequence[int]]
) -> pygame.Surface:
    """`colour` is given how much light there is, up to 1."""
    radius, fade = radius_px * tile_px // TILE_PX, max(1, _FADE_PX * tile_px // TILE_PX)
    disc = pygame.Surface((2 * radius, 2 * radius), flags)
    for inset in range(fade):
        pygame.draw.circle(disc, colour((inset + 1) / fade), (radius, radius), radius - inset)
    return disc
