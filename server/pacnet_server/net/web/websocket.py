"""A WebSocket, cut into frames for the hub."""

from http import HTTPStatus
from time import perf_counter
from typing import Any

import h11
from wsproto import ConnectionType, WSConnection
from wsproto.events import AcceptConnection
from wsproto.utilities import ProtocolError

from pacnet_server.lobby.connection import Arrival
from pacnet_server.lobby.hub import Hub
from pacnet_server.net.hub_wire import LONGEST_FRAME_BYTES, HubWire
from pacnet_server.net.web.visitors import Rejected
from pacnet_shared.errors import BadData
from pacnet_shared.protocol.websocket import UDP_PORT_HEADER, Closed, WebSocketFraming


def handshake(request: h11.Request, udp_port: int | None) -> bytes:
    """The answer that accepts it. Raises Rejected."""
    extra = [] if udp_port is None else [(UDP_PORT_HEADER, b"%d" % udp_port)]
    connection = WSConnection(ConnectionType.SERVER)
    try:
        connection.handshake.initiate_upgrade_connection(list(request.headers), request.target)
        return connection.send(AcceptConnection(extra_headers=extra))
    except (ProtocolError, h11.ProtocolError, UnicodeError):
        raise Rejected(HTTPStatus.BAD_REQUEST, "This address takes only a WebSocket.") from None


class WebSocketWire(HubWire):
    def __init__(self, reactor: Any, hub: Hub, arrival: Arrival) -> None:
        super().__init__(reactor, hub)
        self._arrival = arrival

    def connectionMade(self) -> None:
        self._framing = WebSocketFraming(self.transport.write, False, LONGEST_FRAME_BYTES)
        self.meet_hub(self._arrival, self.transport)

    def dataReceived(self, data: bytes) -> None:
        if not self._is_open:
            return
        now_s = perf_counter()
        try:
            for message in self._framing.receive(data, now_s):
                if not self._is_open:
                    return
                self._hub.frame_received(self._connection, message, now_s)
        except Closed:
            self.hang_up()
        except BadData:
            self.abort()

    def write_frame(self, data: bytes) -> None:
        self._framing.send(data)

    def begin_closing(self) -> None:
        self._framing.close()
        self.transport.loseWriteConnection()
