"""The link that invites a friend, as servers write it and clients read it.

    http://192.168.1.20:28031/#room=Back%20yard&code=KXMPTR&name=Ann&as=blinky

Everything after the `#` is optional, and a browser never sends it to a proxy or its log.
"""

import re
from typing import Final, NamedTuple
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from pacnet_shared.errors import PacnetError
from pacnet_shared.limits import DEFAULT_ROOM, NAME_CHARS
from pacnet_shared.rules.seats import WISHES
from pacnet_shared.text import clean_text

# Who can use a link. No browser can open a `DESKTOP` one, but the desktop game can.
THIS_COMPUTER: Final = "computer"
THIS_NETWORK: Final = "network"
INTERNET: Final = "internet"
DESKTOP: Final = "desktop"

# The states of the tunnel that gives a host at home a link for the internet.
TUNNEL_OFF: Final = "off"
TUNNEL_OPENING: Final = "opening"
TUNNEL_OPEN: Final = "open"
TUNNEL_FAILED: Final = "failed"
# Said before a tunnel is opened.
THROUGH_CLOUDFLARE: Final = (
    "Sharing opens a tunnel with cloudflared. Your friends' traffic, their chat included, passes"
    " through Cloudflare, which can read it."
)

_USUAL_PORTS: Final = {"http": 80, "https": 443}
_PARTS: Final = ("as", "name", "room", "code", "watch")
_HOST: Final = re.compile(r"[\w.-]+|[0-9a-f:.]+(%[\w.-]+)?")
_LINK_CHARS: Final = 1000
_SITE_CHARS: Final = 300
_QR_MARGIN: Final = 3
# More than a code has, so that the server is the one to say that a code is wrong.
_TYPED_CODE_CHARS: Final = 16


class Site(NamedTuple):
    """Where a server's page is. A reverse proxy may put it under a `path`."""

    scheme: str
    host: str
    port: int
    path: str = "/"

    @property
    def authority(self) -> str:
        """As browsers write it in Host and Origin."""
        host = f"[{self.host.replace('%', '%25')}]" if ":" in self.host else self.host
        return host if self.port == _USUAL_PORTS[self.scheme] else f"{host}:{self.port}"

    def __str__(self) -> str:
        return f"{self.scheme}://{self.authority}{self.path}"


class Link(NamedTuple):
    site: Site
    room: str | None = None
    code: str = ""
    name: str | None = None
    # A word that `--as` takes.
    seat: str | None = None
    watch: bool = False

    def __str__(self) -> str:
        values = {"as": self.seat, "name": self.name, "room": self.room, "code": self.code}
        given = urlencode({key: value for key, value in values.items() if value}, quote_via=quote)
        parts = "&".join(filter(None, (given, "watch" if self.watch else "")))
        return f"{self.site}#{parts}" if parts else str(self.site)


def room_link(site: Site, room: str, code: str) -> Link:
    return Link(site, None if room == DEFAULT_ROOM else room, code)


def parse_link(text: str) -> Link:
    """Raises PacnetError."""
    if len(text) > _LINK_CHARS:
        raise PacnetError(f"a link has at most {_LINK_CHARS} characters: copy it again")
    url, _, fragment = clean_text(text, _LINK_CHARS).partition("#")
    parts = {key.lower(): value for key, value in parse_qsl(fragment, keep_blank_values=True)}
    for key in parts:
        # Some apps add marks of their own, such as `_=_`. A word is a mistake.
        if key.isalpha() and key not in _PARTS:
            raise PacnetError(f"a link has no part '{key}': its parts are {', '.join(_PARTS)}")
    return Link(
        parse_site(url),
        room=parse_name(parts["room"], "the link's room") if parts.get("room") else None,
        code=parse_code(parts.get("code", "")),
        name=parse_name(parts["name"], "the link's name") if parts.get("name") else None,
        seat=parse_seat(parts["as"]) if parts.get("as") else None,
        watch="watch" in parts,
    )


def parse_site(url: str) -> Site:
    """Raises PacnetError. A query is dropped: the page takes none, and messengers add theirs."""
    try:
        parts = urlsplit(url)
        host = ascii_host((parts.hostname or "").replace("%25", "%"))
        if parts.scheme in _USUAL_PORTS and "@" not in parts.netloc and parts.port != 0:
            path = quote(parts.path.removesuffix("index.html").rstrip("/"), safe="/%") + "/"
            site = Site(parts.scheme, host, parts.port or _USUAL_PORTS[parts.scheme], path)
            if len(str(site)) <= _SITE_CHARS:
                return site
    except ValueError:
        pass
    raise PacnetError(
        f"'{url}' is not a link: one looks like https://HOST/ or http://HOST:PORT/,"
        " with a port up to 65535"
    )


def ascii_host(host: str) -> str:
    """As DNS has it. Raises ValueError."""
    # An IPv6 address is no name, even with a zone after it.
    encoded = host.encode("ascii" if ":" in host else "idna").decode()
    if not _HOST.fullmatch(encoded):
        raise ValueError(host)
    return encoded


def parse_code(text: str) -> str:
    """However it was typed: in lower case, in groups, or with a sentence's full stop."""
    return "".join(filter(str.isalnum, text.upper()))[:_TYPED_CODE_CHARS]


def parse_name(text: str, what: str = "a name") -> str:
    name = clean_text(text, 2 * NAME_CHARS)
    if not 0 < len(name) <= NAME_CHARS:
        raise PacnetError(f"{what} must have 1 to {NAME_CHARS} visible characters")
    return name


def parse_seat(text: str) -> str:
    word = text.lower().replace("-", "")
    if word not in WISHES:
        raise PacnetError(f"'{word}' is not a seat: choose from {', '.join(WISHES)}")
    return word


def qr_modules(url: str) -> list[list[bool]]:
    """The rows of its QR code, with the quiet margin. True is dark."""
    # Only inviting needs it, and a page starts sooner without it.
    from qrcodegen import QrCode

    code = QrCode.encode_text(url, QrCode.Ecc.LOW)
    across = range(-_QR_MARGIN, code.get_size() + _QR_MARGIN)
    return [[code.get_module(x, y) for x in across] for y in across]
