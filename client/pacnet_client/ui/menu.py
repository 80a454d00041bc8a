"""A scrolling list of rows, for keys, pad and pointer alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Final, TypeVar

from pacnet_client.input.actions import Action
from pacnet_client.input.events import Input, Press, Wheel
from pacnet_client.render import palette, sprites
from pacnet_client.render.palette import Colour
from pacnet_client.ui.canvas import HIGHLIGHT, Box, Canvas
from pacnet_shared.geometry import DOWN, LEFT, RIGHT, UP

ROW_HEIGHT: Final = 16

T = TypeVar("T")


@dataclass(frozen=True)
class Row:
    """A button, a setting (with `adjust`), or with neither a heading that focus skips."""

    label: str
    activate: Callable[[], object] | None = None
    # Shown at the right. It may hold what a person typed.
    value: str = ""
    # Called with -1 for left and 1 for right.
    adjust: Callable[[int], object] | None = None
    help: str = ""
    # `label` holds what a person typed, so the pixel font may lack its letters.
    typed: bool = False
    colour: Colour = palette.WHITE

    @property
    def focusable(self) -> bool:
        return self.activate is not None or self.adjust is not None


def cycle(values: Sequence[T], current: T, step: int) -> T:
    """The value `step` places on from `current`, going round at the ends."""
    return values[(values.index(current) + step) % len(values)] if current in values else values[0]


def on_off(value: bool) -> str:
    return "On" if value else "Off"


class Menu:
    """It asks for its rows whenever it needs them, so they never go stale."""

    def __init__(self, rows: Callable[[], Sequence[Row]], blip: Callable[[], None]) -> None:
        self._rows = rows
        self._blip = blip
        self.index = 0
        self._first_shown = 0

    def focused(self) -> Row | None:
        rows = self._settled_rows()
        return rows[self.index] if rows and rows[self.index].focusable else None

    def handle(self, event: Input) -> None:
        if isinstance(event, Wheel):
            self._move(event.rows_down, wrap=False)
        elif not isinstance(event, Press):
            return
        elif event.means(Action.CONFIRM) and not event.repeat:
            self._activate()
        elif event.direction in (UP, DOWN):
            self._move(1 if event.direction == DOWN else -1, wrap=not event.repeat)
        elif event.direction in (LEFT, RIGHT):
            self._adjust(1 if event.direction == RIGHT else -1)

    def draw(self, canvas: Canvas, box: Box, now_s: float) -> None:
        left, top, width, height = box
        rows = self._settled_rows()
        room = max(1, int(height // ROW_HEIGHT))
        # The heading above the focused row comes into view with it.
        context = int(self.index > 0 and not rows[self.index - 1].focusable)
        first = max(self.index - room + 1, min(self._first_shown, self.index - context))
        first = self._first_shown = max(0, min(first, len(rows) - room))
        for index, row in enumerate(rows[first : first + room], first):
            place = (left, top + (index - first) * ROW_HEIGHT, width, ROW_HEIGHT)
            self._draw_row(canvas, row, index, place, now_s)
        if len(rows) > room:
            x, track = left + width + 3, room * ROW_HEIGHT
            thumb = max(6, track * room / len(rows))
            above = (track - thumb) * first / (len(rows) - room)
            canvas.fill((x, top, 3, track), palette.PANEL, 1.5)
            canvas.fill((x, top + above, 3, thumb), palette.BLUE, 1.5)
            for step, y in ((-room, top), (room, top + track / 2)):
                canvas.hotspot((x - 3, y, 14, track / 2), partial(self._move, step, False))

    def _draw_row(self, canvas: Canvas, row: Row, index: int, box: Box, now_s: float) -> None:
        left, top, width, height = box
        middle = top + height / 2
        focused = row.focusable and index == self.index
        colour = palette.YELLOW if focused else row.colour
        if focused:
            canvas.fill((left, top + 1, width, height - 2), HIGHLIGHT, 7)
            mouth = (1, 2, 4, 2)[int(now_s * 8) % 4]
            canvas.sprite(sprites.pacman(canvas.px(12), RIGHT, mouth), left + 9, middle)
        elif row.focusable:
            canvas.sprite(sprites.disc(canvas.px(3)), left + 9, middle)
        elif colour == palette.WHITE:
            colour = palette.GREY
        if row.focusable:
            focus = partial(self._focus, index)
            canvas.hotspot(box, partial(self._click, index, 0), focus)

        right = left + width - 15
        value_colour = palette.WHITE if focused else palette.CYAN
        used = canvas.label(row.value, right, middle - 4.6, value_colour, "right", 10, width * 0.55)
        if row.adjust and focused:
            for step, heading, x in ((-1, LEFT, right - used - 7), (1, RIGHT, right + 7)):
                canvas.sprite(sprites.arrow(canvas.px(8), palette.YELLOW, heading), x, middle)
                canvas.hotspot((x - 8, top, 16, height), partial(self._click, index, step))
        space = right - used - left - (34 if row.adjust else 22)
        if row.typed:
            canvas.label(row.label, left + 20, middle - 5, colour, size=11, width=space)
        else:
            wide = canvas.text(row.label.upper(), left + 20, middle - 3.5, colour, width=space)
            if not row.focusable and not row.value:
                rule = (left + wide + 26, middle - 0.5, right - left - wide - 26, 1)
                canvas.fill(rule, palette.dim(colour, 0.3), 0)

    def _settled_rows(self) -> Sequence[Row]:
        """The rows, with the focus moved to the nearest one that can take it."""
        rows = self._rows()
        if not (self.index < len(rows) and rows[self.index].focusable):
            stops = [index for index, row in enumerate(rows) if row.focusable]
            self.index = min(stops, key=lambda stop: abs(stop - self.index), default=0)
        return rows

    def _move(self, step: int, wrap: bool) -> None:
        stops = [index for index, row in enumerate(self._settled_rows()) if row.focusable]
        if stops:
            place = stops.index(self.index) + step
            self._focus(stops[place % len(stops) if wrap else max(0, min(place, len(stops) - 1))])

    def _focus(self, index: int) -> None:
        if index != self.index:
            self.index = index
            self._blip()

    def _click(self, index: int, step: int) -> None:
        self.index = index
        if step:
            self._adjust(step)
        else:
            self._activate()

    def _adjust(self, step: int) -> None:
        row = self.focused()
        if row and row.adjust:
            row.adjust(step)
            self._blip()

    def _activate(self) -> None:
        row = self.focused()
        if row and row.activate:
            self._blip()
            row.activate()
        else:
            self._adjust(1)
