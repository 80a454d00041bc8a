"""The eight bonus fruits."""

from collections.abc import Callable
from typing import Final

from pacnet_client.online.smoothing import Point
from pacnet_client.render.palette import (
    BLACK,
    BLUE,
    CYAN,
    GREEN,
    RED,
    WHITE,
    YELLOW,
    Colour,
    mix,
)
from pacnet_client.render.pen import Pen, arc

_STALK: Final[Colour] = (214, 150, 80)
_PEACH: Final[Colour] = (255, 160, 70)
_LIME: Final[Colour] = (150, 225, 60)
_GRAPE: Final[Colour] = (175, 90, 255)
_STEEL: Final[Colour] = (215, 222, 240)


def _berry(pen: Pen, colour: Colour, centre: Point, radius: float) -> None:
    x, y = centre
    pen.oval(mix(colour, BLACK, 0.35), centre, radius)
    pen.oval(colour, (x - radius * 0.1, y - radius * 0.1), radius * 0.85)
    pen.oval(mix(colour, WHITE, 0.85), (x - radius * 0.4, y - radius * 0.35), radius * 0.2)


def _leaf(pen: Pen, x: float, y: float) -> None:
    edge = [(0, 0), (0.8, -1.6), (2.4, -2.2), (4.4, -1.8), (3.4, -0.2), (1.8, 0.4)]
    pen.polygon(GREEN, [(x + dx, y + dy) for dx, dy in edge])


def _cherries(pen: Pen) -> None:
    pen.stroke(_STALK, [(-3, 0), (-1, -3), (2, -5), (5, -5.6), (3, -3), (2.4, 1)], 0.9)
    _berry(pen, RED, (-3.3, 2), 3.2)
    _berry(pen, RED, (2.6, 3.4), 3.2)


def _strawberry(pen: Pen) -> None:
    pen.polygon(RED, arc((0, -1.2), 5.4, 160, 380, 0.7) + arc((0, 4.6), 1.9, 35, 145))
    for x, y in [(-3, -1), (0, -0.6), (3, -1), (-1.6, 1.8), (1.6, 1.8), (0, 4.2)]:
        pen.oval(mix(YELLOW, WHITE, 0.6), (x, y), 0.42, 1.5)
    pen.polygon(GREEN, [(0, -5.6), (4.6, -4), (2, -3.6), (0, -2), (-2, -3.6), (-4.6, -4)])
    pen.stroke(GREEN, [(0, -4.5), (0.5, -6.5)], 1.1)


def _peach(pen: Pen) -> None:
    _berry(pen, _PEACH, (0, 1.2), 5.5)
    pen.stroke(mix(_PEACH, RED, 0.55), arc((-2.6, 0.4), 5, -55, 45, step=20), 0.6)
    pen.stroke(_STALK, [(0, -3.9), (-0.4, -5.8)], 0.9)
    _leaf(pen, 0, -4.4)


def _apple(pen: Pen) -> None:
    pen.stroke(_STALK, [(0, -2.5), (0, -4.6), (-1, -6.2)], 1)
    pen.oval(mix(_LIME, BLACK, 0.2), (2, 1.5), 4, 1.28)
    pen.oval(_LIME, (-2, 1.5), 4, 1.28)
    pen.oval(_LIME, (1.4, 1.2), 3.6, 1.28)
    pen.stroke(WHITE, arc((-1.4, 1), 3.1, 180, 235, step=18), 0.9)
    _leaf(pen, 0.3, -4.4)


def _grapes(pen: Pen) -> None:
    pen.stroke(_STALK, [(0, -3), (-0.6, -6.3)], 1)
    _leaf(pen, 0, -4.6)
    for centre in [(0, 4.6), (-1.9, 1.5), (1.9, 1.5), (-3.7, -1.8), (3.7, -1.8), (0, -1.8)]:
        _berry(pen, _GRAPE, centre, 2.2)


def _galaxian(pen: Pen) -> None:
    for side in (-1, 1):
        wing = [(1, -1), (5, -2.5), (6.2, -6), (6.4, 0.5), (1, 4)]
        pen.polygon(mix(BLUE, CYAN, 0.3), [(x * side, y) for x, y in wing])
    pen.polygon(YELLOW, [(-3.2, -2), (3.2, -2), (0.9, 2.6), (0, 7), (-0.9, 2.6)])
    pen.polygon(RED, [(0, -6.4), (3.2, -2), (0, -0.6), (-3.2, -2)])


def _bell(pen: Pen) -> None:
    pen.oval(CYAN, (0, 4.9), 1.7)
    pen.oval(YELLOW, (0, -5.6), 1.1)
    pen.polygon(YELLOW, [*arc((0, -1.2), 4, 180, 360), (4.5, 2), (6, 4), (-6, 4), (-4.5, 2)])
    pen.stroke(mix(YELLOW, RED, 0.3), [(-5.6, 4), (5.6, 4)], 1.2)
    pen.stroke(WHITE, [(-2.7, 1), *arc((0, -1.2), 2.5, 180, 240, step=20)], 0.8)


def _key(pen: Pen) -> None:
    pen.stroke(_STEEL, [(0, -1), (0, 6)], 1.7)
    pen.stroke(_STEEL, [(0, 5.6), (2.9, 5.6)], 1.3)
    pen.stroke(_STEEL, [(0, 2.9), (2.3, 2.9)], 1.3)
    pen.stroke(CYAN, arc((0, -3.4), 2.9, 0, 360, 0.85, step=20), 1.8)


# In the order of `FRUIT_NAMES`, each with its main colour.
FRUITS: Final[tuple[tuple[Colour, Callable[[Pen], None]], ...]] = (
    (RED, _cherries),
    (RED, _strawberry),
    (_PEACH, _peach),
    (_LIME, _apple),
    (_GRAPE, _grapes),
    (BLUE, _galaxian),
    (YELLOW, _bell),
    (_STEEL, _key),
)
