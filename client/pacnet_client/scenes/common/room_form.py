"""The rows that choose a game's rules: for solo play, hosting, a new room and a room's owner."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Final

import pygame

from pacnet_client.render import palette
from pacnet_client.render.maze_image import render_maze
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.dialogs import TextPrompt
from pacnet_client.ui.menu import Row, cycle
from pacnet_client.ui.page import MenuScene
from pacnet_client.ui.words import capital, sentence
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.limits import MAZES_PER_ROOM, PASSWORD_CHARS
from pacnet_shared.mazes.model import Maze
from pacnet_shared.mazes.shipped import shipped_maze, shipped_names
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.settings import CHOICES, Choice, Settings

_LABELS: Final = {
    "start_level": "Starting level",
    "extra_life_points": "Extra life at",
    "turn_buffer_ticks": "Turn buffer",
    "target_points": "Points to win",
    "sight": "Ghosts' sight",
}
_ZEROES: Final = {
    "levels_to_win": "Endless",
    "extra_life_points": "Never",
    "turn_buffer_ticks": "Arcade",
    "target_points": "Automatic",
    "time_limit_minutes": "None",
}
_POINTS_STEP: Final = 1000
_TICKS_STEP: Final = 3


class RoomForm:
    def __init__(
        self, offered: Sequence[str], settings: Settings | None = None, mazes: Sequence[Maze] = ()
    ) -> None:
        """`offered` names the mazes to choose from, and `mazes` are those being played."""
        self.settings = settings or Settings()
        self.mazes = tuple([maze.name for maze in mazes] or offered[:1])
        self._played = {maze.name: maze for maze in mazes}
        rotations = [*((name,) for name in offered), tuple(offered[:MAZES_PER_ROOM]), self.mazes]
        self._rotations = list(dict.fromkeys(rotations))

    def maze_named(self, name: str) -> Maze | None:
        """A server's own mazes arrive only once a room plays them."""
        return self._played.get(name) or (shipped_maze(name) if name in shipped_names() else None)

    def rows(self) -> list[Row]:
        in_use = mode_of(self.settings).settings
        rows = {choice.name: self._row(choice) for choice in CHOICES if choice.name in in_use}
        several = len(self.mazes) > 1
        maze = Row(
            "Maze",
            value=f"{len(self.mazes)} in turn" if several else capital(self.mazes[0]),
            adjust=self._next_maze,
            help="One a level: " + ", ".join(self.mazes) + "." if several else "Where you play.",
        )
        return [Row("Rules", colour=palette.PINK), rows.pop("mode"), maze, *rows.values()]

    def _row(self, choice: Choice) -> Row:
        value = getattr(self.settings, choice.name)
        in_ticks = choice.name.endswith("_ticks")
        shown = f"{value / TICKS_PER_S:.2f} s" if in_ticks else capital(str(value))
        return Row(
            _LABELS.get(choice.name, choice.name.replace("_", " ").capitalize()),
            value=shown if value else _ZEROES[choice.name],
            adjust=partial(self._adjust, choice),
            help=sentence(choice.help.partition(";")[0]),
        )

    def _adjust(self, choice: Choice, step: int) -> None:
        values: Sequence[object] = choice.values
        if choice.name.endswith("_points"):
            values = values[::_POINTS_STEP]
        elif choice.name.endswith("_ticks"):
            values = values[::_TICKS_STEP]
        value = cycle(values, getattr(self.settings, choice.name), step)
        self.settings = replace(self.settings, **{choice.name: value})

    def _next_maze(self, step: int) -> None:
        self.mazes = cycle(self._rotations, self.mazes, step)


class FormScene(MenuScene):
    """A page with a `RoomForm` among its rows, and a picture of the maze beside them."""

    form: RoomForm
    password = ""

    def password_row(self) -> Row:
        def accept(text: str) -> None:
            self.password = text

        help = "Friends will need it to get in. Leave it empty to let anyone in."
        prompt = TextPrompt(self.app, "Password", accept, PASSWORD_CHARS, self.password, help, True)
        shown = "•" * 6 if self.password else "None"
        return Row("Password", partial(self.app.push, prompt), shown, help=help)

    def draw_beside(self, canvas: Canvas, body: Area) -> Area:
        if canvas.narrow:
            picture, rest = body.cut_top(body.height // 4, 4)
        else:
            picture, rest = body.cut_right(body.width * 0.32, 12)
        mazes = self.form.mazes
        name = mazes[int(self.app.now_s) % len(mazes)]
        caption, picture = picture.centred(picture.width, 166).cut_bottom(11, 3)
        if maze := self.form.maze_named(name):
            canvas.sprite(
                _preview(maze, canvas.rect(picture).size), picture.middle, picture.centre_y
            )
        canvas.name(capital(name), caption.middle, caption.top, align="centre", width=caption.width)
        return rest


@lru_cache(maxsize=8)
def _preview(maze: Maze, room: tuple[int, int]) -> pygame.Surface:
    image = render_maze(maze, 2)
    return pygame.transform.smoothscale(image, image.get_rect().fit((0, 0), room).size)
