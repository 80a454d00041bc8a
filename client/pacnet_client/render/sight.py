"""Limited sight in Versus: the maze is dark but for a circle round each ghost."""

from functools import lru_cache
from itertools import accumulate
from typing import Final, NamedTuple

import pygame

from pacnet_client.render import palette
from pacnet_client.render.maze_image import MazeImage
from pacnet_client.render.palette import Colour
from pacnet_client.render.picture import Picture
from pacnet_client.render.strips import Strips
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
            _disc(radius_px, image.tile_px, colour)
            yield


class Lamp(NamedTuple):
    """The circle round one ghost."""

    # The square that holds it.
    area: pygame.Rect
    light: pygame.Surface
    floor: pygame.Surface


def lamps_of(image: MazeImage, picture: Picture) -> list[Lamp]:
    lamps = []
    for ghost in picture.state.ghosts:
        radius_px = sight.sight_px(ghost)
        light = _disc(radius_px, image.tile_px, _FULL)
        (x, y), side = image.place(picture.positions[ghost.seat]), light.width
        area = pygame.Rect(int(x) - side // 2, int(y) - side // 2, side, side)
        lamps.append(Lamp(area, light, _disc(radius_px, image.tile_px, _LIT_FLOOR)))
    return lamps


def draw_near(board: pygame.Surface, backdrop: Strips, lamps: list[Lamp]) -> None:
    """What lies outside the lamps' squares will not show."""
    for lamp in lamps:
        board.set_clip(lamp.area)
        backdrop.draw(board)
    board.set_clip(None)


def darken(board: pygame.Surface, image: MazeImage, lamps: list[Lamp]) -> None:
    """Hides whatever has been drawn so far and is out of sight. Only the walls stay, dimly."""
    # The circles are lit side by side on one sheet, as a browser pays for each surface.
    sides = [lamp.light.width for lamp in lamps]
    sheet, circles = pygame.Surface((sum(sides), max(sides))), []
    for (area, light, floor), left in zip(lamps, accumulate(sides, initial=0), strict=False):
        circle = sheet.subsurface(left, 0, *light.size)
        circle.blit(floor)
        circle.blit(board, (-area.x, -area.y), special_flags=pygame.BLEND_RGB_MAX)
        circle.blit(light, special_flags=pygame.BLEND_RGB_MULT)
        circles.append((circle, area))
    image.unlit.draw(board)
    board.fblits(circles, pygame.BLEND_RGB_MAX)


@lru_cache(maxsize=4)
def _disc(radius_px: int, tile_px: int, colour: Colour) -> pygame.Surface:
    radius, fade = radius_px * tile_px // TILE_PX, max(1, _FADE_PX * tile_px // TILE_PX)
    disc = pygame.Surface((2 * radius, 2 * radius))
    for inset in range(fade):
        shade = palette.dim(colour, (inset + 1) / fade)
        pygame.draw.circle(disc, shade, (radius, radius), radius - inset)
    return disc
