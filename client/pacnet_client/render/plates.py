"""The rounded backing of a card or a sign."""

from functools import lru_cache

import pygame

from pacnet_client.render import palette
from pacnet_client.render.palette import Colour
from pacnet_client.render.rehearsal import note_new_thing


@lru_cache(maxsize=48)
def plate(size: tuple[int, int], unit_px: int, accent: Colour | None) -> pygame.Surface:
    """Drawn at twice the size, for smooth corners. Its black corners are see-through."""
    note_new_thing()
    large = pygame.Surface((2 * size[0], 2 * size[1]))
    fill = palette.mix(palette.PANEL, accent, 0.08) if accent else palette.PANEL
    edge = accent or palette.mix(palette.PANEL, palette.DARK_GREY, 0.5)
    pygame.draw.rect(large, fill, large.get_rect(), border_radius=unit_px)
    pygame.draw.rect(large, edge, large.get_rect(), max(2, unit_px // 7), border_radius=unit_px)
    image = pygame.transform.smoothscale(large, size)
    image.set_colorkey(palette.BLACK, pygame.RLEACCEL)
    return image
