"""The hub's TCP connections, which are read before each tick and written after it.

A browser's whole game comes this way. Being woken by the reactor for each packet, and again to
write, would cost several times as much. Twisted still accepts these sockets, and closes them.
"""

import logging
import selectors
import socket
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter
from typing import Any, Final

from pacnet_server.lobby.connection import Arrival
from pacnet_server.lobby.hub import Hub
from pacnet_server.net.sockets import tune
from pacnet_shared.errors import BadData
from pacnet_shared.protocol.framing import Closed, Framing, Write

log = logging.getLogger(__name__)

# No message from a client comes near this.
LONGEST_FRAME_BYTES: Final = 4096
# From each, at a time, so that none can keep a tick waiting.
_READ_BYTES: Final = 2 * LONGEST_FRAME_BYTES
# What may pile up, beyond the system's buffer, for a client that is not reading.
_MOST_UNSENT_BYTES: Final = 320 * 1024
_SEND_BUFFER_BYTES: Final = 64 * 1024
_GOODBYE_S: Final = 1.0

# Takes where its bytes go, and the longest frame that it may let in.
MakeFraming = Callable[[Write, int], Framing]


class Wires:
    def __init__(self, reactor: Any, hub: Hub) -> None:
        self.reactor = reactor
        self.hub = hub
        self.selector = selectors.DefaultSelector()
        # Those with bytes that the system has yet to take.
        self.unflushed: list[TcpWire] = []

    def drain(self) -> None:
        """Reads what has come, and answers it."""
        # Windows' `select` raises when it has nothing to watch.
        if self.selector.get_map():
            now_s = perf_counter()
            for key, _ in self.selector.select(0):
                wire: TcpWire = key.data
                wire.read(now_s)
        self.flush()

    def flush(self) -> None:
        if self.unflushed:
            self.unflushed = [wire for wire in self.unflushed if not wire.flush()]

    def close(self) -> None:
        self.selector.close()


class TcpWire:
    """One of the hub's connections. It takes over the socket of a Twisted `transport`."""

    def __init__(
        self, wires: Wires, transport: Any, arrival: Arrival, make_framing: MakeFraming
    ) -> None:
        self._wires = wires
        self._transport = transport
        self._socket: socket.socket = transport.getHandle()
        self._framing = make_framing(self.write, LONGEST_FRAME_BYTES)
        self._unsent = bytearray()
        # Frames pass while it is open. It is watched for longer, until the peer has gone.
        self._is_open = self._is_watched = True
        self._goodbye_timer: Any = None
        tune(transport, _SEND_BUFFER_BYTES)
        transport.stopReading()
        wires.selector.register(self._socket, selectors.EVENT_READ, self)
        self._connection = wires.hub.connection_made(self, arrival, perf_counter())

    def begin(self, unread: bytes, answer: bytes) -> None:
        """`answer` goes out before any frame. A handshake does not wait for the tick."""
        self.write(answer)
        self.receive(unread, perf_counter())
        self.flush()

    def read(self, now_s: float) -> None:
        try:
            data = self._socket.recv(_READ_BYTES)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if data:
            self.receive(data, now_s)
        else:
            self._abort()

    def receive(self, data: bytes, now_s: float) -> None:
        try:
            if self._is_open:
                self._framing.receive(data, now_s, self._deliver)
        except Closed:
            self.hang_up()
        except BadData:
            # A TLS alert says why.
            self.flush()
            self._abort()
        except Exception:
            log.exception("connection failed")
            self._abort()

    def _deliver(self, frame: bytes, now_s: float) -> None:
        if self._is_open:
            self._wires.hub.frame_received(self._connection, frame, now_s)

    def send_frame(self, data: bytes) -> None:
        if self._is_open:
            self._framing.send(data)

    def write(self, data: bytes) -> None:
        if not self._unsent:
            self._wires.unflushed.append(self)
        self._unsent.extend(data)
        if len(self._unsent) > _MOST_UNSENT_BYTES:
            self._abort()

    def flush(self) -> bool:
        """False if some must wait."""
        unsent = self._unsent
        if not (unsent and self._is_watched):
            return True
        try:
            sent = self._socket.send(unsent)
        except OSError:
            # A buffer is full, or else `read` will find the break, after the peer's last frames.
            return False
        if sent < len(unsent):
            del unsent[:sent]
            return False
        unsent.clear()
        if not self._is_open:
            # Closing the socket could send a reset, which would overtake the last frames.
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_WR)
        return True

    def hang_up(self) -> None:
        if self._is_open:
            self._is_open = False
            self._goodbye_timer = self._wires.reactor.callLater(_GOODBYE_S, self._abort)
            self._framing.close()

    def _abort(self) -> None:
        self._stop_watching()
        self._transport.abortConnection()

    def _stop_watching(self) -> None:
        if self._is_watched:
            self._is_open = self._is_watched = False
            self._wires.selector.unregister(self._socket)

    def connectionLost(self, reason: object = None) -> None:
        self._stop_watching()
        if self._goodbye_timer is not None and self._goodbye_timer.active():
            self._goodbye_timer.cancel()
        self._wires.hub.connection_lost(self._connection)
