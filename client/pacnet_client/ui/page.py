"""The page with a title and a list of rows, which most screens are."""

from collections.abc import Sequence
from math import ceil
from typing import Final

from pacnet_client.input.actions import Action
from pacnet_client.input.events import Input, Press
from pacnet_client.render import palette
from pacnet_client.ui.app import App
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.frames import draw_page
from pacnet_client.ui.hints import Hint
from pacnet_client.ui.menu import Menu, Row
from pacnet_client.ui.scene import Scene

_HELP_SIZE: Final = 9
# A row's help is a sentence of up to about this width. The rows stay put whichever is showing.
_LONGEST_HELP: Final = 360


class MenuScene(Scene):
    """A page with a title and rows. Back closes it."""

    repeats = True
    title = ""
    menu_width: float = 280

    def __init__(self, app: App) -> None:
        self.app = app
        self.menu = Menu(self.rows, app.blip)

    def rows(self) -> Sequence[Row]:
        raise NotImplementedError

    def back(self) -> None:
        self.app.remove(self)

    def hints(self) -> Sequence[Hint]:
        return (Hint(Action.CONFIRM, "Choose", keys_only=True), Hint(Action.BACK, "Back"))

    def handle(self, event: Input) -> None:
        if isinstance(event, Press) and event.means(Action.BACK):
            self.back()
        else:
            self.menu.handle(event)

    def draw_frame(self, canvas: Canvas) -> Area:
        return draw_page(canvas, self.app, self.title, self.hints())

    def draw_beside(self, canvas: Canvas, body: Area) -> Area:
        """Whatever the page shows besides its rows. Returns the area that it leaves to them."""
        return body

    def draw(self, canvas: Canvas) -> None:
        body = self.draw_frame(canvas)
        help = row.help if (row := self.menu.focused()) else ""
        kept = ceil(_LONGEST_HELP / body.width) * (_HELP_SIZE + 1)
        needed = canvas.paragraph_height(help, body.width, _HELP_SIZE)
        foot, body = body.cut_bottom(max(kept, needed), 3)
        canvas.paragraph(
            help, foot.middle, foot.top, foot.width, palette.GREY, "centre", _HELP_SIZE
        )
        area = self.draw_beside(canvas, body)
        self.menu.draw(canvas, area.centred(self.menu_width), self.app.now_s)
