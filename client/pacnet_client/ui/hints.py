"""What a screen's keys do: key caps that a mouse can click, or plain buttons for a finger."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import Final, NamedTuple

import pygame

from pacnet_client.input.actions import Action
from pacnet_client.render import labels, palette
from pacnet_client.render.game_view import GameView
from pacnet_client.render.names import fitting_size
from pacnet_client.render.palette import Colour
from pacnet_client.ui.app import App
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import HIGHLIGHT, LABEL_HEIGHT, SMALLEST_LABEL, Canvas
from pacnet_client.ui.targets import Hotspot

HINT_HEIGHT: Final = 13
BUTTON_GAP: Final = 3
_CAP_GAP: Final = 9
_BUTTON_PADDING: Final = 10
_WIDEST_BUTTON: Final = 120


class Hint(NamedTuple):
    action: Action
    text: str
    # A finger needs no button for it, because it can tap the thing itself.
    keys_only: bool = False
    # Its action lasts until the pointer lifts.
    held: bool = False


def offered(canvas: Canvas, hints: Sequence[Hint]) -> list[Hint]:
    return [hint for hint in hints if not (canvas.touch and hint.keys_only)]


def hints_height(canvas: Canvas, app: App, hints: Sequence[Hint], width: float) -> float:
    hints = offered(canvas, hints)
    if not canvas.touch:
        return len(_lines(canvas, app, hints, width)) * HINT_HEIGHT
    rows = ceil(len(hints) / _button_columns(canvas, hints, width))
    return max(0, rows * (canvas.row_height + BUTTON_GAP) - BUTTON_GAP)


def draw_hints(canvas: Canvas, app: App, hints: Sequence[Hint], area: Area) -> Area:
    """Along the foot of the area, in as many rows as they need. Returns what is left above."""
    hints = offered(canvas, hints)
    height = hints_height(canvas, app, hints, area.width)
    foot, rest = area.cut_bottom(height, BUTTON_GAP)
    if canvas.touch:
        columns = _button_columns(canvas, hints, area.width)
        cells = foot.centred(columns * _WIDEST_BUTTON).grid(len(hints), columns, BUTTON_GAP)
        for hint, cell in zip(hints, cells, strict=True):
            draw_button(canvas, cell, hint.text, partial(app.act, hint.action))
        return rest
    for row, line in enumerate(_lines(canvas, app, hints, area.width)):
        x = area.middle - (sum(_width(canvas, app, hint) for hint in line) - _CAP_GAP) / 2
        for hint in line:
            draw_key_cap(canvas, app, hint, x, foot.top + row * HINT_HEIGHT)
            x += _width(canvas, app, hint)
    return rest


def draw_buttons(window: Canvas, app: App, hints: Sequence[Hint], view: GameView) -> None:
    """A button in each of the places that a game's layout keeps for them, while the hints last."""
    sizes = window.px(LABEL_HEIGHT), window.least_label_px
    for hint, rect in zip(offered(window, hints), view.button_rects, strict=False):
        view.patches.show(window.surface, rect, _paint_button, hint.text, *sizes)
        act = partial(app.act, hint.action)
        window.targets.hotspots.append(Hotspot(rect, act, None, hint.held))


def draw_key_cap(canvas: Canvas, app: App, hint: Hint, x: float, y: float) -> None:
    cap = app.devices.label(hint.action)
    cap_width = canvas.label_width(cap, SMALLEST_LABEL) + 6
    canvas.fill((x, y + 1.5, cap_width, 10), palette.DARK_GREY, 2)
    canvas.label(cap, x + 3, y + 2.9, palette.WHITE, size=SMALLEST_LABEL)
    width = cap_width + 3
    width += canvas.label(hint.text, x + width, y + 2.9, palette.GREY, size=SMALLEST_LABEL)
    canvas.hotspot((x - 2, y, width + 4, HINT_HEIGHT), partial(app.act, hint.action))


def draw_button(
    canvas: Canvas,
    area: Area,
    text: str,
    click: Callable[[], object],
    colour: Colour = palette.WHITE,
) -> None:
    canvas.fill(area, HIGHLIGHT, 6)
    canvas.name(text, area.middle, area.centre_y - 4.6, colour, "centre", width=area.width - 2)
    canvas.hotspot(area, click)


def _paint_button(surface: pygame.Surface, text: str, largest_px: int, least_px: int) -> None:
    rect = surface.get_rect()
    pygame.draw.rect(surface, HIGHLIGHT, rect, border_radius=rect.height // 4)
    size_px = fitting_size(text, largest_px, least_px, rect.width * 9 // 10)
    at = rect.centerx, rect.centery - 0.46 * size_px
    labels.draw_label(surface, text, at, size_px, palette.WHITE, "centre")


def _button_columns(canvas: Canvas, hints: Sequence[Hint], width: float) -> int:
    """Enough for the fewest rows, with the buttons shared evenly among them."""
    if not hints:
        return 1
    widest = max(canvas.label_width(hint.text) + _BUTTON_PADDING for hint in hints)
    most = (width + BUTTON_GAP) // (max(widest, canvas.row_height) + BUTTON_GAP)
    return ceil(len(hints) / ceil(len(hints) / max(1, most)))


def _lines(canvas: Canvas, app: App, hints: Sequence[Hint], width: float) -> list[list[Hint]]:
    lines: list[list[Hint]] = []
    room = 0.0
    for hint in hints:
        needed = _width(canvas, app, hint)
        if needed > room:
            lines.append([])
            room = width + _CAP_GAP
        lines[-1].append(hint)
        room -= needed
    return lines


def _width(canvas: Canvas, app: App, hint: Hint) -> float:
    """Of a key cap, its words and the gap after them."""
    cap = canvas.label_width(app.devices.label(hint.action), SMALLEST_LABEL)
    return cap + 9 + canvas.label_width(hint.text, SMALLEST_LABEL) + _CAP_GAP
