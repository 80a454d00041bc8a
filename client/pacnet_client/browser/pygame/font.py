"""Text in the browser's own fonts, which also shape it and fall back from script to script."""

from math import ceil
from typing import Final

from pacnet_client.browser import host
from pacnet_client.browser.pygame import batch
from pacnet_client.browser.pygame.constants import DIRECTION_RTL, SRCALPHA
from pacnet_client.browser.pygame.surface import Surface

# The measures of pygame's bundled font, so that a line takes the same room on both.
_HEIGHT_PER_POINT: Final = 11 / 16
_ASCENT_SHARE: Final = 0.8
# Other scripts reach this much further up and down, as their own fonts would say.
_OVERHANG_SHARE: Final = 0.3


def init() -> None:
    """The browser's fonts are always ready."""


def get_init() -> bool:
    return True


class Font:
    """Only the default font is to be had, since a page can read no font files."""

    def __init__(self, file: None, size: int) -> None:
        self._height_px = int(size * _HEIGHT_PER_POINT)
        self._overhang_px = 0
        self._right_to_left = False

    def get_height(self) -> int:
        return self._height_px + 2 * self._overhang_px

    def get_ascent(self) -> int:
        return ceil(self._height_px * _ASCENT_SHARE) + self._overhang_px

    def set_direction(self, direction: int) -> None:
        self._right_to_left = direction == DIRECTION_RTL

    def set_script(self, script: str) -> None:
        """The browser tells which script it is from the text."""
        self._overhang_px = round(self._height_px * _OVERHANG_SHARE)

    def size(self, text: str) -> tuple[int, int]:
        return ceil(host.text_width(text, self._height_px)), self.get_height()

    def render(self, text: str, antialias: bool, color: batch.Colour) -> Surface:
        image = Surface(self.size(text), SRCALPHA)
        batch.flush()
        ink, baseline = batch.rgba(color, True), self.get_ascent()
        host.write_text(image.canvas, text, self._height_px, baseline, ink, self._right_to_left)
        return image
