"""The cursor, the tool in hand, and the stroke being made with it."""

from collections.abc import Iterator

from pacnet_client.scenes.editor.document import Document
from pacnet_client.scenes.editor.draft import Draft
from pacnet_client.scenes.editor.tools import TOOLS, apply
from pacnet_shared.geometry import Cell
from pacnet_shared.mazes.source import WALL


class Brush:
    def __init__(self, document: Document) -> None:
        self._document = document
        draft = document.draft
        walls = [[tile == WALL for tile in row] for row in draft.rows]
        # In solid rock the first stroke should cut a corridor, as a wall would not show.
        is_rock = sum(map(sum, walls)) > 0.8 * draft.width * draft.height
        self.tool = TOOLS[1] if is_rock else TOOLS[0]
        # It starts on only where it would not spoil a lopsided maze.
        self.mirror = all(row == row[::-1] for row in walls)
        self._cursor = Cell(1, 1)
        # The draft before the stroke; None while the brush is up.
        self._before: Draft | None = None

    @property
    def cursor(self) -> Cell:
        return self._within(self._cursor)

    @property
    def is_down(self) -> bool:
        return self._before is not None

    def press(self) -> None:
        self._before = self._document.draft
        self._paint(self.cursor)

    def lift(self) -> None:
        self._before = None

    def move_to(self, cell: Cell) -> None:
        start, self._cursor = self.cursor, self._within(cell)
        if self.is_down:
            path = list(_path(start, self._cursor))
            for each in path if self.tool.trails else path[-1:]:
                self._paint(each)

    def _paint(self, cell: Cell) -> None:
        assert self._before is not None
        under = self._document.draft if self.tool.trails else self._before
        self._document.edit(apply(self.tool, under, cell, self.mirror), since=self._before)

    def _within(self, cell: Cell) -> Cell:
        draft = self._document.draft
        return Cell(max(0, min(cell.col, draft.width - 1)), max(0, min(cell.row, draft.height - 1)))


def _path(start: Cell, end: Cell) -> Iterator[Cell]:
    """With no diagonal step, so that a corridor drawn quickly can still be walked."""
    col, row = start
    while (col, row) != end:
        if abs(end.col - col) >= abs(end.row - row):
            col += 1 if end.col > col else -1
        else:
            row += 1 if end.row > row else -1
        yield Cell(col, row)
