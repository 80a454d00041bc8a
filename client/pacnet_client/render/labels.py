"""Sentences, names and chat, in any script.

Any string is safe here. `size_px` is about the height of a line.
"""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import Final

import pygame

from pacnet_client.render import typeset
from pacnet_client.render.faces import Fonts, NoFonts
from pacnet_client.render.font import WIDEST_LINE_PX, Align, aligned
from pacnet_client.render.palette import WHITE, Colour
from pacnet_client.render.reading_order import clusters
from pacnet_client.render.rehearsal import note_new_thing
from pacnet_shared.text import clean_text

_LONGEST_CHARS: Final = 400
_POINTS_PER_PX: Final = 1.3
# At small sizes letters are unevenly spaced, so text is set larger and scaled down.
_OVERSAMPLING: Final = 3

_fonts: Fonts = NoFonts()


def use_fonts(fonts: Fonts) -> None:
    """Fonts belong to the computer, so like pygame's own they are set up once for the process."""
    global _fonts
    _fonts = fonts


def fonts_revision() -> object:
    """It changes when more fonts are found. Whatever was drawn or measured before is then stale."""
    return _fonts, _fonts.revision


def label_size(text: str, size_px: int) -> tuple[int, int]:
    return _width(clean_text(text, _LONGEST_CHARS), size_px), line_height(size_px)


def line_height(size_px: int) -> int:
    return _shrunk(typeset.line_height(_points(size_px)))


def render_label(
    text: str, size_px: int, colour: Colour = WHITE, max_width: int | None = None
) -> pygame.Surface:
    """One line, cut short with an ellipsis to fit `max_width`. Shared: do not change it.

    A tall script makes it higher than `line_height`, with the line in its middle.
    """
    return _rendered(text, size_px, colour, max_width, fonts_revision())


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
    box = aligned((image.width, line_height(size_px)), pos, align)
    surface.blit(image, (box.left, box.top - (image.height - box.height) // 2))
    return box


def wrap_label(text: str, size_px: int, width: int) -> tuple[str, ...]:
    """`text` as lines that fit `width`, broken at spaces where there are any."""
    return _wrapped(text, size_px, width, fonts_revision())


# These three take the fonts only so that what was cached before more were found is not used again.
@lru_cache(maxsize=512)
def _rendered(
    text: str, size_px: int, colour: Colour, max_width: int | None, fonts: object
) -> pygame.Surface:
    line = clean_text(text, _LONGEST_CHARS)
    room = WIDEST_LINE_PX if max_width is None else min(max_width, WIDEST_LINE_PX)
    if _width(line, size_px) > room:
        line = _fitting_start(line, size_px, room, "…") + "…"
    return _rendered_whole(line, size_px, colour, fonts)


@lru_cache(maxsize=512)
def _rendered_whole(line: str, size_px: int, colour: Colour, _: object) -> pygame.Surface:
    note_new_thing()
    # SDL refuses to render text of no width.
    if _width(line, size_px) == 0:
        return pygame.Surface((0, line_height(size_px)), pygame.SRCALPHA)
    large = typeset.set_line(line, _points(size_px), colour, _fonts)
    return pygame.transform.smoothscale(large, (_shrunk(large.width), _shrunk(large.height)))


@lru_cache(maxsize=256)
def _wrapped(text: str, size_px: int, width: int, _: object) -> tuple[str, ...]:
    note_new_thing()
    rest = clean_text(text, _LONGEST_CHARS)
    lines = []
    while rest:
        end = len(_fitting_start(rest, size_px, width) or clusters(rest)[0])
        if end < len(rest) and " " in rest[: end + 1]:
            end = rest.rindex(" ", 0, end + 1)
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return tuple(lines)


def _fitting_start(line: str, size_px: int, width: int, tail: str = "") -> str:
    if _width(line + tail, size_px) <= width:
        return line
    starts = list(accumulate(clusters(line)))
    count = bisect_right(starts, width, key=lambda start: _width(start + tail, size_px))
    return starts[count - 1] if count else ""


def _width(line: str, size_px: int) -> int:
    return _shrunk(typeset.line_width(line, _points(size_px), _fonts))


def _points(size_px: int) -> int:
    return round(max(4, size_px) * _POINTS_PER_PX * _OVERSAMPLING)


def _shrunk(px: int) -> int:
    return -(-px // _OVERSAMPLING)
