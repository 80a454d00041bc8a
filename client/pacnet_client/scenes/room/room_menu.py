"""The menu over a room, and the lists that it leads to."""

from collections.abc import Callable, Sequence
from functools import partial

from pacnet_client.input.actions import Action
from pacnet_client.input.events import Input, Press
from pacnet_client.render import palette
from pacnet_client.scenes.common.how_to_play import HowToPlayScene
from pacnet_client.scenes.common.settings import SettingsScene
from pacnet_client.scenes.room.invite import InviteScene
from pacnet_client.scenes.room.people import PeopleScene
from pacnet_client.scenes.room.rooms import RoomListScene, RoomSettingsScene
from pacnet_client.scenes.room.seats import SeatMenu
from pacnet_client.scenes.room.stay import Stay
from pacnet_client.ui.app import App
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.dialogs import Popup, confirm
from pacnet_client.ui.frames import draw_page
from pacnet_client.ui.hints import Hint
from pacnet_client.ui.menu import Row
from pacnet_client.ui.scene import Scene
from pacnet_client.ui.scroll import Scroll
from pacnet_client.ui.words import describe_game
from pacnet_shared.protocol.messages import Score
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
            return Row(label, lambda: app.replace(self, scene()))

        rows = [Row("Resume", self.back), Row("New game", self._new_game)]
        rows.append(row("Seats", lambda: SeatMenu(app, stay, app.devices.latest)))
        if destination.hosting:
            rows.append(Row("Invite friends", lambda: app.push(InviteScene(app, stay))))
        if stay.session.is_owner:
            rows.append(row("Game rules", partial(RoomSettingsScene, app, stay)))
        if not destination.solo:
            rows.append(row("People", partial(PeopleScene, app, stay)))
            rows.append(row("Rooms", partial(RoomListScene, app, stay)))
        return [
            *rows,
            row("High scores", partial(HighScoresScene, app, stay)),
            row("Settings", partial(SettingsScene, app)),
            row("How to play", partial(HowToPlayScene, app)),
            Row("Leave", self._leave),
        ]

    def _new_game(self) -> None:
        self.back()
        ask_new_game(self.app, self._stay)

    def _leave(self) -> None:
        if warning := self.app.scenes.quit_warning():
            confirm(self.app, "Stop hosting?", warning, "Leave", self._on_leave)
        else:
            self._on_leave()


class HighScoresScene(Scene):
    def __init__(self, app: App, stay: Stay) -> None:
        self.app = app
        self._session = stay.session
        self._scroll = Scroll()

    def handle(self, event: Input) -> None:
        self._scroll.handle(event)
        if isinstance(event, Press) and event.means(Action.BACK, Action.CONFIRM):
            self.app.remove(self)

    def draw(self, canvas: Canvas) -> None:
        body = draw_page(canvas, self.app, "High scores", [Hint(Action.BACK, "Back")])
        state, scores = self._session.state, self._session.high_scores
        if state is not None:
            about = describe_game(state) + (" · against people" if state.hunted else "")
            y = canvas.paragraph(about, body.middle, body.top, body.width, palette.GREY, "centre")
            body = body.cut_top(y - body.top, 8)[1]
        if not scores:
            none = "None yet. The first is yours to set."
            canvas.paragraph(none, body.middle, body.centre_y - 20, body.width, align="centre")
        pitch = 25 if canvas.narrow else 19
        with self._scroll.showing(canvas, body.centred(280), len(scores) * pitch) as area:
            for place, row in enumerate(area.grid(len(scores), 1)):
                _draw_score(canvas, row, place, scores[place])


def _draw_score(canvas: Canvas, row: Area, place: int, score: Score) -> None:
    colour, y = palette.SEAT_COLOURS[place % len(palette.SEAT_COLOURS)], row.top + 1
    canvas.text(str(place + 1), row.left + 14, y + 1.5, colour, "right")
    level, row = f"level {score.level}", row.cut_left(22)[1]
    if canvas.narrow:
        canvas.label(level, row.left, y + 11, palette.GREY, size=9)
    else:
        place_for_level, row = row.cut_right(48, 12)
        canvas.label(level, place_for_level.left, y, palette.GREY)
    used = canvas.text(str(score.points), row.right, y + 1.5, colour, "right", width=58)
    canvas.name(score.name, row.left, y - 1, colour, size=12, width=row.width - used - 4)
