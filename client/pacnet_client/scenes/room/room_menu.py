"""The menu over a room."""

from collections.abc import Callable, Sequence
from functools import partial

from pacnet_client.input.actions import Action
from pacnet_client.input.events import Input, Press
from pacnet_client.scenes.common.how_to_play import HowToPlayScene
from pacnet_client.scenes.common.settings import SettingsScene, set_name
from pacnet_client.scenes.room.invite import InviteScene
from pacnet_client.scenes.room.people import PeopleScene
from pacnet_client.scenes.room.rankings import HighScoresScene
from pacnet_client.scenes.room.rooms import RoomListScene, RoomSettingsScene
from pacnet_client.scenes.room.seats import SeatMenu
from pacnet_client.scenes.room.stay import Stay
from pacnet_client.ui.app import App
from pacnet_client.ui.dialogs import Popup, TextPrompt, confirm
from pacnet_client.ui.menu import Row
from pacnet_client.ui.scene import Scene
from pacnet_shared.limits import NAME_CHARS
from pacnet_shared.mazes.model import Maze
from pacnet_shared.mazes.shipped import is_shipped
from pacnet_shared.rules.state import LOBBY, OVER


def ask_new_game(app: App, stay: Stay) -> None:
    session = stay.session
    if session.state is None or session.state.phase in (LOBBY, OVER):
        session.ask.new_game()
    elif stay.decides:
        confirm(app, "New game?", "This ends the game under way.", "New game", session.ask.new_game)
    else:
        message = "The game under way ends if most of the players vote for that."
        confirm(app, "New game?", message, "Vote for it", session.ask.new_game)


def ask_name_for_record(app: App, stay: Stay, then: Callable[[], object] = lambda: None) -> None:
    def sign(name: str) -> None:
        set_name(app, name)
        stay.sign_scores()
        then()

    help = "That is one of the ten best. Whose name goes beside it?"
    app.push(TextPrompt(app, "High score!", sign, NAME_CHARS, help=help, cancel=then))


class RoomMenu(Popup):
    title = "Menu"
    menu_width = 158

    def __init__(self, app: App, stay: Stay, leave: Callable[[], None]) -> None:
        super().__init__(app)
        self._stay, self._on_leave = stay, leave

    def handle(self, event: Input) -> None:
        if isinstance(event, Press) and event.means(Action.MENU):
            self.back()
        else:
            super().handle(event)

    def rows(self) -> Sequence[Row]:
        app, stay, destination = self.app, self._stay, self._stay.destination

        def row(label: str, scene: Callable[[], Scene]) -> Row:
            return Row(label, lambda: app.push(scene()))

        rows = [Row("Resume", self.back), Row("New game", self._new_game)]
        rows.append(row("Seats", lambda: SeatMenu(app, stay, app.devices.latest, self.back)))
        if stay.session.is_owner:
            rows.append(row("Change game", partial(RoomSettingsScene, app, stay, self.back)))
        if not destination.solo:
            rows.append(row("Invite friends", partial(InviteScene, app, stay)))
            rows.append(row("People", partial(PeopleScene, app, stay)))
            rows.append(row("Rooms", partial(RoomListScene, app, stay)))
        if app.platform.mazes and (state := stay.session.state) and not is_shipped(state.maze):
            rows.append(Row("Keep this maze", partial(self._keep, state.maze)))
        return [
            *rows,
            row("High scores", partial(HighScoresScene, app, stay.session)),
            row("Settings", partial(SettingsScene, app)),
            row("How to play", partial(HowToPlayScene, app)),
            Row("Leave", self._leave),
        ]

    def _new_game(self) -> None:
        self.back()
        ask_new_game(self.app, self._stay)

    def _keep(self, maze: Maze) -> None:
        assert self.app.platform.mazes is not None
        path = self.app.platform.mazes.keep_copy(maze.name, maze.text)
        self.back()
        self.app.toast(f"It is among your mazes, as {path.stem}")

    def _leave(self) -> None:
        state = self._stay.session.state
        under_way = state is not None and state.phase not in (LOBBY, OVER)
        if warning := self.app.scenes.quit_warning():
            confirm(self.app, "Stop hosting?", warning, "Leave", self._on_leave)
        elif under_way and self._stay.is_alone:
            message = "This ends your run. A high score so far is saved."
            confirm(self.app, "Leave the game?", message, "Leave", self._abandon)
        else:
            self._on_leave()

    def _abandon(self) -> None:
        if self._stay.has_unsigned_record(leaving=True):
            ask_name_for_record(self.app, self._stay, self._on_leave)
        else:
            self._on_leave()
