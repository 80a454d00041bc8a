"""Sets one clean line of text in as many fonts as it needs. SDL shapes each run, with HarfBuzz."""

import contextlib
import unicodedata
from functools import lru_cache
from itertools import groupby
from typing import Final, NamedTuple

import pygame

from pacnet_client.render import font
from pacnet_client.render.faces import BUNDLED, Face, Fonts, first_unbundled
from pacnet_client.render.palette import Colour
from pacnet_client.render.reading_order import clusters, left_to_right, levels
from pacnet_shared.text import without_invisibles

# pygame shrinks its own font to this much of the size that is asked for.
_BUNDLED_SHRINK: Final = 11 / 16
# Thai's tones and Arabic's tails reach this share of a line above or below a line of Latin.
_OVERHANG: Final = 0.3
# The width of the box that stands for a character with no font, as a share of a line's height.
_BOX_WIDTH: Final = 1.1


class _Run(NamedTuple):
    """Text in one font and one direction. With no face, it is one character that no font has."""

    text: str
    face: Face | None
    leftwards: bool = False


def line_height(points: int) -> int:
    return _font(BUNDLED, points, False).get_height()


def line_width(line: str, points: int, fonts: Fonts) -> int:
    return sum(_run_width(run, points) for run in _runs(line, fonts))


def set_line(line: str, points: int, colour: Colour, fonts: Fonts) -> pygame.Surface:
    """`line_height` high; or with other scripts in it, more by the same above and below."""
    bundled = _font(BUNDLED, points, False)
    if not first_unbundled(line):
        return bundled.render(line, True, colour)
    height = bundled.get_height()
    margin = round(_OVERHANG * height)
    image = pygame.Surface((line_width(line, points, fonts), height + 2 * margin), pygame.SRCALPHA)
    image.fill((*colour, 0))
    x = 0
    for run in _runs(line, fonts):
        width = _run_width(run, points)
        # SDL refuses text of no width, and a font may turn out to have a damaged glyph.
        with contextlib.suppress(pygame.error):
            piece, top = _draw_run(run, points, colour, (width, height))
            image.blit(piece, (x, margin + top))
        x += width
    return image


def _runs(line: str, fonts: Fonts) -> list[_Run]:
    """From left to right."""
    if not first_unbundled(line):
        return [_Run(line, BUNDLED)]
    letters = clusters(line)
    runs: list[tuple[int, _Run]] = []
    marked = zip(levels(letters), _faces(letters, fonts), letters, strict=True)
    for (level, face), same in groupby(marked, key=lambda each: each[:2]):
        text = "".join(letter for _, _, letter in same)
        if face is not None:
            runs.append((level, _Run(text, face, level % 2 == 1)))
            continue
        for char in without_invisibles(text):
            runs.append((level, _Run(char, None if first_unbundled(char) else BUNDLED)))
    return [run for _, run in left_to_right(runs)]


def _faces(letters: list[str], fonts: Fonts) -> list[Face | None]:
    faces: list[Face | None] = []
    for letter in letters:
        char = first_unbundled(without_invisibles(letter))
        face = fonts.face(char) if char else BUNDLED
        # Arabic's stretching stroke and Japanese's long vowel belong to the word that they are in.
        if face and faces and faces[-1] != BUNDLED and unicodedata.category(letter[0]) == "Lm":
            face = faces[-1] or face
        faces.append(face)
    return faces


def _run_width(run: _Run, points: int) -> int:
    if run.face is None:
        return round(_BOX_WIDTH * line_height(points))
    try:
        typeface = _font(run.face, points, run.leftwards)
        width = typeface.size(run.text)[0]
    except pygame.error:
        return 0
    return width * line_height(points) // typeface.get_height() if run.face.pictures else width


def _draw_run(
    run: _Run, points: int, colour: Colour, size: tuple[int, int]
) -> tuple[pygame.Surface, int]:
    """Its picture, and how far below the top of the line that goes."""
    if run.face is None:
        return _numbered_box(run.text, colour, size), 0
    typeface = _font(run.face, points, run.leftwards)
    piece = typeface.render(run.text, True, colour)
    if run.face.pictures:
        return pygame.transform.smoothscale(piece, size), 0
    return piece, _font(BUNDLED, points, False).get_ascent() - typeface.get_ascent()


def _numbered_box(char: str, colour: Colour, size: tuple[int, int]) -> pygame.Surface:
    """The character's number in two rows, so that names differ even where no font has them."""
    width, height = size
    box = pygame.Surface(size, pygame.SRCALPHA)
    box.fill((*colour, 0))
    edge = max(1, height // 16)
    pygame.draw.rect(box, colour, (edge, 0, width - 2 * edge, height), edge)
    digits = f"{ord(char):04X}" if ord(char) <= 0xFFFF else f"{ord(char):06X}"
    half = len(digits) // 2
    scale = font.fitting_scale(digits[:half], 0.34 * height / font.CAP_HEIGHT, 0.7 * width)
    for row, top in ((digits[:half], 0.13), (digits[half:], 0.54)):
        font.draw_text(box, row, (width / 2, top * height), scale, colour, "centre")
    return box


def _font(face: Face, points: int, leftwards: bool) -> pygame.font.Font:
    if not pygame.font.get_init():
        pygame.font.init()
    return _loaded_font(face, points, leftwards)


@lru_cache(maxsize=96)
def _loaded_font(face: Face, points: int, leftwards: bool) -> pygame.font.Font:
    # A font does not outlive `pygame.quit`.
    pygame.register_quit(_loaded_font.cache_clear)
    loaded = None
    if face.path is not None:
        # It may have been uninstalled since it was found.
        with contextlib.suppress(OSError, pygame.error):
            loaded = pygame.font.Font(face.path, round(points * _BUNDLED_SHRINK))
    loaded = loaded or pygame.font.Font(None, points)
    if face.script:
        loaded.set_script(face.script)
    if leftwards:
        loaded.set_direction(pygame.DIRECTION_RTL)
    return loaded
