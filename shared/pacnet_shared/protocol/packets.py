"""The payloads of the game stream. Each is a msgpack array of integers: a head, then pairs.

    up      entries had, number of the first input | stamp, command | ...
    down    tick, checksum, index of the first entry, inputs had, echo, held, missed, late
            | gap, command | ...

A gap is the ticks from its entry to the next one, or from the last to `tick`. So only the last
differs from packet to packet, and the server keeps the log as it is sent.

Each packet carries everything that the other end has not acknowledged, so loss needs no resend
logic. A probe's payload is a cookie going up, and [cookie, whether it was right] coming down.
"""

from typing import Final

from pacnet_shared.errors import BadData
from pacnet_shared.packing import pack, unpack

UP_ENTRIES_HAD: Final = 0
UP_FIRST_INPUT: Final = 1
UP_HEAD: Final = 2

# The newest tick stepped. Every entry up to it is in this packet or was acknowledged.
DOWN_TICK: Final = 0
# Of the state at that tick, or NO_CHECKSUM.
DOWN_CHECKSUM: Final = 1
DOWN_FIRST_ENTRY: Final = 2
DOWN_INPUTS_HAD: Final = 3
# The newest packet heard, and the ticks stepped since: together they time the line.
DOWN_ECHO: Final = 4
DOWN_HELD_TICKS: Final = 5
# Running counts of packets missed and inputs that came too late for their stamp.
DOWN_MISSED: Final = 6
DOWN_LATE: Final = 7
DOWN_HEAD: Final = 8

NO_CHECKSUM: Final = -1
# Echo, missed and late wrap here, which keeps each to one byte.
WRAP: Final = 128
COOKIE_BYTES: Final = 8

# What is sure to fit a datagram. A longer backlog of entries becomes a keyframe.
ENTRIES_PER_PACKET: Final = 128
INPUTS_PER_PACKET: Final = 64
MAX_STAMP_AHEAD_TICKS: Final = 30
# The longest that the server leaves a client without a packet.
HEARTBEAT_TICKS: Final = 15
# Both ends begin a player's stream with this many packets in quick time, to measure the line.
OPENING_PACKETS: Final = 40
OPENING_TICKS: Final = 3

_LARGEST: Final = 2**48
_SMALLEST: Final = -_LARGEST

# A `Tunnel` message up to its datagram's length, if that fits one byte.
_FRAME_START: Final = pack(["Tunnel", b""])[:-1]
_FRAME_HEAD_BYTES: Final = len(_FRAME_START) + 1


def as_frame(datagram: bytes) -> bytes:
    """As `encode(Tunnel(datagram))`, but quick enough for every packet of a browser's."""
    return pack(("Tunnel", datagram))


def datagram_in(frame: bytes) -> bytes | None:
    """None unless the frame is a short `Tunnel`, as nearly all are. The codec reads the rest."""
    size = len(frame) - _FRAME_HEAD_BYTES
    if size > 0 and frame.startswith(_FRAME_START) and frame[_FRAME_HEAD_BYTES - 1] == size:
        return frame[_FRAME_HEAD_BYTES:]
    return None


def gaps_to_offsets(numbers: list[int]) -> None:
    """In a down packet, replaces each entry's gap by its tick less the packet's."""
    offset = 0
    for at in range(len(numbers) - 2, DOWN_HEAD - 1, -2):
        offset = numbers[at] = offset - numbers[at]


def read_numbers(payload: bytes, head: int) -> list[int]:
    values = unpack(payload)
    if type(values) is not list or len(values) < head or len(values) & 1:
        raise BadData("a packet has the wrong shape")
    for value in values:
        if type(value) is not int or not _SMALLEST < value < _LARGEST:
            raise BadData("a packet holds something other than a number")
    return values
