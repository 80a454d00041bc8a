"""A TCP connection, from its acceptance to its end, whichever protocols it speaks on the way."""

from typing import Any, Protocol

from twisted.internet import protocol

from pacnet_server.lobby.connection import Arrival
from pacnet_server.net.wires import MakeFraming, TcpWire, Wires


class Owner(Protocol):
    wires: Wires

    def connected(self, connection: "Accepted") -> None: ...
    def first_bytes(self, connection: "Accepted", data: bytes) -> None: ...
    def disconnected(self, connection: "Accepted") -> None: ...


class Accepted(protocol.Protocol):
    """It begins as nothing, becomes TLS or HTTP, and from HTTP may become a WebSocket."""

    transport: Any

    def __init__(self, owner: Owner, address: str, tunnelled: bool) -> None:
        self.address = address
        self.tunnelled = tunnelled
        self._owner = owner
        self._speaker: Any = None

    def become(self, speaker: Any, unread: bytes) -> None:
        """Hand the connection to a Twisted protocol, with the bytes that are meant for it."""
        self._speaker = speaker
        speaker.makeConnection(self.transport)
        if unread:
            speaker.dataReceived(unread)

    def become_wire(
        self, arrival: Arrival, make_framing: MakeFraming, unread: bytes, answer: bytes = b""
    ) -> None:
        """Hand the connection to the hub, with the bytes that are meant for it."""
        self._speaker = wire = TcpWire(self._owner.wires, self.transport, arrival, make_framing)
        wire.begin(unread, answer)

    def abort(self) -> None:
        self.transport.abortConnection()

    def connectionMade(self) -> None:
        self._owner.connected(self)

    def dataReceived(self, data: bytes) -> None:
        if self._speaker is None:
            self._owner.first_bytes(self, data)
        else:
            self._speaker.dataReceived(data)

    def connectionLost(self, reason: Any = None) -> None:
        self._owner.disconnected(self)
        speaker, self._speaker = self._speaker, None
        if speaker is not None:
            speaker.connectionLost(reason)
