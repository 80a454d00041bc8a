"""The list of this player's recorded games: watch, keep or delete."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import Final

from pacnet_client.input.events import Input, Press
from pacnet_client.render import palette
from pacnet_client.scenes.playback.viewer import ViewerScene
from pacnet_client.ui.app import App
from pacnet_client.ui.dialogs import Answer, Dialog, confirm
from pacnet_client.ui.menu import Row
from pacnet_client.ui.page import MenuScene
from pacnet_client.ui.platform import SavedReplay
from pacnet_shared.errors import PacnetError
from pacnet_shared.geometry import LEFT, RIGHT
from pacnet_shared.replay.reader import Contents
from pacnet_shared.replay.verify import clock_text
from pacnet_shared.rules.modes import MODES

# Only the files on the page are opened, however many there are.
PAGE_GAMES: Final = 10
_HEAD_ROWS: Final = 2
_BETWEEN: Final = " \N{MIDDLE DOT} "


class ReplayListScene(MenuScene):
    title = "Replays"
    menu_width = 328

    def __init__(self, app: App) -> None:
        super().__init__(app)
        assert app.platform.replays is not None
        self._files = app.platform.replays
        self._kept_only = False
        self._page = 0
        self._rows: list[Row] = []
        self._entries: list[SavedReplay] = []
        self._nothing = "Each game that you play or watch is recorded here."
        try:
            self._entries = self._files.newest_first()
        except PacnetError as error:
            self._nothing = str(error)
        self._turn_page(0)
        self.menu.index = min(_HEAD_ROWS, len(self._rows) - 1)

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
            self._rows = [Row(self._nothing, typed=True), Row("Back", self.back)]
            return
        shown = [entry for entry in self._entries if entry.kept or not self._kept_only]
        pages = max(1, -(-len(shown) // PAGE_GAMES))
        self._page = (min(self._page, pages - 1) + step) % pages
        quota = f"Past {self._files.quota_bytes >> 20} MiB the oldest games go, unless kept."
        self._rows = [
            Row("Show", None, "Kept" if self._kept_only else "All", self._toggle_filter, quota),
            Row("Page", None, f"{self._page + 1} of {pages}", self._turn_page),
            *map(self._row_of, shown[self._page * PAGE_GAMES :][:PAGE_GAMES]),
        ]

    def _toggle_filter(self, _: int) -> None:
        self._kept_only, self._page = not self._kept_only, 0
        self._turn_page(0)

    def _row_of(self, entry: SavedReplay) -> Row:
        try:
            contents = self._files.contents(entry)
        except PacnetError as error:
            about = f"This cannot be played: {error}."
            offer = partial(self._offer, entry, about, playable=False)
            return Row(entry.path.name, offer, help=about, typed=True, colour=palette.GREY)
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


def _players_of(contents: Contents) -> str:
    names = list(dict.fromkeys(naming.name for naming in contents.namings))
    more = f" and {len(names) - 5} more" if len(names) > 5 else ""
    return ", ".join(names[:5]) + more or "The computer"


def _describe(contents: Contents) -> str:
    winner = contents.names_at(contents.ticks).get(contents.winner)
    ending = f"won by {winner}" if winner else contents.ending.value
    return (
        f"{MODES[contents.mode].title} in the {contents.maze_name} maze, level {contents.level}, "
        f"{ending}."
    )
