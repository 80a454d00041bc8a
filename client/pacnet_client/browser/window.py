"""The page's canvas, as the game's window."""

import json
from typing import Any, cast

import pygame

from pacnet_client.browser import host
from pacnet_client.browser.pygame import batch
from pacnet_client.browser.pygame.surface import Surface
from pacnet_client.ui.targets import TextBox


class CanvasWindow:
    """A point of its `size` is a CSS pixel."""

    surface: pygame.Surface
    size: tuple[int, int]
    density: float
    touch: bool
    is_full_screen: bool

    def __init__(self) -> None:
        self.can_fill_screen = host.can_fill_screen()
        self.has_vsync_choice = False
        self._field: dict[str, Any] | None = None
        self.fit()

    def fit(self) -> None:
        """Follow the page, which may have been turned, zoomed or first touched."""
        screen = json.loads(host.fit_screen())
        self.surface = cast(pygame.Surface, Surface.of_screen(*screen["pixels"]))
        self.size = tuple(screen["size"])
        self.density = self.surface.width / self.size[0]
        self.touch, self.is_full_screen = screen["touch"], screen["full_screen"]

    def set_full_screen(self, on: bool) -> None:
        host.set_full_screen(on)

    def edit_text(self, box: TextBox | None) -> None:
        field = box and {
            "box": [px / self.density for px in box.rect],
            "shown": self.touch,
            "text": box.text,
            "max_chars": box.max_chars,
            "secret": box.secret,
            "placeholder": box.placeholder,
        }
        if field != self._field:
            self._field = field
            if field is None:
                host.hide_field()
            else:
                host.show_field(json.dumps(field))

    def present(self) -> None:
        batch.flush()
