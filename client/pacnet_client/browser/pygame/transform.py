"""New surfaces from old."""

from pacnet_client.browser.pygame import batch
from pacnet_client.browser.pygame.rect import Pair
from pacnet_client.browser.pygame.surface import Surface


def smoothscale(surface: Surface, size: Pair) -> Surface:
    return _scaled(surface, size, smooth=True)


def scale(surface: Surface, size: Pair) -> Surface:
    return _scaled(surface, size, smooth=False)


def box_blur(surface: Surface, radius: int) -> Surface:
    blurred = surface.copy()
    batch.add(batch.BLUR, blurred.canvas, radius)
    return blurred


def _scaled(source: Surface, size: Pair, smooth: bool) -> Surface:
    scaled = source.blank(size)
    if all(source.size) and all(scaled.size):
        area = source.left, source.top, *source.size
        batch.add(batch.SCALE, scaled.canvas, source.canvas, *area, smooth)
    return scaled
