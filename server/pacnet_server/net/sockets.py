"""One port number, for TCP and UDP."""

import errno
import random
import socket
import sys
from contextlib import ExitStack, suppress
from typing import Any, Final

from pacnet_server.net.udp_port import UdpPort, open_udp
from pacnet_shared.errors import PacnetError

_BACKLOG: Final = 512
_TRIES_FOR_A_FREE_PORT: Final = 50
_SPARE_PORTS: Final = range(20_000, 65_536)


def open_sockets(bind: str | None, port: int) -> tuple[socket.socket, UdpPort]:
    """With no `bind`, all addresses of both families. Port 0 takes a free one."""
    # The system's choice for TCP may be among the hundreds that Hyper-V has reserved for UDP, and
    # its next choices would be the next numbers.
    spares = [] if port else random.sample(_SPARE_PORTS, _TRIES_FOR_A_FREE_PORT)
    for number in (port, *spares):
        try:
            return _open_pair(bind, number)
        except socket.gaierror:
            raise PacnetError(f"cannot bind to {bind}: there is no such address") from None
        except OSError as error:
            failure = error
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                break
    raise PacnetError(_explain(failure, bind, port))


def _explain(error: OSError, bind: str | None, port: int) -> str:
    another = "choose another with --port or PACNET_PORT"
    if error.errno == errno.EADDRINUSE:
        return f"port {port} is in use: stop what is using it, or {another}"
    if error.errno == errno.EACCES and sys.platform == "win32":
        return f"Windows has reserved port {port}, perhaps for Hyper-V or WSL: {another}"
    where = f"port {port} of {bind}" if bind else f"port {port}"
    return f"cannot listen on {where} ({error.strerror}): check --bind and --port"


def _open_pair(bind: str | None, port: int) -> tuple[socket.socket, UdpPort]:
    host = bind or ("::" if socket.has_dualstack_ipv6() else "0.0.0.0")
    # IPv4 first, as every client can reach it.
    family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    with ExitStack() as stack:
        tcp = stack.enter_context(socket.socket(family, socket.SOCK_STREAM))
        tcp.setblocking(False)
        if family == socket.AF_INET6:
            tcp.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        # On Windows this would let a second server share the port.
        if sys.platform != "win32":
            tcp.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        tcp.bind(address)
        tcp.listen(_BACKLOG)
        udp = open_udp(family, tcp.getsockname())
        stack.pop_all()
    return tcp, UdpPort(udp)


def tune(transport: Any, send_buffer_bytes: int) -> None:
    """For an accepted connection. A small buffer lets us notice a peer that has stopped reading."""
    # Some systems refuse options on a connection that has been reset already.
    with suppress(OSError):
        transport.setTcpNoDelay(True)
        transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, send_buffer_bytes)
