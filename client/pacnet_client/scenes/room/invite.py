"""What a host tells their friends."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from pacnet_client.render import palette
from pacnet_client.scenes.room.stay import Stay
from pacnet_client.ui.app import App
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.menu import Row
from pacnet_client.ui.page import MenuScene
from pacnet_shared.errors import PacnetError
from pacnet_shared.limits import FINGERPRINT_DIGITS

_OTHERS_SHOWN: Final = 2


class InviteScene(MenuScene):
    """With `waiting`, it gives way to the lobby as soon as a friend has come."""

    title = "Invite friends"
    menu_width = 260

    def __init__(self, app: App, stay: Stay, waiting: bool = False) -> None:
        super().__init__(app)
        assert stay.listening is not None
        self._stay, self._listening, self._waiting = stay, stay.listening, waiting
        invitations = stay.listening.invitations
        self._address = (
            invitations[0].address if invitations else f"localhost:{self._listening.port}"
        )
        self._fingerprint = stay.listening.fingerprint[:FINGERPRINT_DIGITS]

    def rows(self) -> Sequence[Row]:
        command = f"pacnet join {self._address} --fingerprint {self._fingerprint}"
        others = [
            Row(
                each.address,
                partial(self._copy, each.address),
                "Copy",
                help="Another address of this computer, "
                + ("for its own network only." if each.lan_only else "for the internet."),
                typed=True,
            )
            for each in self._listening.invitations[1 : 1 + _OTHERS_SHOWN]
        ]
        return (
            Row("Copy the address", partial(self._copy, self._address), help="Send it to friends."),
            Row(
                "Copy the join command",
                partial(self._copy, command),
                help="It works in a terminal and in Join, and proves that the server is yours.",
            ),
            *others,
            Row(
                "Play while you wait" if self._waiting else "Back", self.back, colour=palette.GREEN
            ),
        )

    def update(self, now_s: float) -> None:
        session, state = self._stay.session, self._stay.session.state
        arrived = state is not None and session.own_players and not self._stay.is_alone
        if self._waiting and arrived and state is not None and self.app.top is self:
            # The game began when the host was alone. A fresh match begins in the lobby.
            if session.is_owner:
                session.ask.configure(state.settings, [maze.name for maze in state.mazes])
            self.back()

    def draw_beside(self, canvas: Canvas, body: Area) -> Area:
        invitations, port = self._listening.invitations, self._listening.port
        x, width = body.middle, min(body.width, 310)
        how = "Friends choose Join, then search the network or type:"
        y = canvas.paragraph(how, x, body.top + 3, width, align="centre") + 5
        canvas.fill((x - width / 2, y, width, 30), palette.PANEL, 6)
        canvas.text(self._address, x, y + 8, palette.CYAN, "centre", 2, width - 12)
        if not invitations or invitations[0].lan_only:
            canvas.label("This works on your own network.", x, y + 34, palette.GREY, "centre", 9)
        ports = (
            f"For friends elsewhere, open port {port} for TCP and UDP in your router and firewall, "
            "and give them your public address."
        )
        foot, body = body.cut_bottom(canvas.paragraph_height(ports, width, 9) + 14, 3)
        below = canvas.paragraph(ports, x, foot.top, width, palette.DOT, "centre", 9)
        canvas.label(f"Fingerprint {self._fingerprint}", x, below + 3, palette.GREY, "centre", 8)
        return body.cut_top(y + 48 - body.top)[1]

    def _copy(self, text: str) -> None:
        if not self.app.platform.copy(text):
            raise PacnetError(f"The clipboard refused. Send this: {text}")
        self.app.toast("Copied")
