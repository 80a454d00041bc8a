"""A draft as the game would draw it, with its faults marked."""

from collections.abc import Iterable
from itertools import product
from typing import Final

import pygame

from pacnet_client.render import palette, sprites, walls
from pacnet_client.render.palette import Colour
from pacnet_client.scenes.editor.draft import Draft
from pacnet_client.scenes.editor.tools import pacman_cell, reachable
from pacnet_client.scenes.editor.verdict import Verdict
from pacnet_shared.geometry import CENTRE_X, CENTRE_Y, TILE_PX, Cell
from pacnet_shared.mazes.header import COLOUR, COLOURS
from pacnet_shared.rules.seats import BLINKY, GHOST_SEATS, PACMAN

_LATTICE: Final = palette.mix(palette.DARK_GREY, palette.GREY, 0.3)


class GridView:
    """Only the tiles that an edit has changed are drawn again, so a large maze keeps up."""

    def __init__(self) -> None:
        self.rect = pygame.Rect(0, 0, 1, 1)
        self._tile_px = 1
        self._image = pygame.Surface((1, 1))
        self._style: tuple[tuple[int, int], Colour] | None = None
        self._draft: Draft | None = None
        self._kinds: walls.Kinds = {}
        self._dots: set[Cell] = set()
        self._energizers: list[Cell] = []

    def cell_at(self, pos: tuple[int, int]) -> Cell:
        x, y = pos[0] - self.rect.left, pos[1] - self.rect.top
        return Cell(x // self._tile_px, y // self._tile_px)

    def rect_of(self, cell: Cell) -> pygame.Rect:
        size = self._tile_px
        return pygame.Rect(cell.col * size, cell.row * size, size, size).move(self.rect.topleft)

    def draw(self, surface: pygame.Surface, room: pygame.Rect, draft: Draft, seen: Verdict) -> None:
        size = self._tile_px = max(1, min(room.width // draft.width, room.height // draft.height))
        self.rect = pygame.Rect(0, 0, draft.width * size, draft.height * size)
        self.rect.center = room.center
        self._follow(draft)
        surface.blit(self._image, self.rect)
        for cell in self._energizers:
            sprites.blit_centred(surface, sprites.disc(size), self.rect_of(cell).center)
        for seat, (col, row) in _starts(draft, seen):
            centre = self.rect.left + (col + 0.5) * size, self.rect.top + (row + 0.5) * size
            sprites.blit_centred(surface, sprites.seat_icon(seat, round(1.6 * size)), centre)
        cross = _cross(size)
        for fault in seen.faults:
            surface.fblits((cross, self.rect_of(c)) for c in fault.cells if draft.holds(c))

    def outline(self, surface: pygame.Surface, cell: Cell, colour: Colour) -> None:
        width = max(1, self._tile_px // 8)
        pygame.draw.rect(surface, colour, self.rect_of(cell).inflate(2 * width, 2 * width), width)

    def _follow(self, draft: Draft) -> None:
        style = self.rect.size, draft.value_of(COLOUR) or COLOURS["blue"]
        if style != self._style or (self._draft and self._draft.width != draft.width):
            self._style, self._image = style, pygame.Surface(self.rect.size)
            self._draft, self._kinds, self._dots = None, {}, set()
        if draft is self._draft:
            return
        grid = draft.grid
        kinds = walls.kinds_of(draft.rows, _corridors(draft), _behind_door(draft))
        dots = set(grid.find("."))
        stale: set[tuple[int, int]] = {*(dots ^ self._dots)}
        for (col, row), _ in kinds.items() - self._kinds.items():
            stale.update(product((col - 1, col, col + 1), (row - 1, row, row + 1)))
        self._draft, self._kinds, self._dots, self._energizers = draft, kinds, dots, grid.find("o")
        for cell in stale & kinds.keys():
            self._draw_tile(Cell(*cell), style[1])

    def _draw_tile(self, cell: Cell, colour: Colour) -> None:
        size, image = self._tile_px, self._image
        area = image.fill(palette.BLACK, (cell.col * size, cell.row * size, size, size))
        if tile := walls.tile_image(self._kinds, cell, size, colour, palette.DOOR):
            image.blit(tile, area)
        elif cell in self._dots:
            sprites.blit_centred(image, sprites.disc(max(2, size // 4)), area.center)
        # A speck at each corner shows where the tiles are.
        image.fill(_LATTICE, (area.topleft, (max(1, size // 12),) * 2))


def _corridors(draft: Draft) -> set[Cell]:
    """What Pac-Man can reach, and what he is meant to, since it has food in it."""
    start, found = pacman_cell(draft), set()
    for cell in ([start] if start else []) + draft.grid.find(".o"):
        if cell not in found:
            found |= reachable(draft, cell)
    return found


def _behind_door(draft: Draft) -> list[tuple[int, int]]:
    sides = ((0, -1), (0, 1), (-1, 0), (1, 0))
    return [(col + dx, row + dy) for col, row in draft.grid.find("-") for dx, dy in sides]


def _starts(draft: Draft, seen: Verdict) -> Iterable[tuple[int, tuple[float, float]]]:
    """Seats, and where they are in tiles. The reader's places if it has any, or else the marks."""
    if seen.mended is None:
        pacmen = draft.grid.find("P") or filter(None, [pacman_cell(draft)])
        return [(PACMAN, at) for at in pacmen] + [(BLINKY, at) for at in draft.grid.find("G")]
    left, top = seen.corner
    starts = zip(
        (PACMAN, *GHOST_SEATS), (seen.mended.pacman_start, *seen.mended.ghost_starts), strict=True
    )
    return [
        (seat, (left + (x - CENTRE_X) / TILE_PX, top + (y - CENTRE_Y) / TILE_PX))
        for seat, (x, y, _) in starts
    ]


def _cross(size: int) -> pygame.Surface:
    """A shape as well as a colour, for those who cannot tell red."""
    image, width = pygame.Surface((size, size), pygame.SRCALPHA), max(1, size // 8)
    image.fill((*palette.RED, 90))
    pygame.draw.line(image, palette.RED, (0, 0), (size, size), width)
    pygame.draw.line(image, palette.RED, (0, size), (size, 0), width)
    return image
