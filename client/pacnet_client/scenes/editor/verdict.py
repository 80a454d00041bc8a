"""Whether a draft can be played, and if not, which tiles are to blame."""

from typing import NamedTuple

from pacnet_client.scenes.editor.draft import EMPTY, Draft
from pacnet_shared.geometry import Cell
from pacnet_shared.mazes.model import Maze
from pacnet_shared.mazes.reader import read_in_steps
from pacnet_shared.mazes.source import DOOR, WALL, BadMaze, setting_on
from pacnet_shared.steps import Steps


class Fault(NamedTuple):
    cause: str
    cells: frozenset[Cell]
    # The line of the setting that is wrong, or 0 if the grid is.
    setting_line: int


class Verdict(NamedTuple):
    # What the draft would be with its faults set aside, if that could be played.
    mended: Maze | None
    faults: tuple[Fault, ...]
    # Where the maze's top left is in the draft, as the reader leaves out blank edges.
    corner: Cell

    @property
    def maze(self) -> Maze | None:
        return None if self.faults else self.mended


def judge(draft: Draft) -> Steps[Verdict]:
    """The game's own reader decides. It stops at a fault, so each is set aside to find the next."""
    faults: list[Fault] = []
    corner = _corner(draft)
    while True:
        try:
            maze = yield from read_in_steps(draft.text)
        except BadMaze as error:
            fault = _placed(error, draft)
        else:
            return Verdict(maze, tuple(faults), corner)
        # Something that is missing now may only be what was set aside.
        if fault.cells or fault.setting_line or not faults:
            faults.append(fault)
        mended = _set_aside(fault, draft)
        if mended == draft:
            return Verdict(None, tuple(faults), corner)
        draft = mended


def _corner(draft: Draft) -> Cell:
    drawn = [(at, row) for at, row in enumerate(draft.rows) if row.strip()] or [(0, "")]
    return Cell(min(len(row) - len(row.lstrip()) for _, row in drawn), drawn[0][0])


def _placed(error: BadMaze, draft: Draft) -> Fault:
    left, top = _corner(draft)
    cells = (Cell(col + left, row + top) for col, row in error.cells)
    in_head = error.line <= len(draft.head) and setting_on(draft.head[error.line - 1], error.line)
    setting_line = error.line if in_head else 0
    return Fault(error.cause, frozenset(filter(draft.holds, cells)), setting_line)


def _set_aside(fault: Fault, draft: Draft) -> Draft:
    if fault.setting_line:
        return draft.commented_out(fault.setting_line)
    at = draft.grid.at
    mended = {".": EMPTY, "o": EMPTY, "G": EMPTY, DOOR: WALL}
    return draft.painted({cell: mended.get(at(*cell), at(*cell)) for cell in fault.cells})
