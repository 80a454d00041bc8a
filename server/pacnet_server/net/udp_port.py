"""The UDP port, which answers each client from the address that it dialled.

A socket on all addresses answers from whichever the route picks, and a firewall that expects
another drops the answer. Asking the system for each datagram's destination would cost time on every
one, and Windows cannot be asked. So when a client's TCP connection shows that the route would pick
wrongly, the address that it dialled gets a socket of its own.
"""

import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any, Final, NamedTuple

from pacnet_server.lobby.addresses import parse_ip
from pacnet_server.net.interfaces import source_towards
from pacnet_shared.limits import DATAGRAM_BYTES
from pacnet_shared.protocol.discovery import MAGIC

# Room for a tick's worth of datagrams and a flood besides. The system may grant less.
_BUFFER_BYTES: Final = 4 << 20
# So that no flood can keep a tick waiting.
_MOST_PER_DRAIN: Final = 2000
# Each is read once a tick, however many rooms there are.
_MOST_EXTRA_SOCKETS: Final = 16

Receive = Callable[[bytes, Any], object]


class _Caller(NamedTuple):
    """In place of a plain address, for one that has reached an extra socket."""

    host: str
    port: int
    address: Any
    dialled: socket.socket


def open_udp(family: socket.AddressFamily, address: Any, reuse: bool = False) -> socket.socket:
    with ExitStack() as stack:
        udp = stack.enter_context(socket.socket(family, socket.SOCK_DGRAM))
        udp.setblocking(False)
        if family == socket.AF_INET6:
            udp.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        with suppress(OSError):
            udp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _BUFFER_BYTES)
        _set_reuse(udp, reuse)
        udp.bind(address)
        _set_reuse(udp, False)
        stack.pop_all()
    return udp


def _set_reuse(udp: socket.socket, on: bool) -> None:
    """On only while we bind, or any program could take our datagrams. Windows needs none."""
    if sys.platform != "win32":
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, on)


class UdpPort:
    def __init__(self, main: socket.socket) -> None:
        self._main = main
        self._extras: dict[Any, socket.socket] = {}
        self._is_on_all = parse_ip(main.getsockname()[0]).is_unspecified
        self.sendto: Callable[[bytes, Any], object] = self._send if self._is_on_all else main.sendto

    def expect(self, peer: Any, dialled: Any) -> None:
        """Takes the addresses of the two ends of a TCP connection."""
        if not self._is_on_all or dialled in self._extras:
            return
        is_wrong = source_towards(peer) != parse_ip(dialled[0])
        if is_wrong and len(self._extras) < _MOST_EXTRA_SOCKETS:
            _set_reuse(self._main, True)
            # Failing that, the client may have to play by TCP.
            with suppress(OSError):
                self._extras[dialled] = open_udp(self._main.family, dialled, reuse=True)
            _set_reuse(self._main, False)

    def drain(self, receive: Receive, searched: Receive) -> int:
        """Hands over what has come, with its sender, and counts it. LAN searches go apart."""
        count = _drain(self._main, receive, searched, _MOST_PER_DRAIN)
        for udp in self._extras.values():

            def from_caller(datagram: bytes, address: Any, udp: socket.socket = udp) -> None:
                receive(datagram, _Caller(address[0], address[1], address, udp))

            count += _drain(udp, from_caller, searched, _MOST_PER_DRAIN // len(self._extras))
        return count

    def close(self) -> None:
        for udp in (self._main, *self._extras.values()):
            udp.close()

    def _send(self, datagram: bytes, address: Any) -> int:
        if type(address) is tuple:
            return self._main.sendto(datagram, address)
        return int(address.dialled.sendto(datagram, address.address))


def _drain(udp: socket.socket, receive: Receive, searched: Receive, most: int) -> int:
    """All are read before any is handled, which is kinder to the processor's caches."""
    recvfrom, arrivals = udp.recvfrom, []
    for _ in range(most):
        try:
            # One byte over, so that an oversized datagram shows as such.
            arrivals.append(recvfrom(DATAGRAM_BYTES + 1))
        except BlockingIOError:
            break
        except OSError:
            # Windows reports oversized datagrams, and earlier sends that bounced, here.
            continue
    for datagram, address in arrivals:
        (searched if datagram.startswith(MAGIC) else receive)(datagram, address)
    return len(arrivals)
