"""Whom an IP address stands for."""

import ipaddress
from ipaddress import IPv4Address, IPv6Address


def parse_ip(address: str) -> IPv4Address | IPv6Address:
    """Raises ValueError. An IPv4 peer of an IPv6 socket comes back as IPv4."""
    ip = ipaddress.ip_address(address.partition("%")[0])
    return (ip.ipv4_mapped or ip) if isinstance(ip, IPv6Address) else ip


def household(address: str) -> str:
    """What bans and limits count by. An IPv6 customer has a whole /64 to pick from."""
    ip = parse_ip(address.removesuffix("/64"))
    return str(ip if ip.version == 4 else ipaddress.IPv6Network((ip, 64), strict=False))
