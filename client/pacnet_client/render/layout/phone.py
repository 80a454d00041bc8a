"""A game under fingers. The d-pad, the buttons and the words keep their size, and the maze gets
all the rest.
"""

from math import ceil
from typing import Final

import pygame

from pacnet_client.render.layout.frame import (
    BOTTOM,
    CARD_HEIGHT,
    CARD_WIDTH,
    GAP,
    LOW_CARD_HEIGHT,
    SIGN_WIDTH,
    TOP,
    Frame,
    Layout,
    between,
    grid,
)

# In units. On a phone one is 13.5 points, so a button and an arm of the least d-pad are 44.
_BUTTON_HEIGHT: Final = 3.3
_WIDEST_BUTTON: Final = 9
_LEAST_PAD: Final = 3 * _BUTTON_HEIGHT
_PAD: Final = 13
_TWO_LINES: Final = 2.4
_LEAST_ROW_WIDTH: Final = 16
# A card of one line. The least has room for a score, and the other for a short name beside it.
_CHIP_WIDTH: Final = 4.6
_NAMED_CHIP_WIDTH: Final = 8
_CHIP_HEIGHT: Final = 1.4
_BUTTONS: Final = 4


def lay_out(frame: Frame) -> Layout:
    # As small as can be read on a phone, and larger on a tablet.
    short, long = sorted((frame.width, frame.height))
    unit = max(ceil(frame.readable_px), min(short // 42, long // 64))
    if not frame.cards:
        return frame.board(frame.window, unit)
    if frame.width > frame.height:
        return _sideways(frame, unit)
    roomy, tight = _upright(frame, unit), _upright_and_tight(frame, unit)
    return tight if tight is not None and tight.tile_px > roomy.tile_px else roomy


def _upright(frame: Frame, unit: int) -> Layout:
    """From the top: the board, the cards, the chat, and the d-pad between the buttons."""
    gap = round(GAP * unit)
    width, least = frame.width - 2 * gap, ceil((_LEAST_PAD + _TWO_LINES) * unit) + 3 * gap
    _, chips_px = _rows_of(frame.cards, width, _CHIP_WIDTH, _CHIP_HEIGHT, unit)
    layout, room = _board_at_top(frame, unit, least + chips_px)

    # What the maze leaves over goes first to names, then to the d-pad, and then to the chat.
    spare = frame.height - layout.board.height - least
    columns, cards_px = _rows_of(frame.cards, width, CARD_WIDTH, LOW_CARD_HEIGHT, unit)
    if cards_px <= spare:
        cards = grid(room, frame.cards, columns, LOW_CARD_HEIGHT * unit, gap)
    else:
        columns, cards_px = _widest_chips(frame.cards, width, spare, unit)
        cards = grid(room, frame.cards, columns, _CHIP_HEIGHT * unit, gap)
    side = ceil(min(_LEAST_PAD * unit + 0.6 * max(0, spare - cards_px), _PAD * unit, width / 2))
    pad = pygame.Rect(room.centerx - side // 2, room.bottom - side, side, side)
    size = min(_WIDEST_BUTTON * unit, pad.left - room.left - 3 * gap), ceil(_BUTTON_HEIGHT * unit)
    buttons = tuple(
        pygame.Rect((x, y), size)
        for y in (pad.centery - size[1] - gap, pad.centery + gap)
        for x in (room.left, room.right - size[0])
    )
    free = between(room.left, cards[-1].bottom + gap, room.right, pad.top - gap)
    return layout._replace(cards=cards, free=free, pad=pad, buttons=buttons)


def _upright_and_tight(frame: Frame, unit: int) -> Layout | None:
    """For what a browser's bars leave: the cards, the chat and the buttons beside the d-pad."""
    gap, side, button = round(GAP * unit), ceil(_LEAST_PAD * unit), ceil(_BUTTON_HEIGHT * unit)
    width = frame.width - side - 3 * gap
    if width < _BUTTONS * (button + gap) - gap:
        return None
    _, chips_px = _rows_of(frame.cards, width, _CHIP_WIDTH, _CHIP_HEIGHT, unit)
    below_px = ceil(_TWO_LINES * unit) + gap + button
    height = max(side, chips_px + below_px)
    layout, room = _board_at_top(frame, unit, height + 2 * gap)
    pad = pygame.Rect(room.right - side, room.bottom - side, side, side)
    room.width = width
    columns, _ = _widest_chips(frame.cards, width, room.height - below_px, unit)
    cards = grid(room, frame.cards, columns, _CHIP_HEIGHT * unit, gap)
    foot = between(room.left, room.bottom - button, room.right, room.bottom)
    free = between(room.left, cards[-1].bottom + gap, room.right, foot.top - gap)
    buttons = grid(foot, _BUTTONS, _BUTTONS, button, gap)
    return layout._replace(cards=cards, free=free, pad=pad, buttons=buttons)


def _board_at_top(frame: Frame, unit: int, kept_px: int) -> tuple[Layout, pygame.Rect]:
    """The board, with at least this much kept below it, and the room that it leaves there."""
    gap = round(GAP * unit)
    height = frame.board(pygame.Rect(0, 0, frame.width, frame.height - kept_px), unit).board.height
    layout = frame.board(pygame.Rect(0, 0, frame.width, height), unit)
    return layout, between(gap, height + gap, frame.width - gap, frame.height - gap)


def _rows_of(count: int, room_px: int, width: float, height: float, unit: int) -> tuple[int, int]:
    """How many cards of this least size go across, and the pixels that all their rows take."""
    rows = ceil(count / max(1, int(room_px / (width * unit))))
    return ceil(count / rows), rows * (int(height * unit) + round(GAP * unit))


def _widest_chips(count: int, width_px: int, height_px: int, unit: int) -> tuple[int, int]:
    """As `_rows_of`, for chips with room for names if those fit in this height."""
    named = _rows_of(count, width_px, _NAMED_CHIP_WIDTH, _CHIP_HEIGHT, unit)
    least = _rows_of(count, width_px, _CHIP_WIDTH, _CHIP_HEIGHT, unit)
    return named if named[1] <= height_px else least


def _sideways(frame: Frame, unit: int) -> Layout:
    """The chat over the d-pad at the left, and the cards over the buttons at the right."""
    gap = round(GAP * unit)
    room = frame.window.inflate(-2 * gap, -2 * gap)
    layout = frame.board(room.inflate(-2 * (ceil(_LEAST_PAD * unit) + gap), 2 * gap), unit)
    layout = _with_rows_aside(frame, layout, room, gap)
    top = layout.bottom.bottom + gap if layout.bottom.left < layout.board.left else room.top
    left = between(room.left, top, layout.board.left - gap, room.bottom)
    side = min(_PAD * unit, left.width, left.height - ceil(_TWO_LINES * unit) - gap)
    pad = pygame.Rect(left.centerx - side // 2, left.bottom - side, side, side)
    free = between(left.left, left.top, left.right, pad.top - gap)

    right = between(layout.board.right + gap, room.top, room.right, room.bottom)
    height = ceil(_BUTTON_HEIGHT * unit)
    foot = between(right.left, right.bottom - 2 * height - gap, right.right, right.bottom)
    above = between(right.left, right.top, right.right, foot.top - gap)
    columns = 1 if above.height >= frame.cards * (_CHIP_HEIGHT * unit + 1) else 2
    cards = grid(above, frame.cards, columns, CARD_HEIGHT * unit, gap)
    buttons = grid(foot, _BUTTONS, 2, height, gap)
    return layout._replace(cards=cards, free=free, pad=pad, buttons=buttons)


def _with_rows_aside(frame: Frame, layout: Layout, room: pygame.Rect, gap: int) -> Layout:
    """If the scores and lives fit at the left, the maze can have the whole height."""
    unit = layout.unit_px
    widest = room.width - 2 * (_LEAST_ROW_WIDTH * unit + gap)
    tile = min(widest // frame.cols, frame.height // frame.rows)
    if tile <= layout.tile_px:
        return layout
    maze = pygame.Rect(0, 0, frame.cols * tile, frame.rows * tile)
    maze.center = frame.window.center
    board = maze.inflate(max(0, min(widest, SIGN_WIDTH * unit) - maze.width), 0)
    top = between(room.left, 0, board.left - gap, TOP * unit)
    bottom = between(top.left, top.bottom, top.right, top.bottom + BOTTOM * unit)
    return layout._replace(tile_px=tile, board=board, top=top, maze=maze, bottom=bottom)
