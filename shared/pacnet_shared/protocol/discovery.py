"""Finding servers on the LAN: a broadcast query, and a reply to whoever asked.

    query   MAGIC  "?"  token (8)  zeros, up to QUERY_BYTES
    reply   MAGIC  "!"  token (8)  msgpack [server id, release, name, players, rooms, locked]

A query is padded beyond the longest reply, so a forged sender gains nothing by it. The layout is
outside the game's version check, so that a search also lists servers of other releases.
"""

from typing import Final, NamedTuple

import msgpack

from pacnet_shared.errors import BadData
from pacnet_shared.text import clean_text

# A game datagram starts with its stream's id, which is never 0.
MAGIC: Final = b"\0\0\0\0pacnet1"
TOKEN_BYTES: Final = 8
QUERY_BYTES: Final = 320
SERVER_NAME_CHARS: Final = 32

_QUERY: Final = MAGIC + b"?"
_REPLY: Final = MAGIC + b"!"
_BODY_AT: Final = len(_REPLY) + TOKEN_BYTES
_RELEASE_CHARS: Final = 24
_COUNTS: Final = range(1 << 32)


class Listing(NamedTuple):
    """What a server says of itself. `server_id` shows when two addresses are one server."""

    server_id: int
    release: str
    name: str
    players: int
    rooms: int
    locked: bool


def encode_query(token: bytes) -> bytes:
    return (_QUERY + token).ljust(QUERY_BYTES, b"\0")


def decode_query(data: bytes) -> bytes:
    """The token that the reply must repeat."""
    if len(data) != QUERY_BYTES or not data.startswith(_QUERY):
        raise BadData("not a search query")
    return data[len(_QUERY) : _BODY_AT]


def encode_reply(token: bytes, listing: Listing) -> bytes:
    return _REPLY + token + msgpack.packb(list(_tidied(listing)))


def decode_reply(data: bytes) -> tuple[bytes, Listing]:
    """The query's token, and a listing that is safe to show."""
    if len(data) > QUERY_BYTES or not data.startswith(_REPLY):
        raise BadData("not a search reply")
    try:
        values = msgpack.unpackb(data[_BODY_AT:], max_array_len=len(Listing._fields), max_map_len=0)
    except ValueError:
        raise BadData("the search reply is malformed") from None
    if type(values) is not list or list(map(type, values)) != [int, str, str, int, int, bool]:
        raise BadData("the search reply is malformed")
    listing = Listing(*values)
    if any(count not in _COUNTS for count in (listing.server_id, listing.players, listing.rooms)):
        raise BadData("the search reply is out of bounds")
    return data[len(_REPLY) : _BODY_AT], _tidied(listing)


def _tidied(listing: Listing) -> Listing:
    return listing._replace(
        release=clean_text(listing.release, _RELEASE_CHARS),
        name=clean_text(listing.name, SERVER_NAME_CHARS),
    )
