"""Who sent a request, and whether to answer it. No I/O."""

from collections.abc import Iterable, Mapping
from http import HTTPStatus
from ipaddress import ip_network
from typing import Final, NamedTuple

from pacnet_server.lobby.addresses import parse_ip
from pacnet_server.net.interfaces import is_private
from pacnet_shared.errors import PacnetError
from pacnet_shared.links import Site, parse_site

# Routers and mDNS put these after a computer's name. Nobody can register them on the internet.
_HOME_SUFFIXES: Final = ("", ".local", ".lan", ".home", ".home.arpa", ".internal")

# Names in lower case. A repeated header's values are joined by commas.
Headers = Mapping[str, str]


class Rejected(Exception):
    def __init__(self, status: HTTPStatus, text: str) -> None:
        super().__init__(text)
        self.status = status
        self.text = text


class Visitor(NamedTuple):
    address: str
    # What they asked for. Its scheme is https if a proxy or the tunnel has vouched for that.
    site: Site
    proxied: bool
    tunnelled: bool


class VisitorRules:
    """`proxies` are addresses or networks. `public_hosts` are names that the operator gave us."""

    def __init__(
        self,
        proxies: Iterable[str] = (),
        public_site: Site | None = None,
        public_hosts: Iterable[str] = (),
        computer_name: str = "localhost",
    ) -> None:
        self._proxies = [ip_network(proxy, strict=False) for proxy in proxies]
        self._public_site = public_site
        name = computer_name.lower().partition(".")[0]
        self._hosts = {"localhost", computer_name.lower(), *public_hosts}
        self._hosts |= {name + suffix for suffix in _HOME_SUFFIXES}
        if public_site:
            self._hosts.add(public_site.host)

    def is_proxy(self, address: str) -> bool:
        ip = parse_ip(address)
        return any(ip in network for network in self._proxies)

    def identify(self, peer: str, headers: Headers, tunnel: Site | None = None) -> Visitor:
        """`tunnel` is its public site, if the request came through it. Raises Rejected."""
        address, scheme, proxied = peer, "http", tunnel is not None or self.is_proxy(peer)
        if proxied:
            address = self._forwarded_address(headers, tunnel is not None) or peer
            said = headers.get("x-forwarded-proto", "https" if tunnel else "http")
            scheme = "https" if said.rpartition(",")[2].strip() in ("https", "wss") else "http"
        site = _site_of(f"{scheme}://{headers.get('host', '')}")
        if site is None or site.path != "/":
            raise Rejected(HTTPStatus.BAD_REQUEST, "The request names no host.")
        if scheme == "http":
            self._check_plain_request(address, site.host, tunnel)
        return Visitor(address, site, proxied, tunnel is not None)

    def check_origin(self, visitor: Visitor, headers: Headers) -> None:
        """Any page may dial any WebSocket, but a browser always says which page it was."""
        if "origin" not in headers:
            return
        own = [visitor.site]
        if self._public_site:
            own.append(self._public_site._replace(path="/"))
        if _site_of(headers["origin"]) not in own:
            raise Rejected(HTTPStatus.FORBIDDEN, "Only this server's own page may connect to it.")

    def _forwarded_address(self, headers: Headers, tunnelled: bool) -> str | None:
        """Each proxy adds its own peer at the end. Whatever comes before that may be made up."""
        hops = headers.get("x-forwarded-for", "")
        if tunnelled:
            hops = headers.get("cf-connecting-ip", hops)
        address = None
        for hop in reversed(hops.split(",") if hops else []):
            try:
                address = str(parse_ip(hop.strip()))
            except ValueError:
                raise Rejected(
                    HTTPStatus.BAD_REQUEST, "The proxy's X-Forwarded-For is not an IP address."
                ) from None
            if tunnelled or not self.is_proxy(address):
                break
        return address

    def _check_plain_request(self, address: str, host: str, tunnel: Site | None) -> None:
        if tunnel or not is_private(parse_ip(address)):
            secure = tunnel or self._public_site
            way_in = "Ask the host for an https link."
            if secure and secure.scheme == "https":
                way_in = f"Use {secure} instead."
            raise Rejected(
                HTTPStatus.FORBIDDEN,
                f"This pacnet server speaks plain HTTP only on its own network. {way_in}",
            )
        # A stranger's site can point its own name at our address, and would then be our origin.
        # It cannot do so over HTTPS, where the proxy would lack the certificate.
        if host not in self._hosts and not _is_ip(host):
            raise Rejected(
                HTTPStatus.FORBIDDEN,
                "This pacnet server does not go by that name. Use its address,"
                " or have the host give the name with --public-url.",
            )


def _site_of(url: str) -> Site | None:
    try:
        return parse_site(url)
    except PacnetError:
        return None


def _is_ip(host: str) -> bool:
    try:
        parse_ip(host)
    except ValueError:
        return False
    return True
