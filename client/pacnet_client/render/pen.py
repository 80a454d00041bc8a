"""Smooth shapes at any size: drawn large, then scaled down."""

from collections.abc import Iterable
from itertools import pairwise
from math import cos, radians, sin
from typing import Final

import pygame

from pacnet_client.online.smoothing import Point
from pacnet_client.render.palette import Colour
from pacnet_client.render.rehearsal import note_new_thing

# A sprite's side, in the units that a pen takes. The origin is in the middle.
SIDE: Final = 16


class Pen:
    def __init__(self, size_px: int, edge: Colour) -> None:
        """`edge` is the main colour. Scaling blends it, not black, into the outline."""
        note_new_thing()
        self._size_px = max(1, size_px)
        self._side_px = self._size_px * (4 if size_px < 48 else 3 if size_px < 128 else 2)
        self._unit_px = self._side_px / SIDE
        self._image = pygame.Surface((self._side_px, self._side_px), pygame.SRCALPHA)
        self._image.fill((*edge, 0))

    def polygon(self, colour: Colour, points: Iterable[Point]) -> None:
        # pygame includes both edges of a polygon, hence the half pixel.
        middle, unit = self._side_px / 2 - 0.01, self._unit_px
        corners = [(middle + x * unit, middle + y * unit) for x, y in points]
        pygame.draw.polygon(self._image, colour, corners)

    def oval(self, colour: Colour, centre: Point, radius: float, tall: float = 1.0) -> None:
        self.polygon(colour, arc(centre, radius, 0, 360, tall))

    def box(self, colour: Colour, left: float, top: float, right: float, bottom: float) -> None:
        self.polygon(colour, [(left, top), (right, top), (right, bottom), (left, bottom)])

    def stroke(self, colour: Colour, points: list[Point], width: float) -> None:
        """A line with round ends and joints."""
        for start, end in pairwise(points):
            angle = pygame.Vector2(end[0] - start[0], end[1] - start[1]).as_polar()[1]
            caps = arc(end, width / 2, angle - 90, angle + 90, step=30)
            self.polygon(colour, caps + arc(start, width / 2, angle + 90, angle + 270, step=30))

    def finish(self) -> pygame.Surface:
        return pygame.transform.smoothscale(self._image, (self._size_px, self._size_px))


def arc(
    centre: Point, radius: float, start: float, end: float, tall: float = 1.0, step: float = 9
) -> list[Point]:
    """Points on a circle, or an oval. Angles are degrees clockwise from the right."""
    count = max(1, round(abs(end - start) / step))
    angles = (radians(start + (end - start) * index / count) for index in range(count + 1))
    return [(centre[0] + radius * cos(a), centre[1] + radius * tall * sin(a)) for a in angles]
