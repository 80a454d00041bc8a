"""Shapes. The browser smooths every edge, where pygame does so only in its `aa` functions.

A width of 0 fills the shape. pygame's points are pixels, whose centres are half a pixel further on.
"""

from collections.abc import Sequence
from typing import Any

from pacnet_client.browser.pygame import batch
from pacnet_client.browser.pygame.batch import Colour
from pacnet_client.browser.pygame.rect import Pair, sides
from pacnet_client.browser.pygame.surface import Surface


def rect(
    surface: Surface, color: Colour, rect: Any, width: int = 0, border_radius: int = 0
) -> None:
    x, y, w, h = sides(rect)
    if width == 0 and border_radius <= 0:
        surface.fill(color, rect)
    elif w > 0 and h > 0:
        _add(batch.BOX, surface, color, width, x, y, w, h, max(0, border_radius))


def circle(surface: Surface, color: Colour, center: Pair, radius: float, width: int = 0) -> None:
    if radius >= 1:
        _add(batch.ELLIPSE, surface, color, width, *map(int, (*center, radius, radius)))


def aacircle(surface: Surface, color: Colour, center: Pair, radius: float, width: int = 0) -> None:
    if radius >= 1:
        x, y, reach = int(center[0]) + 0.5, int(center[1]) + 0.5, int(radius) + 0.5
        _add(batch.ELLIPSE, surface, color, width, x, y, reach, reach)


def polygon(surface: Surface, color: Colour, points: Sequence[Pair]) -> None:
    _add(batch.POLYGON, surface, color, 0, *[int(each) + 0.5 for xy in points for each in xy])


def line(surface: Surface, color: Colour, start_pos: Pair, end_pos: Pair, width: int = 1) -> None:
    middle = 0.5 if width % 2 else 1
    ends = [int(each) + middle for each in (*start_pos, *end_pos)]
    _add(batch.LINES, surface, color, width, *ends)


def aaline(surface: Surface, color: Colour, start_pos: Pair, end_pos: Pair, width: int = 1) -> None:
    _add(batch.LINES, surface, color, width, *[each + 0.5 for each in (*start_pos, *end_pos)])


def _add(code: int, surface: Surface, colour: Colour, width: int, *shape: float) -> None:
    ink = batch.rgba(colour, surface.has_alpha)
    batch.add(code, surface.canvas, *surface.bounds, surface.left, surface.top, ink, width, *shape)
