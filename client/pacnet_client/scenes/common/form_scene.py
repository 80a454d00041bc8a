"""Choosing a game: first a mode from the cards, and then a maze and the rest."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pacnet_client.input.events import Input, Press
from pacnet_client.online.maze_choice import name_of
from pacnet_client.render import palette
from pacnet_client.scenes.common.maze_picker import maze_row
from pacnet_client.scenes.common.maze_preview import draw_preview, maze_of
from pacnet_client.scenes.common.mode_cards import draw_mode_cards
from pacnet_client.scenes.common.room_form import RoomForm
from pacnet_client.ui.app import App
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.dialogs import TextPrompt
from pacnet_client.ui.frames import draw_page
from pacnet_client.ui.menu import Row, cycle
from pacnet_client.ui.page import MenuScene
from pacnet_client.ui.words import capital
from pacnet_shared.geometry import DX
from pacnet_shared.limits import PASSWORD_CHARS
from pacnet_shared.rules.modes import MODES, Mode, mode_of


class AdvancedScene(MenuScene):
    title = "Advanced"

    def __init__(self, app: App, form: RoomForm) -> None:
        super().__init__(app)
        self._form = form

    def rows(self) -> Sequence[Row]:
        return self._form.advanced_rows()


class FormScene(MenuScene):
    """Subclasses give `title` and `own_rows`, of which the first starts the game."""

    def __init__(self, app: App, form: RoomForm) -> None:
        super().__init__(app)
        self.form = form
        self.password = ""
        self._show_cards()

    def own_rows(self) -> Sequence[Row]:
        raise NotImplementedError

    def rows(self) -> Sequence[Row]:
        if self._on_cards:
            return [Row(mode.title, partial(self._choose, mode)) for mode in MODES.values()]
        mode, advanced = mode_of(self.form.settings), AdvancedScene(self.app, self.form)
        return (
            *self.own_rows(),
            Row("Game", colour=palette.PINK),
            Row("Mode", self._show_cards, mode.title, self._next_mode, mode.summary),
            maze_row(self.app, self.form.choose_mazes, self.form.mazes, self.form.server),
            *self.form.rows(),
            Row(
                "Advanced", partial(self.app.push, advanced), help="Lives, levels and finer rules."
            ),
        )

    def back(self) -> None:
        if self._on_cards:
            super().back()
        else:
            self._show_cards()

    def handle(self, event: Input) -> None:
        step = (
            DX[event.direction] if isinstance(event, Press) and event.direction is not None else 0
        )
        if self._on_cards and step:
            self.menu.focus((self.menu.index + step) % len(MODES))
        else:
            super().handle(event)

    def draw(self, canvas: Canvas) -> None:
        if self._on_cards:
            body = draw_page(canvas, self.app, "Choose a game", self.hints())
            draw_mode_cards(canvas, self.app, body, self.menu, self._choose)
        else:
            super().draw(canvas)

    def _show_cards(self) -> None:
        self._on_cards = True
        self.menu.index = list(MODES.values()).index(mode_of(self.form.settings))

    def _choose(self, mode: Mode) -> None:
        self.form.settings = replace(self.form.settings, mode=mode.name)
        self._on_cards, self.menu.index = False, 0

    def _next_mode(self, step: int) -> None:
        """The rows above may come and go with the mode, and the focus stays on this one."""
        above = len(self.own_rows())
        name = cycle(list(MODES), self.form.settings.mode, step)
        self.form.settings = replace(self.form.settings, mode=name)
        self.menu.index += len(self.own_rows()) - above

    def password_row(self) -> Row:
        def accept(text: str) -> None:
            self.password = text

        help = "Friends will need it to get in. Leave it empty to let anyone in."
        prompt = TextPrompt(self.app, "Password", accept, PASSWORD_CHARS, self.password, help, True)
        shown = "•" * 6 if self.password else "None"
        return Row("Password", partial(self.app.push, prompt), shown, help=help)

    def draw_beside(self, canvas: Canvas, body: Area) -> Area:
        mazes, now_s = self.form.mazes, self.app.now_s
        choice = mazes[int(now_s) % len(mazes)]
        maze = maze_of(choice, self.form.server, now_s)
        return draw_preview(canvas, body, maze, capital(name_of(choice)))
