"""Names and chat, in pygame's bundled font, which has Latin, Greek and Cyrillic.

Any string is safe here. `size_px` is about the height of a line.
"""

from bisect import bisect_right
from functools import lru_cache
from typing import Final

import pygame

from pacnet_client.render.font import WIDEST_LINE_PX, Align, aligned
from pacnet_client.render.palette import WHITE, Colour
from pacnet_shared.text import clean_text

_LONGEST_CHARS: Final = 400
# pygame shrinks its bundled font to 11/16 of the size that is asked for.
_POINTS_PER_PX: Final = 1.3
# At small sizes its letters are unevenly spaced, so text is set larger and scaled down.
_OVERSAMPLING: Final = 3


def label_size(text: str, size_px: int) -> tuple[int, int]:
    font = _font(size_px)
    return _width(font, clean_text(text, _LONGEST_CHARS)), _shrunk(font.get_height())


@lru_cache(maxsize=512)
def render_label(
    text: str, size_px: int, colour: Colour = WHITE, max_width: int | None = None
) -> pygame.Surface:
    """One line, cut short with an ellipsis to fit `max_width`. Shared: do not change it."""
    font = _font(size_px)
    line = clean_text(text, _LONGEST_CHARS)
    room = WIDEST_LINE_PX if max_width is None else min(max_width, WIDEST_LINE_PX)
    if _width(font, line) > room:
        line = line[: _fitting_chars(font, line, room, "…")] + "…"
    # SDL refuses to render text of no width.
    if _width(font, line) == 0:
        return pygame.Surface((0, _shrunk(font.get_height())), pygame.SRCALPHA)
    large = font.render(line, True, colour)
    return pygame.transform.smoothscale(large, (_shrunk(large.width), _shrunk(large.height)))


def draw_label(
    surface: pygame.Surface,
    text: str,
    pos: tuple[float, float],
    size_px: int,
    colour: Colour = WHITE,
    align: Align = "left",
    max_width: int | None = None,
) -> pygame.Rect:
    """`pos` is the top of the line, at the left, centre or right. Returns its box."""
    image = render_label(text, size_px, colour, max_width)
    box = aligned(image.get_size(), pos, align)
    surface.blit(image, box)
    return box


@lru_cache(maxsize=256)
def wrap_label(text: str, size_px: int, width: int) -> tuple[str, ...]:
    """`text` as lines that fit `width`, broken at spaces where there are any."""
    font = _font(size_px)
    rest = clean_text(text, _LONGEST_CHARS)
    lines = []
    while rest:
        end = max(1, _fitting_chars(font, rest, width))
        if end < len(rest) and " " in rest[: end + 1]:
            end = rest.rindex(" ", 0, end + 1)
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return tuple(lines)


def _fitting_chars(font: pygame.font.Font, line: str, width: int, tail: str = "") -> int:
    ends = range(1, len(line) + 1)
    return bisect_right(ends, width, key=lambda end: _width(font, line[:end] + tail))


def _width(font: pygame.font.Font, line: str) -> int:
    return _shrunk(font.size(line)[0])


def _shrunk(px: int) -> int:
    return -(-px // _OVERSAMPLING)


def _font(size_px: int) -> pygame.font.Font:
    if not pygame.font.get_init():
        pygame.font.init()
    return _loaded_font(max(4, size_px))


@lru_cache(maxsize=32)
def _loaded_font(size_px: int) -> pygame.font.Font:
    # A font does not outlive `pygame.quit`.
    pygame.register_quit(_loaded_font.cache_clear)
    return pygame.font.Font(None, round(size_px * _POINTS_PER_PX * _OVERSAMPLING))
