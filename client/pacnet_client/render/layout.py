"""Where the parts of a game go in a window of any shape."""

from functools import lru_cache
from typing import Final, NamedTuple

import pygame

from pacnet_shared.rules.seats import SEATS

# In units. On the classic maze a unit is one tile, and the board is the arcade's 28 by 36.
_BOARD_WIDTH: Final = 28
_BOARD_HEIGHT: Final = 36
_TOP: Final = 3
_BOTTOM: Final = 2
_GAP: Final = 0.4
_PANEL_WIDTH: Final = 12
_CARD_HEIGHT: Final = 3.2
_STRIP_HEIGHT: Final = 3.2
_STRIP_FREE_HEIGHT: Final = 2


class Layout(NamedTuple):
    # Text and panels go by `unit_px`, so that they stay readable beside a maze of any size.
    unit_px: int
    tile_px: int
    board: pygame.Rect
    top: pygame.Rect
    maze: pygame.Rect
    bottom: pygame.Rect
    # By seat; none without the panel.
    cards: tuple[pygame.Rect, ...]
    free: pygame.Rect


@lru_cache(maxsize=8)
def lay_out(size: tuple[int, int], cols: int, rows: int, side_panel: bool) -> Layout:
    """The seats go beside the board or below it, whichever leaves the maze larger."""
    if not side_panel:
        return _board(size, cols, rows, 0, 0)
    beside, below = _seats_beside(size, cols, rows), _seats_below(size, cols, rows)
    return beside if beside.tile_px >= below.tile_px else below


def _board(size: tuple[int, int], cols: int, rows: int, right: float, below: float) -> Layout:
    """The board, with this many units kept free to its right and below it."""
    width, height = size
    unit = max(1, int(min(width / (_BOARD_WIDTH + right), height / (_BOARD_HEIGHT + below))))
    room_x, room_y = width - round(right * unit), height - round(below * unit)
    tile = max(1, min(room_x // cols, (room_y - (_TOP + _BOTTOM) * unit) // rows))
    board = pygame.Rect(
        0, 0, max(cols * tile, _BOARD_WIDTH * unit), rows * tile + (_TOP + _BOTTOM) * unit
    )
    central = (width + board.width) // 2 <= room_x
    board.left = ((width if central else room_x) - board.width) // 2
    board.top = (room_y - board.height) // 2
    top = pygame.Rect(board.topleft, (board.width, _TOP * unit))
    maze = pygame.Rect(board.centerx - cols * tile // 2, top.bottom, cols * tile, rows * tile)
    bottom = pygame.Rect(board.left, maze.bottom, board.width, _BOTTOM * unit)
    return Layout(unit, tile, board, top, maze, bottom, (), pygame.Rect(board.topright, (0, 0)))


def _seats_beside(size: tuple[int, int], cols: int, rows: int) -> Layout:
    layout = _board(size, cols, rows, _PANEL_WIDTH + 3 * _GAP, 0)
    unit = layout.unit_px
    gap, width, height = round(_GAP * unit), _PANEL_WIDTH * unit, round(_CARD_HEIGHT * unit)
    left = layout.board.right + 2 * gap
    margin = max(0, min(layout.board.top, (size[1] - _BOARD_HEIGHT * unit) // 2))
    top = margin + _TOP * unit
    cards = tuple(pygame.Rect(left, top + seat * (height + gap), width, height) for seat in SEATS)
    free_top = cards[-1].bottom + gap
    free = pygame.Rect(left, free_top, width, max(0, size[1] - margin - gap - free_top))
    return layout._replace(cards=cards, free=free)


def _seats_below(size: tuple[int, int], cols: int, rows: int) -> Layout:
    layout = _board(size, cols, rows, 0, _STRIP_HEIGHT + _STRIP_FREE_HEIGHT + 2 * _GAP)
    unit, board = layout.unit_px, layout.board
    gap, height = round(_GAP * unit), round(_STRIP_HEIGHT * unit)
    pitch = (board.width - gap) // len(SEATS)
    cards = tuple(
        pygame.Rect(board.left + gap + seat * pitch, board.bottom + gap, pitch - gap, height)
        for seat in SEATS
    )
    free_top = cards[0].bottom + gap
    free = pygame.Rect(cards[0].left, free_top, board.width - 2 * gap, max(0, size[1] - free_top))
    return layout._replace(cards=cards, free=free)
