"""Every search here is given loopback targets, so nothing is broadcast."""

import socket

import ifaddr
import pytest

from pacnet_client.commands.servers import as_json, report
from pacnet_client.desktop.discovery import Found, Search, lan_targets
from pacnet_shared import RELEASE
from pacnet_shared.protocol.discovery import Listing, decode_query, encode_reply

ATTIC = Listing(1, RELEASE, "attic", 3, 2, False)


@pytest.fixture
def server():
    with socket.socket(type=socket.SOCK_DGRAM) as sock:
        sock.bind(("127.0.0.1", 0))
        sock.settimeout(10)
        yield sock


def test_a_search_lists_each_server_once_and_ignores_what_it_did_not_ask_for(server):
    search = Search([server.getsockname()], seconds=0.9)
    query, asker = server.recvfrom(2000)
    assert search.servers == () and not search.finished
    token = decode_query(query)
    stranger = encode_reply(b"unasked!", ATTIC._replace(server_id=2))
    for reply in (b"junk", stranger, encode_reply(token, ATTIC), encode_reply(token, ATTIC)):
        server.sendto(reply, asker)
    (found,) = search.wait()
    assert search.finished
    assert (found.address, found.listing) == (f"127.0.0.1:{server.getsockname()[1]}", ATTIC)


def test_each_network_gets_its_own_broadcast(monkeypatch):
    ips = [("127.0.0.1", 8), ("192.168.1.20", 24), ("10.1.2.3", 16), ("100.64.0.1", 32)]
    ips.append((("fe80::1", 0, 2), 64))
    adapter = ifaddr.Adapter("eth", "eth", [ifaddr.IP(ip, bits, "eth") for ip, bits in ips])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    assert [host for host, _ in lan_targets()] == ["127.0.0.1", "192.168.1.255", "10.1.255.255"]


def test_the_report_warns_of_a_password_and_of_another_release():
    old = Found("10.0.0.2", 5, 9.0, Listing(2, "0.0.1", "cellar", 0, 1, True))
    lines = report((Found("10.0.0.1", 28031, 1.2, ATTIC), old)).splitlines()
    assert lines[1].split() == ["10.0.0.1", "3", "2", "1", "ms", "attic"]
    assert lines[2].endswith("cellar (password) (release 0.0.1)")
    assert lines[-1] == "To play: pacnet join 10.0.0.1"
    assert as_json(old)["address"] == "10.0.0.2:5"
    assert "No server answered" in report(())
