"""The window: its first size, full screen, HiDPI, and how often it is drawn."""

import os
from collections.abc import Sequence
from math import ceil
from typing import Final

import pygame

from pacnet_client.render import sprites
from pacnet_client.ui.canvas import PAGE_HEIGHT, PAGE_WIDTH
from pacnet_client.ui.targets import TextBox
from pacnet_shared.errors import PacnetError

# The rest is left for the title bar and the task bar.
_DESKTOP_SHARE: Final = 0.88
_SMALLEST: Final = (PAGE_WIDTH * 3 // 4, PAGE_HEIGHT * 3 // 4)
_LEAST_HZ: Final = 60
# Every pixel of every frame is drawn by the processor. This many is full HD at 144 Hz.
_PIXELS_PER_S: Final = 300_000_000
_HEADLESS_DRIVERS: Final = ("offscreen", "dummy")


def first_size(desktop: Sequence[int], saved: Sequence[int]) -> tuple[int, int]:
    """The size last used, if this desktop has room for it; else the largest page that fits."""
    if saved and saved[0] <= desktop[0] and saved[1] <= desktop[1]:
        return max(saved[0], _SMALLEST[0]), max(saved[1], _SMALLEST[1])
    fit = _DESKTOP_SHARE * min(desktop[0] / PAGE_WIDTH, desktop[1] / PAGE_HEIGHT)
    scale = int(fit) if fit >= 2 else fit
    return int(PAGE_WIDTH * scale), int(PAGE_HEIGHT * scale)


def frame_rate_hz(refresh_hz: int, pixels: int) -> float:
    """The display's rate, or for a large window a half or a third of it, so motion stays even."""
    refresh_hz = max(refresh_hz, _LEAST_HZ)
    affordable = ceil(refresh_hz * pixels / _PIXELS_PER_S)
    # A display that is sold as 120 Hz may call itself 119.
    return refresh_hz / max(1, min(affordable, (refresh_hz + 1) // _LEAST_HZ))


class Window:
    can_fill_screen = has_vsync_choice = True

    # SDL reports a finger as the mouse.
    touch = False

    def __init__(self, saved_size: Sequence[int], vsync: bool) -> None:
        # Without this, Windows stretches and blurs the window on a scaled display.
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
        try:
            pygame.display.init()
            # With no display SDL falls back to drawing nowhere, which would look like a hang.
            unasked = "SDL_VIDEODRIVER" not in os.environ
            if unasked and pygame.display.get_driver() in _HEADLESS_DRIVERS:
                raise pygame.error("there is no display")
            if vsync:
                # SDL can wait for the display only when it presents through the graphics card.
                os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "1")
                os.environ.setdefault("SDL_RENDER_VSYNC", "1")
            elif pygame.display.get_driver() == "x11":
                # X takes our pixels as they are. SDL would load OpenGL just to copy them.
                os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
            size = first_size(pygame.display.get_desktop_sizes()[0], saved_size)
            self._window = pygame.Window("pacnet", size, resizable=True, allow_high_dpi=True)
        except pygame.error as error:
            raise PacnetError(
                f"cannot open a window ({error}); pacnet-server and pacnet bot need none"
            ) from None
        self._window.minimum_size = _SMALLEST
        self._window.set_icon(sprites.pacman(64))
        self._refresh_hz = _refresh_hz(0)

    @property
    def frame_rate_hz(self) -> float:
        return frame_rate_hz(self._refresh_hz, self.surface.width * self.surface.height)

    def notice(self, event: pygame.Event) -> None:
        """Follows the window from one display to another."""
        if event.type == pygame.WINDOWDISPLAYCHANGED:
            self._refresh_hz = _refresh_hz(event.display_index)

    @property
    def surface(self) -> pygame.Surface:
        return self._window.get_surface()

    @property
    def size(self) -> tuple[int, int]:
        """In the desktop's points, which on HiDPI are larger than the surface's pixels."""
        return self._window.size

    @property
    def density(self) -> float:
        return self.surface.width / self.size[0]

    def edit_text(self, box: TextBox | None) -> None:
        if box is not None:
            # SDL places an input method's candidates in points.
            pygame.key.set_text_input_rect([round(px / self.density) for px in box.rect])

    def set_full_screen(self, on: bool) -> None:
        if on:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()

    def present(self) -> None:
        self._window.flip()

    def close(self) -> None:
        self._window.destroy()


def _refresh_hz(display: int) -> int:
    """0 if it does not say, or has been unplugged."""
    rates = pygame.display.get_desktop_refresh_rates()
    return rates[display] if display < len(rates) else 0
