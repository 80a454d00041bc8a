"""The list of this player's recorded games: watch, keep or delete."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import Final

from pacnet_client.input.events import Input, Press
from pacnet_client.offline.highlights import is_eventful
from pacnet_client.render import palette
from pacnet_client.scenes.playback.viewer import ViewerScene
from pacnet_client.ui.app import App
from pacnet_client.ui.chores import Chore
from pacnet_client.ui.dialogs import Answer, Dialog, confirm
from pacnet_client.ui.menu import Row, cycle
from pacnet_client.ui.page import MenuScene
from pacnet_client.ui.platform import SavedReplay
from pacnet_shared.errors import PacnetError
from pacnet_shared.geometry import LEFT, RIGHT
from pacnet_shared.replay.reader import Contents, Ending
from pacnet_shared.replay.verify import clock_text
from pacnet_shared.rules.modes import MODES
from pacnet_shared.steps import Steps

# Only the files that are needed to fill the page are opened, however many there are.
PAGE_GAMES: Final = 9
_HEAD_ROWS: Final = 3
_BETWEEN: Final = " \N{MIDDLE DOT} "
_GAMES: Final = "Games"
_KEPT: Final = "Kept"
_EVERYTHING: Final = "Everything"
_SHARE_S: Final = 0.015


class ReplayListScene(MenuScene):
    title = "Replays"
    menu_width = 328

    def __init__(self, app: App) -> None:
        super().__init__(app)
        assert app.platform.replays is not None
        self._files = app.platform.replays
        self._showing = _GAMES
        self._page = 0
        self._rows: list[Row] = []
        self._entries: list[SavedReplay] = []
        # Of the files that have been opened, whether each is worth listing among the games.
        self._eventful: dict[SavedReplay, bool] = {}
        self._filling: Chore[list[Row]] | None = None
        self._nothing = "Each game that you play or watch is recorded here."
        try:
            self._entries = self._files.newest_first()
        except PacnetError as error:
            self._nothing = str(error)
        self._remembered = self._files.uneventful_names()
        # Of those, the ones that are still there; and then the ones that are found.
        self._left_out: set[str] = set()
        for entry in self._entries:
            if entry.automatic and not entry.kept and entry.path.name in self._remembered:
                self._eventful[entry] = False
                self._left_out.add(entry.path.name)
        self._turn_page(0)
        self.menu.index = min(_HEAD_ROWS, len(self._rows) - 1)

    def update(self, now_s: float) -> None:
        if self._filling and (rows := self._filling.work()):
            self._rows, self._filling = rows, None
        self.animated = self._filling is not None

    def close(self) -> None:
        if self._left_out != self._remembered:
            self._files.remember_uneventful(self._left_out)

    def rows(self) -> Sequence[Row]:
        return self._rows

    def handle(self, event: Input) -> None:
        on_game = self.menu.index >= _HEAD_ROWS
        if isinstance(event, Press) and event.direction in (LEFT, RIGHT) and on_game:
            self._turn_page(1 if event.direction == RIGHT else -1)
        else:
            super().handle(event)

    def _turn_page(self, step: int) -> None:
        if not self._entries:
            folder = Row("Open the folder", self._files.show_folder)
            self._rows = [Row(self._nothing, typed=True), folder, Row("Back", self.back)]
            self._filling = None
            return
        pages = _pages_for(self._shown())
        self._page = (min(self._page, pages - 1) + step) % pages
        self._rows = [*self._head_rows(), Row("Looking for games", lambda: None, typed=True)]
        self._filling = Chore(self._fill_page(), self.app.platform.now_s, _SHARE_S)
        self.update(self.app.now_s)

    def _shown(self) -> list[SavedReplay]:
        if self._showing == _GAMES:
            return [entry for entry in self._entries if self._eventful.get(entry, True)]
        return [entry for entry in self._entries if entry.kept or self._showing == _EVERYTHING]

    def _fill_page(self) -> Steps[list[Row]]:
        """It looks one game beyond the page, to know whether there is another."""
        rows: list[Row] = []
        for entry in self._shown()[self._page * PAGE_GAMES :]:
            if row := self._row_of(entry):
                rows.append(row)
            if len(rows) > PAGE_GAMES:
                break
            yield
        if not rows and self._page:
            self._page -= 1
            return (yield from self._fill_page())
        return self._head_rows() + rows[:PAGE_GAMES]

    def _head_rows(self) -> list[Row]:
        shown = self._shown()
        exact = self._showing != _GAMES or all(entry in self._eventful for entry in shown)
        page = f"{self._page + 1} of {'' if exact else 'up to '}{_pages_for(shown)}"
        quota = f"Past {self._files.quota_bytes >> 20} MiB the oldest games go, unless kept."
        left_out = "Games leaves out waits and false starts, in which nothing happened."
        return [
            Row("Show", None, self._showing, self._next_filter, left_out),
            Row("Open the folder", self._files.show_folder, help=quota),
            Row("Page", None, page, self._turn_page),
        ]

    def _next_filter(self, step: int) -> None:
        self._showing, self._page = cycle((_GAMES, _KEPT, _EVERYTHING), self._showing, step), 0
        self._turn_page(0)

    def _row_of(self, entry: SavedReplay) -> Row | None:
        """None if the list leaves it out."""
        self._eventful[entry] = True
        try:
            contents = self._files.contents(entry)
        except PacnetError as error:
            about = f"This cannot be played: {error}."
            offer = partial(self._offer, entry, about, playable=False)
            return Row(entry.path.name, offer, help=about, typed=True, colour=palette.GREY)
        self._eventful[entry] = entry.kept or not entry.automatic or is_eventful(contents)
        # A file with no ending may be a game that is still being recorded.
        if not self._eventful[entry] and contents.ending is not Ending.CUT:
            self._left_out.add(entry.path.name)
        if self._showing == _GAMES and not self._eventful[entry]:
            return None
        began = datetime.fromtimestamp(contents.started_s)
        label = f"{began:%Y-%m-%d %H:%M}{_BETWEEN}{_players_of(contents)}"
        # Among rivals, Pac-Man's score is several people's.
        mode = MODES[contents.mode]
        result = mode.title if mode.has_rivals else f"{contents.score:,}"
        value = f"{result}{_BETWEEN}{clock_text(contents.ticks)}"
        about = _describe(contents) + (" Kept." if entry.kept else "")
        offer = partial(self._offer, entry, f"{_players_of(contents)}\n{about}", playable=True)
        colour = palette.GREEN if entry.kept else palette.WHITE
        return Row(label, offer, value, help=about, typed=True, colour=colour)

    def _offer(self, entry: SavedReplay, about: str, playable: bool) -> None:
        answers: list[Answer] = [
            ("Watch", partial(self._watch, entry)),
            ("Let it expire" if entry.kept else "Keep", partial(self._toggle_kept, entry)),
            ("Delete", partial(self._ask_to_delete, entry)),
            ("Back", None),
        ]
        message = f"{about}\n{entry.path}"
        self.app.push(Dialog(self.app, "Replay", message, answers if playable else answers[2:]))

    def _watch(self, entry: SavedReplay) -> None:
        self.app.push(ViewerScene(self.app, self._files.open(entry)))

    def _toggle_kept(self, entry: SavedReplay) -> None:
        self._entries[self._entries.index(entry)] = self._files.toggle_kept(entry)
        self._turn_page(0)

    def _ask_to_delete(self, entry: SavedReplay) -> None:
        delete = partial(self._delete, entry)
        confirm(self.app, "Delete?", "This game will be gone for good.", "Delete", delete)

    def _delete(self, entry: SavedReplay) -> None:
        self._files.delete(entry)
        self._entries.remove(entry)
        self._turn_page(0)


def _pages_for(entries: list[SavedReplay]) -> int:
    return max(1, -(-len(entries) // PAGE_GAMES))


def _players_of(contents: Contents) -> str:
    names = list(dict.fromkeys(naming.name for naming in contents.namings))
    more = f" and {len(names) - 5} more" if len(names) > 5 else ""
    return ", ".join(names[:5]) + more or "The computer"


def _describe(contents: Contents) -> str:
    winner = contents.names_at(contents.ticks).get(contents.winner)
    ending = f"won by {winner}" if winner else contents.ending.value
    mode = MODES[contents.mode]
    level = f", level {contents.level}" if mode.climbs_levels else ""
    return f"{mode.title} in the {contents.maze_name} maze{level}, {ending}."
