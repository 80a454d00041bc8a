"""The protocol's frames as WebSocket messages, for the server and the desktop client alike."""

from collections.abc import Callable, Iterator
from typing import Final

from wsproto.frame_protocol import CloseReason, FrameProtocol, Opcode, ParseFailed

from pacnet_shared.errors import BadData
from pacnet_shared.rate_limit import Bucket

PATH: Final = "ws"
# In the server's answer to the handshake, when its UDP port may be within the client's reach.
UDP_PORT_HEADER: Final = b"pacnet-udp-port"


class Closed(Exception):
    """The peer has said goodbye."""


class WebSocketFraming:
    """One end of a connection whose handshake is done. Bytes for the peer go to `write`."""

    def __init__(self, write: Callable[[bytes], None], is_client: bool, most_bytes: int) -> None:
        self._write = write
        self._frames = FrameProtocol(is_client, extensions=[])
        self._most_bytes = most_bytes
        self._message = b""
        # Pings and fragments cost as much as messages do, and nothing else would count them.
        self._extras = Bucket(burst=1000, per_s=100)

    def send(self, message: bytes) -> None:
        self._write(bytes(self._frames.send_data(message)))

    def close(self) -> None:
        self._write(bytes(self._frames.close(CloseReason.NORMAL_CLOSURE)))

    def receive(self, data: bytes, now_s: float) -> Iterator[bytes]:
        """The messages that `data` completes. Raises BadData or Closed."""
        self._frames.receive_bytes(data)
        try:
            for frame in self._frames.received_frames():
                if frame.opcode is Opcode.CLOSE:
                    raise Closed
                if not isinstance(frame.payload, bytes):
                    raise BadData("a WebSocket message is text")
                if frame.opcode is Opcode.BINARY:
                    self._message += frame.payload
                    if len(self._message) > self._most_bytes:
                        raise BadData("a WebSocket message is too long")
                    if frame.message_finished:
                        message, self._message = self._message, b""
                        yield message
                        continue
                if not self._extras.take(now_s):
                    raise BadData("there are too many WebSocket pings or fragments")
                if frame.opcode is Opcode.PING:
                    self._write(bytes(self._frames.pong(frame.payload)))
        except ParseFailed as fault:
            raise BadData(f"a WebSocket frame is malformed ({fault})") from None
