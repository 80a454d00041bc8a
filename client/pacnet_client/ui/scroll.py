"""A window onto something taller than the room that it has."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Final

from pacnet_client.input.events import Input, Press, Wheel
from pacnet_client.render import palette
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import ROW_HEIGHT, Canvas
from pacnet_shared.geometry import DY

_BAR_WIDTH: Final = 3
_SHORTEST_THUMB: Final = 6


class Scroll:
    def __init__(self) -> None:
        # How far down the content the window starts, and how far it can.
        self.offset = 0.0
        self._furthest = 0.0

    def move(self, units: float) -> None:
        self.offset = max(0.0, min(self.offset + units, self._furthest))

    def reveal(self, top: float, bottom: float, height: float) -> None:
        """Move no further than it takes for a window of this height to show that stretch."""
        self.offset = max(bottom - height, min(self.offset, top))

    def handle(self, event: Input) -> None:
        """The wheel, and up and down. Dragging needs no help from the scene."""
        if isinstance(event, Wheel):
            self.move(event.rows_down * ROW_HEIGHT)
        elif isinstance(event, Press) and event.direction is not None:
            self.move(DY[event.direction] * ROW_HEIGHT)

    @contextmanager
    def showing(self, canvas: Canvas, area: Area, height: float) -> Iterator[Area]:
        """Gives the place of content this tall. What is drawn there shows only within `area`."""
        self._furthest = max(0.0, height - area.height)
        self.move(0)
        content = area._replace(top=area.top - self.offset, height=height)
        # Rounding can leave content that was made to fit a hair too tall.
        if self._furthest < 0.5:
            yield content
            return
        canvas.drag_area(area, lambda units: self.move(-units))
        with canvas.clipped(area):
            yield content
        self._draw_bar(canvas, area, height)

    def _draw_bar(self, canvas: Canvas, area: Area, height: float) -> None:
        """It stands in the margin, to the right of the area."""
        track = Area(area.right + 1.5, area.top, _BAR_WIDTH, area.height)
        thumb = max(_SHORTEST_THUMB, area.height * area.height / height)
        above = (area.height - thumb) * self.offset / self._furthest
        canvas.fill(track, palette.PANEL, 1.5)
        canvas.fill((track.left, track.top + above, _BAR_WIDTH, thumb), palette.BLUE, 1.5)
        if not canvas.touch:
            halves = Area(area.right, area.top, 12, area.height).grid(2, 1)
            for half, way in zip(halves, (-1, 1), strict=True):
                canvas.hotspot(half, partial(self.move, way * area.height))
