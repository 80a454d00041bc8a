"""The part of pygame that the client uses, on Canvas 2D and Web Audio.

`install` makes `import pygame` find it. The names and their meanings are pygame's.
"""

import sys
from collections.abc import Callable

from pacnet_client.browser.pygame import (
    _sdl2,
    constants,
    draw,
    event,
    font,
    key,
    mixer,
    mouse,
    transform,
)
from pacnet_client.browser.pygame.constants import *  # noqa: F403
from pacnet_client.browser.pygame.errors import error
from pacnet_client.browser.pygame.event import Event
from pacnet_client.browser.pygame.rect import Rect
from pacnet_client.browser.pygame.surface import Surface
from pacnet_client.browser.pygame.vector import Vector2

__all__ = [
    "Event",
    "Rect",
    "Surface",
    "Vector2",
    "constants",
    "draw",
    "error",
    "event",
    "font",
    "key",
    "mixer",
    "mouse",
    "transform",
]


def install() -> None:
    sys.modules["pygame"] = sys.modules[__name__]
    sys.modules["pygame._sdl2"] = _sdl2


def register_quit(callback: Callable[[], object]) -> None:
    """A page is closed, and never quits."""
