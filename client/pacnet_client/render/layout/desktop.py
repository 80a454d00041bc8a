"""A game in a window, where everything grows and shrinks with the window."""

from math import ceil
from typing import Final

import pygame

from pacnet_client.render.layout.frame import (
    BOARD_HEIGHT,
    BOARD_WIDTH,
    CARD_HEIGHT,
    CARD_WIDTH,
    GAP,
    LOW_CARD_HEIGHT,
    TOP,
    Frame,
    Layout,
    between,
    grid,
)

# In units.
_COLUMN_WIDTH: Final = 12
_WIDEST_COLUMN: Final = 14
_COLUMN_FREE_HEIGHT: Final = 12
_STRIP_FREE_HEIGHT: Final = 6.4


def lay_out(frame: Frame) -> Layout:
    """The cards and the chat go beside the board or below it, whichever leaves the maze larger."""
    if not frame.cards:
        return frame.board(frame.window, _fitting_unit(frame, 0, 0))
    beside, below = _with_column(frame), _with_strip(frame)
    return beside if beside.tile_px >= below.tile_px else below


def _with_column(frame: Frame) -> Layout:
    unit = _fitting_unit(frame, _COLUMN_WIDTH + 3 * GAP, 0)
    gap, kept = round(GAP * unit), round((_COLUMN_WIDTH + 3 * GAP) * unit)
    layout = frame.board(pygame.Rect(0, 0, frame.width - kept, frame.height), unit)
    if frame.width - layout.board.width >= 2 * kept:
        layout = frame.board(frame.window, unit)
    left = layout.board.right + 2 * gap
    width = min(_WIDEST_COLUMN * unit, frame.width - gap - left)
    margin = max(0, min(layout.board.top, (frame.height - BOARD_HEIGHT * unit) // 2))
    column = between(left, margin + TOP * unit, left + width, frame.height - margin - gap)
    room = between(left, column.top, column.right, column.bottom - _COLUMN_FREE_HEIGHT * unit)
    cards = grid(room, frame.cards, 1, CARD_HEIGHT * unit, gap)
    free = between(left, cards[-1].bottom + gap, column.right, column.bottom)
    return layout._replace(cards=cards, free=free)


def _with_strip(frame: Frame) -> Layout:
    # More rows of cards make a smaller unit, and so room for more cards in each row.
    for card_rows in range(1, frame.cards + 1):
        card_height = CARD_HEIGHT if card_rows == 1 else LOW_CARD_HEIGHT
        below = card_rows * (card_height + GAP) + GAP + _STRIP_FREE_HEIGHT
        unit = _fitting_unit(frame, 0, below)
        # The maze gives way before the words become too small to read.
        unit = max(unit, int(min(frame.readable_px, _fitting_unit(frame, 0, 0))))
        columns = ceil(frame.cards / card_rows)
        if columns * CARD_WIDTH * unit <= frame.width:
            break
    gap = round(GAP * unit)
    layout = frame.board(pygame.Rect(0, 0, frame.width, frame.height - ceil(below * unit)), unit)
    width = min(frame.width, max(layout.board.width, columns * _WIDEST_COLUMN * unit)) - 2 * gap
    left = (frame.width - width) // 2
    room = between(left, layout.board.bottom + gap, left + width, frame.height)
    cards = grid(room, frame.cards, columns, card_height * unit, gap)
    free = between(left, cards[-1].bottom + gap, room.right, frame.height)
    return layout._replace(cards=cards, free=free)


def _fitting_unit(frame: Frame, beside: float, below: float) -> int:
    """The unit at which the arcade's board leaves this many units free."""
    across, down = frame.width / (BOARD_WIDTH + beside), frame.height / (BOARD_HEIGHT + below)
    return max(1, int(min(across, down)))
