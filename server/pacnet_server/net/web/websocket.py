"""Accepting a WebSocket."""

from http import HTTPStatus

import h11
from wsproto import ConnectionType, WSConnection
from wsproto.events import AcceptConnection
from wsproto.utilities import ProtocolError

from pacnet_server.net.web.visitors import Rejected
from pacnet_shared.protocol.framing import Write
from pacnet_shared.protocol.websocket import UDP_PORT_HEADER, WebSocketFraming


def handshake(request: h11.Request, udp_port: int | None) -> bytes:
    """The answer that accepts it. Raises Rejected."""
    extra = [] if udp_port is None else [(UDP_PORT_HEADER, b"%d" % udp_port)]
    connection = WSConnection(ConnectionType.SERVER)
    try:
        connection.handshake.initiate_upgrade_connection(list(request.headers), request.target)
        return connection.send(AcceptConnection(extra_headers=extra))
    except (ProtocolError, h11.ProtocolError, UnicodeError):
        raise Rejected(HTTPStatus.BAD_REQUEST, "This address takes only a WebSocket.") from None


def server_framing(write: Write, most_bytes: int) -> WebSocketFraming:
    return WebSocketFraming(write, False, most_bytes)
