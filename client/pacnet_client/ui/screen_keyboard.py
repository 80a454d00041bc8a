"""Typing with a gamepad, a mouse or a finger."""

from collections.abc import Callable
from functools import partial
from typing import Final

from pacnet_client.input.actions import Action
from pacnet_client.input.events import Press
from pacnet_client.render import palette
from pacnet_client.ui.canvas import HIGHLIGHT, Canvas
from pacnet_client.ui.text_field import TextField
from pacnet_shared.geometry import DX, DY

# Between them they hold all of printable ASCII, so that any such password can be typed.
_LAYERS: Final = (
    ("1234567890.:", "abcdefghijkl", "mnopqrstuvwx", "yz-_[]@,?!'/"),
    ("#$%^&*()+=;~", "ABCDEFGHIJKL", "MNOPQRSTUVWX", 'YZ<>{}|\\"`.-'),
)
_COLUMNS: Final = 12
_COMMANDS: Final = ("CAPS", "SPACE", "PASTE", "ERASE", "CANCEL", "OK")
_COMMAND_ROW: Final = 4
_KEY_HEIGHT: Final = 17
KEYBOARD_HEIGHT: Final = 5 * _KEY_HEIGHT


class ScreenKeyboard:
    def __init__(
        self, field: TextField, accept: Callable[[], None], cancel: Callable[[], None]
    ) -> None:
        self._field = field
        self._layer = 0
        self._row, self._column = 1, 0
        space = partial(field.insert, " ")
        self._commands = (self._shift, space, field.paste, field.erase, cancel, accept)

    def handle(self, press: Press) -> None:
        if press.direction is not None:
            span = 2 if self._row == _COMMAND_ROW else 1
            self._column = (self._column + span * DX[press.direction]) % _COLUMNS
            self._row = (self._row + DY[press.direction]) % (_COMMAND_ROW + 1)
        elif press.means(Action.CONFIRM):
            self._strike(self._row, self._column)
        elif press.means(Action.CHAT):
            self._field.erase()
        elif press.means(Action.JOIN):
            self._shift()

    def draw(self, canvas: Canvas, left: float, top: float, width: float) -> None:
        for row, keys in enumerate((*_LAYERS[self._layer], _COMMANDS)):
            span = _COLUMNS // len(keys)
            pitch = width / len(keys)
            for index, key in enumerate(keys):
                x, y = left + index * pitch, top + row * _KEY_HEIGHT
                focused = (row, index) == (self._row, self._column // span)
                box = (x + 1, y + 1, pitch - 2, _KEY_HEIGHT - 2)
                canvas.fill(box, HIGHLIGHT if focused else palette.PANEL)
                if focused:
                    canvas.outline(box, palette.YELLOW)
                colour = palette.GREEN if key == "OK" else palette.WHITE
                canvas.label(key, x + pitch / 2, y + 4, colour, "centre", 10 if span == 1 else 9)
                place = (row, index * span)
                canvas.hotspot(box, partial(self._strike, *place), partial(self._focus, *place))

    def _focus(self, row: int, column: int) -> None:
        self._row, self._column = row, column

    def _strike(self, row: int, column: int) -> None:
        self._focus(row, column)
        if row == _COMMAND_ROW:
            self._commands[column // 2]()
        else:
            self._field.insert(_LAYERS[self._layer][row][column])

    def _shift(self) -> None:
        self._layer ^= 1
