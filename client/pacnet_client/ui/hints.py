"""Key caps with what they do. Each is also a button, which gives mouse and touch every action."""

from collections.abc import Sequence
from functools import partial
from typing import Final, NamedTuple

from pacnet_client.input.actions import Action
from pacnet_client.render import palette
from pacnet_client.ui.app import App
from pacnet_client.ui.canvas import MIDDLE, PAGE_HEIGHT, Canvas

HINT_HEIGHT: Final = 13
_TEXT_SIZE: Final = 8
_GAP: Final = 9


class Hint(NamedTuple):
    action: Action
    text: str


def hint_width(canvas: Canvas, app: App, hint: Hint) -> float:
    cap = app.devices.label(hint.action)
    return canvas.label_width(cap, _TEXT_SIZE) + 9 + canvas.label_width(hint.text, _TEXT_SIZE)


def draw_hint(canvas: Canvas, app: App, hint: Hint, x: float, y: float) -> float:
    """Returns its width."""
    cap = app.devices.label(hint.action)
    cap_width = canvas.label_width(cap, _TEXT_SIZE) + 6
    canvas.fill((x, y, cap_width, 10), palette.DARK_GREY, 2)
    canvas.label(cap, x + 3, y + 1.4, palette.WHITE, size=_TEXT_SIZE)
    width = cap_width + 3
    width += canvas.label(hint.text, x + width, y + 1.4, palette.GREY, size=_TEXT_SIZE)
    canvas.hotspot((x - 2, y - 1.5, width + 4, HINT_HEIGHT), partial(app.act, hint.action))
    return width


def draw_hints(
    canvas: Canvas,
    app: App,
    hints: Sequence[Hint],
    middle: float = MIDDLE,
    y: float = PAGE_HEIGHT - 15,
) -> None:
    """In one centred row; by default, at the foot of the page."""
    x = middle - (sum(hint_width(canvas, app, hint) + _GAP for hint in hints) - _GAP) / 2
    for hint in hints:
        x += draw_hint(canvas, app, hint, x, y) + _GAP
