"""Pac-Man, ghosts, eyes, fruit and small marks, at any size.

Each is a transparent square of `size_px`; in the maze that is two tiles. They are cached and
shared, so copy one before changing it.
"""

from functools import lru_cache
from itertools import product
from math import cos, pi
from typing import Final

import pygame

from pacnet_client.online.smoothing import Point
from pacnet_client.render import palette
from pacnet_client.render.fruit import FRUITS
from pacnet_client.render.pacman_marks import draw_mark
from pacnet_client.render.palette import Colour
from pacnet_client.render.pen import Pen, arc
from pacnet_shared.geometry import DX, DY, RIGHT
from pacnet_shared.rules.seats import BLINKY, INKY, PACMAN, PINKY, SEAT_TABLE, is_pacman

# Pac-Man's mouth goes from 0 (shut) to this.
MOUTH_WIDEST: Final = 4
RIPPLE_FRAMES: Final = 4
DEATH_FRAMES: Final = 32

_RADIUS: Final = 6.7
_HEADING_DEGREES: Final = (270, 180, 90, 0, 0)
_FOLDING_FRAMES: Final = 24
_FADED_ALPHA: Final = 110


def blit_centred(surface: pygame.Surface, image: pygame.Surface, centre: Point) -> pygame.Rect:
    width, height = image.get_size()
    return surface.blit(image, (round(centre[0] - width / 2), round(centre[1] - height / 2)))


def chomp(travelled_px: float) -> int:
    """The mouth after going this far: one bite every eight maze pixels."""
    return abs(int(travelled_px) % (2 * MOUTH_WIDEST) - MOUTH_WIDEST)


def ripple(now_s: float) -> int:
    return int(now_s * 15) % RIPPLE_FRAMES


def seat_icon(seat: int, size_px: int, colour_blind: bool = False) -> pygame.Surface:
    if is_pacman(seat):
        return pacman(size_px, RIGHT, 3, seat, colour_blind)
    return ghost(size_px, palette.SEAT_COLOURS[seat], mark=seat if colour_blind else 0)


@lru_cache(maxsize=1024)
def pacman(
    size_px: int,
    heading: int = RIGHT,
    mouth: int = 3,
    seat: int = PACMAN,
    marked: bool = False,
    body: Colour | None = None,
) -> pygame.Surface:
    """With a `body`, only his outline has the seat's colour."""
    colour, mark = palette.SEAT_COLOURS[seat], SEAT_TABLE[seat].start if marked else 0
    pen = Pen(size_px, colour)
    facing, gape = _HEADING_DEGREES[heading], mouth * 14
    dx, dy = DX[heading], DY[heading]
    # A mark needs the room behind the mouth.
    throat = 0 if mark else -2
    outline = arc((0, 0), _RADIUS, facing + gape, facing + 360 - gape)
    if mouth:
        outline.append((throat * dx, throat * dy))
    pen.polygon(body or colour, outline)
    if body:
        pen.stroke(
            colour,
            [(0.93 * x, 0.93 * y) for x, y in (*outline[::2], *outline[-2:], outline[0])],
            1.5,
        )
    ink = palette.WHITE if body == palette.FRIGHTENED else palette.BLACK
    draw_mark(pen, mark, (-3.2 * dx, -3.2 * dy), ink)
    return pen.finish()


@lru_cache(maxsize=16)
def fallen_pacman(size_px: int, seat: int) -> pygame.Surface:
    """Out cold, with crosses for eyes."""
    colour = palette.dim(palette.SEAT_COLOURS[seat], 0.7)
    pen = Pen(size_px, colour)
    pen.oval(colour, (0, 0), _RADIUS)
    for x, slope in product((-2.7, 2.7), (-1.3, 1.3)):
        pen.stroke(palette.BLACK, [(x - 1.3, -1.6 - slope), (x + 1.3, -1.6 + slope)], 0.9)
    pen.oval(palette.BLACK, (0, 3), 1.3)
    return pen.finish()


@lru_cache(maxsize=256)
def faded(sprite: pygame.Surface) -> pygame.Surface:
    copy = sprite.copy()
    copy.set_alpha(_FADED_ALPHA)
    return copy


@lru_cache(maxsize=8 * DEATH_FRAMES)
def dying_pacman(size_px: int, frame: int, seat: int = PACMAN) -> pygame.Surface:
    """He opens until nothing is left, and pops."""
    colour = palette.SEAT_COLOURS[seat]
    pen = Pen(size_px, colour)
    if frame < _FOLDING_FRAMES:
        gape = 25 + 152 * frame / (_FOLDING_FRAMES - 1)
        pen.polygon(colour, [*arc((0, 0), _RADIUS, 270 + gape, 630 - gape), (0, 1)])
    else:
        burst = (frame - _FOLDING_FRAMES + 1) / (DEATH_FRAMES - _FOLDING_FRAMES)
        inner = arc((0, 0), 0.5 + 6.3 * burst**1.5, 0, 324, step=36)
        outer = arc((0, 0), 3 + 4.2 * burst**0.7, 0, 324, step=36)
        for spark in zip(inner, outer, strict=True):
            pen.stroke(colour, list(spark), 1)
    return pen.finish()


@lru_cache(maxsize=512)
def ghost(
    size_px: int, colour: Colour, heading: int = RIGHT, frame: int = 0, mark: int = 0
) -> pygame.Surface:
    """`frame` ripples the skirt. `mark` is the seat whose shape it wears, or 0 for none."""
    image = _body(size_px, colour, frame, mark).copy()
    image.blit(eyes(size_px, heading), (0, 0))
    return image


@lru_cache(maxsize=128)
def frightened_ghost(
    size_px: int, white: bool = False, frame: int = 0, mark: int = 0
) -> pygame.Surface:
    image = _body(size_px, palette.WHITE if white else palette.FRIGHTENED, frame, mark).copy()
    image.blit(_frightened_face(size_px, palette.RED if white else palette.DOT), (0, 0))
    return image


@lru_cache(maxsize=64)
def eyes(size_px: int, heading: int = RIGHT) -> pygame.Surface:
    pen = Pen(size_px, palette.WHITE)
    dx, dy = DX[heading], DY[heading]
    for side in (-2.7, 2.7):
        x, y = side + dx * 0.9, -1.7 + dy * 0.8
        pen.oval(palette.WHITE, (x, y), 2.05, 1.22)
        pen.oval(palette.PUPIL, (x + dx * 0.9, y + dy * 1.3), 1.15)
    return pen.finish()


@lru_cache(maxsize=64)
def fruit(size_px: int, kind: int) -> pygame.Surface:
    """`kind` indexes `FRUIT_NAMES`."""
    colour, draw = FRUITS[kind]
    pen = Pen(size_px, colour)
    draw(pen)
    return pen.finish()


@lru_cache(maxsize=128)
def disc(size_px: int, colour: Colour = palette.DOT) -> pygame.Surface:
    """A dot or an energizer. It fills its square."""
    pen = Pen(size_px, colour)
    pen.oval(colour, (0, 0), 8)
    return pen.finish()


@lru_cache(maxsize=256)
def arrow(size_px: int, colour: Colour, heading: int) -> pygame.Surface:
    pen = Pen(size_px, palette.BLACK)
    dx, dy = DX[heading], DY[heading]
    shape = [(5, 0), (-3.6, 6), (-1.4, 0), (-3.6, -6), (5, 0)]
    points = [(ahead * dx - aside * dy, ahead * dy + aside * dx) for ahead, aside in shape]
    pen.stroke(palette.BLACK, points, 3.4)
    pen.polygon(colour, points)
    pen.stroke(colour, points, 1)
    return pen.finish()


@lru_cache(maxsize=256)
def ring(size_px: int, colour: Colour, width: float = 0.7, degrees: int = 360) -> pygame.Surface:
    """Drawn clockwise from the top. `width` is in sixteenths of the size."""
    pen = Pen(size_px, colour)
    outside = arc((0, 0), 7.9, 270, 270 + degrees, step=6)
    pen.polygon(colour, outside + arc((0, 0), 7.9 - width, 270 + degrees, 270, step=6))
    return pen.finish()


@lru_cache(maxsize=16)
def target(size_px: int, colour: Colour) -> pygame.Surface:
    pen = Pen(size_px, colour)
    for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
        pen.stroke(colour, [(7 * dx, 3 * dy), (7 * dx, 7 * dy), (3 * dx, 7 * dy)], 1.7)
    return pen.finish()


@lru_cache(maxsize=256)
def _body(size_px: int, colour: Colour, frame: int, mark: int) -> pygame.Surface:
    pen = Pen(size_px, colour)
    shift = 2 * pi * frame / RIPPLE_FRAMES
    hem = [
        (_RADIUS * (1 - step / 18), 5.8 + 1.1 * cos(step * pi / 6 + shift)) for step in range(37)
    ]
    pen.polygon(colour, arc((0, -0.2), _RADIUS, 180, 360) + hem)
    if mark:
        _draw_headgear(pen, mark, colour)
    return pen.finish()


def _draw_headgear(pen: Pen, seat: int, colour: Colour) -> None:
    """Headgear changes the outline, so it can be told at a glance without colour."""
    if seat == BLINKY:
        for side in (-1, 1):
            pen.polygon(colour, [(side * 6.6, -1), (side * 7.2, -8), (side * 2, -6)])
    elif seat == PINKY:
        bow = [(-4, -8), (4, -4.4), (4, -8), (-4, -4.4)]
        pen.stroke(palette.BLACK, [*bow, bow[0]], 1.2)
        pen.polygon(palette.WHITE, bow)
    elif seat == INKY:
        for y in (1.7, 3.7):
            pen.box(palette.BLACK, -_RADIUS, y - 0.45, _RADIUS, y + 0.45)
    else:
        pen.box(palette.BLACK, -6, -5.4, 6, -4.2)
        pen.box(palette.WHITE, -3.6, -8, 3.6, -5.4)
        pen.stroke(palette.WHITE, [(-6.8, -5.3), (6.8, -5.3)], 1.1)


@lru_cache(maxsize=16)
def _frightened_face(size_px: int, colour: Colour) -> pygame.Surface:
    pen = Pen(size_px, colour)
    for side in (-2.2, 2.2):
        pen.oval(colour, (side, -1.8), 1.15)
    pen.stroke(colour, [(step * 1.5, 2.5 - 0.7 * cos(step * pi)) for step in range(-3, 4)], 0.9)
    return pen.finish()
