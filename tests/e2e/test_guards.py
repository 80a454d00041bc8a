"""Passwords, certificates and bad input, where they depend on TLS and real sockets."""

import logging
import random
import socket
import sys
from contextlib import ExitStack

import pytest
from pytest_twisted import ensureDeferred

from pacnet_client.desktop.known_servers import KnownServers
from pacnet_client.online import failures
from pacnet_client.online.session import Status
from pacnet_server.lobby import hub
from pacnet_server.lobby.limits import GREETINGS_PER_ADDRESS
from pacnet_shared import limits
from pacnet_shared.protocol import messages as m
from pacnet_shared.protocol.codec import decode_from_client
from pacnet_shared.rules.seats import BLINKY, PACMAN
from tests.e2e.proxy import Datagrams
from tests.e2e.rig import in_step, quiet_port, sleep, until


@pytest.fixture
def overheard(monkeypatch):
    """Every message that reaches a server."""
    heard = []

    def listen(data):
        heard.append(decode_from_client(data))
        return heard[-1]

    monkeypatch.setattr(hub, "decode_from_client", listen)
    return heard


async def impostor_of(rig, server, overheard):
    await server.stop()
    rig.server(port=server.address.port)
    overheard.clear()
    return overheard


@ensureDeferred
async def test_passwords_are_asked_for_and_show_neither_on_the_wire_nor_in_the_log(rig, caplog):
    caplog.set_level(logging.DEBUG)
    proxy = rig.proxy(rig.server(password="caf\u00e9 secret"))
    ann = rig.dial(proxy.address, "Ann", PACMAN, room=("den", "room secret"))
    assert await ann.failure() == (m.WRONG_PASSWORD, "This server needs a password.")
    ann.session.set_password("wrong secret")
    ann.connection.retry()
    assert await ann.failure() == (m.WRONG_PASSWORD, "That is not this server's password.")
    ann.session.set_password("cafe\u0301 secret")
    ann.connection.retry()
    await until(lambda: ann.seat == PACMAN and ann.link.transport == "udp")

    assert b"secret" not in proxy.overheard and ann.session.welcome.token not in proxy.overheard
    assert {record.levelname for record in caplog.records} == {"INFO"}
    assert "secret" not in str([vars(record) for record in caplog.records])


@pytest.mark.parametrize("secret", [{"password": "sesame"}, {"room": ("den", "sesame")}])
@ensureDeferred
async def test_a_changed_certificate_gets_no_password_until_the_player_agrees(
    rig, tmp_path, secret, overheard
):
    server = rig.server(port=quiet_port())
    earlier = await rig.join(server.address, memory=KnownServers(tmp_path), **secret)
    heard = await impostor_of(rig, server, overheard)
    later = rig.dial(server.address, memory=KnownServers(tmp_path), **secret)
    for client in (earlier, later):
        reason, text = await client.failure()
        assert reason == failures.CERTIFICATE_CHANGED
        assert f"--fingerprint {client.connection.fingerprint[:32]}" in text
    assert "sesame" not in str(heard)

    later.connection.trust_certificate()
    await until(lambda: later.session.game)
    assert "sesame" in str(heard)
    await rig.join(server.address, memory=KnownServers(tmp_path), **secret)


@ensureDeferred
async def test_a_changed_certificate_gets_no_seat_token(rig, tmp_path, overheard):
    server = rig.server(port=quiet_port())
    ann = await rig.join(server.address, "Ann", PACMAN, memory=KnownServers(tmp_path))
    heard = await impostor_of(rig, server, overheard)
    await until(lambda: ann.session.reconnects)
    assert heard[0].token == b""
    await until(lambda: ann.said("has a new certificate"))


@ensureDeferred
async def test_a_fingerprint_admits_only_its_own_server(rig, tmp_path, overheard):
    server = rig.server()
    wrong = rig.dial(server.address, fingerprint="ab" * 16)
    assert (await wrong.failure()).reason == failures.WRONG_FINGERPRINT
    assert overheard == []

    known = KnownServers(tmp_path)
    known.remember_fingerprint(server.address, "ab" * 32)
    pin = server.identity.fingerprint[:32].upper()
    await rig.join(server.address, password="sesame", fingerprint=pin, memory=known)
    assert known.known_fingerprint(server.address) == server.identity.fingerprint


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no mode bits")
@ensureDeferred
async def test_a_token_on_disk_is_private(rig, tmp_path):
    await rig.join(rig.server().address, memory=KnownServers(tmp_path))
    (token,) = tmp_path.rglob("*.seat")
    assert token.stat().st_mode & 0o077 == token.parent.stat().st_mode & 0o077 == 0


@ensureDeferred
async def test_a_keyring_that_cannot_be_written_does_not_stop_play(rig, tmp_path):
    (tmp_path / "servers").write_text("in the way")
    ann = await rig.join(rig.server().address, "Ann", PACMAN, memory=KnownServers(tmp_path))
    assert ann.session.status is Status.CONNECTED


@ensureDeferred
async def test_bad_datagrams_change_nothing_and_get_no_reply(rig):
    server = rig.server()
    proxy = rig.proxy(server)
    ann = await rig.join(proxy.address, "Ann", PACMAN)
    await until(lambda: server.member("Ann")["transport"] == "udp" and proxy.datagrams_up[8:])
    stream = server.room.audience.members[0].stream
    home, real = stream.udp_address, proxy.datagrams_up[:8]
    fresh = real[-1][:4] + (10**6).to_bytes(4) + real[-1][8:]
    noise = random.Random(1).randbytes
    bad = [
        *real,
        *(fresh[:length] for length in range(len(fresh) + 1)),
        *(fresh.ljust(length, b"\0") for length in (1200, 1201, 8000)),
        *(noise(length) for length in range(1, 60)),
    ]
    stranger, dropped = Datagrams(), server.hub.router.dropped
    try:
        for datagram in bad:
            stranger.send(datagram, server.address)
        # Windows discards the longest before the server sees it.
        await until(lambda: server.hub.router.dropped >= dropped + len(bad) - 1)
        await in_step(ann)
    finally:
        await stranger.port.stopListening()
    assert stranger.received == []
    assert stream.udp_address == home and stream.seal.newest < 10**6


def is_closed(caller):
    """Reads on past a TLS alert."""
    try:
        return caller.recv(4096) == b""
    except BlockingIOError:
        return False
    except OSError:
        return True


def call(stack, server, first_words=b""):
    caller = stack.enter_context(socket.create_connection(server.address))
    caller.sendall(first_words)
    caller.setblocking(False)
    return caller


@ensureDeferred
async def test_slow_hellos_and_other_protocols_are_shed(rig, monkeypatch):
    server = rig.server()
    ann = await rig.join(server.address, "Ann", PACMAN)
    monkeypatch.setattr(limits, "HELLO_S", 0.3)
    with ExitStack() as stack:
        words = (b"", b"\x16\x03\x01\x02\x00\x01", b"GET / HTTP/1.1\r\n\r\n")
        for caller in [call(stack, server, each) for each in words]:
            await until(lambda caller=caller: is_closed(caller))
    await in_step(ann)


@ensureDeferred
async def test_a_flood_of_connections_is_shed_and_players_still_get_in(rig):
    server = rig.server()
    ann = await rig.join(server.address, "Ann", PACMAN)
    with ExitStack() as stack:
        flood = []
        for _ in range(120):
            flood.append(call(stack, server))
            await sleep(0)
        await until(lambda: sum(not is_closed(each) for each in flood) <= GREETINGS_PER_ADDRESS, 5)
        # The address earns another call in a fifth of a second.
        await sleep(0.3)
        bob = await rig.join(server.address, "Bob", BLINKY)
        await in_step(ann, bob)


@pytest.mark.parametrize("frame", [b"", b"\xc1", b"\x91\xa4Oops", bytes(60_000)], ids=len)
@ensureDeferred
async def test_a_bad_frame_ends_only_its_own_connection(rig, frame):
    server = rig.server()
    ann = await rig.join(server.address, "Ann", PACMAN)
    bob = await rig.join(server.address, "Bob", BLINKY)
    bob.connection.send_frame(frame)
    await until(lambda: bob.session.failure or bob.session.reconnects)
    assert (ann.session.status, ann.session.reconnects) == (Status.CONNECTED, 0)
