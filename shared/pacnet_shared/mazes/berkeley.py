"""Berkeley's layouts and pacai's boards mark starts in their own ways. This puts them in ours."""

from dataclasses import replace
from typing import Final

from pacnet_shared.geometry import Cell
from pacnet_shared.mazes.corridors import WHEREVER_OPEN, explore_in_steps
from pacnet_shared.mazes.source import DOOR, Grid
from pacnet_shared.steps import Steps

_DIGITS: Final = "0123456789"


def in_our_terms(grid: Grid, start_is_set: bool) -> Steps[Grid]:
    """`start_is_set` says that a setting places Pac-Man, so the grid need not."""
    marks, numbered = grid.find("P"), grid.find(_DIGITS)
    agents = {int(grid.at(*cell)): cell for cell in numbered}
    has_door = any(DOOR in row for row in grid.rows)
    if agents and len(agents) == len(numbered) and not (marks or start_is_set or has_door):
        grid = _seat_agents(grid, agents)
    else:
        grid = grid.painted(dict.fromkeys(grid.find("1234"), "G"))
    if grid.foreign and not (start_is_set or has_door):
        grid = yield from _drop_spare_starts(grid)
    return grid


def _seat_agents(grid: Grid, agents: dict[int, Cell]) -> Grid:
    """The lowest number is Pac-Man, and the rest are ghosts, unless they are on his team."""
    first = min(agents)
    team = [cell for number, cell in agents.items() if number % 2 == first % 2]
    rivals = [cell for cell in agents.values() if cell not in team]

    def halves(cells: list[Cell]) -> set[bool]:
        return {2 * cell.col < grid.width for cell in cells}

    # On a capture map the odd and the even numbers have a half each. Some have flags, too.
    is_capture = len(team) == len(rivals) and halves(team).isdisjoint(halves(rivals))
    tiles = dict.fromkeys(grid.find("Ff") + team, " ")
    tiles |= dict.fromkeys(rivals if is_capture else agents.values(), "G")
    return replace(grid.painted(tiles | {agents[first]: "P"}), foreign=True)


def _drop_spare_starts(grid: Grid) -> Steps[Grid]:
    """Search problems cage a ghost that takes no part, and team games have several Pac-Men."""
    marks = grid.find("P")
    if not marks:
        return grid
    first = marks[0]
    reached = (yield from explore_in_steps(grid, first, WHEREVER_OPEN)).exits
    spare = [cell for cell in grid.find("G") if cell not in reached]
    spare += [mark for mark in marks if abs(mark.col - first.col) + abs(mark.row - first.row) > 1]
    return grid.painted(dict.fromkeys(spare, " "))
