"""The payloads of the game stream. Each is a msgpack array of integers: a head, then pairs.

    up      entries had, number of the first input | stamp, command | ...
    down    tick, checksum, index of the first entry, inputs had, echo, held, missed, late
            | entry's tick less `tick`, command | ...

Each packet carries everything that the other end has not acknowledged, so loss needs no resend
logic. A probe's payload is a cookie going up, and [cookie, whether it was right] coming down.
"""

from typing import Final

from pacnet_shared.errors import BadData
from pacnet_shared.packing import unpack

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


def read_numbers(payload: bytes, head: int) -> list[int]:
    values = unpack(payload)
    if type(values) is not list or len(values) < head or len(values) & 1:
        raise BadData("a packet has the wrong shape")
    for value in values:
        if type(value) is not int or not -_LARGEST < value < _LARGEST:
            raise BadData("a packet holds something other than a number")
    return values
