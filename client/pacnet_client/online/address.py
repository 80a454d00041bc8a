"""A server's address, as people type and paste it."""

from typing import NamedTuple
from urllib.parse import urlsplit

from pacnet_shared.errors import PacnetError
from pacnet_shared.limits import DEFAULT_PORT, FINGERPRINT_DIGITS
from pacnet_shared.links import Site, ascii_host, parse_link
from pacnet_shared.protocol.discovery import Listing
from pacnet_shared.text import clean_text


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == DEFAULT_PORT else f"{host}:{self.port}"


# A site is a web server in front of a pacnet server, and is reached by WebSocket.
Endpoint = Address | Site


class Found(NamedTuple):
    """A server that has answered a search of the LAN."""

    host: str
    port: int
    ping_ms: float
    listing: Listing

    @property
    def address(self) -> str:
        """As typed after `pacnet join`."""
        return str(Address(self.host, self.port))


def parse_address(text: str) -> Endpoint:
    """HOST, HOST:PORT, [IPv6]:PORT, a bare IPv6 address or a link."""
    if "://" in text:
        site = parse_link(text).site
        # A server's own link names the port that takes TLS and UDP too.
        is_own = site.scheme == "http" and site.path == "/"
        return Address(site.host, site.port) if is_own else site
    typed = clean_text(text, 300)
    bare_ipv6 = typed.count(":") > 1 and "[" not in typed
    try:
        parts = urlsplit(f"//[{typed}]" if bare_ipv6 else f"//{typed}")
        host, port = parts.hostname, parts.port
        if host and port != 0 and parts.path in ("", "/") and not set(typed) & set(" @?#"):
            return Address(ascii_host(host), port or DEFAULT_PORT)
    except ValueError:
        pass
    raise PacnetError(
        f"'{typed}' is not an address: use HOST, HOST:PORT, [IPv6]:PORT or a link,"
        " with a port up to 65535"
    )


def parse_fingerprint(text: str) -> str:
    digits = text.strip().lower().replace(":", "")
    if not FINGERPRINT_DIGITS <= len(digits) <= 64 or digits.strip("0123456789abcdef"):
        raise PacnetError(
            f"a fingerprint is {FINGERPRINT_DIGITS} to 64 hex digits: copy it from the join command"
        )
    return digits
