"""A draft as the game would draw it, with its faults marked."""

from collections.abc import Callable, Iterable
from itertools import product
from typing import Final

import pygame

from pacnet_client.render import palette, sprites, walls
from pacnet_client.render.palette import Colour
from pacnet_client.scenes.editor.draft import Draft
from pacnet_client.scenes.editor.tools import pacman_cell, reachable
from pacnet_client.scenes.editor.verdict import Verdict
from pacnet_client.ui.chores import Chore
from pacnet_shared.geometry import CENTRE_X, CENTRE_Y, TILE_PX, Cell
from pacnet_shared.mazes.header import COLOUR, COLOURS
from pacnet_shared.rules.seats import BLINKY, GHOST_SEATS, PACMAN
from pacnet_shared.steps import Steps, finish

_LATTICE: Final = palette.mix(palette.DARK_GREY, palette.GREY, 0.3)
_TILES_SHARE_S: Final = 0.002


class GridView:
    """Only the tiles that an edit has changed are drawn again, so a large maze keeps up."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.rect = pygame.Rect(0, 0, 1, 1)
        self._tile_px = 1
        self._image = pygame.Surface((1, 1))
        self._style: tuple[tuple[int, int], Colour] | None = None
        self._draft: Draft | None = None
        self._kinds: walls.Kinds = {}
        self._energizers: list[Cell] = []
        # Tiles that are still to be drawn again with their neighbours, the most pressing last.
        self._stale: list[tuple[int, int]] = []
        # Those that have been drawn since the last edit.
        self._fresh: set[tuple[int, int]] = set()

    def shows(self, draft: Draft) -> bool:
        """An edit can change the look of every wall, and then a few frames share the work."""
        return draft is self._draft and not self._stale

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
            self._draft, self._kinds, self._stale = None, {}, []
        is_blank = self._draft is None
        if draft is not self._draft:
            self._note_changes(draft)
        redrawing = self._redraw(draft, style[1])
        if is_blank:
            finish(redrawing)
        else:
            Chore(redrawing, self._clock, _TILES_SHARE_S).work()

    def _note_changes(self, draft: Draft) -> None:
        kinds = walls.kinds_of(draft.rows, _corridors(draft), _behind_door(draft))
        before = self._kinds.get
        changed = [cell for cell, kind in kinds.items() if before(cell) != kind]
        self._stale += [*changed, *_painted(self._draft, draft)]
        self._fresh.clear()
        self._draft, self._kinds, self._energizers = draft, kinds, draft.grid.find("o")

    def _redraw(self, draft: Draft, colour: Colour) -> Steps[None]:
        while self._stale:
            col, row = self._stale.pop()
            for cell in product((col - 1, col, col + 1), (row - 1, row, row + 1)):
                if cell not in self._fresh and cell in self._kinds:
                    self._fresh.add(cell)
                    self._draw_tile(draft, Cell(*cell), colour)
            yield

    def _draw_tile(self, draft: Draft, cell: Cell, colour: Colour) -> None:
        size, image = self._tile_px, self._image
        area = image.fill(palette.BLACK, (cell.col * size, cell.row * size, size, size))
        if tile := walls.tile_image(self._kinds, cell, size, colour, palette.DOOR):
            image.blit(tile, area)
        elif draft.rows[cell.row][cell.col] == ".":
            sprites.blit_centred(image, sprites.disc(max(2, size // 4)), area.center)
        # A speck at each corner shows where the tiles are.
        image.fill(_LATTICE, (area.topleft, (max(1, size // 12),) * 2))


def _painted(before: Draft | None, after: Draft) -> Iterable[tuple[int, int]]:
    for row, (old, new) in enumerate(zip(before.rows if before else (), after.rows, strict=False)):
        if old != new:
            yield from ((col, row) for col, tile in enumerate(new) if tile != old[col])


def _corridors(draft: Draft) -> set[Cell]:
    """What Pac-Man can reach, and what he is meant to, since it has food in it."""
    start = pacman_cell(draft)
    found = reachable(draft, start) if start else set()
    for row, line in enumerate(draft.rows):
        for col, tile in enumerate(line):
            if tile in ".o" and (col, row) not in found:
                found |= reachable(draft, Cell(col, row))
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
