"""A scrolling list of rows, for keys, pad and pointer alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Final, TypeVar

from pacnet_client.input.actions import Action
from pacnet_client.input.events import Input, Press, Wheel
from pacnet_client.render import palette, sprites
from pacnet_client.render.palette import Colour
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import HIGHLIGHT, Canvas, text_width
from pacnet_client.ui.scroll import Scroll
from pacnet_shared.geometry import DOWN, LEFT, RIGHT, UP

# Before a row's label, for Pac-Man or his dot.
_INDENT: Final = 20
# A row this tall can put its value under its label.
_TWO_LINES: Final = 24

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
        self.scroll = Scroll()
        # The focus and the height that were last scrolled for. Until they change, a list stays
        # where a finger has dragged it.
        self._revealed: tuple[int, float] | None = None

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

    def draw(self, canvas: Canvas, area: Area, now_s: float) -> None:
        rows, pitch = self._settled_rows(), canvas.row_height
        # Keys move a row at a time. To a finger, a row that is cut off says that there are more.
        if not canvas.touch:
            area = area._replace(height=max(1, (area.height + 0.5) // pitch) * pitch)
        elif len(rows) * pitch > area.height + 0.5 and area.height > pitch:
            area = area._replace(height=((area.height - pitch / 2) // pitch + 0.5) * pitch)
        if self._revealed != (self.index, area.height):
            self._revealed = self.index, area.height
            # The heading above the focused row comes into view with it.
            first = self.index - (self.index > 0 and not rows[self.index - 1].focusable)
            self.scroll.reveal(first * pitch, (self.index + 1) * pitch, area.height)
        with self.scroll.showing(canvas, area, len(rows) * pitch) as content:
            for index, row in enumerate(rows):
                place = content._replace(top=content.top + index * pitch, height=pitch)
                if area.top - pitch + 0.5 < place.top < area.bottom - 0.5:
                    self._draw_row(canvas, row, index, place, now_s)

    def _draw_row(self, canvas: Canvas, row: Row, index: int, area: Area, now_s: float) -> None:
        focused = row.focusable and index == self.index
        if row.adjust and canvas.touch:
            buttons, area = area.cut_right(2 * area.height)
            self._draw_arrow_buttons(canvas, index, buttons)
        if row.focusable:
            _draw_backing(canvas, area, focused, now_s)
            canvas.hotspot(area, partial(self._click, index, 0), partial(self.focus, index))
        words = area.cut_left(_INDENT)[1].cut_right(6 if canvas.touch else 15)[1]
        arrows = row.adjust is not None and not canvas.touch
        value_width = _draw_words(canvas, row, words, focused, 14 if arrows else 4)
        if arrows and focused:
            ends = ((-1, LEFT, words.right - value_width - 7), (1, RIGHT, words.right + 7))
            for step, heading, x in ends:
                arrow = sprites.arrow(canvas.px(8), palette.YELLOW, heading)
                canvas.sprite(arrow, x, area.centre_y)
                canvas.hotspot(
                    (x - 8, area.top, 16, area.height), partial(self._click, index, step)
                )

    def _draw_arrow_buttons(self, canvas: Canvas, index: int, area: Area) -> None:
        for button, step, heading in zip(area.grid(2, 2), (-1, 1), (LEFT, RIGHT), strict=True):
            canvas.fill(button.inset(1, 1), HIGHLIGHT, 5)
            arrow = sprites.arrow(canvas.px(11), palette.YELLOW, heading)
            canvas.sprite(arrow, button.middle, button.centre_y)
            canvas.hotspot(button, partial(self._click, index, step))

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
            self.focus(stops[place % len(stops) if wrap else max(0, min(place, len(stops) - 1))])

    def focus(self, index: int) -> None:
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


def _draw_backing(canvas: Canvas, area: Area, focused: bool, now_s: float) -> None:
    """To a finger every row looks like a button. Pac-Man stands on the one with the focus."""
    if focused or canvas.touch:
        canvas.fill(area.inset(0, 1), HIGHLIGHT if focused else palette.PANEL, 7)
    mouth = (1, 2, 4, 2)[int(now_s * 8) % 4]
    mark = sprites.pacman(canvas.px(12), RIGHT, mouth) if focused else sprites.disc(canvas.px(3))
    canvas.sprite(mark, area.left + 9, area.centre_y)


def _draw_words(canvas: Canvas, row: Row, area: Area, focused: bool, gap: float) -> float:
    """The label, and the value beside it or else beneath it. Returns how wide the value is."""
    colour = palette.YELLOW if focused else row.colour
    if not row.focusable and colour == palette.WHITE:
        colour = palette.GREY
    value_colour = palette.WHITE if focused else palette.CYAN
    wanted = canvas.label_width(row.label, 11) if row.typed else text_width(row.label)
    crowded = row.value and wanted + gap + canvas.label_width(row.value) > area.width
    y, used = area.centre_y, 0.0
    if crowded and area.height >= _TWO_LINES:
        canvas.name(row.value, area.left, y + 1.5, value_colour, size=9, width=area.width)
        y -= 5
    elif row.value:
        room = max(area.width * 0.55, area.width - wanted - gap)
        used = canvas.name(row.value, area.right, y - 4.6, value_colour, "right", width=room)
    room = area.width - (used + gap if used else 0)
    if row.typed:
        canvas.name(row.label, area.left, y - 5, colour, size=11, width=room)
    else:
        wide = canvas.text(row.label.upper(), area.left, y - 3.5, colour, width=room)
        if not row.focusable and not row.value and wide + 6 < room:
            rule = (area.left + wide + 6, y - 0.5, room - wide - 6, 1)
            canvas.fill(rule, palette.dim(colour, 0.3), 0)
    return used
