"""Every way to name a server, and every way for that to go wrong. No name reaches real DNS."""

import socket
import sys
from contextlib import ExitStack

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet import reactor
from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.ssl import DefaultOpenSSLContextFactory

from pacnet_client.online import connection, failures, session
from pacnet_client.online.address import Address, parse_address
from pacnet_client.online.session import Status
from pacnet_server.storage.new_certificate import new_pem
from pacnet_shared import RELEASE
from pacnet_shared.errors import PacnetError
from pacnet_shared.protocol import messages as m
from pacnet_shared.rules.seats import PACMAN
from tests.e2e.proxy import HOST
from tests.e2e.rig import quiet_port, until


class Names:
    """A resolver. A name with no list never gets an answer."""

    def __init__(self, table):
        self._table = table

    def resolveHostName(self, receiver, name, portNumber=0, *_, **__):
        hosts = self._table.get(name, [])
        if hosts is not None:
            for host in hosts:
                kind = IPv6Address if ":" in host else IPv4Address
                receiver.addressResolved(kind("TCP", host, portNumber))
            receiver.resolutionComplete()


NAMES = Names(
    {
        "localhost": ["::1", HOST],
        "joe_pc": [HOST],
        "xn--zo-ija.test": [HOST, "::1"],
        "slow.test": None,
    }
)


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(connection, "CONNECT_TIMEOUT_S", 0.3)


@pytest.mark.parametrize(
    ("typed", "host", "port"),
    [
        ("Example.TEST", "example.test", 28031),
        (" 10.0.0.1:99\r\n", "10.0.0.1", 99),
        ("::1", "::1", 28031),
        ("[2001:db8::1]", "2001:db8::1", 28031),
        ("[::1]:65535", "::1", 65535),
    ],
)
def test_addresses_are_read_as_typed_and_can_be_typed_as_shown(typed, host, port):
    address = parse_address(typed)
    assert address == Address(host, port) == parse_address(str(address))


@pytest.mark.parametrize(
    "typed", ["", ":1", "a:0", "a:65536", "a:b", "a b", "[::1", "a..b", "u@a", "a/b", "a?b", "a#b"]
)
def test_what_is_no_address_gets_a_message(typed):
    with pytest.raises(PacnetError, match="use HOST, HOST:PORT"):
        parse_address(typed)


@pytest.mark.parametrize(
    ("host", "bind"),
    [
        (HOST, HOST),
        ("[::1]", "::1"),
        ("localhost", HOST),
        ("localhost", "::1"),
        ("JOE_PC", HOST),
        ("zoë.test", "::1"),
    ],
)
@ensureDeferred
async def test_every_form_of_address_gets_a_game_by_udp(rig, host, bind):
    if ":" in bind and not has_ipv6():
        pytest.skip("no IPv6 here")
    server = rig.server(bind=bind)
    address = parse_address(f"{host}:{server.address.port}")
    resolver = None if host.strip("[]") == bind else NAMES
    await rig.join(address, "Ann", PACMAN, resolver=resolver)
    await until(lambda: server.member("Ann")["transport"] == "udp")
    assert server.member("Ann")["address"] == bind


@pytest.mark.parametrize("host", ["nobody.test", "slow.test"])
@ensureDeferred
async def test_an_unknown_host(rig, impatient, host):
    reason, text = await rig.dial(Address(host), resolver=NAMES).failure()
    assert reason == failures.UNKNOWN_HOST and f"No computer is called {host}" in text


@ensureDeferred
async def test_a_refused_connection(rig):
    server = rig.server(port=quiet_port())
    await server.stop()
    reason, text = await rig.dial(server.address).failure()
    assert reason == failures.REFUSED and f"{server.address} refused" in text


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a full backlog refuses")
@ensureDeferred
async def test_no_answer(rig, impatient):
    with ExitStack() as stack:
        full = stack.enter_context(socket.create_server((HOST, 0), backlog=0))
        for _ in range(4):
            filler = stack.enter_context(socket.socket())
            filler.setblocking(False)
            filler.connect_ex(full.getsockname())
        reason, text = await rig.dial(Address(*full.getsockname())).failure()
    assert reason == failures.TIMED_OUT and "did not answer" in text


class Stranger(Protocol):
    def __init__(self, words):
        self.words = words

    def dataReceived(self, data):
        self.transport.write(self.words)


@pytest.mark.parametrize(
    ("words", "with_tls"),
    [(b"HTTP/1.1 400\r\n\r\n", False), (b"", False), (b"HTTP/1.1", True), (b"\0\2hi", True)],
)
@ensureDeferred
async def test_something_else_on_the_port(rig, tmp_path, monkeypatch, words, with_tls):
    monkeypatch.setattr(connection, "CONNECT_TIMEOUT_S", 0.5)
    factory = Factory.forProtocol(lambda: Stranger(words))
    if with_tls:
        (pem := tmp_path / "pem").write_bytes(new_pem())
        options = DefaultOpenSSLContextFactory(str(pem), str(pem))
        port = reactor.listenSSL(0, factory, options, interface=HOST)
    else:
        port = reactor.listenTCP(0, factory, interface=HOST)
    try:
        address = Address(HOST, port.getHost().port)
        reason, text = await rig.dial(address, resolver=Names({HOST: [HOST]})).failure()
    finally:
        await port.stopListening()
    assert reason == failures.NOT_PACNET and "not as a pacnet server" in text


@pytest.mark.parametrize(("step", "who"), [(-1, "You need"), (1, "The host needs")])
@ensureDeferred
async def test_another_release_is_told_who_should_upgrade(rig, monkeypatch, step, who):
    server = rig.server()
    with monkeypatch.context() as patch:
        encode = session.encode
        other = {"protocol": m.PROTOCOL + step, "release": "9.9.9"}
        patch.setattr(session, "encode", lambda hello: encode(hello._replace(**other)))
        reason, text = await rig.dial(server.address).failure()
    assert reason == m.WRONG_VERSION
    assert RELEASE in text and "9.9.9" in text and f"{who} to upgrade" in text
    await rig.join(server.address, "Bob", PACMAN)


@ensureDeferred
async def test_a_server_that_stays_away_is_given_up(rig, monkeypatch):
    monkeypatch.setattr(connection, "GIVE_UP_S", 0.3)
    server = rig.server(port=quiet_port())
    ann = await rig.join(server.address)
    await server.stop()
    await until(lambda: ann.session.status is not Status.CONNECTED)
    assert ann.said("The server has stopped")
    assert (await ann.failure()).reason == failures.LOST
