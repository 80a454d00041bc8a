"""What surrounds a screen's own content: a whole page, or a box over another scene.

Each draws the border, the title and the hints, and returns the area that is left inside.
"""

from collections.abc import Sequence
from functools import partial
from typing import Final

from pacnet_client.render import palette, sprites
from pacnet_client.render.palette import Colour
from pacnet_client.ui.app import App
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import Canvas, text_width
from pacnet_client.ui.hints import (
    BUTTON_GAP,
    Hint,
    draw_button,
    draw_hints,
    hints_height,
    offered,
)

_BUTTON_COLUMN: Final = 72
_MARGIN: Final = 2


def draw_border(canvas: Canvas, app: App, hints: Sequence[Hint]) -> Area:
    """Clear the window, for a page without a title."""
    canvas.clear()
    room = canvas.page.inset(_MARGIN, _MARGIN)
    if not _is_cramped(canvas):
        room = room.inset(4).cut_top(4)[1]
    frame = _place_hints(canvas, app, hints, room)
    canvas.panel(frame)
    return frame.inset(_padding(canvas), 7)


def draw_page(canvas: Canvas, app: App, title: str, hints: Sequence[Hint]) -> Area:
    heading, body = draw_border(canvas, app, hints).cut_top(_title_height(canvas))
    half = _draw_title(canvas, heading, title, palette.YELLOW) / 2
    furthest = int(heading.width / 2) - 12
    for reach in range(furthest, int(half) + 10, -10):
        dot = sprites.disc(canvas.px(7 if reach == furthest else 2))
        canvas.sprite(dot, heading.middle - reach, heading.centre_y - 1)
        canvas.sprite(dot, heading.middle + reach, heading.centre_y - 1)
    return body


def box_width(canvas: Canvas, hints: Sequence[Hint], wanted: float) -> float:
    """How wide the inside of a box will be, for working out how tall its words are."""
    edges = 2 * (_MARGIN + _padding(canvas))
    return min(wanted, canvas.page.width - edges - _column_width(canvas, hints))


def draw_box(
    canvas: Canvas,
    app: App,
    title: str,
    width: float,
    height: float,
    hints: Sequence[Hint] = (),
    colour: Colour = palette.YELLOW,
    at_top: bool = False,
) -> Area:
    """Dim the window and centre a box with an inside of this size, or as much of it as fits."""
    width, column = box_width(canvas, hints, width), _column_width(canvas, hints)
    if not column and (foot := hints_height(canvas, app, hints, width)):
        height += foot + BUTTON_GAP
    padding, room = _padding(canvas), canvas.page.inset(_MARGIN, _MARGIN)
    box = room.centred(width + column + 2 * padding, _title_height(canvas) + height + 16)
    if at_top:
        box = box._replace(top=room.top)
    canvas.dim()
    canvas.panel(box)
    heading, inside = box.inset(padding, 8).cut_top(_title_height(canvas))
    _draw_title(canvas, heading, title, colour)
    return _place_hints(canvas, app, hints, inside)


def _place_hints(canvas: Canvas, app: App, hints: Sequence[Hint], area: Area) -> Area:
    """A sideways phone has no height to spare, so there the buttons stand at the right."""
    if not (width := _column_width(canvas, hints)):
        return draw_hints(canvas, app, hints, area)
    column, rest = area.cut_right(_BUTTON_COLUMN, width - _BUTTON_COLUMN)
    for hint in reversed(offered(canvas, hints)):
        button, column = column.cut_bottom(canvas.row_height, BUTTON_GAP)
        draw_button(canvas, button, hint.text, partial(app.act, hint.action))
    return rest


def _column_width(canvas: Canvas, hints: Sequence[Hint]) -> float:
    """With the gap that a scroll bar beside it needs."""
    return _BUTTON_COLUMN + 6 if canvas.touch and canvas.short and offered(canvas, hints) else 0


def _draw_title(canvas: Canvas, area: Area, title: str, colour: Colour) -> float:
    size = min(1.5 if canvas.short else 2, area.width / max(1, text_width(title)))
    top = area.centre_y - 3.5 * size - 1
    return canvas.text(title.upper(), area.middle, top, colour, "centre", size, area.width)


def _title_height(canvas: Canvas) -> float:
    return 18 if canvas.short else 28


def _padding(canvas: Canvas) -> float:
    return 9 if _is_cramped(canvas) else 14


def _is_cramped(canvas: Canvas) -> bool:
    return canvas.narrow or canvas.short
