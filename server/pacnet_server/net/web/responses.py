"""What each URL is answered with."""

import gzip
import html
import re
from http import HTTPStatus
from io import BufferedIOBase, BytesIO
from typing import Final, NamedTuple

from pacnet_server.net.web import runtime
from pacnet_server.net.web.bundle import Asset, Bundle
from pacnet_server.net.web.visitors import Headers, Rejected, Visitor

_ON_EVERY_RESPONSE: Final = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_NOTHING_ELSE: Final = (
    "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_FOR_GOOD: Final = "public, max-age=31536000, immutable"


class Response(NamedTuple):
    status: HTTPStatus
    headers: dict[str, str]
    body: BufferedIOBase
    length: int


class Page(NamedTuple):
    """What the page shows before its runtime has loaded."""

    server_name: str
    has_password: bool


def respond(bundle: Bundle, page: Page, visitor: Visitor, path: str, headers: Headers) -> Response:
    """Raises Rejected."""
    if path in ("/", "/index.html"):
        asset, caching = _index(bundle, page, visitor), "no-cache"
    elif path in bundle.assets:
        asset, caching = bundle.assets[path], _FOR_GOOD
    else:
        raise Rejected(HTTPStatus.NOT_FOUND, "There is nothing here. Open the link again.")
    compressed = _accepts_gzip(headers.get("accept-encoding", ""))
    fields = {
        **_ON_EVERY_RESPONSE,
        "Content-Type": asset.content_type,
        "Content-Security-Policy": _security_policy(bundle, visitor),
        "Cache-Control": caching,
        "Vary": "Accept-Encoding",
    }
    if compressed:
        fields["Content-Encoding"] = "gzip"
    return Response(HTTPStatus.OK, fields, *asset.open(compressed))


def refusal(rejected: Rejected) -> Response:
    text = f"{rejected.text}\n".encode()
    fields = {
        **_ON_EVERY_RESPONSE,
        "Content-Type": "text/plain; charset=utf-8",
        "Content-Security-Policy": _NOTHING_ELSE,
        "Cache-Control": "no-store",
        # Another try then costs a connection, and those are rationed.
        "Connection": "close",
    }
    if rejected.status is HTTPStatus.METHOD_NOT_ALLOWED:
        fields["Allow"] = "GET, HEAD"
    return Response(rejected.status, fields, BytesIO(text), len(text))


def _index(bundle: Bundle, page: Page, visitor: Visitor) -> Asset:
    blanks = {
        "build": bundle.build,
        "runtime": bundle.runtime_url,
        "name": page.server_name,
        "code": "needed" if visitor.tunnelled or page.has_password else "optional",
    }
    text = re.sub(r"{{(\w+)}}", lambda blank: html.escape(blanks[blank[1]]), bundle.template)
    return Asset("text/html; charset=utf-8", gzip.compress(text.encode(), 1, mtime=0))


def _security_policy(bundle: Bundle, visitor: Visitor) -> str:
    own = f"'self' {runtime.CDN}" if bundle.runtime_url == runtime.CDN else "'self'"
    # Older Safari does not count the page's own WebSocket as 'self'. A policy has no way to name
    # an IPv6 address.
    site = visitor.site
    socket = "" if ":" in site.host else f" {site.scheme.replace('http', 'ws')}://{site.authority}"
    return (
        f"{_NOTHING_ELSE}; script-src {own} 'wasm-unsafe-eval'; connect-src {own}{socket};"
        " style-src 'self'; img-src 'self'"
    )


def _accepts_gzip(accepted: str) -> bool:
    return re.search(r"\bgzip(?!\s*;\s*q=0(\.0*)?\s*(,|$))", accepted.lower()) is not None
