import contextlib
import random

import msgpack
import pytest

from pacnet_shared.errors import BadData
from pacnet_shared.protocol.discovery import (
    MAGIC,
    Listing,
    decode_query,
    decode_reply,
    encode_query,
    encode_reply,
)

TOKEN = b"12345678"
LISTING = Listing(7, "0.1.0", "Zoë's attic", 3, 2, True)


def test_a_reply_repeats_the_token_of_its_query():
    token = decode_query(encode_query(TOKEN))
    assert decode_reply(encode_reply(token, LISTING)) == (TOKEN, LISTING)


def test_the_longest_reply_is_no_larger_than_a_query():
    most = 2**32 - 1
    listing = Listing(most, "🍒" * 500, "🍒" * 500, most, most, True)
    assert len(encode_reply(TOKEN, listing)) <= len(encode_query(TOKEN))


def test_short_queries_and_replies_are_not_answered():
    query = encode_query(TOKEN)
    for data in (query[:-1], query + b"\0", encode_reply(TOKEN, LISTING).ljust(len(query))):
        with pytest.raises(BadData):
            decode_query(data)


def raw_reply(listing):
    return MAGIC + b"!" + TOKEN + msgpack.packb(list(listing))


def test_a_name_from_the_network_cannot_steer_a_terminal():
    _, listing = decode_reply(raw_reply(LISTING._replace(name="a\x1b[2J\n\u202eb")))
    assert listing.name == "a[2J b"


@pytest.mark.parametrize("change", [{"players": -1}, {"rooms": 1.5}, {"locked": 1}, {"name": b"x"}])
def test_a_reply_with_a_wrong_field_is_refused(change):
    with pytest.raises(BadData):
        decode_reply(raw_reply(LISTING._replace(**change)))


def test_mutated_replies_decode_to_something_printable_or_are_refused():
    rng = random.Random(1)
    accepted = 0
    for _ in range(3000):
        data = bytearray(encode_reply(TOKEN, LISTING))
        at = rng.randrange(len(data))
        data[at : at + rng.randrange(3)] = rng.randbytes(rng.randrange(3))
        with contextlib.suppress(BadData):
            assert decode_reply(bytes(data))[1].name.isprintable()
            accepted += 1
    assert 0 < accepted < 3000
