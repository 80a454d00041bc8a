"""What a maze gets where its header is silent. On the classic grid, these are the arcade's values.

Recordings and the network carry the results, so these rules may change without breaking either.
"""

from pacnet_shared.geometry import DX, DY, LEFT, RIGHT, TILE_PX, UP, Cell, Pixel, centre_of
from pacnet_shared.mazes.corridors import Corridors, cell_at, explore_in_steps
from pacnet_shared.mazes.header import MAX_SLOW_AREAS, Area
from pacnet_shared.mazes.model import House, Start
from pacnet_shared.mazes.source import Grid
from pacnet_shared.steps import Steps

_SLOW_TILES = 5
_NO_UP_REACH_PX = 12
_T_JUNCTION = 1 << UP | 1 << LEFT | 1 << RIGHT


def pacman_pixel(grid: Grid) -> Pixel:
    """At the P, or between two that touch, which centres him in a maze of even width."""
    marks = grid.find("P")
    if not marks:
        raise grid.fault("there is no Pac-Man start; put a P in a corridor")
    first, last = marks[0], marks[-1]
    if abs(last.col - first.col) + abs(last.row - first.row) > 1 or len(marks) > 2:
        raise grid.fault(
            "Pac-Man has a start already; keep one P, or two side by side", *marks[::-1]
        )
    one, other = centre_of(*first), centre_of(*last)
    return Pixel((one.x + other.x) // 2, (one.y + other.y) // 2)


def ghosts_without_house(corridors: Corridors, pacman: Cell) -> tuple[Start, ...]:
    """At the first four Gs, shared if there are fewer; with none, as far from Pac-Man as can be."""
    marks = corridors.grid.find("G")[:4]
    for mark in marks:
        if mark not in corridors.exits:
            cause = "this ghost is walled in; open a way out, or give it a door with -"
            raise corridors.grid.fault(cause, mark)
        if mark == pacman:
            raise corridors.grid.fault("this ghost starts on Pac-Man; move one of them", mark)
    pixels = [centre_of(*cell) for cell in marks or [next(reversed(corridors.exits))]]
    starts = []
    for ghost in range(4):
        turn, place = divmod(ghost, len(pixels))
        # Ghosts that share a start set off in different directions.
        headings = corridors.headings_at(*pixels[place])
        starts.append(Start(*pixels[place], headings[turn % len(headings)]))
    return tuple(starts)


def scatter_targets(grid: Grid) -> tuple[Cell, ...]:
    right, below = grid.width - 1, grid.height
    return Cell(right - 2, -4), Cell(2, -4), Cell(right, below), Cell(0, below)


def fruit(corridors: Corridors, house: House | None, ghosts: tuple[Start, ...]) -> Pixel:
    """Behind the house if a corridor runs there; otherwise mid-maze, off the ghosts' starts."""
    grid = corridors.grid
    if house:
        for step in range(1, max(grid.width, grid.height)):
            x = ghosts[0].x - DX[house.outward] * TILE_PX * step
            y = ghosts[0].y - DY[house.outward] * TILE_PX * step
            if corridors.headings_at(x, y):
                return Pixel(x, y)
    taken = {cell_at(ghost.x, ghost.y) for ghost in ghosts}

    def unfitness(cell: Cell) -> tuple[bool, int]:
        across, down = 2 * cell.col + 1 - grid.width, 2 * cell.row + 1 - grid.height
        return cell in taken, across * across + down * down

    return centre_of(*min(corridors.exits, key=unfitness))


def slow_areas(corridors: Corridors) -> tuple[Area, ...]:
    """From each tunnel's mouth inwards, up to the first turning."""
    areas = []
    for mouth, way in corridors.mouths():
        straight = 1 << way | 1 << (way ^ 2)
        run = []
        for step in range(_SLOW_TILES):
            cell = Cell(mouth.col - DX[way] * step, mouth.row - DY[way] * step)
            if corridors.exits.get(cell) != straight:
                break
            run.append(cell)
        if run:
            areas.append(Area(*min(run), *max(run)))
    return tuple(areas[:MAX_SLOW_AREAS])


def no_up_tiles(corridors: Corridors, gate: Start, pacman: Start) -> Steps[tuple[Cell, ...]]:
    """The T-junctions beside the gate and Pac-Man's start, unless that makes a hiding place."""
    tiles = {
        cell: None
        for start in (gate, pacman)
        for col in range(corridors.grid.width)
        if corridors.exits.get(cell := Cell(col, start.y // TILE_PX)) == _T_JUNCTION
        and 0 < abs(centre_of(*cell).x - start.x) <= _NO_UP_REACH_PX
    }
    if not tiles:
        return ()
    start = cell_at(gate.x, gate.y)
    for_ghosts = yield from explore_in_steps(corridors.grid, start, corridors.tunnels(), tiles)
    return tuple(tiles) if len(for_ghosts.exits) == len(corridors.exits) else ()
