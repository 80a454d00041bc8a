"""TLS connections, cut into frames for the hub."""

import socket
from contextlib import suppress
from time import perf_counter
from typing import Any, Final

from twisted.internet.interfaces import IPushProducer
from twisted.internet.protocol import Factory
from twisted.protocols.basic import Int16StringReceiver
from twisted.protocols.tls import TLSMemoryBIOFactory
from zope.interface import implementer

from pacnet_server.lobby.connection import Arrival, Connection
from pacnet_server.lobby.hub import Hub
from pacnet_server.net.acceptor import Acceptor

# No message from a client comes near this.
_LONGEST_FRAME_BYTES: Final = 4096
# What may pile up, beyond the system's and Twisted's buffers, for a client that is not reading.
_MOST_BACKED_UP_BYTES: Final = 256 * 1024
_SEND_BUFFER_BYTES: Final = 64 * 1024
_GOODBYE_S: Final = 1.0


@implementer(IPushProducer)
class _Frames(Int16StringReceiver):
    MAX_LENGTH = _LONGEST_FRAME_BYTES
    transport: Any
    _connection: Connection

    def __init__(self, reactor: Any, hub: Hub, living: set["_Frames"]) -> None:
        self._reactor = reactor
        self._hub = hub
        self._living = living
        self._backed_up_bytes: int | None = None
        self._abort: Any = None

    def connectionMade(self) -> None:
        self._living.add(self)
        # Some systems refuse options on a connection that has been reset already.
        with suppress(OSError):
            self.transport.setTcpNoDelay(True)
            raw = self.transport.transport.getHandle()
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
        self.transport.registerProducer(self, True)
        address = self.transport.getPeer().host.removeprefix("::ffff:").partition("%")[0]
        self._connection = self._hub.connection_made(self, Arrival(address), perf_counter())

    def stringReceived(self, string: bytes) -> None:
        self._hub.frame_received(self._connection, string, perf_counter())

    def lengthLimitExceeded(self, length: int) -> None:
        self.transport.abortConnection()

    def connectionLost(self, reason: Any = None) -> None:
        self._living.discard(self)
        if self._abort is not None and self._abort.active():
            self._abort.cancel()
        self._hub.connection_lost(self._connection)

    def send_frame(self, data: bytes) -> None:
        if self._backed_up_bytes is not None:
            self._backed_up_bytes += len(data)
            if self._backed_up_bytes > _MOST_BACKED_UP_BYTES:
                self.transport.abortConnection()
                return
        self.sendString(data)  # type: ignore[no-untyped-call]

    def hang_up(self) -> None:
        if self._abort is None and self in self._living:
            self._abort = self._reactor.callLater(_GOODBYE_S, self.transport.abortConnection)
            self.transport.unregisterProducer()
            self.transport.loseConnection()

    def pauseProducing(self) -> None:
        self._backed_up_bytes = self._backed_up_bytes or 0

    def resumeProducing(self) -> None:
        self._backed_up_bytes = None

    def stopProducing(self) -> None:
        """The connection is going, and `connectionLost` follows."""


class TlsListener:
    def __init__(self, reactor: Any, hub: Hub, bound: socket.socket, tls_options: Any) -> None:
        self.connections: set[_Frames] = set()
        self.accepted = 0

        def accept() -> _Frames:
            self.accepted += 1
            return _Frames(reactor, hub, self.connections)

        tls = TLSMemoryBIOFactory(tls_options, False, Factory.forProtocol(accept), clock=reactor)
        self.port = Acceptor(reactor, bound, lambda host: hub.admits(host, perf_counter()), tls)
