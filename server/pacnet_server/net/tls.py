"""TLS connections, cut into frames for the hub."""

from time import perf_counter
from typing import Any

from twisted.internet.protocol import Factory
from twisted.protocols.basic import Int16StringReceiver
from twisted.protocols.tls import TLSMemoryBIOFactory

from pacnet_server.lobby.addresses import parse_ip
from pacnet_server.lobby.connection import Arrival
from pacnet_server.lobby.hub import Hub
from pacnet_server.net.hub_wire import LONGEST_FRAME_BYTES, HubWire


class _TlsWire(HubWire, Int16StringReceiver):
    MAX_LENGTH = LONGEST_FRAME_BYTES

    def connectionMade(self) -> None:
        address = str(parse_ip(self.transport.getPeer().host))
        self.meet_hub(Arrival(address), self.transport.transport)

    def dataReceived(self, data: bytes) -> None:
        if self._is_open:
            super().dataReceived(data)  # type: ignore[no-untyped-call]

    def stringReceived(self, string: bytes) -> None:
        self._hub.frame_received(self._connection, string, perf_counter())

    def lengthLimitExceeded(self, length: int) -> None:
        self.abort()

    def write_frame(self, data: bytes) -> None:
        self.sendString(data)  # type: ignore[no-untyped-call]

    def begin_closing(self) -> None:
        self.transport.loseConnection()


def tls_factory(reactor: Any, hub: Hub, options: Any) -> TLSMemoryBIOFactory:
    wires = Factory.forProtocol(lambda: _TlsWire(reactor, hub))
    return TLSMemoryBIOFactory(options, False, wires, clock=reactor)
