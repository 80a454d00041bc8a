"""Being kept out of a server or a room: asking for what would get us in, or saying why not."""

from collections.abc import Callable
from functools import partial
from typing import Final

from pacnet_client.online import failures
from pacnet_client.online.connection import Connection
from pacnet_client.online.destination import CommandFailed
from pacnet_client.online.failures import Failure
from pacnet_client.render import palette
from pacnet_client.scenes.room.stay import Stay
from pacnet_client.ui.app import App
from pacnet_client.ui.dialogs import Answer, Dialog, TextPrompt
from pacnet_client.ui.words import sentence
from pacnet_shared.limits import FINGERPRINT_DIGITS, PASSWORD_CHARS
from pacnet_shared.links import parse_code
from pacnet_shared.protocol import messages as m

_CODE_CHARS: Final = 16
_TITLES: Final = {
    m.PUT_OUT: "Out of the room",
    m.ROOM_GONE: "Room closed",
    m.NO_ENTRY: "Cannot join",
}
ROOM_REFUSALS: Final = (m.ROOM_PASSWORD, m.ROOM_CODE, *_TITLES)

Accept = Callable[[str], object]
Cancel = Callable[[], object]


class Admission:
    """`leave` ends the stay, and `browse` shows the list of rooms."""

    def __init__(self, app: App, stay: Stay, leave: Cancel, browse: Cancel) -> None:
        self._app, self._stay, self._leave, self._browse = app, stay, leave, browse
        self._destination = destination = stay.destination
        # The server's password is tried on a locked room too, once.
        self._untried_password = "" if destination.room_password else destination.password

    def connection_failed(self, connection: Connection, failure: Failure) -> None:
        session, (reason, text) = connection.session, failure
        give_up = partial(self._give_up, text)

        def retry(give: Accept, typed: str) -> None:
            give(typed)
            connection.retry()

        if reason == m.WRONG_PASSWORD:
            if self._destination.password:
                self._fail_command(text)
            accept = partial(retry, session.set_password)
            self._ask_password(text, "PACNET_PASSWORD", accept, give_up)
        elif reason == m.WRONG_CODE:
            self._ask_code(text, partial(retry, session.set_code), give_up)
        elif reason == failures.CERTIFICATE_CHANGED:
            self._ask_about_certificate(connection, text)
        else:
            title = "Disconnected" if self._stay.got_in else "Cannot join"
            self.report(title, text, ("Try again", connection.retry))

    def room_refused(self, refusal: m.Refusal) -> None:
        stay, destination, (reason, text) = self._stay, self._destination, refusal
        enter = partial(stay.enter, stay.asked_room)
        locked = reason == m.ROOM_PASSWORD
        given = destination.password or destination.room_password
        if reason == m.ROOM_CODE or (locked and not stay.session.line.is_private):
            self._ask_code(text, lambda code: enter(code=code), self._browse)
        elif locked and self._untried_password:
            enter(self._untried_password)
            self._untried_password = ""
        elif locked and (stay.got_in or not given):
            self._ask_password(text, "PACNET_ROOM_PASSWORD", enter, self._browse)
        else:
            self._fail_command(text)
            self._browse()
            title = _TITLES.get(reason, "Locked")
            self._app.push(Dialog(self._app, title, text, colour=palette.ORANGE))

    def report(self, title: str, text: str, *answers: Answer) -> None:
        """Of something that ends the stay, unless one of `answers` is chosen."""
        self._fail_command(text)
        choices = [*answers, ("Back", self._leave)]
        self._app.push(Dialog(self._app, title, sentence(text), choices, colour=palette.ORANGE))

    def tell_terminal(self, text: str) -> None:
        if self._destination.terminal:
            self._destination.terminal(text)

    def _ask_password(self, why: str, variable: str, accept: Accept, cancel: Cancel) -> None:
        self.tell_terminal(f"{why} Type it in the window, or set {variable}.")
        prompt = TextPrompt(self._app, "Password", accept, PASSWORD_CHARS, "", why, True, cancel)
        self._app.push(prompt)

    def _ask_code(self, why: str, accept: Accept, cancel: Cancel) -> None:
        def tidied(typed: str) -> None:
            accept(parse_code(typed))

        self.tell_terminal(f"{why} Type it in the window.")
        prompt = TextPrompt(self._app, "Invite code", tidied, _CODE_CHARS, "", why, False, cancel)
        self._app.push(prompt)

    def _ask_about_certificate(self, connection: Connection, warning: str) -> None:
        def trust() -> None:
            self._stay.chat.withdraw(warning)
            connection.trust_certificate()

        message = (
            f"{connection.address} has a different certificate from last time. Either the host "
            "has reinstalled, or this is an impostor. No password has been sent. Trust it only "
            f"if the host's fingerprint is\n{connection.fingerprint[:FINGERPRINT_DIGITS]}"
        )
        answers: list[Answer] = [("Leave", partial(self._give_up, warning)), ("Trust it", trust)]
        self._app.push(Dialog(self._app, "Is it them?", message, answers, 0, palette.ORANGE))

    def _give_up(self, why: str) -> None:
        self._fail_command(why)
        self._leave()

    def _fail_command(self, why: str) -> None:
        """A command that never got in ends with its one line, as any other would."""
        if self._destination.terminal and not self._stay.got_in:
            raise CommandFailed(why)
