"""The page with a title and a list of rows, which most screens are."""

from collections.abc import Sequence

from pacnet_client.input.actions import Action
from pacnet_client.input.events import Input, Press
from pacnet_client.render import palette, sprites
from pacnet_client.ui.app import App
from pacnet_client.ui.canvas import MIDDLE, PAGE_WIDTH, Box, Canvas, text_width
from pacnet_client.ui.hints import Hint, draw_hints
from pacnet_client.ui.menu import Menu, Row
from pacnet_client.ui.scene import Scene


class MenuScene(Scene):
    """A page with a title and rows. Back closes it."""

    repeats = True
    title = ""
    menu_box: Box = (52, 48, 280, 192)

    def __init__(self, app: App) -> None:
        self.app = app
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
