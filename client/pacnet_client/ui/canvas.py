"""Drawing in page units, so that a screen is laid out once for every window size."""

import copy
from collections.abc import Callable
from functools import lru_cache
from typing import Final, NamedTuple

import pygame

from pacnet_client.render import font, labels, palette, sprites
from pacnet_client.render.font import Align
from pacnet_client.render.palette import Colour

PAGE_WIDTH: Final = 384
PAGE_HEIGHT: Final = 288
MIDDLE: Final = PAGE_WIDTH / 2
LABEL_HEIGHT: Final = 10

# Left, top, width and height, in page units.
Box = tuple[float, float, float, float]

HIGHLIGHT: Final = palette.mix(palette.PANEL, palette.BLUE, 0.3)


class Hotspot(NamedTuple):
    rect: pygame.Rect
    click: Callable[[], object]
    hover: Callable[[], object] | None


class Canvas:
    """The page is centred in the window. A unit is one pixel of the pixel font."""

    def __init__(self, surface: pygame.Surface) -> None:
        self.surface = surface
        fit = max(0.25, min(surface.width / PAGE_WIDTH, surface.height / PAGE_HEIGHT))
        # A whole scale is the sharpest, and worth a slightly wider border.
        self.scale: float = int(fit) if int(fit) >= 0.85 * fit else int(fit * 8) / 8
        self._left = (surface.width - self.px(PAGE_WIDTH)) // 2
        self._top = (surface.height - self.px(PAGE_HEIGHT)) // 2
        # What can be clicked, in the order drawn.
        self.hotspots: list[Hotspot] = []

    def part(self, rect: pygame.Rect, width: float) -> "Canvas":
        """A canvas with its origin at `rect`'s corner, on which `rect` is `width` units wide."""
        part = copy.copy(self)
        part.scale, part._left, part._top = max(0.25, rect.width / width), rect.left, rect.top
        return part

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
        width: float = PAGE_WIDTH,
    ) -> float:
        """Our own words, in the pixel font, shrunk to fit `width`. Returns how wide they are."""
        scale = font.fitting_scale(text, self.scale * size, self.px(width))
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
        width: float = PAGE_WIDTH,
    ) -> float:
        """Sentences and anything that a person typed, cut to `width`. Returns how wide it is."""
        at, size_px = self.point(x, y), self.px(size)
        box = labels.draw_label(self.surface, text, at, size_px, colour, align, self.px(width))
        return box.width / self.scale

    def label_width(self, text: str, size: float = LABEL_HEIGHT) -> float:
        return labels.render_label(text, self.px(size)).width / self.scale

    def wrap(self, text: str, width: float, size: float = LABEL_HEIGHT) -> list[str]:
        size_px, width_px = self.px(size), self.px(width)
        parts = (labels.wrap_label(part, size_px, width_px) for part in text.split("\n"))
        return [line for lines in parts for line in lines]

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
        self.hotspots.append(Hotspot(self.rect(box), click, hover))

    def hotspot_at(self, pos: tuple[int, int]) -> Hotspot | None:
        return next((spot for spot in self.hotspots[::-1] if spot.rect.collidepoint(pos)), None)


def text_width(text: str) -> float:
    return font.text_size(text, 1)[0]


@lru_cache(maxsize=2)
def _shade(size: tuple[int, int], opacity: int) -> pygame.Surface:
    shade = pygame.Surface(size)
    shade.set_alpha(opacity)
    return shade
