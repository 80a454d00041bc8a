"""What the protocols on the TCP port have in common."""

import socket
from contextlib import suppress
from time import perf_counter
from typing import Any, Final

from twisted.internet.interfaces import IPushProducer
from twisted.internet.protocol import Protocol
from zope.interface import implementer

from pacnet_server.lobby.connection import Arrival, Connection
from pacnet_server.lobby.hub import Hub

# No message from a client comes near this.
LONGEST_FRAME_BYTES: Final = 4096
# What may pile up, beyond the system's and Twisted's buffers, for a client that is not reading.
_MOST_BACKED_UP_BYTES: Final = 256 * 1024
_SEND_BUFFER_BYTES: Final = 64 * 1024
_GOODBYE_S: Final = 1.0


def tune(transport: Any, send_buffer_bytes: int) -> None:
    """A small buffer lets us notice a peer that has stopped reading."""
    # Some systems refuse options on a connection that has been reset already.
    with suppress(OSError):
        transport.setTcpNoDelay(True)
        transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, send_buffer_bytes)


@implementer(IPushProducer)
class HubWire(Protocol):
    """One of the hub's connections. A subclass cuts the bytes into frames, and writes ours."""

    transport: Any
    _connection: Connection

    def __init__(self, reactor: Any, hub: Hub) -> None:
        self._reactor = reactor
        self._hub = hub
        self._is_open = True
        self._backed_up_bytes: int | None = None
        self._abort: Any = None

    def write_frame(self, data: bytes) -> None:
        raise NotImplementedError

    def begin_closing(self) -> None:
        """Without closing the socket, whose reset could overtake the last frames."""
        raise NotImplementedError

    def meet_hub(self, arrival: Arrival, tcp: Any) -> None:
        """For `connectionMade` to call. `tcp` is the transport under any TLS."""
        tune(tcp, _SEND_BUFFER_BYTES)
        self.transport.registerProducer(self, True)
        self._connection = self._hub.connection_made(self, arrival, perf_counter())

    def connectionLost(self, reason: Any = None) -> None:
        self._is_open = False
        if self._abort is not None and self._abort.active():
            self._abort.cancel()
        self._hub.connection_lost(self._connection)

    def abort(self) -> None:
        self._is_open = False
        self.transport.abortConnection()

    def send_frame(self, data: bytes) -> None:
        if self._backed_up_bytes is not None:
            self._backed_up_bytes += len(data)
            if self._backed_up_bytes > _MOST_BACKED_UP_BYTES:
                self.abort()
        if self._is_open:
            self.write_frame(data)

    def hang_up(self) -> None:
        if self._is_open:
            self._is_open = False
            self._abort = self._reactor.callLater(_GOODBYE_S, self.abort)
            self.transport.unregisterProducer()
            self.begin_closing()

    def pauseProducing(self) -> None:
        self._backed_up_bytes = self._backed_up_bytes or 0

    def resumeProducing(self) -> None:
        self._backed_up_bytes = None

    def stopProducing(self) -> None:
        """The connection is going, and `connectionLost` follows."""
