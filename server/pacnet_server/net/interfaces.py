"""This computer's own addresses, and which of them to give to friends."""

import ipaddress
import socket
from collections.abc import Callable, Sequence
from ipaddress import IPv4Address, IPv4Interface, IPv6Address, IPv6Interface
from itertools import islice
from typing import Any, Final, NamedTuple

import ifaddr

from pacnet_server.lobby.addresses import parse_ip
from pacnet_shared.limits import DEFAULT_PORT

Interface = IPv4Interface | IPv6Interface
Ip = IPv4Address | IPv6Address
Route = Callable[[Any], Ip | None]

# The three usual ranges, the one of providers' NATs and of Tailscale, and IPv6's.
_PRIVATE_NETWORKS: Final = [
    ipaddress.ip_network(each)
    for each in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "fc00::/7")
]
# Reserved for documentation, so only the default route leads there.
_FAR_AWAY: Final = {4: "192.0.2.1", 6: "2001:db8::1"}


class Offer(NamedTuple):
    """An address as typed after `pacnet join`, with its port unless that is the usual one."""

    address: str
    lan_only: bool


def is_private(ip: Ip) -> bool:
    return ip.is_loopback or ip.is_link_local or any(ip in each for each in _PRIVATE_NETWORKS)


def source_towards(address: Any) -> Ip | None:
    """Our address on the route to that socket address, if there is one. Nothing is sent."""
    family = socket.AF_INET6 if ":" in address[0] else socket.AF_INET
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as udp:
            if family == socket.AF_INET6:
                udp.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
            udp.connect(address)
            return parse_ip(udp.getsockname()[0])
    except OSError:
        return None


def own_interfaces() -> list[Interface]:
    return [
        ipaddress.ip_interface(f"{ip.ip if ip.is_IPv4 else ip.ip[0]}/{ip.network_prefix}")
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]


def reachable_ips(
    bind: str | None, interfaces: Sequence[Interface], route: Route = source_towards
) -> list[Ip]:
    """Where this server listens, the likeliest first. Loopback only if there is no other."""
    bound = parse_ip(bind or "::")
    if not bound.is_unspecified:
        return [bound]
    ips = [
        interface.ip
        for interface in interfaces
        # A link-local IPv6 address needs the name of the friend's own interface after it.
        if not (interface.version == 6 and (bound.version == 4 or interface.is_link_local))
        and not interface.ip.is_loopback
        and _is_up(interface, route)
    ]
    # The others are as likely to be Docker's, a virtual machine's or a VPN's.
    defaults = {route((_FAR_AWAY[ip.version], DEFAULT_PORT)) for ip in ips}
    ips.sort(key=lambda ip: (ip.version, ip not in defaults, ip.is_link_local, is_private(ip)))
    return ips or [IPv4Address("127.0.0.1")]


def _is_up(interface: Interface, route: Route) -> bool:
    """An adapter that is down keeps its address, but loses the route to its own network."""
    others = (ip for ip in islice(interface.network.hosts(), 2) if ip != interface.ip)
    source = route((str(next(others, interface.ip)), DEFAULT_PORT))
    return source is not None and source in interface.network


def offers(ips: Sequence[Ip], port: int, public_address: str | None) -> list[Offer]:
    found = [Offer(_with_port(str(ip), port), is_private(ip)) for ip in ips]
    if public_address:
        found.insert(0, Offer(_with_port(public_address, port), lan_only=False))
    # A rented server's public address is one of its own too.
    return list({offer.address: offer for offer in found}.values())


def _with_port(host: str, port: int) -> str:
    if port == DEFAULT_PORT or host.count(":") == 1 or "]:" in host:
        return host
    return f"[{host.strip('[]')}]:{port}" if ":" in host else f"{host}:{port}"
