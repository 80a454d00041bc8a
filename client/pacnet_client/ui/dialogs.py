"""Small boxes over another scene: a message, a question, a line of text."""

from collections.abc import Callable, Sequence
from typing import Final

from pacnet_client.input.actions import POINTER, Action, is_pad
from pacnet_client.input.events import Input, Press
from pacnet_client.render import palette
from pacnet_client.render.palette import Colour
from pacnet_client.ui.app import App
from pacnet_client.ui.canvas import LABEL_HEIGHT, MIDDLE, PAGE_HEIGHT, Canvas
from pacnet_client.ui.hints import Hint, draw_hints
from pacnet_client.ui.menu import ROW_HEIGHT, Row
from pacnet_client.ui.page import MenuScene
from pacnet_client.ui.scene import Scene
from pacnet_client.ui.screen_keyboard import KEYBOARD_HEIGHT, ScreenKeyboard
from pacnet_client.ui.text_field import TextField

Answer = tuple[str, Callable[[], object] | None]

_MOST_ROWS: Final = 12
_MOST_LINES: Final = 12


class Popup(MenuScene):
    """A menu in a box. Subclasses give `title`, `rows` and perhaps `message`."""

    overlay = True
    message = ""
    colour: Colour = palette.YELLOW
    width = 264

    def draw(self, canvas: Canvas) -> None:
        lines = canvas.wrap(self.message, self.width - 32)[:_MOST_LINES]
        words = len(lines) * (LABEL_HEIGHT + 1) + (6 if lines else 0)
        rows = min(len(self.rows()), _MOST_ROWS - int(words // ROW_HEIGHT)) * ROW_HEIGHT
        top = draw_box(canvas, self.title, self.width, words + rows + 16, self.colour)
        canvas.paragraph("\n".join(lines), MIDDLE, top, self.width - 32, align="centre")
        box = (MIDDLE - self.width / 2 + 16, top + words, self.width - 32, rows)
        self.menu.draw(canvas, box, self.app.now_s)
        draw_hints(canvas, self.app, self.hints(), y=top + words + rows + 6)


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
    """Asks for one line. Without a keyboard in use, it shows one."""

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
        latest = self.app.devices.latest
        keys = KEYBOARD_HEIGHT + 4 if is_pad(latest) or latest == POINTER else 0
        words = len(canvas.wrap(self.help, 256, 9)) * 10
        top = draw_box(canvas, self.title, 288, words + keys + 40)
        top = canvas.paragraph(self.help, MIDDLE, top, 256, palette.GREY, "centre", 9) + 3
        field = (MIDDLE - 127, top, 254, 18)
        self.field.draw(canvas, field, self.app.now_s)
        # A click on the field makes the pointer the device in use, which brings up the keys.
        canvas.hotspot(field, self.app.blip)
        if keys:
            self._keys.draw(canvas, MIDDLE - 128, top + 22, 256)
        hints = [Hint(Action.CONFIRM, "OK")]
        if is_pad(latest):
            hints = [Hint(Action.CHAT, "Erase"), Hint(Action.JOIN, "Caps"), Hint(Action.MENU, "OK")]
        draw_hints(canvas, self.app, [*hints, Hint(Action.BACK, "Cancel")], y=top + keys + 27)

    def _accept(self) -> None:
        self.app.remove(self)
        self._on_accept(self.field.text)

    def _cancel(self) -> None:
        self.app.remove(self)
        if self._on_cancel is not None:
            self._on_cancel()


def draw_box(
    canvas: Canvas, title: str, width: float, inside: float, colour: Colour = palette.YELLOW
) -> float:
    """Dim the window and centre a titled box with room for `inside`. Returns where that starts."""
    height = inside + 46
    top = (PAGE_HEIGHT - height) // 2
    canvas.dim()
    canvas.panel((MIDDLE - width / 2, top, width, height))
    canvas.text(title.upper(), MIDDLE, top + 13, colour, "centre", size=2, width=width - 28)
    return top + 35
