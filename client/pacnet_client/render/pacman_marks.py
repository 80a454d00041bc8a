"""The shapes that tell Pac-Men apart without colour."""

from typing import Final

from pacnet_client.online.smoothing import Point
from pacnet_client.render import palette
from pacnet_client.render.pen import Pen, arc

# By a Pac-Man's place among the Pac-Men: filled shapes, and then strokes. The first has neither.
_MARKS: Final[tuple[tuple[list[list[Point]], list[list[Point]]], ...]] = (
    ([], []),
    ([arc((0, 0), 2, 0, 360)], []),
    ([[(0, -2.5), (2.4, 1.8), (-2.4, 1.8)]], []),
    ([], [[(-1.7, -1.7), (1.7, 1.7)], [(1.7, -1.7), (-1.7, 1.7)]]),
    ([], [[(-1.9, -1.2), (1.9, -1.2)], [(-1.9, 1.2), (1.9, 1.2)]]),
    ([], [[(-1.7, -1.7), (1.7, -1.7), (1.7, 1.7), (-1.7, 1.7), (-1.7, -1.7)]]),
    ([], [[(-1.9, -1.6), (0, 1.9), (1.9, -1.6)]]),
    ([], [[(0, -2.2), (0, 2.2)]]),
)


def draw_mark(pen: Pen, mark: int, centre: Point, colour: palette.Colour) -> None:
    """It stays upright whichever way he faces, so that it is always the same shape."""
    shapes, strokes = _MARKS[mark]
    for shape in shapes:
        pen.polygon(colour, [(centre[0] + x, centre[1] + y) for x, y in shape])
    for stroke in strokes:
        pen.stroke(colour, [(centre[0] + x, centre[1] + y) for x, y in stroke], 1.2)
