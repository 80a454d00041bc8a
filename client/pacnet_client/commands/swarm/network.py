"""A network for thousands of connections in one process."""

import contextlib
import selectors
import socket
import sys
from time import perf_counter
from typing import Any, Final

from pacnet_client.desktop.network import Network
from pacnet_shared.errors import PacnetError
from pacnet_shared.limits import DATAGRAM_BYTES

# Beside each connection's two sockets.
_SPARE_FILES: Final = 32
# What Python's `select` can watch there.
_WINDOWS_SOCKETS: Final = 512
_LAST_READS: Final = 8


class CrowdNetwork(Network):
    """Reads the UDP sockets itself: the reactor's way costs more than handling the datagram."""

    def __init__(self, connections: int) -> None:
        files = 2 * connections + _SPARE_FILES
        most = _allow_files(files)
        if files > most:
            raise PacnetError(
                f"{connections} connections need {files} sockets, and this system allows a "
                f"program {most}: ask for fewer rooms, or run several swarms"
            )
        super().__init__(_roomy_reactor())
        self._selector = selectors.DefaultSelector()
        self.reactor.listenUDP = lambda port, protocol, interface: _UdpPort(
            self._selector, (interface, port), protocol
        )

    def pump(self, timeout_s: float = 0.0) -> None:
        """TCP gets one turn, and UDP the rest of the time."""
        until_s = perf_counter() + timeout_s
        super().pump()
        while (left_s := until_s - perf_counter()) > 0:
            self._read(left_s)
        # Late or not: datagrams left waiting would pass for the server's silence.
        for _ in range(_LAST_READS):
            if not self._read(0.0):
                break

    def _read(self, timeout_s: float) -> bool:
        """One datagram from each socket that has any. False if none had."""
        # Windows' `select` raises when it has nothing to watch.
        if not self._selector.get_map():
            super().pump(timeout_s)
            return False
        ready = self._selector.select(timeout_s)
        for key, _ in ready:
            key.data.read()
        return bool(ready)


class _UdpPort:
    """As much of Twisted's as a wire uses."""

    def __init__(
        self, selector: selectors.BaseSelector, address: tuple[str, int], protocol: Any
    ) -> None:
        family = socket.AF_INET6 if ":" in address[0] else socket.AF_INET
        self.socket = socket.socket(family, socket.SOCK_DGRAM)
        self.socket.setblocking(False)
        self.socket.bind(address)
        self._received = protocol.datagramReceived
        self._selector = selector
        selector.register(self.socket, selectors.EVENT_READ, self)

    def read(self) -> None:
        try:
            datagram = self.socket.recv(DATAGRAM_BYTES)
        except OSError:
            return
        self._received(datagram, None)

    def stopListening(self) -> None:
        self._selector.unregister(self.socket)
        self.socket.close()


def _allow_files(wanted: int) -> int:
    """Raise the limit on open files as far as needed and allowed, and say what it is."""
    if sys.platform == "win32":
        return _WINDOWS_SOCKETS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
            return allowed
        return soft
    return wanted


def _roomy_reactor() -> Any:
    """A player's own watches a thousand sockets at most, and looks at each on every turn."""
    if sys.platform == "linux":
        from twisted.internet.epollreactor import EPollReactor as Reactor
    elif sys.platform == "win32":
        from twisted.internet.selectreactor import SelectReactor as Reactor
    else:
        from twisted.internet.kqreactor import KQueueReactor as Reactor
    return Reactor()
