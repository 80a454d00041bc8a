"""What the desktop's layout and the phone's have in common: the board, and rows of cards."""

from math import ceil
from typing import Final, NamedTuple

import pygame

# In units. On the classic maze a unit is one tile, and the board is the arcade's 28 by 36.
BOARD_WIDTH: Final = 28
BOARD_HEIGHT: Final = 36
TOP: Final = 3
BOTTOM: Final = 2
GAP: Final = 0.4
SIGN_WIDTH: Final = 22
CARD_HEIGHT: Final = 3.2
# A card needs this much for a long name on a line of its own, and this much for two lines.
CARD_WIDTH: Final = 9
LOW_CARD_HEIGHT: Final = 2.4

_NOWHERE: Final = pygame.Rect()


class Layout(NamedTuple):
    # Text and panels go by `unit_px`, so that they stay readable beside a maze of any size.
    unit_px: int
    tile_px: int
    # No label is to be smaller.
    least_label_px: int
    # The maze, with the rows of scores and lives if those are above and below it.
    board: pygame.Rect
    top: pygame.Rect
    maze: pygame.Rect
    bottom: pygame.Rect
    # One for each seat.
    cards: tuple[pygame.Rect, ...] = ()
    # For notes and chat, and on a desktop also for the hints and the mouse's d-pad.
    free: pygame.Rect = _NOWHERE
    # These two are for fingers only.
    pad: pygame.Rect = _NOWHERE
    buttons: tuple[pygame.Rect, ...] = ()


class Frame(NamedTuple):
    """What is to be laid out, and in how many pixels."""

    width: int
    height: int
    cols: int
    rows: int
    cards: int
    readable_px: float

    @property
    def window(self) -> pygame.Rect:
        return pygame.Rect(0, 0, self.width, self.height)

    def board(self, room: pygame.Rect, unit: int) -> Layout:
        """The maze and its two rows, as large as they fit, in the middle of `room`."""
        rows_px = (TOP + BOTTOM) * unit
        tile = max(1, min(room.width // self.cols, (room.height - rows_px) // self.rows))
        width, height = self.cols * tile, self.rows * tile
        board = pygame.Rect(0, 0, max(width, min(BOARD_WIDTH * unit, room.width)), height + rows_px)
        board.center = room.center
        board.clamp_ip(room)
        top = pygame.Rect(board.topleft, (board.width, TOP * unit))
        maze = pygame.Rect(board.left + (board.width - width) // 2, top.bottom, width, height)
        bottom = pygame.Rect(board.left, maze.bottom, board.width, BOTTOM * unit)
        # In a window that is too small for readable words, they shrink with the rest.
        least_label = ceil(min(1.1 * unit, self.readable_px))
        return Layout(unit, tile, least_label, board, top, maze, bottom)


def between(left: int, top: int, right: int, bottom: int) -> pygame.Rect:
    return pygame.Rect(left, top, max(0, right - left), max(0, bottom - top))


def grid(
    room: pygame.Rect, count: int, columns: int, tallest: float, gap: int
) -> tuple[pygame.Rect, ...]:
    """Cells in reading order, from the top of `room`. Cramped rows close up as well as shrink."""
    rows = ceil(count / columns)
    row_gap = gap if rows * (int(tallest) + gap) - gap <= room.height else gap // 3
    height = max(0, min(int(tallest), (room.height + row_gap) // rows - row_gap))
    across, down = (room.width + gap) // columns, height + row_gap
    return tuple(
        pygame.Rect(room.left + col * across, room.top + row * down, max(0, across - gap), height)
        for row, col in (divmod(index, columns) for index in range(count))
    )
