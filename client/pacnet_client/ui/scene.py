"""What every screen is, and the list of rows that most of them are."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pacnet_client.input.actions import Action
from pacnet_client.input.events import Input, Press
from pacnet_client.render import palette, sprites
from pacnet_client.ui.canvas import MIDDLE, PAGE_WIDTH, Box, Canvas, text_width
from pacnet_client.ui.hints import Hint, draw_hints
from pacnet_client.ui.menu import Menu, Row

if TYPE_CHECKING:
    from pacnet_client.ui.app import App


class Scene:
    # Drawn at the display's rate. Otherwise only after input and a few times a second.
    animated = False
    # Drawn over the scene below.
    overlay = False
    # A held direction is pressed again and again.
    repeats = False
    # Directions steer an actor here, so S doubles as the sound key.
    steering = False
    # The sound and full-screen keys work here.
    hotkeys = True
    # Keys are text, so the input method is on.
    typing = False

    def __init__(self, app: "App") -> None:
        self.app = app

    def handle(self, event: Input) -> None:
        """Top scene only. A `PacnetError` raised here is shown to the player."""

    def update(self, now_s: float) -> None:
        """Every scene in the stack, so that a game goes on beneath a menu."""

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def cover(self) -> None:
        """Another scene has come on top, and will get the releases of the keys now held."""

    def close(self) -> None:
        """It has left the stack."""

    def quit_warning(self) -> str:
        """What closing the window now would cost others, if anything."""
        return ""


class MenuScene(Scene):
    """A page with a title and rows. Back closes it."""

    repeats = True
    title = ""
    menu_box: Box = (52, 48, 280, 192)

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.menu = Menu(self.rows, app.blip)

    def rows(self) -> Sequence[Row]:
        raise NotImplementedError

    def back(self) -> None:
        self.app.remove(self)

    def hints(self) -> Sequence[Hint]:
        return (Hint(Action.CONFIRM, "Choose"), Hint(Action.BACK, "Back"))

    def handle(self, event: Input) -> None:
        if isinstance(event, Press) and event.means(Action.BACK):
            self.back()
        else:
            self.menu.handle(event)

    def draw_backdrop(self, canvas: Canvas) -> None:
        draw_page(canvas, self.title)

    def draw(self, canvas: Canvas) -> None:
        self.draw_backdrop(canvas)
        self.menu.draw(canvas, self.menu_box, self.app.now_s)
        if row := self.menu.focused():
            canvas.paragraph(row.help, MIDDLE, 243, 340, palette.GREY, "centre", 9)
        draw_hints(canvas, self.app, self.hints())


def draw_page(canvas: Canvas, title: str) -> None:
    """Clear the window, and draw the frame and heading that all pages share."""
    canvas.clear()
    canvas.panel((6, 6, PAGE_WIDTH - 12, 263))
    canvas.text(title.upper(), MIDDLE, 20, palette.YELLOW, "centre", size=2, width=320)
    for reach in range(162, int(text_width(title)) + 10, -10):
        dot = sprites.disc(canvas.px(7 if reach == 162 else 2))
        canvas.sprite(dot, MIDDLE - reach, 27)
        canvas.sprite(dot, MIDDLE + reach, 27)
