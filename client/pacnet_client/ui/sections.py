"""A page made of parts that each know their own height, one under another."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import Canvas

_GAP: Final = 4


class Section(NamedTuple):
    # One of no height is left out.
    height: float
    draw: Callable[[Canvas, Area], object]


def total_height(sections: Sequence[Section]) -> float:
    return sum(each.height + _GAP for each in sections if each.height) - _GAP


def draw_sections(canvas: Canvas, area: Area, sections: Sequence[Section]) -> None:
    for height, draw in sections:
        if height:
            place, area = area.cut_top(height, _GAP)
            draw(canvas, place)
