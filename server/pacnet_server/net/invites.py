"""The links that lead to this server, for the start-up lines and the Invite screen."""

from collections.abc import Sequence
from typing import Final

from pacnet_server.net.interfaces import Ip, is_private
from pacnet_server.net.tunnel import Tunnel
from pacnet_shared.links import (
    DESKTOP,
    INTERNET,
    THIS_COMPUTER,
    THIS_NETWORK,
    TUNNEL_OFF,
    Site,
    parse_site,
    room_link,
)
from pacnet_shared.protocol.messages import InviteLink

_MOST_LINKS: Final = 8


class Invites:
    """`public_address` is HOST[:PORT]. With no `tunnel`, none can be opened."""

    def __init__(
        self,
        ips: Sequence[Ip],
        port: int,
        public_site: Site | None = None,
        public_address: str | None = None,
        has_page: bool = True,
        tunnel: Tunnel | None = None,
    ) -> None:
        self._tunnel = tunnel
        sites = {public_site: _reach_of(public_site)} if public_site else {}
        for ip in ips:
            reach = THIS_COMPUTER if ip.is_loopback else THIS_NETWORK
            sites.setdefault(Site("http", str(ip), port), reach if is_private(ip) else DESKTOP)
        if public_address:
            sites.setdefault(site_of_address(public_address, port), DESKTOP)
        if not has_page:
            sites = dict.fromkeys(sites, DESKTOP)
        # A link that a browser can open is worth more than any that it cannot.
        self._sites = sorted(sites.items(), key=lambda each: each[1] == DESKTOP)

    def links(self, room: str, code: str) -> list[InviteLink]:
        tunnel_site = self._tunnel.site if self._tunnel else None
        sites = [(tunnel_site, INTERNET), *self._sites] if tunnel_site else self._sites
        return [
            InviteLink(str(room_link(site, room, code)), reach)
            for site, reach in sites[:_MOST_LINKS]
        ]

    def tunnel(self) -> tuple[str, str]:
        return (self._tunnel.state, self._tunnel.problem) if self._tunnel else (TUNNEL_OFF, "")

    def set_tunnel(self, wanted: bool) -> None:
        if self._tunnel is not None:
            (self._tunnel.open if wanted else self._tunnel.close)()


def site_of_address(address: str, port: int) -> Site:
    """Of HOST, HOST:PORT, [IPv6]:PORT or a bare IPv6 address."""
    if address.count(":") > 1 and "[" not in address:
        address = f"[{address}]"
    has_port = ":" in address.rpartition("]")[2]
    return parse_site(f"http://{address}" if has_port else f"http://{address}:{port}")


def _reach_of(public_site: Site) -> str:
    """Plain HTTP is refused to the internet, whatever its name."""
    return INTERNET if public_site.scheme == "https" else THIS_NETWORK
