"""Drawing in page units, so that a screen is laid out once for every window size.

A desktop window shows a page of 384 by 288 units, as large as fits. On a phone that would be too
small to read or to tap, so there a unit keeps its size and the page takes the window's shape.
"""

import copy
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from math import ceil
from typing import Final

import pygame

from pacnet_client.render import font, labels, palette, sprites
from pacnet_client.render.display import DESKTOP, LEAST_TAP_POINTS, Display
from pacnet_client.render.font import Align
from pacnet_client.render.glyphs import GLYPHS
from pacnet_client.render.names import fitting_size
from pacnet_client.render.palette import Colour
from pacnet_client.ui.area import Area
from pacnet_client.ui.targets import DragArea, Hotspot, Targets

PAGE_WIDTH: Final = 384
PAGE_HEIGHT: Final = 288
LABEL_HEIGHT: Final = 10
SMALLEST_LABEL: Final = 8
ROW_HEIGHT: Final = 16

# Left, top, width and height, in page units. An `Area` is one.
Box = tuple[float, float, float, float]

HIGHLIGHT: Final = palette.mix(palette.PANEL, palette.BLUE, 0.3)

# At this size an ordinary label is 15.6-point type, and the smallest is 12.5.
_READABLE_POINTS_PER_UNIT: Final = 1.75
# No screen is laid out for less, so a smaller window has to shrink it.
_LEAST_SHORT_SIDE: Final = 180
_LEAST_LONG_SIDE: Final = 320


class Canvas:
    """The page is centred in the window. A unit is one pixel of the pixel font."""

    def __init__(self, surface: pygame.Surface, display: Display = DESKTOP) -> None:
        self.surface = surface
        self.display = display
        self.targets = Targets()
        short, long = sorted(surface.size)
        readable_scale = min(
            _READABLE_POINTS_PER_UNIT * display.density,
            short / _LEAST_SHORT_SIDE,
            long / _LEAST_LONG_SIDE,
        )
        self.least_label_px = round(SMALLEST_LABEL * readable_scale)
        self._place_desktop_page()
        if display.touch or self.scale < readable_scale:
            self._place(surface.get_rect(), max(self.scale, readable_scale))

    def part(self, rect: pygame.Rect, scale: float | None = None) -> "Canvas":
        """A canvas whose page is `rect`. Its units are `scale` pixels, or else as they are here."""
        part = copy.copy(self)
        part._place(rect, self.scale if scale is None else scale)
        return part

    def on(self, surface: pygame.Surface, scale: float) -> "Canvas":
        """A canvas for the same display that fills another surface, with targets of its own."""
        other = self.part(surface.get_rect(), scale)
        other.surface, other.targets = surface, Targets()
        return other

    def unseen(self) -> "Canvas":
        """The same page, on which nothing shows or can be clicked."""
        other = copy.copy(self)
        other.surface, other.targets = pygame.Surface((1, 1)), Targets()
        return other

    def _place_desktop_page(self) -> None:
        width, height = self.surface.size
        fit = max(0.25, min(width / PAGE_WIDTH, height / PAGE_HEIGHT))
        # A whole scale is the sharpest, and worth a slightly wider border.
        self.scale: float = int(fit) if int(fit) >= 0.85 * fit else int(fit * 8) / 8
        self._left = (width - self.px(PAGE_WIDTH)) // 2
        self._top = (height - self.px(PAGE_HEIGHT)) // 2
        self.page = Area(0, 0, PAGE_WIDTH, PAGE_HEIGHT)

    def _place(self, rect: pygame.Rect, scale: float) -> None:
        self.scale = max(0.25, scale)
        self._left, self._top = rect.left, rect.top
        self.page = Area(0, 0, rect.width / self.scale, rect.height / self.scale)

    @property
    def touch(self) -> bool:
        return self.display.touch

    @property
    def narrow(self) -> bool:
        """As on an upright phone: things that stand side by side on a desktop must be stacked."""
        return self.page.width < _LEAST_LONG_SIDE - 1

    @property
    def short(self) -> bool:
        """As on a phone held sideways: there is width to spare, but no height."""
        return self.page.height < PAGE_HEIGHT - 1

    @property
    def row_height(self) -> int:
        """The height of a row or a button, and the least size of anything to tap."""
        tap = ceil(LEAST_TAP_POINTS * self.display.density / self.scale) if self.touch else 0
        return max(ROW_HEIGHT, tap)

    def px(self, units: float) -> int:
        return round(units * self.scale)

    def point(self, x: float, y: float) -> tuple[int, int]:
        return self._left + self.px(x), self._top + self.px(y)

    def rect(self, box: Box) -> pygame.Rect:
        return pygame.Rect(self.point(box[0], box[1]), (self.px(box[2]), self.px(box[3])))

    def clear(self) -> None:
        self.surface.fill(palette.BLACK)

    def dim(self, opacity: int = 185) -> None:
        self.surface.blit(_shade(self.surface.size, opacity))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        colour: Colour = palette.WHITE,
        align: Align = "left",
        size: float = 1,
        width: float | None = None,
    ) -> float:
        """Our own words, in the pixel font, shrunk to fit `width`. Returns how wide they are."""
        if not all(char in GLYPHS for char in text):
            # A name has found its way in.
            return self.name(text, x, y - size, colour, align, size * LABEL_HEIGHT, width)
        scale = font.fitting_scale(text, self.scale * size, self._room_px(width))
        box = font.draw_text(self.surface, text, self.point(x, y), scale, colour, align)
        return box.width / self.scale

    def label(
        self,
        text: str,
        x: float,
        y: float,
        colour: Colour = palette.WHITE,
        align: Align = "left",
        size: float = LABEL_HEIGHT,
        width: float | None = None,
    ) -> float:
        """Sentences and anything that a person typed, cut to `width`. Returns how wide it is."""
        at, size_px, room_px = self.point(x, y), self.px(size), self._room_px(width)
        box = labels.draw_label(self.surface, text, at, size_px, colour, align, room_px)
        return box.width / self.scale

    def name(
        self,
        text: str,
        x: float,
        y: float,
        colour: Colour = palette.WHITE,
        align: Align = "left",
        size: float = LABEL_HEIGHT,
        width: float | None = None,
    ) -> float:
        """A label that would rather shrink, as far as it can still be read, than be cut."""
        room_px = self._room_px(width)
        fitted = fitting_size(text, self.px(size), self.least_label_px, room_px) / self.scale
        return self.label(text, x, y + (size - fitted) / 2, colour, align, fitted, width)

    def _room_px(self, width: float | None) -> int:
        return self.px(self.page.width if width is None else width)

    def label_width(self, text: str, size: float = LABEL_HEIGHT) -> float:
        return labels.render_label(text, self.px(size)).width / self.scale

    def wrap(self, text: str, width: float, size: float = LABEL_HEIGHT) -> list[str]:
        size_px, width_px = self.px(size), self.px(width)
        parts = (labels.wrap_label(part, size_px, width_px) for part in text.split("\n"))
        return [line for lines in parts for line in lines]

    def wrap_within(self, text: str, width: float, size: float, most_lines: int) -> list[str]:
        """The last line holds all that is left, so that drawing it ends in an ellipsis."""
        lines = self.wrap(text, width, size)
        if 0 < most_lines < len(lines):
            lines[most_lines - 1] = " ".join(lines[most_lines - 1 :])
        return lines[: max(0, most_lines)]

    def paragraph(
        self,
        text: str,
        x: float,
        y: float,
        width: float,
        colour: Colour = palette.WHITE,
        align: Align = "left",
        size: float = LABEL_HEIGHT,
    ) -> float:
        """Returns the y below its last line."""
        for line in self.wrap(text, width, size):
            self.label(line, x, y, colour, align, size, width)
            y += size + 1
        return y

    def paragraph_height(self, text: str, width: float, size: float = LABEL_HEIGHT) -> float:
        return len(self.wrap(text, width, size)) * (size + 1)

    def fill(self, box: Box, colour: Colour, radius: float = 3) -> None:
        pygame.draw.rect(self.surface, colour, self.rect(box), border_radius=self.px(radius))

    def outline(self, box: Box, colour: Colour, radius: float = 3) -> None:
        pygame.draw.rect(self.surface, colour, self.rect(box), max(1, self.px(1)), self.px(radius))

    def panel(self, box: Box, colour: Colour = palette.BLUE) -> None:
        """A box with the double wall of the maze's border."""
        left, top, width, height = box
        self.fill(box, palette.BLACK, 8)
        self.outline(box, colour, 8)
        self.outline((left + 3, top + 3, width - 6, height - 6), colour, 5)

    def sprite(self, image: pygame.Surface, x: float, y: float) -> None:
        """Centred on the point. Ask `sprites` for it at `px(size)`."""
        sprites.blit_centred(self.surface, image, self.point(x, y))

    def hotspot(
        self, box: Box, click: Callable[[], object], hover: Callable[[], object] | None = None
    ) -> None:
        if rect := self.rect(box).clip(self.surface.get_clip()):
            self.targets.hotspots.append(Hotspot(rect, click, hover))

    def drag_area(self, box: Box, drag: Callable[[float], None]) -> None:
        """`drag` is called with how many units a finger there has moved down."""
        self.targets.drag_areas.append(DragArea(self.rect(box), lambda px: drag(px / self.scale)))

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        """Meanwhile nothing outside the box is drawn or can be clicked."""
        before = self.surface.get_clip()
        self.surface.set_clip(self.rect(box).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)


def text_width(text: str) -> float:
    return font.text_size(text, 1)[0]


@lru_cache(maxsize=2)
def _shade(size: tuple[int, int], opacity: int) -> pygame.Surface:
    shade = pygame.Surface(size)
    shade.set_alpha(opacity)
    return shade
