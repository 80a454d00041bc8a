"""The WebSocket and the HTTP under it, on real sockets: who gets in, and what is shed."""

import errno
import socket
import struct
import sys
from contextlib import ExitStack, closing

import pytest
from pytest_twisted import ensureDeferred

from pacnet_server.net import tcp_port
from pacnet_server.net.web import site
from pacnet_server.net.web.channel import MOST_REQUEST_BYTES
from pacnet_server.net.web.visitors import VisitorRules
from pacnet_server.net.wires import LONGEST_FRAME_BYTES
from pacnet_shared import RELEASE, limits
from pacnet_shared.protocol import messages as m
from pacnet_shared.protocol.codec import decode_from_server, encode
from pacnet_shared.rules.seats import PACMAN
from tests.e2e.proxy import HOST
from tests.e2e.rig import in_step, sleep, until
from tests.e2e.web_client import RawPeer, RawWebSocket

HELLO = encode(m.Hello(m.PROTOCOL, RELEASE, "Web", b"", b"", False))


@pytest.fixture
def keep():
    with ExitStack() as stack:
        yield lambda peer: stack.enter_context(closing(peer))


async def greeted(peer):
    assert await peer.status() == 101
    peer.framing.send(HELLO)
    await until(lambda: peer.messages)
    assert isinstance(decode_from_server(peer.messages[0]), m.Welcome)
    return peer


@ensureDeferred
async def test_each_message_is_a_frame_and_a_goodbye_is_answered(rig, keep):
    server = rig.server()
    peer = await greeted(keep(RawWebSocket(server.address, Origin=f"http://{server.address}")))
    assert b"pacnet-udp-port: %d" % server.address.port in peer.head
    assert server.member("Web")["address"] == HOST
    peer.framing.close()
    await until(lambda: peer.messages and peer.heard_goodbye and peer.is_closed)
    await until(lambda: not server.hub.status()["members"])


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://example.org"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "example.org", "Origin": "http://example.org"}, 403),
        ({"Upgrade": "h2c"}, 400),
        ({"Sec_WebSocket_Version": "8"}, 400),
        ({"Sec_WebSocket_Protocol": "\u00e9"}, 400),
    ],
    ids=str,
)
@ensureDeferred
async def test_other_pages_and_bad_handshakes_are_refused(rig, keep, headers, status):
    peer = keep(RawWebSocket(rig.server().address, **headers))
    assert await peer.status() == status
    await until(lambda: peer.is_closed)


@pytest.mark.parametrize(("proxies", "address"), [([], HOST), ([HOST], "203.0.113.9")])
@ensureDeferred
async def test_only_a_named_proxy_says_who_its_visitor_is(rig, keep, caplog, proxies, address):
    server = rig.server(visitors=VisitorRules(proxies))
    forwarded = {"X_Forwarded_For": "10.1.1.1, 203.0.113.9", "X_Forwarded_Proto": "https"}
    await greeted(keep(RawWebSocket(server.address, **forwarded)))
    assert server.member("Web")["address"] == address
    assert ("unknown proxy" in caplog.text) == (not proxies)


MASK = bytes(4)


@pytest.mark.parametrize(
    "data",
    [
        b"\x82\xff" + (1 << 40).to_bytes(8) + MASK + bytes(LONGEST_FRAME_BYTES + 1),
        b"\x02\x81" + MASK + b"x" + (b"\x00\xfd" + MASK + bytes(125)) * 40,
        b"\x02\x80" + MASK + (b"\x00\x80" + MASK) * 2000,
        (b"\x89\x80" + MASK) * 2000,
        b"\x81\x81" + MASK + b"x",
        b"\x82\x01x",
    ],
    ids=["huge", "endless", "empty fragments", "pings", "text", "unmasked"],
)
@ensureDeferred
async def test_a_bad_message_ends_only_its_own_connection(rig, keep, data):
    server = rig.server()
    bystander = await greeted(keep(RawWebSocket(server.address)))
    peer = await greeted(keep(RawWebSocket(server.address)))
    peer.socket.sendall(data)
    await until(lambda: peer.is_closed, 5)
    assert not bystander.is_closed


@ensureDeferred
async def test_a_peer_that_stops_reading_is_dropped(rig, keep):
    server = rig.server()
    await greeted(keep(RawWebSocket(server.address)))
    for _ in range(200):
        for _ in range(500):
            server.hub.announce("x" * limits.CHAT_CHARS)
        await sleep(0)
        if not server.hub.status()["members"]:
            return
    pytest.fail("20 MB were queued for it")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a reset discards what is unread")
@ensureDeferred
async def test_a_goodbye_is_read_though_a_write_meets_the_closed_socket_first(rig, keep):
    server = rig.server()
    peer = await greeted(keep(RawWebSocket(server.address)))
    peer.framing.send(encode(m.EnterRoom("", b"", [m.AddPlayer("Web", PACMAN)], None, [], False)))
    await until(lambda: server.member("Web")["seats"])
    peer.framing.send(encode(m.Bye()))
    peer.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    peer.close()
    # As when all that happens during a tick.
    server.hub.announce("Hello")
    server.listener._tcp.wires.flush()
    await until(lambda: not server.hub.status()["members"], 5)


@ensureDeferred
async def test_a_system_that_is_short_of_buffers_delays_frames_but_drops_nobody(
    rig, keep, monkeypatch
):
    def refuse_once(*_):
        monkeypatch.undo()
        raise OSError(errno.ENOBUFS, "No buffer space available")

    server = rig.server()
    peer = await greeted(keep(RawWebSocket(server.address)))
    monkeypatch.setattr(socket.socket, "send", refuse_once)
    server.hub.announce("Hello")
    await until(lambda: encode(m.Notice("Host: Hello")) in peer.messages, 5)


@pytest.mark.parametrize(
    ("request_bytes", "status"),
    [
        (b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999999\r\n\r\n", 405),
        (b"GET / HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n", 400),
        (b"GET / HTTP/1.0\r\n\r\n", 400),
        (b"GET / HTTP/1.1\r\nHost: a b;c\r\n\r\n", 400),
        (b"SSH-2.0-OpenSSH\r\n\r\n", 400),
        (b"GET / HTTP/1.1\r\nCookie: " + b"x" * MOST_REQUEST_BYTES, 431),
    ],
    ids=["post", "body", "no host", "odd host", "not http", "long"],
)
@ensureDeferred
async def test_a_bad_request_is_told_why_and_closed(rig, keep, request_bytes, status):
    peer = keep(RawPeer(rig.server().address, request_bytes))
    await until(lambda: peer.is_closed, 5)
    assert peer.had.startswith(b"HTTP/1.1 %d" % status)


@ensureDeferred
async def test_a_request_that_trickles_in_gets_no_longer_for_it(rig, keep, monkeypatch):
    monkeypatch.setattr(limits, "HELLO_S", 0.3)
    peer = keep(RawPeer(rig.server().address, b"GET / HTTP/1.1\r\nSlow: "))
    await until(lambda: peer.is_closed or not peer.socket.send(b"x"), 5)


@ensureDeferred
async def test_an_address_holds_only_so_many_connections_and_players_stay(rig, keep, monkeypatch):
    monkeypatch.setattr(site, "HTTP_CONNECTIONS_PER_ADDRESS", 5)
    server = rig.server()
    ann = await rig.join(server.address, "Ann", PACMAN)
    web = await greeted(keep(RawWebSocket(server.address)))
    peers = [keep(RawPeer(server.address, b"GET /")) for _ in range(20)]
    await until(lambda: sum(not peer.is_closed for peer in peers) == 5, 5)
    await in_step(ann)
    assert not web.is_closed


@ensureDeferred
async def test_behind_a_proxy_each_visitor_has_an_allowance_of_their_own(rig, keep):
    server = rig.server(visitors=VisitorRules([HOST]))

    async def status_for(visitor):
        with closing(RawWebSocket(server.address, X_Forwarded_For=visitor)) as peer:
            return await peer.status()

    for _ in range(300):
        if await status_for("10.0.0.1") == 429:
            break
    else:
        pytest.fail("one visitor was never refused")
    assert await status_for("10.0.0.2") == 101


@ensureDeferred
async def test_where_select_limits_sockets_the_server_says_so_and_goes_on(
    rig, keep, monkeypatch, caplog
):
    monkeypatch.setattr(tcp_port, "most_connections", lambda reactor: 3)
    server = rig.server()
    ann = await rig.join(server.address, "Ann", PACMAN)
    idlers = [keep(RawPeer(server.address)) for _ in range(5)]
    players = [await greeted(keep(RawWebSocket(server.address))) for _ in range(2)]
    late = keep(RawWebSocket(server.address))
    await until(lambda: late.is_closed and all(each.is_closed for each in idlers), 5)
    assert "no more connections" in caplog.text
    players[0].close()
    await in_step(ann)
    await greeted(keep(RawWebSocket(server.address)))
