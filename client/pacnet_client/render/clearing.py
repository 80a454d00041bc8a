"""Blanking part of a surface, quickly."""

from functools import lru_cache
from typing import Final

import pygame

_STRIP_ROWS: Final = 16


def clear(surface: pygame.Surface, area: pygame.Rect) -> None:
    """Copies strips of black. SDL's own fill is several times slower on unaligned rows."""
    strip = _strip(surface.width)
    for top in range(area.top, area.bottom, _STRIP_ROWS):
        surface.blit(strip, (area.left, top), (0, 0, area.width, area.bottom - top))


def clear_around(surface: pygame.Surface, hole: pygame.Rect) -> None:
    width, height = surface.get_size()
    clear(surface, pygame.Rect(0, 0, width, hole.top))
    clear(surface, pygame.Rect(0, hole.top, hole.left, hole.height))
    clear(surface, pygame.Rect(hole.right, hole.top, width - hole.right, hole.height))
    clear(surface, pygame.Rect(0, hole.bottom, width, height - hole.bottom))


@lru_cache(maxsize=4)
def _strip(width: int) -> pygame.Surface:
    return pygame.Surface((width, _STRIP_ROWS))
