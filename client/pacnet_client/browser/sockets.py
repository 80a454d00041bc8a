"""WebSockets to the page's own server, as the wires of a `Connection`."""

from itertools import count
from typing import NamedTuple

from pacnet_client.browser import host
from pacnet_client.online import failures
from pacnet_client.online.address import Endpoint
from pacnet_client.online.connection import WireListener


class SocketWire(NamedTuple):
    number: int

    def send_frame(self, data: bytes) -> None:
        host.send(self.number, data)

    def send_datagram(self, data: bytes) -> None:
        """Never called, as the wire says that it has no UDP."""

    def close(self) -> None:
        host.close_socket(self.number)

    def abort(self) -> None:
        self.close()


class Sockets:
    """`page/sockets.js` reports what happens to each, by its number."""

    def __init__(self, encrypted: bool) -> None:
        self._encrypted = encrypted
        self._numbers = count()
        self._listeners: dict[int, WireListener] = {}

    def dial(self, address: Endpoint, listener: WireListener) -> SocketWire:
        wire = SocketWire(next(self._numbers))
        self._listeners[wire.number] = listener
        host.open_socket(wire.number)
        return wire

    def opened(self, number: int) -> None:
        # The server may have become a new release since it sent this page.
        host.reload_if_upgraded()
        self._listeners[number].opened(private=self._encrypted, has_udp=False)

    def received(self, number: int, data: bytes) -> None:
        self._listeners[number].frame_received(data)

    def closed(self, number: int) -> None:
        # A browser never says why.
        self._listeners.pop(number).closed(failures.UNREACHABLE)
