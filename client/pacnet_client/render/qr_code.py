"""A link as a QR code."""

from functools import lru_cache

import pygame

from pacnet_client.render import palette
from pacnet_shared.links import qr_modules

_PAPER = (255, 255, 255)


@lru_cache(maxsize=2)
def qr_image(url: str, most_px: int) -> pygame.Surface:
    """Every module is the same whole number of pixels, as cameras need."""
    rows = qr_modules(url)
    module_px = max(most_px // len(rows), 1)
    image = pygame.Surface((len(rows) * module_px,) * 2)
    image.fill(_PAPER)
    for y, row in enumerate(rows):
        for x, is_dark in enumerate(row):
            if is_dark:
                image.fill(palette.BLACK, (x * module_px, y * module_px, module_px, module_px))
    return image
