"""The protocol's frames inside TLS, each after its 16-bit length."""

import ssl
from contextlib import suppress
from typing import Final

from pacnet_shared.errors import BadData
from pacnet_shared.protocol.framing import Closed, Deliver, Framing, Write
from pacnet_shared.rate_limit import Bucket

_LENGTH_BYTES: Final = 2
# The hub charges for frames. This bounds the rest: the handshake, and the wrapping of records.
_OVERHEAD_BURST_BYTES: Final = 64 * 1024
_OVERHEAD_BYTES_PER_S: Final = 8 * 1024


class TlsFraming(Framing):
    """The server's end, from the first byte of the handshake."""

    def __init__(self, context: ssl.SSLContext, write: Write, most_bytes: int) -> None:
        self._write = write
        self._most_bytes = most_bytes
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side=True)
        self._unread = b""
        self._overhead_bytes = Bucket(_OVERHEAD_BURST_BYTES, _OVERHEAD_BYTES_PER_S)

    def send(self, frame: bytes) -> None:
        # Someone who has yet to finish the handshake goes without their goodbye.
        with suppress(ssl.SSLError):
            self._tls.write(len(frame).to_bytes(_LENGTH_BYTES, "big") + frame)
        self._pass_on()

    def close(self) -> None:
        # This would wait for the peer's goodbye too.
        with suppress(ssl.SSLError):
            self._tls.unwrap()
        self._pass_on()

    def _pass_on(self) -> None:
        if self._outgoing.pending:
            self._write(self._outgoing.read())

    def receive(self, data: bytes, now_s: float, deliver: Deliver) -> None:
        clear, is_closed = self._decrypted(data)
        if not self._overhead_bytes.take(now_s, len(data) - len(clear)):
            raise BadData("too much of what it sends is not frames")
        unread = self._unread + clear
        while len(unread) >= _LENGTH_BYTES:
            size = int.from_bytes(unread[:_LENGTH_BYTES], "big")
            if size > self._most_bytes:
                raise BadData("a frame is too long")
            end = _LENGTH_BYTES + size
            if end > len(unread):
                break
            deliver(unread[_LENGTH_BYTES:end], now_s)
            unread = unread[end:]
        self._unread = unread
        if is_closed:
            raise Closed

    def _decrypted(self, data: bytes) -> tuple[bytes, bool]:
        """And whether the peer's goodbye came after it."""
        self._incoming.write(data)
        clear = b""
        try:
            while piece := self._tls.read(self._most_bytes):
                clear += piece
        except ssl.SSLWantReadError:
            return clear, False
        except ssl.SSLError as error:
            raise BadData(f"TLS failed ({error.reason})") from None
        finally:
            self._pass_on()
        return clear, True
