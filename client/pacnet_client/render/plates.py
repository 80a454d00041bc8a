"""The rounded backing of a card or a sign."""

from functools import lru_cache

import pygame

from pacnet_client.render import palette
from pacnet_client.render.palette import Colour
from pacnet_client.render.rehearsal import note_new_thing


@lru_cache(maxsize=48)
def plate(size: tuple[int, int], unit_px: int, accent: Colour | None) -> pygame.Surface:
    """Only its ends are drawn, and what lies between them is stretched."""
    note_new_thing()
    (width, height), end_px = size, unit_px // 2 + 1
    if width <= 3 * end_px:
        return _drawn(size, unit_px, accent)
    narrow = _drawn((3 * end_px, height), unit_px, accent)
    left, middle, right = (narrow.subsurface(at * end_px, 0, end_px, height) for at in range(3))
    image = pygame.Surface(size, pygame.SRCALPHA)
    image.blit(left)
    image.blit(pygame.transform.smoothscale(middle, (width - 2 * end_px, height)), (end_px, 0))
    image.blit(right, (width - end_px, 0))
    return image


def _drawn(size: tuple[int, int], unit_px: int, accent: Colour | None) -> pygame.Surface:
    """At twice the size, for smooth corners."""
    fill = palette.mix(palette.PANEL, accent, 0.08) if accent else palette.PANEL
    edge = accent or palette.mix(palette.PANEL, palette.DARK_GREY, 0.5)
    large = pygame.Surface((2 * size[0], 2 * size[1]), pygame.SRCALPHA)
    # Scaling blends this, and not black, into the corners.
    large.fill((*edge, 0))
    pygame.draw.rect(large, fill, large.get_rect(), border_radius=unit_px)
    pygame.draw.rect(large, edge, large.get_rect(), max(2, unit_px // 7), border_radius=unit_px)
    return pygame.transform.smoothscale(large, size)
