from ipaddress import ip_interface

from twisted.internet.task import Clock

from pacnet_server.net.lan_replies import REPLIES_PER_S, REPLIES_PER_S_TO_ONE, LanReplies
from pacnet_shared.protocol.discovery import Listing, decode_reply, encode_query

LISTING = Listing(1, "0.1.0", "attic", 2, 1, False)
QUERY = encode_query(b"12345678")


def replies(clock=None):
    return LanReplies(lambda: LISTING, [ip_interface("11.0.0.1/24")], (clock or Clock()).seconds)


def test_neighbours_are_answered_and_the_internet_is_not():
    for host in ("127.0.0.1", "::ffff:192.168.1.9", "100.64.0.2", "11.0.0.2", "fe80::1%eth0"):
        assert decode_reply(replies().answer(QUERY, host)) == (b"12345678", LISTING)
    for host in ("11.0.1.2", "::ffff:11.0.1.2", "2a00::1"):
        assert replies().answer(QUERY, host) is None


def test_a_truncated_query_gets_nothing():
    assert replies().answer(QUERY[:-1], "10.0.0.1") is None


def test_one_asker_cannot_use_up_the_replies_and_many_cannot_exceed_them():
    clock = Clock()
    server = replies(clock)
    greedy = sum(bool(server.answer(QUERY, "10.0.0.1")) for _ in range(999))
    others = sum(bool(server.answer(QUERY, f"10.1.{n // 99}.{n % 99}")) for n in range(999))
    assert (greedy, greedy + others) == (REPLIES_PER_S_TO_ONE, REPLIES_PER_S)
    clock.advance(1)
    assert server.answer(QUERY, "10.0.0.1")
