"""What the page's JavaScript calls: to join, for each frame, and for the browser's events."""

import gc
from typing import Final, Protocol

from pacnet_client.browser import host
from pacnet_client.browser.platform import Browser
from pacnet_client.browser.pygame import batch
from pacnet_client.browser.storage import leave_guests_for_next_page, take_guests
from pacnet_client.online.destination import Destination, wish_from_word
from pacnet_client.online.session import Session, Status
from pacnet_client.render import palette
from pacnet_client.scenes.menus.main_menu import MainMenuScene
from pacnet_client.scenes.room.connecting import ServerScene
from pacnet_client.ui.app import App
from pacnet_client.ui.dialogs import Dialog
from pacnet_client.ui.shell import Shell
from pacnet_client.ui.words import sentence
from pacnet_shared.errors import PacnetError
from pacnet_shared.limits import NAME_CHARS
from pacnet_shared.links import Link, parse_link, parse_site
from pacnet_shared.rules.seats import WISHES
from pacnet_shared.rules.state import PRESENT
from pacnet_shared.text import clean_text

_WISH_WORDS: Final = {wish: word for word, wish in WISHES.items()}
# Safari raises an error if the address is rewritten over three times a second for long.
_CHORES_EVERY_S: Final = 0.5
# After each frame. Python is slower here, so it needs longer than on a desktop.
_PREPARING_S: Final = 0.002


class _ArrayBuffer(Protocol):
    def to_bytes(self) -> bytes: ...


class Page:
    def __init__(self, url: str) -> None:
        self._site = parse_site(url)
        self._browser = Browser(self._site)
        self.app = App(self._browser)
        self._shell = Shell(self.app)
        self._link = Link(self._site)
        self._chores_due_s = 0.0
        self._is_hidden = False
        # All that is loaded by now stays, and looking through it again would cost a frame.
        gc.freeze()

    def join(self, url: str, typed_name: str) -> None:
        app = self.app
        if name := clean_text(typed_name, NAME_CHARS):
            app.preferences.name = name
            app.save_preferences()
        try:
            link = parse_link(url)
        except PacnetError as error:
            fault = Dialog(app, "Faulty link", sentence(str(error)), colour=palette.ORANGE)
            self._shell.start(MainMenuScene(app), fault)
            return
        app.preferences.name = app.preferences.name or link.name or ""
        destination = Destination(
            str(self._browser.only_server),
            wish=None if link.watch else wish_from_word(link.seat),
            name=name or link.name or self._browser.memory.name_in_tab() or None,
            room=link.room,
            code=link.code,
        )
        self._shell.start(MainMenuScene(app), ServerScene(app, destination, take_guests()))

    def frame(self) -> None:
        self._shell.frame()
        if connection := self._browser.connection:
            connection.poll()
            if self.app.now_s >= self._chores_due_s:
                self._chores_due_s = self.app.now_s + _CHORES_EVERY_S
                self._stay_away_while_hidden(connection.session)
                self._update_address(connection.session)

    def prepare(self) -> None:
        self._shell.prepare(_PREPARING_S)
        # What that drew would otherwise be left for the next frame to carry out.
        if batch.queued:
            batch.flush()

    def resized(self) -> None:
        window = self._browser.window
        window.fit()
        self.app.preferences.full_screen = window.is_full_screen

    def hidden(self) -> None:
        self._is_hidden, self._chores_due_s = True, 0.0
        # It lets go of the keys first, which would otherwise count as coming back.
        self.frame()
        # A phone may end a hidden page with no further word.
        if self._browser.window.touch:
            self.leaving()

    def shown(self) -> None:
        self._is_hidden = False
        self._browser.memory.token.take_from_storage()
        take_guests()
        if connection := self._browser.connection:
            for player in connection.session.own_players:
                connection.session.ask.wake(player)

    def leaving(self) -> None:
        self._browser.memory.token.leave_for_next_page()
        for scene in self.app.scenes:
            if isinstance(scene, ServerScene):
                leave_guests_for_next_page(scene.stay.couch.guests())

    def socket_opened(self, number: int) -> None:
        self._browser.sockets.opened(number)

    def socket_received(self, number: int, data: _ArrayBuffer) -> None:
        self._browser.sockets.received(number, data.to_bytes())

    def socket_closed(self, number: int) -> None:
        self._browser.sockets.closed(number)

    def _stay_away_while_hidden(self, session: Session) -> None:
        """Once is not enough, as a reconnection brings the players back."""
        if self._is_hidden and session.state is not None:
            for player in session.state.players:
                if player.id in session.own_players and player.presence == PRESENT:
                    session.ask.step_away(player.id)

    def _update_address(self, session: Session) -> None:
        """It names the room and the seat that the visitor has now, so that a reload finds them."""
        state, own = session.state, session.own_players
        if session.status is not Status.CONNECTED or state is None or not session.view.people:
            return
        player = state.player(own[0]) if own else None
        seat = _WISH_WORDS.get(player.wish) if player else None
        link = Link(self._site, session.room, session.invite_code, seat=seat, watch=not own)
        if link != self._link:
            self._link = link
            host.set_fragment(str(link).partition("#")[2])
