"""One port number, for TCP and UDP."""

import errno
import socket
import sys
from contextlib import ExitStack, suppress
from typing import Final

from pacnet_shared.errors import PacnetError

# Room for a tick's worth of datagrams and a flood besides. The system may grant less.
_UDP_BUFFER_BYTES: Final = 4 << 20
_BACKLOG: Final = 512
_TRIES_FOR_A_FREE_PORT: Final = 20


def open_sockets(bind: str | None, port: int) -> tuple[socket.socket, socket.socket]:
    """With no `bind`, all addresses of both families. Port 0 takes a free one."""
    for _ in range(1 if port else _TRIES_FOR_A_FREE_PORT):
        try:
            return _open_pair(bind, port)
        except socket.gaierror:
            raise PacnetError(f"cannot bind to {bind}: there is no such address") from None
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                where = f"port {port} of {bind}" if bind else f"port {port}"
                raise PacnetError(
                    f"cannot listen on {where} ({error.strerror}): check --bind and --port"
                ) from None
    raise PacnetError(
        f"port {port} is in use: stop what is using it, or choose another with --port"
    )


def _open_pair(bind: str | None, port: int) -> tuple[socket.socket, socket.socket]:
    host = bind or ("::" if socket.has_dualstack_ipv6() else "0.0.0.0")
    # IPv4 first, as every client can reach it.
    family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    with ExitStack() as stack:
        tcp = stack.enter_context(socket.socket(family, socket.SOCK_STREAM))
        udp = stack.enter_context(socket.socket(family, socket.SOCK_DGRAM))
        for each in (tcp, udp):
            each.setblocking(False)
            if family == socket.AF_INET6:
                each.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        # On Windows this would let a second server share the port.
        if sys.platform != "win32":
            tcp.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        with suppress(OSError):
            udp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _UDP_BUFFER_BYTES)
        tcp.bind(address)
        tcp.listen(_BACKLOG)
        udp.bind(tcp.getsockname())
        stack.pop_all()
    return tcp, udp
