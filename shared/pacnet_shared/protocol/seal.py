"""Sealing datagrams, so that only the two ends of a stream can write to it.

    up      stream id (4) | sequence (4) | msgpack payload | tag (8)
    down                    sequence (4) | msgpack payload | tag (8)

Numbers are big-endian. The tag is the start of a BLAKE2s digest: of the stream's key, a letter for
the direction, and all that precedes the tag. BLAKE2 cannot be extended as SHA-2 can, so a key in
front is safe, and its own keyed mode would spend a second block on it.

Probes of the UDP route set the top bit of the sequence and count apart from the game's packets,
since those may be going by TCP meanwhile.
"""

from hashlib import blake2s
from hmac import compare_digest
from struct import Struct
from typing import Any, Final

from pacnet_shared.limits import DATAGRAM_BYTES

STREAM_ID_BYTES: Final = 4
TAG_BYTES: Final = 8
PROBE_BIT: Final = 1 << 31

_pack_number: Final[Any] = Struct(">I").pack
_number_at: Final[Any] = Struct(">I").unpack_from


def stream_prefix(stream_id: int) -> bytes:
    return stream_id.to_bytes(STREAM_ID_BYTES, "big")


def _tag(secret: bytes, body: bytes) -> bytes:
    return blake2s(secret + body).digest()[:TAG_BYTES]


class Seal:
    """One end of a stream. It opens each of the other end's datagrams at most once."""

    __slots__ = (
        "_newest_probe", "_opening", "_prefix", "_probes_sent", "_sealing", "_sequence_at",
        "missed", "newest", "sent", "was_probe",
    )  # fmt: skip

    def __init__(self, stream_id: int, key: bytes, at_server: bool) -> None:
        up, down = key + b"u", key + b"d"
        self._sealing = down if at_server else up
        self._opening = up if at_server else down
        self._prefix = b"" if at_server else stream_prefix(stream_id)
        self._sequence_at = STREAM_ID_BYTES if at_server else 0
        self.sent = 0
        self.newest = 0
        # Game packets that went missing or came out of order.
        self.missed = 0
        # Whether the datagram last opened was a probe.
        self.was_probe = False
        self._probes_sent = PROBE_BIT
        self._newest_probe = PROBE_BIT

    def seal(self, payload: bytes) -> bytes:
        self.sent += 1
        return self._tagged(self.sent, payload)

    def seal_probe(self, payload: bytes) -> bytes:
        self._probes_sent += 1
        return self._tagged(self._probes_sent, payload)

    def _tagged(self, sequence: int, payload: bytes) -> bytes:
        body: bytes = self._prefix + _pack_number(sequence) + payload
        return body + _tag(self._sealing, body)

    def open(self, datagram: bytes) -> bytes | None:
        """The payload; None if the datagram is forged, damaged, repeated or overtaken."""
        payload_at = self._sequence_at + 4
        tag_at = len(datagram) - TAG_BYTES
        if tag_at <= payload_at or len(datagram) > DATAGRAM_BYTES:
            return None
        sequence: int = _number_at(datagram, self._sequence_at)[0]
        is_probe = sequence >= PROBE_BIT
        if sequence <= (self._newest_probe if is_probe else self.newest):
            return None
        if not compare_digest(_tag(self._opening, datagram[:tag_at]), datagram[tag_at:]):
            return None
        self.was_probe = is_probe
        if is_probe:
            self._newest_probe = sequence
        else:
            self.missed += sequence - self.newest - 1
            self.newest = sequence
        return datagram[payload_at:tag_at]
