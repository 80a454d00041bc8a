"""Rounded wall outlines for any grid.

A wall tile's look depends only on its eight neighbours, so each kind is drawn once and stamped.
"""

from collections.abc import Sequence, Set
from functools import lru_cache
from itertools import product
from typing import Final

import pygame

from pacnet_client.online.smoothing import Point
from pacnet_client.render import palette
from pacnet_client.render.palette import Colour
from pacnet_client.render.pen import SIDE, Pen, arc
from pacnet_client.render.strips import Strips, strip_rows
from pacnet_shared.geometry import DIRECTIONS, DX, DY, TILE_PX
from pacnet_shared.mazes.model import Maze
from pacnet_shared.steps import Steps

_WALL: Final = "#"
_DOOR: Final = "-"
_CORRIDOR: Final = "."
# A corridor of a maze with thin walls, which have less room to give.
_ALLEY: Final = ":"
_VOID: Final = " "

# Lengths are in a pen's units, 16 to the tile. Actors are wider than a tile, so walls stand back
# from corridors. They do not from the void, which gives the border its double line.
_SETBACK: Final = {_CORRIDOR: 6.2, _ALLEY: 3.8, _VOID: 1.2, _DOOR: 0.0}
_LINE: Final = 1.8
_BLOCK_RADIUS: Final = 7.0
# Red, green and blue together, so that walls of any colour are as dark inside.
_FILL_BRIGHTNESS: Final = 48
_HALF: Final = SIDE / 2
# The glow is blurred at this many pixels to the tile, and then enlarged.
_GLOW_TILE_PX: Final = 4

# Clockwise from the top left, each with the angle at which its arc begins.
_CORNERS: Final = ((-1, -1, 180), (1, -1, 270), (1, 1, 0), (-1, 1, 90))
_AROUND: Final = tuple(product((-1, 0, 1), (-1, 0, 1)))

_Place = tuple[int, int]
_Around = dict[_Place, str]
Kinds = dict[_Place, str]


@lru_cache(maxsize=16)
def border_tiles(maze: Maze) -> int:
    """1 for a maze whose corridors run along its edge, which needs a wall drawn round it."""
    for row, col, way in product(range(maze.height), range(maze.width), DIRECTIONS):
        exits = maze.exits[maze.tile_of(col, row)]
        inside = 0 <= col + DX[way] < maze.width and 0 <= row + DY[way] < maze.height
        if exits and not inside and not exits >> way & 1:
            return 1
    return 0


@lru_cache(maxsize=16)
def has_thin_walls(maze: Maze) -> bool:
    return _has_thin_walls(maze.rows, _corridors_of(maze))


def _has_thin_walls(rows: Sequence[str], corridors: Set[_Place]) -> bool:
    """Whether a wall anywhere is one tile thick, with corridors on both sides of it."""
    return any(
        (col + 2 * dx, row + 2 * dy) in corridors and rows[row + dy][col + dx] == _WALL
        for (col, row), (dx, dy) in product(corridors, ((1, 0), (0, 1)))
    )


def _corridors_of(maze: Maze) -> set[_Place]:
    cells = product(range(maze.width), range(maze.height))
    return {cell for cell in cells if maze.exits[maze.tile_of(*cell)]}


def size_tiles(maze: Maze) -> tuple[int, int]:
    return maze.width + 2 * border_tiles(maze), maze.height + 2 * border_tiles(maze)


def draw_walls(maze: Maze, tile_px: int, colour: Colour, door: Colour | None) -> Steps[Strips]:
    """Opaque, on black, and `size_tiles` large."""
    homes = [(x // TILE_PX, y // TILE_PX) for x, y in maze.homes]
    kinds, border = kinds_of(maze.rows, _corridors_of(maze), homes), border_tiles(maze)
    if border:
        # A tunnel goes on through the added wall.
        tunnel = _ALLEY if has_thin_walls(maze) else _CORRIDOR
        for cell in product(range(-1, maze.width + 1), range(-1, maze.height + 1)):
            kinds.setdefault(cell, tunnel if maze.exits[maze.tile_of(*cell)] else _WALL)
    cols, rows = size_tiles(maze)
    images = []
    for strip in strip_rows(cols, rows, tile_px):
        yield
        images.append(image := pygame.Surface((cols * tile_px, len(strip) * tile_px)))
        for row, col in product(strip, range(cols)):
            if tile := tile_image(kinds, (col - border, row - border), tile_px, colour, door):
                image.blit(tile, (col * tile_px, (row - strip.start) * tile_px))
                yield
    yield from _add_glow(images, cols, rows, tile_px)
    return Strips(images, tile_px)


def tile_image(
    kinds: Kinds, cell: _Place, tile_px: int, colour: Colour, door: Colour | None
) -> pygame.Surface | None:
    """None for an open tile."""
    (col, row), kind = cell, kinds[cell]
    if kind not in (_WALL, _DOOR):
        return None
    around = "".join(kinds.get((col + dx, row + dy), _VOID) for dx, dy in _AROUND)
    if kind == _WALL:
        return _wall_tile(around, tile_px, colour)
    return _door_tile(around, tile_px, door) if door else None


def kinds_of(rows: Sequence[str], corridors: Set[_Place], homes: list[_Place]) -> Kinds:
    """What each tile is drawn as. `homes` are tiles inside the house."""
    corridor = _ALLEY if _has_thin_walls(rows, corridors) else _CORRIDOR
    kinds = {
        (col, row): char if char in (_WALL, _DOOR) else _VOID
        for row, line in enumerate(rows)
        for col, char in enumerate(line)
    }
    kinds.update(dict.fromkeys(corridors, corridor))
    inside = _void_around(kinds, homes)
    # The ghosts in a house one tile deep need the room that a corridor has.
    if any(len(set(axis)) == 1 for axis in zip(*inside, strict=True)):
        kinds.update(dict.fromkeys(inside, corridor))
    return kinds


def _void_around(kinds: Kinds, frontier: list[_Place]) -> set[_Place]:
    found = set()
    for col, row in frontier:
        if kinds.get((col, row)) == _VOID and (col, row) not in found:
            found.add((col, row))
            frontier += [(col + DX[way], row + DY[way]) for way in DIRECTIONS]
    return found


@lru_cache(maxsize=1024)
def _wall_tile(kinds: str, tile_px: int, colour: Colour) -> pygame.Surface:
    around = dict(zip(_AROUND, kinds, strict=True))
    pen = Pen(tile_px, colour)
    pen.polygon(palette.mix(colour, palette.WHITE, 0.12), _outline(around, 0))
    pen.polygon(
        palette.dim(colour, _FILL_BRIGHTNESS / max(sum(colour), 255)), _outline(around, _LINE)
    )
    return pen.finish()


def _outline(around: _Around, shrink: float) -> list[Point]:
    """The wall within one tile, `shrink` smaller on each side that faces the open."""
    sides = [(DX[way], DY[way]) for way in DIRECTIONS]
    # From the middle to each side. Where the wall goes on it overshoots, to leave no seam.
    reach = {
        side: _HALF + 1 if around[side] == _WALL else _HALF - shrink - _SETBACK[around[side]]
        for side in sides
    }
    points: list[Point] = []
    for dx, dy, angle in _CORNERS:
        beside, above, diagonal = around[dx, 0], around[0, dy], around[dx, dy]
        x, y = dx * reach[dx, 0], dy * reach[0, dy]
        if beside == above == _WALL != diagonal:
            radius = _SETBACK[diagonal] + shrink
            points += arc((dx * _HALF, dy * _HALF), radius, angle + 270, angle + 180)
        elif {beside, above}.isdisjoint((_WALL, _DOOR)):
            radius = min(_room(around, reach, dx, 0), _room(around, reach, 0, dy))
            if around[-dx, -dy] == _WALL:
                radius = min(radius, _BLOCK_RADIUS - shrink)
            points += arc((x - dx * radius, y - dy * radius), radius, angle, angle + 90)
        else:
            points.append((x, y))
    return points


def _room(around: _Around, reach: dict[tuple[int, int], float], dx: int, dy: int) -> float:
    """The largest radius that a corner on this side can have."""
    if around[-dx, -dy] == _WALL:
        return reach[dx, dy] + _HALF
    return (reach[dx, dy] + reach[-dx, -dy]) / 2


@lru_cache(maxsize=32)
def _door_tile(kinds: str, tile_px: int, colour: Colour) -> pygame.Surface:
    around = dict(zip(_AROUND, kinds, strict=True))
    level = around[-1, 0] in (_WALL, _DOOR)
    before, after = (around[0, -1], around[0, 1]) if level else (around[-1, 0], around[1, 0])
    middle = (_SETBACK.get(before, 0) - _SETBACK.get(after, 0)) / 2
    pen = Pen(tile_px, colour)
    if level:
        pen.box(colour, -SIDE, middle - _LINE, SIDE, middle + _LINE)
    else:
        pen.box(colour, middle - _LINE, -SIDE, middle + _LINE, SIDE)
    return pen.finish()


def _add_glow(images: list[pygame.Surface], cols: int, rows: int, tile_px: int) -> Steps[None]:
    small, shrunk = pygame.Surface((cols * _GLOW_TILE_PX, rows * _GLOW_TILE_PX)), []
    for image in images:
        size = small.width, image.height // tile_px * _GLOW_TILE_PX
        shrunk.append(pygame.transform.smoothscale(image, size))
        yield
    Strips(shrunk, _GLOW_TILE_PX).draw(small)
    glow = pygame.transform.box_blur(small, 1)
    glow.fill((130, 130, 130), special_flags=pygame.BLEND_RGB_MULT)
    yield
    # It is stretched downwards in one piece, which leaves no seams between the strips.
    glow, top = pygame.transform.smoothscale(glow, (glow.width, rows * tile_px)), 0
    for image in images:
        yield
        wide = pygame.transform.smoothscale(
            glow.subsurface(0, top, glow.width, image.height), image.size
        )
        image.blit(wide, (0, 0), special_flags=pygame.BLEND_RGB_ADD)
        top += image.height
