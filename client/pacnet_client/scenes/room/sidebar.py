"""The space that a game leaves free: notes, the chat, the d-pad and the hints."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import pygame

from pacnet_client.render import palette
from pacnet_client.render.game_view import GameView
from pacnet_client.render.palette import Colour
from pacnet_client.scenes.room.chat_log import ChatEntry, draw_chat
from pacnet_client.ui.app import App
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.hints import HINT_HEIGHT, Hint, draw_hint, draw_hints
from pacnet_client.ui.touch_pad import PAD_SIZE, TouchPad

_CHAT_SHOWN_S: Final = 20
_CHAT_OVER_MAZE_S: Final = 6
_TEXT_SIZE: Final = 8
# In units, for the column beside the board and for the strip below it.
_COLUMN_WIDTH: Final = 110
_STRIP_WIDTH: Final = 280
_STRIP_UNITS_PER_TILE: Final = 10
_MOST_NOTES: Final = 3


class Note(NamedTuple):
    text: str
    colour: Colour


def draw_sidebar(
    window: Canvas,
    app: App,
    view: GameView,
    notes: Sequence[Note],
    chat: Sequence[ChatEntry],
    hints: Sequence[Hint],
    pad: TouchPad | None,
) -> None:
    """While the player is typing, old lines of the chat come back and the hints make way."""
    typing = app.top.typing
    if not view.has_column:
        since_s = None if typing else app.now_s - _CHAT_OVER_MAZE_S
        _draw_over_maze(window, view, notes, chat, since_s, pad)
        width = _strip_width(view, view.free_rect)
        draw_hints(window.part(view.free_rect, width), app, hints, width / 2, 3)
        return
    canvas = window.part(view.free_rect, _COLUMN_WIDTH)
    top, bottom = 1.0, view.free_rect.height / canvas.scale - -(-len(hints) // 2) * HINT_HEIGHT
    for index, hint in enumerate(() if typing else hints):
        draw_hint(canvas, app, hint, index % 2 * 56, bottom + index // 2 * HINT_HEIGHT + 2)
    for text, colour in notes[: _MOST_NOTES - bool(pad)]:
        canvas.label(text, 1, top, colour, size=_TEXT_SIZE, width=_COLUMN_WIDTH)
        top += _TEXT_SIZE + 1
    if pad is not None:
        bottom -= PAD_SIZE + 2
        pad.draw(canvas, _COLUMN_WIDTH / 2, bottom + PAD_SIZE / 2)
    box = (1, top + 1, _COLUMN_WIDTH - 2, bottom - top - 2)
    draw_chat(canvas, chat, box, _TEXT_SIZE, None if typing else app.now_s - _CHAT_SHOWN_S)


def stats_canvas(window: Canvas, view: GameView, notes: Sequence[Note]) -> Canvas:
    """A place that hides none of the game, if the column has one: below the notes."""
    canvas = window.part(view.free_rect, _COLUMN_WIDTH)
    below = view.free_rect.move(0, canvas.px(len(notes[:_MOST_NOTES]) * (_TEXT_SIZE + 1)))
    return window.part(below, _COLUMN_WIDTH)


def _strip_width(view: GameView, rect: pygame.Rect) -> float:
    """A wide maze gives the words more room, and not larger letters."""
    return max(_STRIP_WIDTH, _STRIP_UNITS_PER_TILE * rect.width / view.unit_px)


def _draw_over_maze(
    window: Canvas,
    view: GameView,
    notes: Sequence[Note],
    chat: Sequence[ChatEntry],
    since_s: float | None,
    pad: TouchPad | None,
) -> None:
    """A tall window has no column, so these lie along the maze's top and bottom walls."""
    strip = _strip_width(view, view.maze_rect)
    canvas = window.part(view.maze_rect, strip)
    height = view.maze_rect.height / canvas.scale
    for text, colour in notes[:1]:
        width = canvas.label_width(text, _TEXT_SIZE) + 8
        canvas.fill(((strip - width) / 2, -1, width, 10), palette.PANEL)
        canvas.label(text, strip / 2, 0.5, colour, "centre", _TEXT_SIZE)
    box = (4, height - 26, strip - PAD_SIZE - 12, 26)
    draw_chat(canvas, chat, box, _TEXT_SIZE, since_s, backed=True)
    if pad is not None:
        pad.draw(canvas, strip - PAD_SIZE / 2, height - PAD_SIZE / 2, hollow=True)
