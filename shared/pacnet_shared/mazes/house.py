"""The ghost house: finding it behind its door, and checking that ghosts can get in and out."""

from pacnet_shared.geometry import (
    DIRECTIONS,
    DX,
    DY,
    TILE_PX,
    Cell,
    Pixel,
    centre_of,
    opposite,
    px_past_centre,
)
from pacnet_shared.mazes.corridors import Corridors, cell_at
from pacnet_shared.mazes.model import House, Start
from pacnet_shared.mazes.source import DOOR, WALL

# Ghosts use as much of a house as the arcade's has, and bob less in a shallower one.
_BOB_PX_BY_DEPTH = {1: 1, 2: 3, 3: 4}
_SPREAD_PX = 16


def find_house(corridors: Corridors) -> tuple[House, tuple[Start, ...]] | None:
    """The house behind the door, and where the four ghosts start. None if there is no door."""
    door = corridors.grid.find(DOOR)
    if not door:
        return None
    outward = _facing(corridors, door)
    out_x, out_y = DX[outward], DY[outward]
    side_x, side_y = abs(out_y), abs(out_x)

    def is_room(cell: Cell, sideways: int, depth: int) -> bool:
        col, row = cell.col + side_x * sideways, cell.row + side_y * sideways
        return all(
            corridors.is_hollow(col - out_x * step, row - out_y * step)
            for step in range(1, depth + 1)
        )

    depth = max(d for d in _BOB_PX_BY_DEPTH if all(is_room(cell, 0, d) for cell in door))
    spread_px = min((len(door) - 1) * TILE_PX // 2, _SPREAD_PX)
    for beyond in (1, 2):
        if not (is_room(door[0], -beyond, depth) and is_room(door[-1], beyond, depth)):
            break
        spread_px = min(spread_px + TILE_PX, _SPREAD_PX)

    first, last = centre_of(*door[0]), centre_of(*door[-1])
    door_x, door_y = (first.x + last.x) // 2, (first.y + last.y) // 2
    gate = Pixel(door_x + out_x * TILE_PX, door_y + out_y * TILE_PX)
    inside_px = (depth + 1) * TILE_PX // 2
    x, y = door_x - out_x * inside_px, door_y - out_y * inside_px
    return House(outward, _BOB_PX_BY_DEPTH[depth]), (
        Start(*gate, corridors.headings_at(*gate)[0]),
        Start(x, y, opposite(outward)),
        Start(x - side_x * spread_px, y - side_y * spread_px, outward),
        Start(x + side_x * spread_px, y + side_y * spread_px, outward),
    )


def _facing(corridors: Corridors, door: list[Cell]) -> int:
    grid, first = corridors.grid, door[0]

    def opens(cell: Cell, way: int) -> bool:
        in_front = Cell(cell.col + DX[way], cell.row + DY[way])
        behind = Cell(cell.col - DX[way], cell.row - DY[way])
        return in_front in corridors.exits and corridors.is_hollow(*behind)

    cause = "a door needs a corridor in front and a closed room behind; look for a gap in the house"
    ways = [way for way in DIRECTIONS if opens(first, way)]
    if not ways:
        raise grid.fault(cause, *door)
    outward = ways[0]
    for index, cell in enumerate(door):
        if cell != (first.col + abs(DY[outward]) * index, first.row + abs(DX[outward]) * index):
            raise grid.fault("a maze has one door, in a straight line; make this a wall", cell)
        if not opens(cell, outward):
            raise grid.fault(cause, cell)
    return outward


def home_of(start: Start, house: House) -> Pixel:
    """A ghost starts half-way through its bob, and revives at the inner end of it."""
    return Pixel(
        start.x - DX[house.outward] * house.bob_px, start.y - DY[house.outward] * house.bob_px
    )


def can_live_at(corridors: Corridors, start: Start, house: House, gate: Start) -> bool:
    """Whether a ghost can bob there, cross to the gate's line and go out through the door."""
    out_x, out_y = DX[house.outward], DY[house.outward]
    home = home_of(start, house)
    top = home_of(start, house._replace(outward=opposite(house.outward)))
    top_in_line = Pixel(gate.x, top.y) if out_y else Pixel(top.x, gate.y)
    doorway = cell_at(gate.x - out_x * TILE_PX, gate.y - out_y * TILE_PX)
    return (
        start.heading in (house.outward, opposite(house.outward))
        and (gate.x - top.x) * out_x + (gate.y - top.y) * out_y > 0
        and px_past_centre(gate.x, gate.y, house.outward) == 0
        and corridors.grid.at(*doorway) == DOOR
        and all(corridors.is_hollow(*cell) for cell in _box(cell_at(*home), cell_at(*top_in_line)))
        and all(corridors.grid.at(*cell) != WALL for cell in _box(cell_at(*top_in_line), doorway))
    )


def _box(corner: Cell, other: Cell) -> list[Cell]:
    left, right = sorted((corner.col, other.col))
    top, bottom = sorted((corner.row, other.row))
    return [Cell(col, row) for row in range(top, bottom + 1) for col in range(left, right + 1)]
