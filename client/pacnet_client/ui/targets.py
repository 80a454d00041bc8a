"""What a frame offers to the pointer and to the keyboard. Drawing fills it in."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import pygame


class Hotspot(NamedTuple):
    rect: pygame.Rect
    click: Callable[[], object]
    hover: Callable[[], object] | None
    # It acts for as long as it is held, so even a finger clicks it on the way down.
    held: bool = False


class DragArea(NamedTuple):
    rect: pygame.Rect
    # Called with how many pixels the finger has moved down.
    drag: Callable[[float], None]


class TextBox(NamedTuple):
    """The field being typed in. A phone lays its own over it, which brings up its keyboard."""

    rect: pygame.Rect
    text: str
    max_chars: int
    secret: bool
    placeholder: str


@dataclass
class Targets:
    # These two are in the order drawn, so the last is on top.
    hotspots: list[Hotspot] = field(default_factory=list)
    drag_areas: list[DragArea] = field(default_factory=list)
    text_box: TextBox | None = None
    # Where a passing message hides nothing that matters, if the top of the window will not do.
    toast_rect: pygame.Rect | None = None

    def hotspot_at(self, pos: tuple[int, int]) -> Hotspot | None:
        return next((each for each in self.hotspots[::-1] if each.rect.collidepoint(pos)), None)

    def drag_area_at(self, pos: tuple[int, int]) -> DragArea | None:
        return next((each for each in self.drag_areas[::-1] if each.rect.collidepoint(pos)), None)

    def clear(self) -> None:
        self.hotspots.clear()
        self.drag_areas.clear()
        self.text_box = self.toast_rect = None
