"""A part of the page. Screens cut these up, so that one layout serves a window of any shape."""

from typing import NamedTuple


class Area(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def middle(self) -> float:
        """The x half-way across."""
        return self.left + self.width / 2

    @property
    def centre_y(self) -> float:
        return self.top + self.height / 2

    def inset(self, x: float, y: float = 0) -> "Area":
        return self.centred(max(0, self.width - 2 * x), max(0, self.height - 2 * y))

    def centred(self, width: float, height: float | None = None) -> "Area":
        """An area of this size in the middle. It is never larger than this one."""
        width = min(width, self.width)
        height = self.height if height is None else min(height, self.height)
        return Area(self.middle - width / 2, self.centre_y - height / 2, width, height)

    def cut_top(self, height: float, gap: float = 0) -> tuple["Area", "Area"]:
        """The piece cut off, and what is left beyond the gap. So too for the other three."""
        piece, rest = _share(self.height, height, gap)
        return self._replace(height=piece), self._replace(top=self.bottom - rest, height=rest)

    def cut_bottom(self, height: float, gap: float = 0) -> tuple["Area", "Area"]:
        piece, rest = _share(self.height, height, gap)
        return self._replace(top=self.bottom - piece, height=piece), self._replace(height=rest)

    def cut_left(self, width: float, gap: float = 0) -> tuple["Area", "Area"]:
        piece, rest = _share(self.width, width, gap)
        return self._replace(width=piece), self._replace(left=self.right - rest, width=rest)

    def cut_right(self, width: float, gap: float = 0) -> tuple["Area", "Area"]:
        piece, rest = _share(self.width, width, gap)
        return self._replace(left=self.right - piece, width=piece), self._replace(width=rest)

    def grid(self, count: int, columns: int, gap: float = 0) -> list["Area"]:
        """`count` equal cells in reading order. A last row that is not full is centred."""
        rows = max(1, -(-count // columns))
        across, down = (self.width + gap) / columns, (self.height + gap) / rows
        cells = []
        for index in range(count):
            row, column = divmod(index, columns)
            missing = max(0, (row + 1) * columns - count)
            left = self.left + (column + missing / 2) * across
            cells.append(Area(left, self.top + row * down, across - gap, down - gap))
        return cells


def _share(whole: float, piece: float, gap: float) -> tuple[float, float]:
    """A piece of no size needs no gap."""
    return min(piece, whole), max(0, whole - piece - (gap if piece else 0))
