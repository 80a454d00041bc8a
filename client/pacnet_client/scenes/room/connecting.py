"""The screen under all the others of a stay: it connects, and opens the page for where we are."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from pacnet_client.input.actions import Action
from pacnet_client.input.events import Input, Press
from pacnet_client.online.destination import Destination
from pacnet_client.online.failures import Failure
from pacnet_client.online.session import News, Status
from pacnet_client.render import palette, sprites
from pacnet_client.scenes.room.admission import ROOM_REFUSALS, Admission
from pacnet_client.scenes.room.couch import Guest
from pacnet_client.scenes.room.game import RoomScene
from pacnet_client.scenes.room.invite import InviteScene
from pacnet_client.scenes.room.rankings import HighScoresScene
from pacnet_client.scenes.room.rooms import RoomListScene
from pacnet_client.scenes.room.stay import Stay
from pacnet_client.ui.app import App
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.dialogs import Answer, Dialog
from pacnet_client.ui.hints import Hint, draw_hints
from pacnet_client.ui.scene import Scene
from pacnet_client.ui.words import sentence
from pacnet_shared.errors import PacnetError
from pacnet_shared.geometry import RIGHT
from pacnet_shared.limits import PLAYERS_PER_ROOM
from pacnet_shared.protocol import messages as m
from pacnet_shared.rules.seats import SEAT_TABLE

# Stands for a room's name where the list of rooms is showing.
_ROOM_LIST: Final = ""
_DOTS: Final = 9


class ServerScene(Scene):
    def __init__(self, app: App, destination: Destination, guests: Sequence[Guest] = ()) -> None:
        self.app = app
        self.stay = Stay(app, destination, guests)
        self._page: Scene | None = None
        self._place: str | None = None
        self._browsing = destination.browse or destination.scores_only
        self._drawn = self._stopped = False
        self._failure: Failure | None = None
        self._reconnects = 0
        self._admission = Admission(app, self.stay, self._leave, self._browse)

    def handle(self, event: Input) -> None:
        if isinstance(event, Press) and event.means(Action.BACK):
            self._leave()

    def update(self, now_s: float) -> None:
        self.animated = self.app.top is self
        # Loading Twisted takes a moment, which should not be spent on a blank window.
        if not self._drawn or self._stopped:
            return
        stay, session = self.stay, self.stay.session
        try:
            stay.poll()
        except PacnetError as error:
            self._stopped = True
            self._close_page()
            self._admission.report("Server trouble", str(error))
            return
        if session.status is Status.CONNECTED and session.reconnects != self._reconnects:
            self._reconnects, stay.farewell = session.reconnects, ""
        if session.failure is not self._failure:
            self._failure = session.failure
            if session.failure is not None:
                self._failed(session.failure)
        # The page comes first, so that a dialog about the news opens over it.
        self._turn_page()
        for news in session.take_news():
            self._hear(news)

    def draw(self, canvas: Canvas) -> None:
        self._drawn = True
        canvas.clear()
        if self.app.top is not self:
            return
        destination, travelled = self.stay.destination, self.app.now_s * 70 % (_DOTS * 14)
        area = draw_hints(canvas, self.app, [Hint(Action.BACK, "Cancel")], canvas.page.inset(6, 2))
        x, y = area.middle, area.centre_y
        left = x - _DOTS * 7
        for dot in range(int(travelled // 14) + 1, _DOTS + 1):
            canvas.sprite(sprites.disc(canvas.px(4)), left + dot * 14, y - 22)
        pacman = sprites.pacman(canvas.px(26), RIGHT, sprites.chomp(travelled / 2))
        canvas.sprite(pacman, left + travelled, y - 22)
        heading = "STARTING" if destination.child else "CONNECTING"
        canvas.text(heading, x, y + 6, palette.YELLOW, "centre", 2)
        canvas.name(destination.address, x, y + 28, palette.GREY, "centre", width=area.width)

    def prepare(self) -> bool:
        return self.app.speaker.prepare()

    def close(self) -> None:
        self.stay.close()

    def quit_warning(self) -> str:
        hosting = self.stay.destination.hosting and self.stay.listening and not self._stopped
        return "You are the host, so this ends the game for everyone." if hosting else ""

    def _leave(self) -> None:
        self.app.remove(self)

    def _return_to_menu(self) -> None:
        """Past the screens that led here, which would only offer the same server again."""
        _menu, *over_it = self.app.scenes
        self.app.remove(over_it[0] if self in over_it else self)

    def _turn_page(self) -> None:
        app, stay, session = self.app, self.stay, self.stay.session
        place = session.room or (_ROOM_LIST if self._browsing or stay.got_in else None)
        if session.status is not Status.CONNECTED or place is None or place == self._place:
            return
        self._close_page()
        if stay.destination.scores_only:
            self._page = HighScoresScene(app, session, self._leave)
        elif place == _ROOM_LIST:
            self._page = RoomListScene(app, stay, self._leave)
        else:
            if stay.got_in:
                stay.chat.entries.clear()
            self._page = RoomScene(app, stay, self._leave)
        self._place = place
        app.scenes.insert_above(self, self._page)
        if not stay.got_in:
            stay.got_in = True
            self._arrived()
        self._offer_invitation()

    def _close_page(self) -> None:
        if self._page is not None:
            self.app.remove(self._page)
        self._page = self._place = None

    def _arrived(self) -> None:
        app, stay = self.app, self.stay
        if stay.listening is None:
            app.preferences.remember_server(stay.destination.address)
            app.save_preferences()
            return
        if stay.destination.solo and not stay.destination.wait:
            stay.note(f"Friends: press {app.devices.join_labels()} to join in.")
        for notice in stay.listening.notices:
            app.push(Dialog(app, "Take note", sentence(notice), colour=palette.ORANGE))

    def _offer_invitation(self) -> None:
        """Whoever has just opened a room from the menu wants friends in it."""
        if self.stay.is_opening and self._page is not None and self.stay.session.room:
            self.stay.is_opening = False
            self.app.scenes.insert_above(self._page, InviteScene(self.app, self.stay, waiting=True))

    def _hear(self, news: News) -> None:
        stay = self.stay
        match news:
            case m.Chat():
                stay.chat.hear(news, self.app.now_s)
            case m.Notice(text):
                stay.note(text)
            case Failure(text=text):
                stay.note(text)
                self._admission.tell_terminal(text)
            case m.Refusal(m.SHUTTING_DOWN, text):
                stay.farewell = text
            case m.MazeText():
                stay.mazes.hear(news)
            case m.ScoreSaved():
                stay.score_saved(news)
            case m.SeatTaken():
                self._offer_seats(news)
            case m.Refusal(reason) if reason in ROOM_REFUSALS:
                self._admission.room_refused(news)
            case m.Refusal(_, text):
                stay.couch.forget_unseated()
                self.app.toast(text)

    def _offer_seats(self, taken: m.SeatTaken) -> None:
        session, asked = self.stay.session, taken.asked
        self.stay.couch.forget_unseated()
        answers: list[Answer] = [
            (f"Play as {SEAT_TABLE[seat].name}", partial(session.ask.add_player, asked.name, seat))
            for seat in taken.free_seats
        ]
        if session.state is not None and len(session.state.players) < PLAYERS_PER_ROOM:
            answers.append(
                ("Wait for it", partial(session.ask.add_player, asked.name, asked.wish, True))
            )
        self._admission.tell_terminal(taken.text)
        self.app.push(Dialog(self.app, "Seat taken", taken.text, [*answers, ("Watch", None)]))

    def _browse(self) -> None:
        self._browsing = True
        self._turn_page()

    def _failed(self, failure: Failure) -> None:
        assert self.stay.connection is not None
        self._close_page()
        if failure.reason == m.HOST_LEFT:
            self._return_to_menu()
            self.app.push(Dialog(self.app, "The host has left", failure.text))
        else:
            self._admission.connection_failed(self.stay.connection, failure)
