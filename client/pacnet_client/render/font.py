"""Arcade text, in our own fixed-width pixel font. For names and chat, see `labels`.

`scale` is screen pixels per font pixel. It may be fractional; a whole number is sharpest.
"""

from functools import lru_cache
from math import ceil
from typing import Final, Literal

import pygame

from pacnet_client.render.glyphs import GLYPHS
from pacnet_client.render.palette import WHITE, Colour
from pacnet_client.render.rehearsal import note_new_thing

Align = Literal["left", "centre", "right"]

# In font pixels: from one character to the next, a capital's height, and a line with its tails.
ADVANCE: Final = 7
CAP_HEIGHT: Final = 7
LINE_HEIGHT: Final = 9

# Longer lines are cut. pygame's smooth scaling overflows, and corrupts memory, from 32,768 px.
WIDEST_LINE_PX: Final = 8192

_SHARE_TO_LEFT: Final = {"left": 0.0, "centre": 0.5, "right": 1.0}


@lru_cache(maxsize=512)
def text_size(text: str, scale: float) -> tuple[int, int]:
    """The width, and the height of a capital."""
    return max(0, round((len(text) * ADVANCE - 1) * scale)), round(CAP_HEIGHT * scale)


def fitting_scale(text: str, scale: float, width: float) -> float:
    """`scale`, or less if `text` would be wider than `width`."""
    return min(scale, width / max(1, len(text) * ADVANCE - 1))


@lru_cache(maxsize=512)
def render_text(text: str, scale: float, colour: Colour = WHITE) -> pygame.Surface:
    """One line. A character that the font lacks shows as a question mark. Shared: do not change."""
    note_new_thing()
    whole = max(1, ceil(scale))
    text = text[: WIDEST_LINE_PX // (ADVANCE * whole)]
    width = max(1, len(text) * ADVANCE - 1)
    image = pygame.Surface((width * whole, LINE_HEIGHT * whole), pygame.SRCALPHA)
    image.fill((*colour, 0))
    for index, char in enumerate(text):
        image.blit(_glyph(char, whole, colour), (index * ADVANCE * whole, 0))
    if whole == scale:
        return image
    size = max(1, text_size(text, scale)[0]), max(1, round(LINE_HEIGHT * scale))
    return pygame.transform.smoothscale(image, size)


def draw_text(
    surface: pygame.Surface,
    text: str,
    pos: tuple[float, float],
    scale: float,
    colour: Colour = WHITE,
    align: Align = "left",
) -> pygame.Rect:
    """`pos` is the top of the capitals, at the left, centre or right. Returns their box."""
    box = aligned(text_size(text, scale), pos, align)
    surface.blit(render_text(text, scale, colour), box)
    return box


def aligned(size: tuple[int, int], pos: tuple[float, float], align: Align) -> pygame.Rect:
    return pygame.Rect(round(pos[0] - size[0] * _SHARE_TO_LEFT[align]), round(pos[1]), *size)


@lru_cache(maxsize=2048)
def _glyph(char: str, scale: int, colour: Colour) -> pygame.Surface:
    image = pygame.Surface((ADVANCE * scale, LINE_HEIGHT * scale), pygame.SRCALPHA)
    image.fill((*colour, 0))
    # Strokes are widened by half a pixel, which gives the arcade's weight and leaves M and W open.
    stroke = scale + (scale + 1) // 2 if scale > 1 else 1
    for row, marks in enumerate(GLYPHS.get(char, GLYPHS["?"])):
        for col, mark in enumerate(marks):
            if mark == "#":
                image.fill(colour, (col * scale + scale // 4, row * scale, stroke, scale))
    return image
