"""The bytes of a .pacreplay file. It only ever grows, so whatever reached the disk can be played.

    file  = "PACREPLAY", format version (u16), rules version (u16), blocks
    block = size (u16), its complement (u16), CRC-32 (u32), one msgpack array of that size

Numbers outside msgpack are little-endian. The blocks are HEAD, a MAZE for each maze, any number of
sections, and END. A section is a KEYFRAME and the CHUNKs that follow it.

    [HEAD, start in Unix seconds, mode, first maze's name]
    [MAZE, deflated text]
    [KEYFRAME, whether the game jumped here, keyframe]
    [CHUNK, ticks, score, level, offsets (u8 each), commands (u16 each), marks, names]
    [END, the last state's checksum or nil if the game was left, winner]

Offsets count ticks into the chunk, from 1. A mark is [offset, event, seat, value] and a name is
[player, text].
"""

import struct
import zlib
from collections.abc import Iterator, Sequence
from typing import Final

from pacnet_shared.errors import BadData
from pacnet_shared.packing import pack
from pacnet_shared.rules.events import CAUGHT, LEVEL_CLEARED
from pacnet_shared.rules.state import RULES_VERSION

SUFFIX: Final = ".pacreplay"
FORMAT_VERSION: Final = 1

HEAD: Final = 0
MAZE: Final = 1
KEYFRAME: Final = 2
CHUNK: Final = 3
END: Final = 4

# The events that a timeline shows.
MARKED: Final = (CAUGHT, LEVEL_CLEARED)

# These bound the work of a seek, and of reading a file. The recorder stays well inside them.
CHUNK_TICKS: Final = 255
SECTION_CHUNKS: Final = 16
SECTION_COMMANDS: Final = 8192
FILE_SECTIONS: Final = 4096
FILE_NOTES: Final = 200_000
FILE_BYTES: Final = 16 * 1024 * 1024

MAGIC: Final = b"PACREPLAY"
_VERSIONS: Final = struct.Struct("<HH")
_FRAME: Final = struct.Struct("<HHI")

PREAMBLE: Final = MAGIC + _VERSIONS.pack(FORMAT_VERSION, RULES_VERSION)


class Damaged(BadData):
    """Bytes are not as they were written. The blocks before them are sound."""


def block(*fields: object) -> bytes:
    return frame(pack(fields))


def frame(payload: bytes) -> bytes:
    return _FRAME.pack(len(payload), len(payload) ^ 0xFFFF, zlib.crc32(payload)) + payload


def pack_codes(codes: Sequence[int]) -> bytes:
    return struct.pack(f"<{len(codes)}H", *codes)


def unpack_codes(data: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(data) // 2}H", data)


def payloads(data: bytes) -> Iterator[bytes]:
    """Each whole block's contents. The complement tells a damaged size from a file cut short."""
    at = len(PREAMBLE)
    while at + _FRAME.size <= len(data):
        size, complement, crc = _FRAME.unpack_from(data, at)
        payload = data[at + _FRAME.size : at + _FRAME.size + size]
        if size ^ complement != 0xFFFF or (len(payload) == size and zlib.crc32(payload) != crc):
            raise Damaged(f"it is damaged from byte {at:,}; get another copy")
        if len(payload) < size:
            return
        yield payload
        at += _FRAME.size + size


def rules_version_of(data: bytes) -> int:
    """Raises `BadData` unless this is a replay that can be played."""
    if len(data) < len(PREAMBLE) or not data.startswith(MAGIC):
        raise BadData(f"this is not a pacnet replay; those end in {SUFFIX}")
    if len(data) > FILE_BYTES:
        raise BadData(f"a replay is at most {FILE_BYTES >> 20} MiB, so pacnet did not write this")
    found = _VERSIONS.unpack_from(data, len(MAGIC))
    for what, theirs, ours in zip(
        ("format", "rules"), found, (FORMAT_VERSION, RULES_VERSION), strict=True
    ):
        if not 1 <= theirs <= ours:
            way_out = "upgrade pacnet" if theirs > ours else "use the release that recorded it"
            raise BadData(f"it has {what} version {theirs} and this pacnet has {ours}; {way_out}")
    return int(found[1])
