"""New surfaces from old."""

from pacnet_client.browser.pygame import batch
from pacnet_client.browser.pygame.rect import Pair
from pacnet_client.browser.pygame.surface import Surface


def smoothscale(surface: Surface, size: Pair) -> Surface:
    scaled = surface.blank(size)
    if all(surface.size) and all(scaled.size):
        area = surface.left, surface.top, *surface.size
        batch.add(batch.SCALE, scaled.canvas, surface.canvas, *area)
    return scaled


def box_blur(surface: Surface, radius: int) -> Surface:
    blurred = surface.copy()
    batch.add(batch.BLUR, blurred.canvas, radius)
    return blurred
