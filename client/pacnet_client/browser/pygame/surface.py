"""Surfaces. Each is a canvas in the browser, or a part of one."""

from collections.abc import Iterable
from itertools import count
from typing import Any, Final

from pacnet_client.browser.pygame import batch
from pacnet_client.browser.pygame.batch import BLIT, FILL, Colour, queued, rgba
from pacnet_client.browser.pygame.constants import SRCALPHA
from pacnet_client.browser.pygame.errors import error
from pacnet_client.browser.pygame.rect import Pair, Rect, sides, whole_rect

_SCREEN: Final = 0
_numbers: Final = count(_SCREEN + 1)


class _Canvas:
    """Lives for as long as a surface shows it."""

    def __init__(self, width: int, height: int, has_alpha: bool) -> None:
        self.number = next(_numbers)
        batch.add(batch.CREATE, self.number, width, height, has_alpha)

    def __del__(self) -> None:
        batch.add(batch.FREE, self.number)


class Surface:
    """Beyond pygame's names, it tells the stand-in's other modules where its pixels are.

    They are on the canvas numbered `canvas`, from `left` and `top`. `bounds` is the left, top,
    right and bottom of what may be drawn on, in the canvas's own coordinates.
    """

    __slots__ = (
        "__weakref__",
        "_alpha",
        "_owner",
        "bounds",
        "canvas",
        "has_alpha",
        "height",
        "left",
        "size",
        "top",
        "width",
    )

    def __init__(self, size: Pair, flags: int = 0) -> None:
        width, height = int(size[0]), int(size[1])
        if width < 0 or height < 0:
            raise error("Invalid resolution for Surface")
        has_alpha = bool(flags & SRCALPHA)
        self._show(_Canvas(width, height, has_alpha), has_alpha, 0, 0, width, height)

    @staticmethod
    def of_screen(width: int, height: int) -> "Surface":
        screen = object.__new__(Surface)
        screen._show(None, False, 0, 0, width, height)
        return screen

    def _show(
        self, owner: _Canvas | None, has_alpha: bool, left: int, top: int, width: int, height: int
    ) -> None:
        self._owner = owner
        self._alpha = 255
        self.canvas = owner.number if owner else _SCREEN
        self.has_alpha = has_alpha
        self.left, self.top = left, top
        self.width, self.height = self.size = width, height
        self.bounds = left, top, left + width, top + height

    def get_size(self) -> tuple[int, int]:
        return self.size

    def get_rect(self, **places: Any) -> Rect:
        rect = whole_rect(0, 0, self.width, self.height)
        return rect.move_to(**places) if places else rect

    def get_clip(self) -> Rect:
        left, top, right, bottom = self.bounds
        return whole_rect(left - self.left, top - self.top, right - left, bottom - top)

    def set_clip(self, area: Any) -> None:
        clip = self.get_rect() if area is None else self.get_rect().clip(area)
        clip.move_ip(self.left, self.top)
        self.bounds = clip.left, clip.top, clip.right, clip.bottom

    def set_alpha(self, alpha: int) -> None:
        self._alpha = min(max(int(alpha), 0), 255)

    def subsurface(self, *area: Any) -> "Surface":
        x, y, width, height = sides(area)
        if x < 0 or y < 0 or x + width > self.width or y + height > self.height:
            raise ValueError("subsurface rectangle outside surface area")
        part = object.__new__(Surface)
        part._show(self._owner, self.has_alpha, self.left + x, self.top + y, width, height)
        return part

    def blank(self, size: Pair) -> "Surface":
        """A new surface of the same kind."""
        return Surface(size, SRCALPHA if self.has_alpha else 0)

    def copy(self) -> "Surface":
        twin = self.blank(self.size)
        twin._alpha = self._alpha
        batch.add(BLIT, twin.canvas, self.canvas, self.left, self.top, *self.size, 0, 0, 255, 0)
        return twin

    def fill(self, color: Colour, rect: Any = None, special_flags: int = 0) -> None:
        left, top, right, bottom = self.bounds
        if rect is not None:
            x, y, width, height = sides(rect)
            x, y = x + self.left, y + self.top
            left, top = max(left, x), max(top, y)
            right, bottom = min(right, x + width), min(bottom, y + height)
        if left < right and top < bottom:
            colour, width, height = rgba(color, self.has_alpha), right - left, bottom - top
            queued.extend((FILL, 7, self.canvas, left, top, width, height, colour, special_flags))

    def blit(
        self, source: "Surface", dest: Any = (0, 0), area: Any = None, special_flags: int = 0
    ) -> Rect:
        """Most of a frame's drawing is this, so it calls as little as it can."""
        if type(dest) is Rect:
            x, y = dest._x + self.left, dest._y + self.top
        else:
            x, y = int(dest[0]) + self.left, int(dest[1]) + self.top
        from_x, from_y, width, height = source.left, source.top, source.width, source.height
        if area is not None:
            wanted = Rect(area)
            part = wanted.clip(0, 0, width, height)
            x, y = x + part.left - wanted.left, y + part.top - wanted.top
            from_x, from_y, width, height = sides(part.move(from_x, from_y))

        left, top, right, bottom = self.bounds
        if x < left:
            from_x, width, x = from_x + left - x, width - left + x, left
        if y < top:
            from_y, height, y = from_y + top - y, height - top + y, top
        if x + width > right:
            width = right - x
        if y + height > bottom:
            height = bottom - y
        if width <= 0 or height <= 0:
            return whole_rect(x - self.left, y - self.top, 0, 0)
        queued.extend((BLIT, 10, self.canvas, source.canvas, from_x, from_y, width, height))
        queued.extend((x, y, source._alpha, special_flags))
        return whole_rect(x - self.left, y - self.top, width, height)

    def fblits(self, pairs: Iterable[tuple["Surface", Any]], special_flags: int = 0) -> None:
        for source, dest in pairs:
            self.blit(source, dest, None, special_flags)
