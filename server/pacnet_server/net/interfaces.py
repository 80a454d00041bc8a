"""This computer's own addresses, and which of them to give to friends."""

import ipaddress
from ipaddress import IPv4Address, IPv4Interface, IPv6Interface
from typing import NamedTuple

import ifaddr

from pacnet_server.lobby.addresses import parse_ip
from pacnet_shared.limits import DEFAULT_PORT

Interface = IPv4Interface | IPv6Interface


class Offer(NamedTuple):
    """An address as typed after `pacnet join`, with its port unless that is the usual one."""

    address: str
    lan_only: bool


def own_interfaces() -> list[Interface]:
    return [
        ipaddress.ip_interface(f"{ip.ip if ip.is_IPv4 else ip.ip[0]}/{ip.network_prefix}")
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]


def offers(
    bind: str | None, port: int, public_address: str | None, interfaces: list[Interface]
) -> list[Offer]:
    """The ways to reach this server, the likeliest first. Loopback only if there is no other."""
    bound = parse_ip(bind or "::")
    if bound.is_unspecified:
        ips = [
            interface.ip
            for interface in interfaces
            # A link-local IPv6 address needs the name of the friend's own interface after it.
            if not (interface.version == 6 and (bound.version == 4 or interface.is_link_local))
            and not interface.ip.is_loopback
        ] or [IPv4Address("127.0.0.1")]
    else:
        ips = [bound]
    ips.sort(key=lambda ip: (ip.version, ip.is_link_local, not ip.is_global))
    found = [Offer(_with_port(str(ip), port), not ip.is_global) for ip in ips]
    if public_address:
        found.insert(0, Offer(_with_port(public_address, port), lan_only=False))
    # A rented server's public address is one of its own too.
    return list({offer.address: offer for offer in found}.values())


def _with_port(host: str, port: int) -> str:
    if port == DEFAULT_PORT or host.count(":") == 1 or "]:" in host:
        return host
    return f"[{host.strip('[]')}]:{port}" if ":" in host else f"{host}:{port}"
