"""Choosing a maze: a shipped one, a random one, the server's or the player's own."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import PurePath
from typing import NamedTuple

from pacnet_client.online.maze_choice import MazeChoice, name_of
from pacnet_client.render import palette
from pacnet_client.scenes.common.maze_preview import ServerMazes, draw_preview, fresh_seed, maze_of
from pacnet_client.ui.app import App
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.dialogs import TextPrompt
from pacnet_client.ui.menu import Row, cycle
from pacnet_client.ui.page import MenuScene
from pacnet_client.ui.words import capital, sentence
from pacnet_shared.errors import PacnetError
from pacnet_shared.limits import MAZES_PER_ROOM
from pacnet_shared.mazes.dice import MOST_SEED
from pacnet_shared.mazes.generator import RANDOM, is_random, seed_in
from pacnet_shared.mazes.model import Maze
from pacnet_shared.mazes.reader import read_maze
from pacnet_shared.mazes.shipped import shipped_names


class Listed(NamedTuple):
    row: Row
    # Asked only while the row has the focus. It may raise `PacnetError`.
    preview: Callable[[], Maze | None] = lambda: None


def heading(text: str) -> Listed:
    return Listed(Row(text, colour=palette.PINK))


def maze_row(
    app: App,
    choose: Callable[[tuple[MazeChoice, ...]], object],
    current: Sequence[MazeChoice],
    server: ServerMazes | None = None,
    in_turn: bool = True,
) -> Row:
    """For a form. It opens the picker, and left and right go through the mazes that have names."""
    names = [name_of(each) for each in current]

    def step_on(step: int) -> None:
        offered = dict.fromkeys([*(server.names if server else shipped_names()), RANDOM])
        choose((cycle(list(offered), names[0], step),))

    several = len(names) > 1
    return Row(
        "Maze",
        lambda: app.push(MazePickerScene(app, choose, current, server, in_turn)),
        f"{len(names)} in turn" if several else capital(names[0]),
        step_on,
        f"One a level: {', '.join(names)}."
        if several
        else "Open it for your own, random ones and more.",
    )


class MazeListScene(MenuScene):
    """Rows that each stand for a maze, beside a picture of the one that has the focus."""

    def __init__(self, app: App, server: ServerMazes | None = None) -> None:
        super().__init__(app)
        self._server = server
        self.seed = fresh_seed(app.now_s)
        self._listed: list[Listed] = []
        self._rows: list[Row] = []
        self._own: dict[PurePath, Maze | PacnetError] = {}

    def listing(self) -> list[Listed]:
        raise NotImplementedError

    def refresh(self) -> None:
        self._own.clear()
        self._listed = self.listing()
        self._rows = [each.row for each in self._listed]

    def rows(self) -> Sequence[Row]:
        return self._rows

    def maze_of(self, choice: MazeChoice) -> Maze | None:
        return maze_of(choice, self._server, self.app.now_s)

    def named(self, name: str, choose: Callable[[str], object], help: str = "") -> Listed:
        row = Row(capital(name), partial(choose, name), help=help, typed=True)
        return Listed(row, partial(self.maze_of, name))

    def seeded(self, label: str, choose: Callable[[str], object], help: str) -> Listed:
        def roll(step: int) -> None:
            self.seed = (self.seed + step) % (MOST_SEED + 1)
            self.refresh()

        name = f"{RANDOM}:{self.seed}"
        row = Row(label, partial(choose, name), str(self.seed), roll, help, typed=True)
        return Listed(row, partial(self.maze_of, name))

    def own(self, choose: Callable[[PurePath], object], help: str) -> list[Listed]:
        """Only a file that gets the focus is read, however many there are."""
        paths = self.app.platform.mazes.paths() if self.app.platform.mazes else []
        rows = (Row(path.stem, partial(choose, path), help=help, typed=True) for path in paths)
        listed = [Listed(row, partial(self.read, p)) for row, p in zip(rows, paths, strict=True)]
        return [heading("Yours"), *listed] if listed else []

    def read(self, path: PurePath) -> Maze:
        assert self.app.platform.mazes is not None
        if path not in self._own:
            try:
                self._own[path] = read_maze(self.app.platform.mazes.read(path).text, path.stem)
            except PacnetError as error:
                self._own[path] = error
        if isinstance(found := self._own[path], PacnetError):
            raise PacnetError(f"{path.name} cannot be played yet: {found}")
        return found

    def draw_beside(self, canvas: Canvas, body: Area) -> Area:
        try:
            maze = self._listed[self.menu.index].preview()
            caption = f"{maze.width}\N{MULTIPLICATION SIGN}{maze.height}" if maze else ""
            caption += f", {maze.dot_count} dots" if maze else ""
        except PacnetError:
            maze, caption = None, "Not playable yet"
        return draw_preview(canvas, body, maze, caption)


class MazePickerScene(MazeListScene):
    title = "Maze"

    def __init__(
        self,
        app: App,
        choose: Callable[[tuple[MazeChoice, ...]], object],
        current: Sequence[MazeChoice],
        server: ServerMazes | None = None,
        in_turn: bool = True,
    ) -> None:
        """It closes and calls `choose`: with one maze, or if `in_turn` allows, with several."""
        super().__init__(app, server)
        self._choose, self._in_turn = choose, in_turn
        name = name_of(current[0])
        if is_random(name) and (seed := seed_in(name)) is not None:
            self.seed, name = seed, "One random maze"
        self.refresh()
        # The file of "Back yard" is "back-yard".
        labels = [row.label.casefold().replace("-", " ") for row in self.rows()]
        wanted = "all in turn" if len(current) > 1 else name.casefold().replace("-", " ")
        self.menu.index = labels.index(wanted) if wanted in labels else 0

    def listing(self) -> list[Listed]:
        sent = " It is sent to the room." if self._server else ""
        theirs = [n for n in self._server.names if n not in shipped_names()] if self._server else []
        theirs = [name for name in theirs if not is_random(name)]
        listed = self.own(lambda path: self.pick(self.read(path)), f"From your folder.{sent}")
        if theirs:
            listed += [heading("The server's"), *(self.named(name, self.pick) for name in theirs)]
        ask = TextPrompt(self.app, "Seed", self._pick_seed, 27, help="A number, such as 7.")
        shared = "A seed gives the same maze on every computer."
        listed += [
            heading("Generated"),
            self.named(RANDOM, self.pick, "A new maze for each game."),
            self.seeded("One random maze", self.pick, "Left and right show others."),
            Listed(Row("Type a seed", partial(self.app.push, ask), help=shared, typed=True)),
            heading("Shipped"),
            *(self.named(name, self.pick) for name in shipped_names()),
        ]
        if self._in_turn:
            listed.append(self._all_in_turn([*theirs, *shipped_names()][:MAZES_PER_ROOM]))
        return listed

    def pick(self, *mazes: MazeChoice) -> None:
        self.app.remove(self)
        self._choose(mazes)

    def _all_in_turn(self, names: list[str]) -> Listed:
        help = sentence("one a level: " + ", ".join(names))
        row = Row("All in turn", partial(self.pick, *names), help=help, typed=True)
        return Listed(row, lambda: self.maze_of(names[int(self.app.now_s) % len(names)]))

    def _pick_seed(self, text: str) -> None:
        self.pick(f"{RANDOM}:{seed_in(RANDOM + ':' + text.rpartition(':')[2].strip())}")
