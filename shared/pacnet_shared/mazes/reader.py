"""Text to `Maze`: our own files, Berkeley's layouts, and pacai's and JPacman's boards.

It decodes mazes from the network and from recordings too, so its work is bounded and it raises
nothing but `BadMaze`.
"""

from collections.abc import Iterable
from typing import Final

from pacnet_shared.geometry import DIRECTION_NAMES, DX, DY, LEFT, RIGHT, Cell, Pixel
from pacnet_shared.limits import MAZE_BYTES
from pacnet_shared.mazes import derive
from pacnet_shared.mazes import header as keys
from pacnet_shared.mazes.berkeley import in_our_terms
from pacnet_shared.mazes.corridors import WHEREVER_OPEN, Corridors, cell_at, explore_in_steps
from pacnet_shared.mazes.header import Area, Header, key_of
from pacnet_shared.mazes.house import can_live_at, find_house, home_of
from pacnet_shared.mazes.model import DOT, ENERGIZER, MARGIN, House, Maze, Start
from pacnet_shared.mazes.other_formats import other_format
from pacnet_shared.mazes.source import DOOR, WALL, BadMaze, Grid, SettingLine, split_source
from pacnet_shared.steps import Steps, finish

_GHOST_NAMES: Final = ("Blinky", "Pinky", "Inky", "Clyde")
_ARCADE_HOUSE_LIMITS: Final = ((0, 0, 30, 60), (0, 0, 0, 50), (0, 0, 0, 0))
_ARCADE_GLOBAL_LIMITS: Final = (7, 17, 32)
_FOOD: Final = {".": DOT, "o": ENERGIZER}


def read_maze(text: str, default_name: str = "custom") -> Maze:
    return finish(read_in_steps(text, default_name))


def read_source(text: str) -> Steps[tuple[list[SettingLine], Grid]]:
    """A file's settings, unread, and its tiles in our own spelling, playable or not."""
    try:
        lines, grid = split_source(text)
        yield
        grid = yield from in_our_terms(grid, any(key_of(line) == keys.PACMAN.key for line in lines))
        grid.refuse_unknown_tiles()
    except BadMaze as fault:
        raise other_format(text[:MAZE_BYTES]) or fault from None
    return lines, grid


def read_in_steps(text: str, default_name: str = "custom") -> Steps[Maze]:
    """`read_maze` for a server, which runs its ticks between the steps."""
    lines, grid = yield from read_source(text)
    header = Header(lines)
    header.settle(keys.FORMAT, lambda: keys.FORMAT_VERSION)
    name = header.settle(keys.NAME, str) or keys.NAME.read(default_name) or "custom"
    header.record(keys.NAME, name)

    yield
    corridors, pacman = yield from _pacman(header, grid)
    _check_tunnels(header, corridors)
    yield
    food = _food(corridors)
    yield
    house, ghosts = _ghosts(header, corridors, pacman)
    gates = homes = tuple(Pixel(ghost.x, ghost.y) for ghost in ghosts)
    if house:
        gates = gates[:1] * 4
        # Blinky revives in Pinky's place.
        homes = tuple(home_of(ghosts[ghost], house) for ghost in (1, 1, 2, 3))
    fruit = header.settle(keys.FRUIT, lambda: derive.fruit(corridors, house, ghosts))
    if not corridors.headings_at(*fruit):
        cause = "the fruit is not in a corridor that Pac-Man can reach"
        raise header.fault(keys.FRUIT, cause, cell_at(*fruit))
    slow = header.settle(keys.SLOW, lambda: derive.slow_areas(corridors))
    no_up = header.given(keys.NO_UP)
    if no_up is None:
        no_up = (yield from derive.no_up_tiles(corridors, ghosts[0], pacman)) if house else ()
        header.record(keys.NO_UP, no_up)
    yield
    exits = _by_tile(grid, [*corridors.exits.items(), *_unseen_exits(corridors)])
    yield
    slow_tiles = _slow_tiles(header, grid, slow)
    yield

    maze = Maze(
        name=name,
        colour=header.settle(keys.COLOUR, lambda: keys.COLOURS["blue"]),
        text="",
        rows=grid.rows,
        width=grid.width,
        height=grid.height,
        stride=grid.width + 2 * MARGIN,
        exits=exits,
        food=_by_tile(grid, food.items()),
        slow=slow_tiles,
        no_up=_no_up_tiles(header, corridors, no_up),
        dot_count=len(food),
        pacman_start=pacman,
        ghost_starts=ghosts,
        house=house,
        gates=gates,
        homes=homes,
        scatter_targets=header.settle(keys.SCATTER, lambda: derive.scatter_targets(grid)),
        fruit=fruit,
        pinky_ahead_tiles=header.settle(keys.PINKY_AHEAD, lambda: 4),
        inky_ahead_tiles=header.settle(keys.INKY_AHEAD, lambda: 2),
        clyde_radius_tiles=header.settle(keys.CLYDE_RADIUS, lambda: 8),
        house_limits=(),
        global_limits=(),
    )
    maze.global_limits = tuple(map(maze.scaled, _ARCADE_GLOBAL_LIMITS))
    maze.house_limits = header.settle(
        keys.HOUSE_LIMITS,
        lambda: tuple(tuple(map(maze.scaled, level)) for level in _ARCADE_HOUSE_LIMITS),
    )
    maze.text = header.spelling() + "".join(f"\n{row.rstrip()}" for row in grid.rows) + "\n"
    return maze


def _pacman(header: Header, grid: Grid) -> Steps[tuple[Corridors, Start]]:
    at = header.given(keys.PACMAN) or derive.pacman_pixel(grid)
    cell = cell_at(at.x, at.y)
    if grid.at(*cell) in (WALL, DOOR):
        raise header.fault(keys.PACMAN, "Pac-Man does not start in a corridor", cell)
    corridors = yield from explore_in_steps(grid, cell, header.given(keys.TUNNELS) or WHEREVER_OPEN)
    if len(corridors.exits) == 1:
        raise grid.fault("Pac-Man is walled in; open a way out", cell)
    start = header.settle(
        keys.PACMAN, lambda: Start(at.x, at.y, corridors.headings_at(at.x, at.y)[0])
    )
    if cause := _bad_start(corridors, "Pac-Man", start):
        raise header.fault(keys.PACMAN, cause, cell)
    return corridors, start


def _check_tunnels(header: Header, corridors: Corridors) -> None:
    found = corridors.tunnels()
    wanted = header.settle(keys.TUNNELS, lambda: found)
    for axis, shut in (("row", wanted.rows - found.rows), ("column", wanted.cols - found.cols)):
        if shut:
            line, grid = min(shut), corridors.grid
            ends = [Cell(0, line), Cell(grid.width - 1, line)]
            if axis == "column":
                ends = [Cell(line, 0), Cell(line, grid.height - 1)]
            raise header.fault(keys.TUNNELS, f"{axis} {line} needs a corridor at both ends", *ends)


def _bad_start(corridors: Corridors, who: str, start: Start) -> str | None:
    headings = corridors.headings_at(start.x, start.y)
    if not headings:
        return f"{who} does not start in a corridor"
    if start.heading not in headings:
        return f"{who} faces a wall; try {DIRECTION_NAMES[headings[0]]}"
    return None


def _food(corridors: Corridors) -> dict[Cell, int]:
    grid = corridors.grid
    food = {cell: _FOOD[grid.at(*cell)] for cell in grid.find("".join(_FOOD))}
    if not food:
        raise grid.fault("there is nothing to eat; put . in the corridors")
    if lost := [cell for cell in food if cell not in corridors.exits]:
        raise grid.fault("Pac-Man cannot reach this dot; open a way to it or remove it", *lost)
    return food


def _ghosts(
    header: Header, corridors: Corridors, pacman: Start
) -> tuple[House | None, tuple[Start, ...]]:
    pacman_cell = cell_at(pacman.x, pacman.y)
    house = header.settle(keys.HOUSE, lambda: (find_house(corridors) or (None,))[0])

    def derived() -> tuple[Start, ...]:
        if not house:
            return derive.ghosts_without_house(corridors, pacman_cell)
        if found := find_house(corridors):
            return found[1]
        raise header.fault(keys.HOUSE, "the house has no door; draw one with -")

    ghosts = header.settle(keys.GHOSTS, derived)
    for ghost, (who, start) in enumerate(zip(_GHOST_NAMES, ghosts, strict=True)):
        cause = None
        if house and ghost > 0:
            if not can_live_at(corridors, start, house, ghosts[0]):
                cause = f"{who} needs room to bob in the house, and a way out to Blinky's start"
        elif cell_at(start.x, start.y) == pacman_cell:
            cause = f"{who} starts on Pac-Man; move one of them"
        else:
            cause = _bad_start(corridors, who, start)
        if cause:
            cell = cell_at(start.x, start.y)
            if header.given(keys.GHOSTS):
                raise header.fault(keys.GHOSTS, cause, cell)
            if header.given(keys.HOUSE):
                raise header.fault(keys.HOUSE, cause, cell)
            raise corridors.grid.fault(cause, cell)
    return house, ghosts


def _slow_tiles(header: Header, grid: Grid, areas: Iterable[Area]) -> bytes:
    slow = bytearray(_by_tile(grid, ()))
    for area in areas:
        if area.right >= grid.width or area.bottom >= grid.height:
            cause = f"a slow area is outside the grid, which ends at {grid.width - 1}"
            raise header.fault(keys.SLOW, f"{cause},{grid.height - 1}")
        run = b"\1" * (area.right - area.left + 1)
        for row in range(area.top, area.bottom + 1):
            first = _tile(grid, area.left, row)
            slow[first : first + len(run)] = run
    return bytes(slow)


def _no_up_tiles(header: Header, corridors: Corridors, cells: tuple[Cell, ...]) -> bytes:
    through = 1 << LEFT | 1 << RIGHT
    for cell in cells:
        # Anywhere else, a ghost could be left with no way on.
        if corridors.exits.get(cell, 0) & through != through:
            cause = f"{cell.col},{cell.row} needs a corridor to its left and to its right"
            raise header.fault(keys.NO_UP, cause, cell)
    return _by_tile(corridors.grid, ((cell, 1) for cell in cells))


def _unseen_exits(corridors: Corridors) -> list[tuple[Cell, int]]:
    return [
        (Cell(mouth.col + DX[way] * step, mouth.row + DY[way] * step), 1 << way | 1 << (way ^ 2))
        for mouth, way in corridors.mouths()
        for step in range(1, MARGIN + 1)
    ]


def _tile(grid: Grid, col: int, row: int) -> int:
    return (row + MARGIN) * (grid.width + 2 * MARGIN) + col + MARGIN


def _by_tile(grid: Grid, values: Iterable[tuple[Cell, int]]) -> bytes:
    tiles = bytearray((grid.width + 2 * MARGIN) * (grid.height + 2 * MARGIN))
    for cell, value in values:
        tiles[_tile(grid, *cell)] = value
    return bytes(tiles)
