"""The space that a game leaves free: notes, the chat, the d-pad and the hints."""

from bisect import bisect_left
from collections.abc import Sequence
from math import inf
from operator import attrgetter
from typing import Final, NamedTuple

import pygame

from pacnet_client.render import palette
from pacnet_client.render.game_view import GameView
from pacnet_client.render.palette import Colour
from pacnet_client.scenes.room.chat_log import ChatEntry, draw_chat
from pacnet_client.ui.app import App
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import SMALLEST_LABEL, Canvas
from pacnet_client.ui.hints import HINT_HEIGHT, Hint, draw_buttons, draw_hints, draw_key_cap
from pacnet_client.ui.targets import Hotspot
from pacnet_client.ui.touch_pad import PAD_SIZE, TouchPad

_CHAT_SHOWN_S: Final = 20
_MOST_NOTES: Final = 3
# So the words keep in step with the seat cards, whatever the maze.
_UNITS_PER_LAYOUT_UNIT: Final = 9.2
_FIGURE_WIDTH: Final = 104


class Note(NamedTuple):
    text: str
    colour: Colour


class Messages(NamedTuple):
    """What a room has to say, beside a game or between games."""

    # The most pressing first.
    notes: Sequence[Note]
    chat: Sequence[ChatEntry]
    # The link's figures by name. While there are any, they stand in for the chat.
    figures: Sequence[tuple[str, str]] = ()

    def draw(self, canvas: Canvas, area: Area, size: float) -> None:
        """The notes may have half the height, so neither they nor the chat crowd the other out."""
        room = max(area.height / 2, min(area.height, size + 1))
        notes, rest = area.cut_top(room)[0], area
        for text, colour in self.notes[:_MOST_NOTES]:
            fitting = int((notes.bottom - rest.top + 0.5) // (size + 1))
            for line in canvas.wrap_within(text, area.width, size, min(2, fitting)):
                canvas.label(line, area.left, rest.top, colour, size=size, width=area.width)
                rest = rest.cut_top(size + 1)[1]
        if self.figures:
            _draw_figures(canvas, rest, self.figures)
        else:
            draw_chat(canvas, self.chat, rest, size)


class _Sidebar(NamedTuple):
    """All that the free space is drawn from."""

    rect: pygame.Rect
    scale: float
    is_column: bool
    messages: Messages
    hints: Sequence[Hint]
    has_pad: bool
    key_caps: object


def draw_sidebar(
    window: Canvas,
    app: App,
    view: GameView,
    messages: Messages,
    hints: Sequence[Hint],
    pad: TouchPad,
    steers: bool,
) -> None:
    """The d-pad shows if the pointer `steers`. While the player types, old chat comes back."""
    typing = app.top.typing
    since_s = -inf if typing else app.now_s - _CHAT_SHOWN_S
    first = bisect_left(messages.chat, since_s, key=attrgetter("at_s"))
    scale = max(view.unit_px / _UNITS_PER_LAYOUT_UNIT, view.least_label_px / SMALLEST_LABEL)
    sidebar = _Sidebar(
        view.free_rect,
        scale,
        view.has_column,
        messages._replace(chat=messages.chat[first:]),
        () if window.touch or typing else hints,
        steers and not window.touch,
        # Keys are rebound in scenes of their own, so the caps can change only when these do.
        (app.devices.latest, app.scenes.changes),
    )
    hotspots, pad_rect = view.patches.show(window.surface, view.free_rect, _paint, app, sidebar)
    window.targets.hotspots += hotspots
    window.targets.toast_rect = view.free_rect
    if window.touch:
        draw_buttons(window, app, hints, view)
    pad.draw(window.surface, view.pad_rect if steers and window.touch else pad_rect)


def _paint(
    surface: pygame.Surface, app: App, sidebar: _Sidebar
) -> tuple[list[Hotspot], pygame.Rect]:
    """Returns where in the window the hints are, and the place that is left for a mouse's d-pad."""
    canvas = app.canvas.on(surface, sidebar.scale)
    area, place = canvas.page, None
    if sidebar.is_column:
        area = _draw_hint_columns(canvas, app, sidebar.hints, area)
        if sidebar.has_pad:
            place, area = area.cut_bottom(min(PAD_SIZE, 0.6 * area.height), 2)
    else:
        if sidebar.has_pad:
            place, area = area.cut_right(min(PAD_SIZE, area.height), 4)
        area = draw_hints(canvas, app, sidebar.hints, area)
    sidebar.messages.draw(canvas, area, SMALLEST_LABEL + canvas.touch)
    corner = sidebar.rect.topleft
    hotspots = [spot._replace(rect=spot.rect.move(corner)) for spot in canvas.targets.hotspots]
    return hotspots, _square(canvas, place).move(corner) if place else pygame.Rect()


def _square(canvas: Canvas, area: Area) -> pygame.Rect:
    side = min(area.width, area.height) - 1
    return canvas.rect(area.centred(side, side))


def _draw_hint_columns(canvas: Canvas, app: App, hints: Sequence[Hint], area: Area) -> Area:
    """Two abreast, if there is the width. Returns what is left above them."""
    if area.width < _FIGURE_WIDTH:
        return draw_hints(canvas, app, hints, area)
    foot, rest = area.cut_bottom(-(-len(hints) // 2) * HINT_HEIGHT, 1)
    for index, hint in enumerate(hints):
        row, column = divmod(index, 2)
        draw_key_cap(canvas, app, hint, 2 + column * area.middle, foot.top + row * HINT_HEIGHT)
    return rest


def _draw_figures(canvas: Canvas, area: Area, figures: Sequence[tuple[str, str]]) -> None:
    columns = max(1, int(area.width // _FIGURE_WIDTH))
    for index, (name, figure) in enumerate(figures):
        row, column = divmod(index, columns)
        left, top = area.left + column * _FIGURE_WIDTH, area.top + 1 + row * (SMALLEST_LABEL + 1)
        if top + SMALLEST_LABEL <= area.bottom:
            right = left + min(area.width, _FIGURE_WIDTH - 10)
            canvas.label(name, left, top, palette.GREY, size=SMALLEST_LABEL)
            canvas.label(figure, right, top, palette.GREEN, "right", SMALLEST_LABEL)
