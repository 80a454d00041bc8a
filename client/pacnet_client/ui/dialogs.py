"""Small boxes over another scene: a message, a question, a line of text."""

from collections.abc import Callable, Sequence
from typing import Final

from pacnet_client.input.actions import POINTER, Action, is_pad
from pacnet_client.input.events import Input, Press
from pacnet_client.render import palette
from pacnet_client.render.palette import Colour
from pacnet_client.ui.app import App
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.frames import box_width, draw_box
from pacnet_client.ui.hints import BUTTON_GAP, Hint, draw_button
from pacnet_client.ui.menu import Row
from pacnet_client.ui.page import MenuScene
from pacnet_client.ui.scene import Scene
from pacnet_client.ui.screen_keyboard import KEYBOARD_HEIGHT, ScreenKeyboard
from pacnet_client.ui.scroll import Scroll
from pacnet_client.ui.text_field import TextField

Answer = tuple[str, Callable[[], object] | None]

_PROMPT_WIDTH: Final = 256
_PROMPT_BUTTON_WIDTH: Final = 52
# Under a message that has to scroll, this many rows stay in view.
_ROWS_KEPT: Final = 2.5


class Popup(MenuScene):
    """A menu in a box. Subclasses give `title`, `rows` and perhaps `message`."""

    overlay = True
    message = ""
    colour: Colour = palette.YELLOW
    menu_width = 232

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._message_scroll = Scroll()

    def draw(self, canvas: Canvas) -> None:
        app, hints = self.app, self.hints()
        # With little height, a message is better wide.
        wanted = self.menu_width * (1.5 if canvas.short and self.message else 1)
        width = box_width(canvas, hints, wanted)
        words = canvas.paragraph_height(self.message, width)
        rows, gap = len(self.rows()) * canvas.row_height, 6 if words else 0
        inside = draw_box(canvas, app, self.title, width, words + gap + rows, hints, self.colour)
        most = inside.height - gap - min(rows, _ROWS_KEPT * canvas.row_height)
        above, below = inside.cut_top(min(words, most), gap)
        with self._message_scroll.showing(canvas, above, words) as place:
            canvas.paragraph(self.message, place.middle, place.top, width, align="centre")
        self.menu.draw(canvas, below, app.now_s)


class Dialog(Popup):
    """It closes on any answer. The first has the focus, and Back gives the one at `escape`."""

    def __init__(
        self,
        app: App,
        title: str,
        message: str,
        answers: Sequence[Answer] = (("OK", None),),
        escape: int = -1,
        colour: Colour = palette.YELLOW,
    ) -> None:
        super().__init__(app)
        self.title, self.message, self.colour = title, message, colour
        self._rows = [Row(label, self._closing(then)) for label, then in answers]
        self._escape = self._closing(answers[escape][1])

    def rows(self) -> Sequence[Row]:
        return self._rows

    def back(self) -> None:
        self._escape()

    def hints(self) -> Sequence[Hint]:
        return [hint._replace(keys_only=True) for hint in super().hints()]

    def _closing(self, then: Callable[[], object] | None) -> Callable[[], None]:
        def answer() -> None:
            self.app.remove(self)
            if then is not None:
                then()

        return answer


def confirm(app: App, title: str, message: str, yes: str, then: Callable[[], object]) -> None:
    """Ask before doing something that cannot be undone. The focus starts on not doing it."""
    app.push(Dialog(app, title, message, [("Cancel", None), (yes, then)], escape=0))


class TextPrompt(Scene):
    """Asks for one line. For a gamepad or a mouse, it shows a keyboard."""

    overlay = True
    repeats = True
    hotkeys = False
    typing = True

    def __init__(
        self,
        app: App,
        title: str,
        accept: Callable[[str], object],
        max_chars: int,
        text: str = "",
        help: str = "",
        secret: bool = False,
        cancel: Callable[[], object] | None = None,
    ) -> None:
        self.app = app
        self.title = title
        self.help = help
        self.field = TextField(text, max_chars, app.platform.paste, secret)
        self._on_accept, self._on_cancel = accept, cancel
        self._keys = ScreenKeyboard(self.field, self._accept, self._cancel)

    def handle(self, event: Input) -> None:
        if not isinstance(event, Press):
            self.field.handle(event)
        elif event.means(Action.BACK):
            self._cancel()
        elif event.submits:
            self._accept()
        elif event.position:
            self.field.handle(event)
        elif event.means(Action.MENU):
            self._accept()
        else:
            self._keys.handle(event)

    def draw(self, canvas: Canvas) -> None:
        app, latest = self.app, self.app.devices.latest
        if canvas.touch:
            self._draw_for_phone(canvas)
            return
        hints = [Hint(Action.CONFIRM, "OK")]
        if is_pad(latest):
            hints = [Hint(Action.CHAT, "Erase"), Hint(Action.JOIN, "Caps"), Hint(Action.MENU, "OK")]
        hints.append(Hint(Action.BACK, "Cancel"))
        keys = KEYBOARD_HEIGHT + 2 if is_pad(latest) or latest == POINTER else 0
        width = box_width(canvas, hints, _PROMPT_WIDTH)
        words = canvas.paragraph_height(self.help, width, 9)
        inside = draw_box(canvas, app, self.title, width, words + keys + 25, hints)
        help, inside = inside.cut_top(words + 3)
        self._draw_help(canvas, help)
        field, inside = inside.cut_top(18, 4)
        self.field.draw(canvas, field, app.now_s)
        # A click on the field makes the pointer the device in use, which brings up the keys.
        canvas.hotspot(field, app.blip)
        if keys:
            self._keys.draw(canvas, inside.left, inside.top, width)

    def _draw_for_phone(self, canvas: Canvas) -> None:
        """The phone's own keyboard will cover half the screen, so all this keeps to the top."""
        row, beside = canvas.row_height, not canvas.narrow
        width = box_width(canvas, (), _PROMPT_WIDTH + 2 * _PROMPT_BUTTON_WIDTH)
        words = canvas.paragraph_height(self.help, width, 9)
        height = (1 if beside else 2) * (row + BUTTON_GAP) + words
        inside = draw_box(canvas, self.app, self.title, width, height, at_top=True)
        field, inside = inside.cut_top(row, BUTTON_GAP)
        if beside:
            buttons, field = field.cut_right(2 * _PROMPT_BUTTON_WIDTH, BUTTON_GAP)
        else:
            buttons, inside = inside.cut_top(row, BUTTON_GAP)
        self.field.draw(canvas, field, self.app.now_s)
        cancel, accept = buttons.grid(2, 2, BUTTON_GAP)
        draw_button(canvas, cancel, "Cancel", self._cancel)
        draw_button(canvas, accept, "OK", self._accept, palette.GREEN)
        self._draw_help(canvas, inside)

    def _draw_help(self, canvas: Canvas, area: Area) -> None:
        canvas.paragraph(self.help, area.middle, area.top, area.width, palette.GREY, "centre", 9)

    def _accept(self) -> None:
        self.app.remove(self)
        self._on_accept(self.field.text)

    def _cancel(self) -> None:
        self.app.remove(self)
        if self._on_cancel is not None:
            self._on_cancel()
