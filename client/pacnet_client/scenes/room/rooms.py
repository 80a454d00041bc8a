"""A server's rooms: listing them, making one, and changing one's rules."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from pacnet_client.render import palette
from pacnet_client.scenes.common.form_scene import FormScene
from pacnet_client.scenes.common.room_form import RoomForm
from pacnet_client.scenes.room.stay import Stay
from pacnet_client.ui.app import App
from pacnet_client.ui.dialogs import TextPrompt
from pacnet_client.ui.menu import Row
from pacnet_client.ui.page import MenuScene
from pacnet_client.ui.words import capital, counted, room_title
from pacnet_shared.limits import DEFAULT_ROOM, NAME_CHARS, PASSWORD_CHARS
from pacnet_shared.protocol.messages import RoomSummary
from pacnet_shared.rules.modes import MODES
from pacnet_shared.text import clean_name, unique_name

_REFRESH_S: Final = 3


class RoomListScene(MenuScene):
    title = "Rooms"
    menu_width = 336

    def __init__(self, app: App, stay: Stay, leave: Callable[[], None] | None = None) -> None:
        """`leave` is for when there is no room to go back to."""
        super().__init__(app)
        self._stay, self._leave = stay, leave
        self._refresh_s = 0.0
        self._listed: list[RoomSummary] | None = None
        self._make = Row(
            "Make a room",
            lambda: app.push(MakeRoomScene(app, stay)),
            help="You choose its rules, and who stays.",
        )
        self._rows = [self._make, Row("Asking the server…", typed=True)]

    def rows(self) -> Sequence[Row]:
        return self._rows

    def update(self, now_s: float) -> None:
        session = self._stay.session
        if now_s >= self._refresh_s and self.app.top is self:
            self._refresh_s = now_s + _REFRESH_S
            session.ask.list_rooms()
        if session.rooms is not None and session.rooms is not self._listed:
            # The focus follows its room, so that a refresh cannot send anyone into another.
            focused = self._rows[self.menu.index].label if self.menu.index else None
            self._listed = session.rooms
            self._rows = [self._make, *map(self._row, session.rooms)]
            labels = [room_title(room.name) for room in session.rooms]
            self.menu.index = labels.index(focused) + 1 if focused in labels else 0

    def back(self) -> None:
        (self._leave or super().back)()

    def _row(self, room: RoomSummary) -> Row:
        here = room.name == self._stay.session.room
        facts = [
            MODES[room.mode].title if room.mode in MODES else room.mode,
            counted(room.players, "player"),
        ] + ["locked"] * room.locked
        help = f"{capital(room.maze)} maze, {room.spectators} watching."
        return Row(
            room_title(room.name),
            self.back if here else partial(self._stay.enter, room.name),
            ", ".join(facts),
            help=f"You are here. {help}" if here else help,
            typed=True,
            colour=palette.GREEN if here else palette.WHITE,
        )


class MakeRoomScene(FormScene):
    title = "Make a room"

    def __init__(self, app: App, stay: Stay) -> None:
        super().__init__(app, RoomForm(stay.mazes))
        self._stay = stay
        taken = [DEFAULT_ROOM, *(room.name for room in stay.session.rooms or ())]
        self._name = unique_name(stay.name, taken)

    def own_rows(self) -> Sequence[Row]:
        help = "It waits in its lobby while you invite your friends."
        locks = self._stay.session.line.is_private
        return (
            Row("Open the room", self._open, help=help, colour=palette.GREEN),
            Row("Name", self._ask_name, self._name, help="What friends look for in the list."),
            *[self.password_row()] * locks,
        )

    def _ask_name(self) -> None:
        def accept(name: str) -> None:
            self._name = clean_name(name, self._name)

        self.app.push(TextPrompt(self.app, "Room name", accept, NAME_CHARS, self._name))

    def _open(self) -> None:
        self._stay.enter(self._name, self.password, self.form.settings, self.form.mazes)


class RoomSettingsScene(FormScene):
    title = "Change game"

    def __init__(self, app: App, stay: Stay, done: Callable[[], None]) -> None:
        """`done` closes the menu that led here."""
        state = stay.session.state
        assert state is not None
        super().__init__(app, RoomForm(stay.mazes, state.settings, stay.mazes.of_room()))
        self._session, self._done = stay.session, done

    def own_rows(self) -> Sequence[Row]:
        help = "This ends the game under way, and everyone goes to the lobby."
        rows = [Row("Apply", self._apply, help=help, colour=palette.GREEN)]
        if self._session.room != DEFAULT_ROOM and self._session.line.is_private:
            help = "Leave it empty to let anyone in. Old invite links stop working."
            prompt = partial(
                TextPrompt, self.app, "New password", self._lock, PASSWORD_CHARS, "", help, True
            )
            rows.append(Row("New password", lambda: self.app.push(prompt()), help=help))
        return rows

    def _lock(self, password: str) -> None:
        self._session.ask.set_room_password(password)
        self.app.toast("The room has its new password" if password else "The room is open to all")

    def _apply(self) -> None:
        self._session.ask.configure(self.form.settings, self.form.mazes)
        self._done()
