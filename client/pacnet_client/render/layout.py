"""Where the parts of a game go in a window of any shape. No part ever lies over another.

On a desktop everything grows with the window. Under a finger the d-pad, the buttons and the
words keep their size in points, and the maze gets all the rest.
"""

from functools import lru_cache
from math import ceil
from typing import Final, NamedTuple

import pygame

from pacnet_client.render.display import DESKTOP, LEAST_LABEL_POINTS, Display

# In units. On the classic maze a unit is one tile, and the board is the arcade's 28 by 36.
_BOARD_WIDTH: Final = 28
_BOARD_HEIGHT: Final = 36
_TOP: Final = 3
SIGN_WIDTH: Final = 22
_BOTTOM: Final = 2
_GAP: Final = 0.4
_CARD_HEIGHT: Final = 3.2
_COLUMN_WIDTH: Final = 12
_WIDEST_COLUMN: Final = 14
_COLUMN_FREE_HEIGHT: Final = 12
_STRIP_FREE_HEIGHT: Final = 6.4
# A card needs this much for a long name on a line of its own, and this much for two lines.
_CARD_WIDTH: Final = 9
_LOW_CARD_HEIGHT: Final = 2.4
# With no room for names, a card still shows whose score it is.
_CHIP_WIDTH: Final = 4.6
_CHIP_HEIGHT: Final = 1.4

# On a phone a unit is 13.5 points, so a button and an arm of the least d-pad are 44.
_BUTTON_HEIGHT: Final = 3.3
_LEAST_PAD: Final = 3 * _BUTTON_HEIGHT
_PAD: Final = 13
_WIDEST_BUTTON: Final = 9
_TWO_LINES: Final = 2.4
_LEAST_ROW_WIDTH: Final = 16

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


@lru_cache(maxsize=8)
def lay_out(
    size: tuple[int, int], cols: int, rows: int, cards: int, display: Display = DESKTOP
) -> Layout:
    """The rest goes beside the board or below it, whichever leaves the maze larger.

    With no cards there is only the board. The rectangles are shared: do not change them.
    """
    frame = _Frame(*size, cols, rows, cards, LEAST_LABEL_POINTS * display.density)
    if not cards:
        unit = frame.hand_unit() if display.touch else frame.fitting_unit(0, 0)
        return frame.board(frame.window, unit)
    if display.touch:
        return frame.held_sideways() if frame.width > frame.height else frame.held_upright()
    beside, below = frame.with_column(), frame.with_strip()
    return beside if beside.tile_px >= below.tile_px else below


class _Frame(NamedTuple):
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

    def fitting_unit(self, beside: float, below: float) -> int:
        """The unit at which the arcade's board leaves this many units free."""
        across, down = self.width / (_BOARD_WIDTH + beside), self.height / (_BOARD_HEIGHT + below)
        return max(1, int(min(across, down)))

    def board(self, room: pygame.Rect, unit: int) -> Layout:
        """The maze and its two rows, as large as they fit, in the middle of `room`."""
        rows_px = (_TOP + _BOTTOM) * unit
        tile = max(1, min(room.width // self.cols, (room.height - rows_px) // self.rows))
        width, height = self.cols * tile, self.rows * tile
        board = pygame.Rect(
            0, 0, max(width, min(_BOARD_WIDTH * unit, room.width)), height + rows_px
        )
        board.center = room.center
        board.clamp_ip(room)
        top = pygame.Rect(board.topleft, (board.width, _TOP * unit))
        maze = pygame.Rect(board.left + (board.width - width) // 2, top.bottom, width, height)
        bottom = pygame.Rect(board.left, maze.bottom, board.width, _BOTTOM * unit)
        return Layout(unit, tile, min(unit, ceil(self.readable_px)), board, top, maze, bottom)

    def with_column(self) -> Layout:
        unit = self.fitting_unit(_COLUMN_WIDTH + 3 * _GAP, 0)
        gap, kept = round(_GAP * unit), round((_COLUMN_WIDTH + 3 * _GAP) * unit)
        layout = self.board(pygame.Rect(0, 0, self.width - kept, self.height), unit)
        if self.width - layout.board.width >= 2 * kept:
            layout = self.board(self.window, unit)
        left = layout.board.right + 2 * gap
        width = min(_WIDEST_COLUMN * unit, self.width - gap - left)
        margin = max(0, min(layout.board.top, (self.height - _BOARD_HEIGHT * unit) // 2))
        column = _between(left, margin + _TOP * unit, left + width, self.height - margin - gap)
        room = _between(left, column.top, column.right, column.bottom - _COLUMN_FREE_HEIGHT * unit)
        cards = _grid(room, self.cards, 1, _CARD_HEIGHT * unit, gap)
        free = _between(left, cards[-1].bottom + gap, column.right, column.bottom)
        return layout._replace(cards=cards, free=free)

    def with_strip(self) -> Layout:
        # More rows of cards make a smaller unit, and so room for more cards in each row.
        for card_rows in range(1, self.cards + 1):
            card_height = _CARD_HEIGHT if card_rows == 1 else _LOW_CARD_HEIGHT
            below = card_rows * (card_height + _GAP) + _GAP + _STRIP_FREE_HEIGHT
            unit = self.fitting_unit(0, below)
            # A wide maze has less height than the arcade's, so its words need not shrink as much.
            unit = max(unit, int(min(self.readable_px, self.fitting_unit(0, 0))))
            columns = ceil(self.cards / card_rows)
            if columns * _CARD_WIDTH * unit <= self.width:
                break
        gap = round(_GAP * unit)
        layout = self.board(pygame.Rect(0, 0, self.width, self.height - ceil(below * unit)), unit)
        width = min(self.width, max(layout.board.width, columns * _WIDEST_COLUMN * unit)) - 2 * gap
        left = (self.width - width) // 2
        room = _between(left, layout.board.bottom + gap, left + width, self.height)
        cards = _grid(room, self.cards, columns, card_height * unit, gap)
        free = _between(left, cards[-1].bottom + gap, room.right, self.height)
        return layout._replace(cards=cards, free=free)

    def held_upright(self) -> Layout:
        """From the top: the board, the cards, the chat, and the d-pad between the buttons."""
        unit = self.hand_unit()
        gap = round(_GAP * unit)
        room = self.window.inflate(-2 * gap, -2 * gap)
        chip_columns = self._columns(room.width / (_CHIP_WIDTH * unit))
        chips = ceil(self.cards / chip_columns) * (_CHIP_HEIGHT * unit + gap)
        least = ceil((_LEAST_PAD + _TWO_LINES) * unit) + 3 * gap
        layout = self.board(pygame.Rect(0, 0, self.width, self.height - least - ceil(chips)), unit)
        layout = self.board(pygame.Rect(0, 0, self.width, layout.board.height), unit)

        # What the maze leaves over goes first to names, then to the d-pad, and then to the chat.
        room = _between(room.left, layout.board.bottom + gap, room.right, room.bottom)
        spare = self.height - layout.board.height - least
        columns = self._columns(room.width / (_CARD_WIDTH * unit))
        if ceil(self.cards / columns) * (_LOW_CARD_HEIGHT * unit + gap) <= spare:
            cards = _grid(room, self.cards, columns, _LOW_CARD_HEIGHT * unit, gap)
        else:
            cards = _grid(room, self.cards, chip_columns, _CHIP_HEIGHT * unit, gap)
        spare -= cards[-1].bottom + gap - room.top
        side = ceil(min(_LEAST_PAD * unit + max(0, spare) * 0.6, _PAD * unit, room.width / 2))
        pad = pygame.Rect(room.centerx - side // 2, room.bottom - side, side, side)
        width = min(_WIDEST_BUTTON * unit, pad.left - room.left - 3 * gap)
        height = ceil(_BUTTON_HEIGHT * unit)
        buttons = tuple(
            pygame.Rect(x, y, width, height)
            for y in (pad.centery - height - gap, pad.centery + gap)
            for x in (room.left, room.right - width)
        )
        free = _between(room.left, cards[-1].bottom + gap, room.right, pad.top - gap)
        return layout._replace(cards=cards, free=free, pad=pad, buttons=buttons)

    def held_sideways(self) -> Layout:
        """The chat over the d-pad at the left, and the cards over the buttons at the right."""
        unit = self.hand_unit()
        gap = round(_GAP * unit)
        room = self.window.inflate(-2 * gap, -2 * gap)
        layout = self.board(room.inflate(-2 * (ceil(_LEAST_PAD * unit) + gap), 2 * gap), unit)
        layout = self._with_rows_aside(layout, room, gap)
        top = layout.bottom.bottom + gap if layout.bottom.left < layout.board.left else room.top
        left = _between(room.left, top, layout.board.left - gap, room.bottom)
        side = min(_PAD * unit, left.width, left.height - ceil(_TWO_LINES * unit) - gap)
        pad = pygame.Rect(left.centerx - side // 2, left.bottom - side, side, side)
        free = _between(left.left, left.top, left.right, pad.top - gap)

        right = _between(layout.board.right + gap, room.top, room.right, room.bottom)
        height = ceil(_BUTTON_HEIGHT * unit)
        foot = _between(right.left, right.bottom - 2 * height - gap, right.right, right.bottom)
        above = _between(right.left, right.top, right.right, foot.top - gap)
        columns = 1 if above.height >= self.cards * (_CHIP_HEIGHT * unit + 1) else 2
        cards = _grid(above, self.cards, columns, _CARD_HEIGHT * unit, gap)
        buttons = _grid(foot, 4, 2, height, gap)
        return layout._replace(cards=cards, free=free, pad=pad, buttons=buttons)

    def _with_rows_aside(self, layout: Layout, room: pygame.Rect, gap: int) -> Layout:
        """If the scores and lives fit at the left, the maze can have the whole height."""
        unit = layout.unit_px
        widest = room.width - 2 * (_LEAST_ROW_WIDTH * unit + gap)
        tile = min(widest // self.cols, self.height // self.rows)
        if tile <= layout.tile_px:
            return layout
        maze = pygame.Rect(0, 0, self.cols * tile, self.rows * tile)
        maze.center = self.window.center
        board = maze.inflate(max(0, min(widest, SIGN_WIDTH * unit) - maze.width), 0)
        top = _between(room.left, 0, board.left - gap, _TOP * unit)
        bottom = _between(top.left, top.bottom, top.right, top.bottom + _BOTTOM * unit)
        return layout._replace(tile_px=tile, board=board, top=top, maze=maze, bottom=bottom)

    def hand_unit(self) -> int:
        """As small as can be read on a phone, and larger on a tablet."""
        short, long = sorted((self.width, self.height))
        return max(ceil(self.readable_px), min(short // 42, long // 64))

    def _columns(self, most: float) -> int:
        """The fewest columns that need no more rows of cards than `most` would."""
        return ceil(self.cards / ceil(self.cards / max(1, int(most))))


def _between(left: int, top: int, right: int, bottom: int) -> pygame.Rect:
    return pygame.Rect(left, top, max(0, right - left), max(0, bottom - top))


def _grid(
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
