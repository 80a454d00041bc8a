"""Any bytes into the web server, with no network, for a seeded test and for the fuzzer."""

import gzip
import socket

from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport

from pacnet_server.lobby.host_options import HostOptions
from pacnet_server.lobby.hub import Hub
from pacnet_server.net.accepted import Accepted
from pacnet_server.net.web.bundle import Asset, Bundle
from pacnet_server.net.web.responses import Page
from pacnet_server.net.web.site import WebOptions, WebSite
from pacnet_server.net.web.visitors import VisitorRules
from pacnet_server.net.wires import Wires
from pacnet_server.room.services import Services
from pacnet_shared import RELEASE
from pacnet_shared.mazes.shipped import classic
from pacnet_shared.protocol import messages as m
from pacnet_shared.protocol.codec import encode
from pacnet_shared.protocol.websocket import WebSocketFraming

# Between one read and the next.
CUT = b"~~"
_BUNDLE = Bundle("{{name}}", "b", "r/", {"/b/a.js": Asset("text/plain", gzip.compress(b"a"))})


class _Transport(StringTransport):
    """HTTP goes through this. A WebSocket takes over its socket."""

    def __init__(self, own_end):
        super().__init__()
        self.getHandle = lambda: own_end
        self.setTcpNoDelay = self.stopReading = lambda *_: None


class _Port:
    """The least that an `Accepted` needs of its owner."""

    def __init__(self, site, wires):
        self.wires = wires
        self.first_bytes = site.serve
        self.connected = self.disconnected = site.waiting.forget


def request_examples():
    sent = []
    framing = WebSocketFraming(sent.append, True, 0)
    framing.send(encode(m.Hello(m.PROTOCOL, RELEASE, "Zoë", b"", b"", False)))
    framing.send(encode(m.ListRooms()))
    sent += [b"\x89\x81\0\0\0\0x", b"\x02\x81\0\0\0\0\x91", CUT, b"\x80\x81\0\0\0\0\x01"]
    framing.close()
    proxied = b"X-Forwarded-For: 2a00::1, 11.0.0.1\r\nX-Forwarded-Proto: https\r\n"
    return [
        b"GET /? HTTP/1.1\r\nHost: [::1]:80\r\n\r\nHEAD /b/a.js HTTP/1.0\r\nHost: 10.0.0.1\r\n\r\n",
        b"GET /b/a.js HTTP/1.1\r\nHost: a.b\r\n" + proxied + b"Accept-Encoding: gzip~~\r\n\r\n",
        b"POST / HTTP/1.1\r\nHost: a\r\nExpect: 100-continue\r\nContent-Length: 1\r\n\r\nx",
        b"HEAD /ws HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n",
        b"GET /ws HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\n"
        b"Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        b"Sec-WebSocket-Extensions: permessage-deflate\r\nSec-WebSocket-Protocol: a\r\n"
        b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n" + b"".join(sent),
    ]


def play_request(data):
    """Returns what the server said. It must not raise, and must keep nothing afterwards."""
    hub = Hub(HostOptions(mazes=(classic(),)), Services(), lambda *_: None)
    site = WebSite(Clock(), hub, WebOptions(Page("x", False), VisitorRules(["127.0.0.1"])), 1)
    site._bundle = _BUNDLE
    wires, (own_end, far_end) = Wires(Clock(), hub), socket.socketpair()
    with wires.selector, own_end, far_end:
        own_end.setblocking(False)
        connection = Accepted(_Port(site, wires), "127.0.0.1", tunnelled=False)
        connection.makeConnection(transport := _Transport(own_end))
        for piece in filter(None, data.split(CUT)):
            if wires.selector.get_map():
                far_end.sendall(piece)
                wires.drain()
            elif not transport.disconnecting:
                connection.dataReceived(piece)
            while transport.producer and not transport.disconnecting:
                transport.producer.resumeProducing()
        connection.connectionLost(None)
        assert not len(site.waiting) and not wires.selector.get_map() and hub.is_deserted
        own_end.shutdown(socket.SHUT_WR)
        with far_end.makefile("rb") as said:
            return transport.value() + said.read()
