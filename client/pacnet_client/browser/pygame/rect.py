"""Rectangles of whole pixels. As in pygame, fractions are cut off towards zero."""

from array import array
from collections.abc import Iterator, Sequence
from typing import Any

Pair = Sequence[float]


def _pair(x_name: str, y_name: str) -> Any:
    """The property that reads and sets two others."""

    def read(rect: "Rect") -> tuple[int, int]:
        return getattr(rect, x_name), getattr(rect, y_name)

    def write(rect: "Rect", pair: Pair) -> None:
        setattr(rect, x_name, pair[0])
        setattr(rect, y_name, pair[1])

    return property(read, write)


def sides(area: Any) -> tuple[int, int, int, int]:
    """Left, top, width and height, from any of the ways in which pygame takes a rectangle."""
    if type(area) is Rect:
        return area._x, area._y, area._w, area._h
    count = len(area)
    if count == 1:
        return sides(area[0])
    if count == 2:
        (x, y), (w, h) = area
    else:
        x, y, w, h = area
    return int(x), int(y), int(w), int(h)


def whole_rect(x: int, y: int, w: int, h: int) -> "Rect":
    """Quicker than `Rect`, for numbers that are known to be whole."""
    rect = object.__new__(Rect)
    rect._x, rect._y, rect._w, rect._h = x, y, w, h
    return rect


class Rect:
    __slots__ = ("_h", "_w", "_x", "_y")

    def __init__(self, *area: Any) -> None:
        self._x, self._y, self._w, self._h = sides(area) if area else (0, 0, 0, 0)

    @property
    def left(self) -> int:
        return self._x

    @left.setter
    def left(self, value: float) -> None:
        self._x = int(value)

    @property
    def top(self) -> int:
        return self._y

    @top.setter
    def top(self, value: float) -> None:
        self._y = int(value)

    @property
    def width(self) -> int:
        return self._w

    @width.setter
    def width(self, value: float) -> None:
        self._w = int(value)

    @property
    def height(self) -> int:
        return self._h

    @height.setter
    def height(self, value: float) -> None:
        self._h = int(value)

    @property
    def right(self) -> int:
        return self._x + self._w

    @right.setter
    def right(self, value: float) -> None:
        self._x = int(value) - self._w

    @property
    def bottom(self) -> int:
        return self._y + self._h

    @bottom.setter
    def bottom(self, value: float) -> None:
        self._y = int(value) - self._h

    @property
    def centerx(self) -> int:
        return self._x + int(self._w / 2)

    @centerx.setter
    def centerx(self, value: float) -> None:
        self._x = int(value) - int(self._w / 2)

    @property
    def centery(self) -> int:
        return self._y + int(self._h / 2)

    @centery.setter
    def centery(self, value: float) -> None:
        self._y = int(value) - int(self._h / 2)

    x, y = left, top
    size = _pair("width", "height")
    center = _pair("centerx", "centery")
    topleft = _pair("left", "top")
    midbottom = _pair("centerx", "bottom")

    def __iter__(self) -> Iterator[int]:
        return iter(sides(self))

    def __len__(self) -> int:
        return 4

    def __getitem__(self, index: int) -> int:
        return sides(self)[index]

    def __bool__(self) -> bool:
        return self._w != 0 and self._h != 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rect | tuple | list) and sides(self) == tuple(other)

    def __repr__(self) -> str:
        return f"Rect{sides(self)}"

    def copy(self) -> "Rect":
        return whole_rect(self._x, self._y, self._w, self._h)

    def move(self, *by: Any) -> "Rect":
        dx, dy = by[0] if len(by) == 1 else by
        return whole_rect(self._x + int(dx), self._y + int(dy), self._w, self._h)

    def move_to(self, **places: Any) -> "Rect":
        moved = self.copy()
        for name, value in places.items():
            setattr(moved, name, value)
        return moved

    def inflate(self, *by: Any) -> "Rect":
        dx, dy = map(int, by[0] if len(by) == 1 else by)
        return whole_rect(self._x - int(dx / 2), self._y - int(dy / 2), self._w + dx, self._h + dy)

    def clamp(self, *area: Any) -> "Rect":
        x, y, w, h = sides(area)
        left = x + w // 2 - self._w // 2 if self._w >= w else min(max(self._x, x), x + w - self._w)
        top = y + h // 2 - self._h // 2 if self._h >= h else min(max(self._y, y), y + h - self._h)
        return whole_rect(left, top, self._w, self._h)

    def clip(self, *area: Any) -> "Rect":
        x, y, w, h = sides(area)
        left, top = max(self._x, x), max(self._y, y)
        right, bottom = min(self.right, x + w), min(self.bottom, y + h)
        if right <= left or bottom <= top:
            return whole_rect(self._x, self._y, 0, 0)
        return whole_rect(left, top, right - left, bottom - top)

    def fit(self, *area: Any) -> "Rect":
        x, y, w, h = sides(area)
        # pygame reckons in single precision, which decides the last pixel.
        ratio = max(array("f", (self._w / w, self._h / h)))
        width, height = map(int, array("f", (self._w / ratio, self._h / ratio)))
        return whole_rect(x + (w - width) // 2, y + (h - height) // 2, width, height)

    def move_ip(self, *by: Any) -> None:
        self._x, self._y, _, _ = sides(self.move(*by))

    def clamp_ip(self, *area: Any) -> None:
        self._x, self._y, _, _ = sides(self.clamp(*area))

    def contains(self, *area: Any) -> bool:
        x, y, w, h = sides(area)
        return self.collidepoint(x, y) and x + w <= self.right and y + h <= self.bottom

    def collidepoint(self, *point: Any) -> bool:
        x, y = point[0] if len(point) == 1 else point
        return 0 <= int(x) - self._x < self._w and 0 <= int(y) - self._y < self._h

    def colliderect(self, *area: Any) -> bool:
        return bool(self.clip(*area))
