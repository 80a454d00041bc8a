"""HTTP and WebSocket by hand, so that a test can say exactly what goes on the wire."""

import http.client
import socket
from time import perf_counter

from twisted.internet.threads import deferToThread

from pacnet_shared.limits import FRAME_BYTES
from pacnet_shared.protocol.framing import Closed
from pacnet_shared.protocol.websocket import WebSocketFraming
from tests.e2e.rig import until

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def fetch(address, path, method="GET", **headers):
    """A Deferred of the response, which has its `body`. An underscore in a name is a dash."""

    def request():
        connection = http.client.HTTPConnection(*address[:2], timeout=20)
        try:
            fields = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request(method, path, headers=fields)
            response = connection.getresponse()
            response.body = response.read()
            return response
        finally:
            connection.close()

    return deferToThread(request)


class RawPeer:
    """Reads only when it is asked what it has had."""

    def __init__(self, address, first_bytes=b""):
        self.socket = socket.create_connection(address[:2])
        self.socket.sendall(first_bytes)
        self.socket.setblocking(False)
        self._had = b""
        self._is_closed = False

    @property
    def had(self):
        try:
            while data := self.socket.recv(1 << 16):
                self._had += data
            self._is_closed = True
        except BlockingIOError:
            pass
        except OSError:
            self._is_closed = True
        return self._had

    @property
    def is_closed(self):
        return self.had is not None and self._is_closed

    def close(self):
        self.socket.close()


class RawWebSocket(RawPeer):
    def __init__(self, address, **headers):
        fields = {"Host": f"{address[0]}:{address[1]}", **UPGRADE}
        fields |= {name.replace("_", "-"): value for name, value in headers.items()}
        lines = ["GET /ws HTTP/1.1", *(f"{name}: {value}" for name, value in fields.items())]
        super().__init__(address, "\r\n".join([*lines, "", ""]).encode())
        self.framing = WebSocketFraming(self.socket.sendall, True, FRAME_BYTES)
        self.heard_goodbye = False
        self._messages = []

    async def status(self):
        await until(lambda: b"\r\n\r\n" in self.had)
        self.head, _, self._had = self._had.partition(b"\r\n\r\n")
        return int(self.head.split()[1])

    @property
    def messages(self):
        data, self._had = self.had, b""
        try:
            self.framing.receive(data, perf_counter(), lambda each, _: self._messages.append(each))
        except Closed:
            self.heard_goodbye = True
        return self._messages
