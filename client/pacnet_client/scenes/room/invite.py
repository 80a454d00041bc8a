"""What anyone in a room sends to a friend: its link, its code and a QR code."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from pacnet_client.online.address import parse_address
from pacnet_client.render import palette
from pacnet_client.render.qr_code import qr_image
from pacnet_client.scenes.room.stay import Stay
from pacnet_client.ui.app import App
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.dialogs import Dialog, confirm
from pacnet_client.ui.menu import Row
from pacnet_client.ui.page import MenuScene
from pacnet_shared import links
from pacnet_shared.errors import PacnetError
from pacnet_shared.limits import FINGERPRINT_DIGITS
from pacnet_shared.protocol.messages import Invitation, InviteLink
from pacnet_shared.rules.state import LOBBY

_ASK_EVERY_S: Final = 1.0
_QR_WIDTH: Final = 132
_CODE_HEIGHT: Final = 20
_SMALL: Final = 9
_LARGE: Final = 12
_NAMES_SHOWN: Final = 4

# A few words for the row, and who can use such a link.
_REACHES: Final = {
    links.INTERNET: ("Anywhere", "Anyone with this link can join, from anywhere."),
    links.THIS_NETWORK: ("Same network", "For friends on the host's Wi-Fi or network."),
    links.THIS_COMPUTER: ("One computer", "It works only on the host's own computer."),
    links.DESKTOP: ("pacnet only", "For friends who have pacnet, to paste into Join."),
}
_TUNNEL_WORDS: Final = {
    links.TUNNEL_OPENING: "Opening…",
    links.TUNNEL_OPEN: "On",
    links.TUNNEL_FAILED: "Failed",
}
_RUNNING: Final = (links.TUNNEL_OPENING, links.TUNNEL_OPEN)


class InviteScene(MenuScene):
    """With `waiting`, it says who has come, and stays up for the others until the game starts."""

    title = "Invite friends"

    def __init__(self, app: App, stay: Stay, waiting: bool = False) -> None:
        super().__init__(app)
        self._stay, self._session, self._waiting = stay, stay.session, waiting
        self._invitation: Invitation | None = None
        self._links: list[InviteLink] = []
        self._chosen = 0
        self._ask_at_s = 0.0
        self._expects_tunnel = False
        self._friends: list[str] = []
        # One from an earlier visit to this screen may hold a code that has been replaced since.
        self._seen = stay.session.invitation

    def rows(self) -> Sequence[Row]:
        invitation = self._invitation
        if invitation is None:
            return [Row("Asking the server…", typed=True)]
        link = self._links[self._chosen]
        help = "Send it to your friends, or let them scan the QR code."
        if self._stay.listening and link.reach == links.THIS_NETWORK:
            port = self._stay.listening.port
            help = f"If friends cannot open it, let port {port} through your firewall."
        rows = [Row("Copy the link", partial(self._copy, link.url), help=help)]
        if invitation.may_tunnel:
            value = _TUNNEL_WORDS.get(invitation.tunnel, "")
            help = "Get a link that works anywhere, with no router settings."
            if invitation.tunnel in _RUNNING:
                help = "A new link may take a minute to work. Choose this to stop sharing."
            rows.append(Row("Invite over the internet", self._flip_tunnel, value, help=help))
        if len(self._links) > 1:
            value = f"{_reach(link)[0]} {self._chosen + 1}/{len(self._links)}"
            help = "The server has several addresses. If one fails, try the next."
            rows.append(Row("Link", value=value, adjust=self._choose, help=help))
        if invitation.may_renew:
            help = "The old link and code stop working."
            rows.append(Row("Renew the code", self._confirm_renewal, help=help))
        if self._stay.listening and link.url.startswith("http:"):
            digits = self._stay.listening.fingerprint[:FINGERPRINT_DIGITS]
            command = f'pacnet join "{link.url}" --fingerprint {digits}'
            help = f"For friends who have pacnet. Your fingerprint is {digits}."
            rows.append(Row("Copy the join command", partial(self._copy, command), help=help))
        if self._waiting:
            value = f"{len(self._friends)} here" if self._friends else ""
            help = f"Just in: {', '.join(self._friends[-_NAMES_SHOWN:])}." if value else ""
            rows.append(Row("Go to the lobby", self.back, value, help=help, colour=palette.GREEN))
        return rows

    def update(self, now_s: float) -> None:
        session = self._session
        if now_s >= self._ask_at_s:
            self._ask_at_s = now_s + _ASK_EVERY_S
            session.ask.invitation()
        if session.invitation is not self._seen and session.invitation is not None:
            self._seen = session.invitation
            self._show(session.invitation)
        if self._waiting and self.app.top is self:
            self._greet_friends()
            if session.state is not None and session.state.phase != LOBBY:
                self.back()

    def draw_beside(self, canvas: Canvas, body: Area) -> Area:
        if self._invitation is None:
            return body
        link = self._links[self._chosen]
        if not (canvas.narrow or canvas.short):
            body = _draw_link(canvas, body, link, _LARGE)
        if canvas.narrow:
            card, body = body.cut_top(min(_QR_WIDTH + _CODE_HEIGHT, body.height * 0.45), 4)
        else:
            card, body = body.cut_left(min(_QR_WIDTH, body.height - _CODE_HEIGHT), 8)
        side = min(card.width, card.height - _CODE_HEIGHT)
        canvas.sprite(qr_image(link.url, canvas.px(side)), card.middle, card.top + side / 2)
        words, top = f"CODE {self._invitation.code}", card.top + side + 5
        canvas.text(words, card.middle, top, palette.YELLOW, "centre", 1.5, card.width)
        return _draw_link(canvas, body, link, _SMALL) if canvas.narrow or canvas.short else body

    def _greet_friends(self) -> None:
        session = self._session
        before = self._friends
        self._friends = [each.name for each in session.view.people if each != session.us]
        if len(self._friends) > len(before):
            self.app.toast(f"{self._friends[-1]} is here")
            self.app.blip()
            if not before:
                self.menu.index = len(self.rows()) - 1

    def _show(self, invitation: Invitation) -> None:
        self._invitation, before = invitation, self._links
        self._links = self._with_own_link(invitation)
        if self._links != before:
            self._chosen = 0
        if self._expects_tunnel and invitation.tunnel == links.TUNNEL_FAILED:
            why = invitation.tunnel_text
            self.app.push(Dialog(self.app, "No internet link", why, colour=palette.ORANGE))
        self._expects_tunnel = invitation.tunnel in _RUNNING

    def _with_own_link(self, invitation: Invitation) -> list[InviteLink]:
        """The way that we came in works too, even if the server has not been told of it."""
        if self._stay.destination.child and invitation.links:
            return invitation.links
        own = parse_address(self._stay.destination.address or "localhost")
        site = own if isinstance(own, links.Site) else links.Site("http", own.host, own.port)
        url = str(links.room_link(site, invitation.room, invitation.code))
        if site.scheme == "https" and all(link.url != url for link in invitation.links):
            return [InviteLink(url, links.INTERNET), *invitation.links]
        return invitation.links or [InviteLink(url, links.DESKTOP)]

    def _choose(self, step: int) -> None:
        self._chosen = (self._chosen + step) % len(self._links)

    def _flip_tunnel(self) -> None:
        if self._invitation is not None and self._invitation.tunnel in _RUNNING:
            warning = "Friends who came by the internet link are cut off, and it stops working."
            confirm(self.app, "Stop sharing?", warning, "Stop", partial(self._set_tunnel, False))
        else:
            warning = f"{links.THROUGH_CLOUDFLARE} Only people with the code can come in by it."
            share = partial(self._set_tunnel, True)
            confirm(self.app, "Over the internet", warning, "Open the tunnel", share)

    def _set_tunnel(self, wanted: bool) -> None:
        self._expects_tunnel = wanted
        self._session.ask.set_tunnel(wanted)

    def _confirm_renewal(self) -> None:
        warning = "The links that you have sent stop working. People who are here now stay."
        confirm(self.app, "Renew the code?", warning, "Renew", self._session.ask.renew_code)

    def _copy(self, text: str) -> None:
        if not self.app.platform.copy(text):
            raise PacnetError(f"The clipboard refused. Send this: {text}")
        self.app.toast("Copied")


def _draw_link(canvas: Canvas, area: Area, link: InviteLink, size: float) -> Area:
    """Returns the area that is left below it."""
    fits = canvas.label_width(link.url, size) <= area.width
    url = link.url if fits else link.url.replace("#", "\n#")
    x, width = area.middle, area.width
    y = canvas.paragraph(url, x, area.top, width, palette.CYAN, "centre", size) + 3
    y = canvas.paragraph(_reach(link)[1], x, y, width, palette.WHITE, "centre", _SMALL) + 5
    return area.cut_top(y - area.top)[1]


def _reach(link: InviteLink) -> tuple[str, str]:
    return _REACHES.get(link.reach, _REACHES[links.DESKTOP])
