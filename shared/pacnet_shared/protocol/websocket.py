"""The protocol's frames as WebSocket messages (RFC 6455), for the server and the desktop client.

wsproto does the handshake. Its parser would cost a server more than all the rest of a browser's
packet does, so messages are cut here, and the tests check this against it.
"""

from secrets import token_bytes
from typing import Final

from pacnet_shared.errors import BadData
from pacnet_shared.protocol.framing import Closed, Deliver, Framing, Write
from pacnet_shared.rate_limit import Bucket

PATH: Final = "ws"
# In the server's answer to the handshake, when its UDP port may be within the client's reach.
UDP_PORT_HEADER: Final = b"pacnet-udp-port"

# A message travels in one or more pieces. These are values of a piece's first byte.
_LAST: Final = 0x80
_CONTINUATION: Final = 0x00
_BINARY: Final = 0x02
_CLOSE: Final = _LAST | 0x08
_PING: Final = _LAST | 0x09
_PONG: Final = _LAST | 0x0A
# The second byte has this flag and a size, or else one of two values that say that a size follows.
_MASKED: Final = 0x80
_SIZE_IN_2: Final = 126
_SIZE_IN_8: Final = 127
_MASK_BYTES: Final = 4
_NORMAL_CLOSURE: Final = (1000).to_bytes(2)


class WebSocketFraming(Framing):
    """For a connection whose handshake is done."""

    def __init__(self, write: Write, is_client: bool, most_bytes: int) -> None:
        self._write = write
        self._is_client = is_client
        self._most_bytes = most_bytes
        self._unread = b""
        # The message so far, while it is coming in several pieces.
        self._begun: bytes | None = None
        # Pings and pieces cost as much as messages do, and nothing else would count them.
        self._extras = Bucket(burst=1000, per_s=100)

    def send(self, frame: bytes) -> None:
        self._send_piece(_LAST | _BINARY, frame)

    def close(self) -> None:
        self._send_piece(_CLOSE, _NORMAL_CLOSURE)

    def _send_piece(self, kind: int, body: bytes) -> None:
        size, flag = len(body), 0
        if self._is_client:
            mask = token_bytes(_MASK_BYTES)
            body, flag = mask + _masked(body, mask), _MASKED
        if size < _SIZE_IN_2:
            head = (kind << 8 | flag | size).to_bytes(2, "big")
        elif size < 1 << 16:
            head = bytes((kind, flag | _SIZE_IN_2)) + size.to_bytes(2, "big")
        else:
            head = bytes((kind, flag | _SIZE_IN_8)) + size.to_bytes(8, "big")
        self._write(head + body)

    def receive(self, data: bytes, now_s: float, deliver: Deliver) -> None:
        data, self._unread, at = self._unread + data, b"", 0
        while at + 2 <= len(data):
            kind, size, size_end = data[at], data[at + 1] & ~_MASKED, at + 2
            if (data[at + 1] >= _MASKED) == self._is_client:
                raise BadData("WebSocket messages are masked by clients, and only by them")
            if size >= _SIZE_IN_2:
                size_end += 2 if size == _SIZE_IN_2 else 8
                if size_end > len(data):
                    break
                size = int.from_bytes(data[at + 2 : size_end], "big")
            if size > self._most_bytes:
                raise BadData("a WebSocket message is too long")
            body_at = size_end if self._is_client else size_end + _MASK_BYTES
            if body_at + size > len(data):
                break
            at = body_at + size
            body = data[body_at:at]
            if not self._is_client:
                body = _masked(body, data[size_end:body_at])
            if kind == _LAST | _BINARY and self._begun is None:
                deliver(body, now_s)
            else:
                self._receive_extra(kind, body, now_s, deliver)
        self._unread = data[at:]

    def _receive_extra(self, kind: int, body: bytes, now_s: float, deliver: Deliver) -> None:
        if kind == _CLOSE:
            raise Closed
        if not self._extras.take(now_s):
            raise BadData("there are too many WebSocket pings or fragments")
        if kind == _BINARY and self._begun is None:
            self._begun = body
        elif kind & ~_LAST == _CONTINUATION and self._begun is not None:
            message = self._begun + body
            if len(message) > self._most_bytes:
                raise BadData("a WebSocket message is too long")
            self._begun = None if kind & _LAST else message
            if kind & _LAST:
                deliver(message, now_s)
        elif kind not in (_PING, _PONG) or len(body) >= _SIZE_IN_2:
            raise BadData("a WebSocket message is text, or malformed")
        elif kind == _PING:
            self._send_piece(_PONG, body)


def _masked(body: bytes, mask: bytes) -> bytes:
    """Masking twice restores it."""
    size = len(body)
    repeated = (mask * (size // _MASK_BYTES + 1))[:size]
    return (int.from_bytes(body, "big") ^ int.from_bytes(repeated, "big")).to_bytes(size, "big")
