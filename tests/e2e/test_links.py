"""The desktop client, given each kind of link that a server prints."""

import json
import shutil
from contextlib import closing
from types import SimpleNamespace

import pytest
import pytest_twisted
from pytest_twisted import ensureDeferred

from pacnet_client.desktop import websocket
from pacnet_client.desktop.known_servers import KnownServers
from pacnet_client.online import failures
from pacnet_client.online.address import Address, parse_address
from pacnet_client.online.session import Status
from pacnet_server.net.web.visitors import VisitorRules
from pacnet_shared.links import Site
from pacnet_shared.protocol import messages as m
from pacnet_shared.rules.seats import BLINKY, PACMAN
from tests.e2e.caddy import Caddy, needs_caddy
from tests.e2e.commands import ending, starter
from tests.e2e.proxy import HOST
from tests.e2e.rig import in_step, until
from tests.e2e.test_dialling import Names


@pytest.fixture
def bot():
    yield from starter("bot")


@pytest_twisted.async_yield_fixture()
async def behind_caddy(rig, tmp_path, monkeypatch):
    """A server with a password, and a Caddy whose authority this computer trusts."""
    server = rig.server(visitors=VisitorRules([HOST]), password="sesame")
    with closing(Caddy(tmp_path / "caddy", server.address.port)) as caddy:
        await until(caddy.is_ready)
        shutil.copy(caddy.authority, tmp_path / "trusted.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "trusted.pem"))
        websocket._trust_root.cache_clear()
        yield server, parse_address(caddy.url)
        websocket._trust_root.cache_clear()


@ensureDeferred
async def test_a_servers_own_link_gets_udp_and_its_code_stands_for_the_password(rig, bot):
    server = rig.server(password="sesame")
    link = f"http://{server.address}/#as=inky&name=Robo&room=den&code={server.hub.invite_code()}"
    process = bot(SimpleNamespace(address=link), "--seconds", "1", "--json")
    await until(lambda: process.poll() is not None or "den" in server.hub.rooms.by_name, 60)
    await until(lambda: process.poll() is not None or server.member("Robo")["room"] == "den")
    status, output, errors = await ending(process)
    assert status == 0, errors
    assert (json.loads(output)["seat"], json.loads(output)["transport"]) == ("inky", "udp")


@needs_caddy
@ensureDeferred
async def test_an_https_link_gets_a_websocket_and_udp_where_it_can(rig, bot, behind_caddy):
    server, site = behind_caddy
    ann = await rig.join(site, "Ann", PACMAN, password="sesame")
    await until(lambda: ann.link.transport == server.member("Ann")["transport"] == "udp")
    link = SimpleNamespace(address=f"{site}#code={server.hub.invite_code()}")
    process = bot(link, "--tcp", "--seconds", "1", "--json")
    await until(lambda: process.poll() is not None or len(server.hub.status()["members"]) == 2, 60)
    assert server.member("Bot")["transport"] == "websocket"
    status, output, _ = await ending(process)
    assert (status, json.loads(output)["transport"]) == (0, "websocket")

    player = ann.player
    ann.connection.hang_up()
    await until(lambda: ann.session.reconnects and ann.session.status is Status.CONNECTED)
    await in_step(ann)
    assert ann.player == player

    await server.stop()
    assert (await rig.dial(site).failure()).reason == failures.NOBODY_BEHIND


@needs_caddy
@ensureDeferred
async def test_a_certificate_must_be_from_an_authority_and_for_the_name(
    rig, behind_caddy, monkeypatch
):
    server, site = behind_caddy
    # With an address for a name, no name is sent, and Caddy offers the certificate that it has.
    other_name = rig.dial(site._replace(host="127.0.0.9"), resolver=Names({"127.0.0.9": [HOST]}))
    assert (await other_name.failure()).reason == failures.UNVERIFIED
    monkeypatch.delenv("SSL_CERT_FILE")
    websocket._trust_root.cache_clear()
    assert (await rig.dial(site, password="sesame").failure()).reason == failures.UNVERIFIED
    assert server.hub.is_deserted


@ensureDeferred
async def test_a_plain_websocket_plays_but_carries_no_password(rig):
    server = rig.server()
    ann = await rig.join(Site("http", *server.address), "Ann", BLINKY)
    await in_step(ann)
    locked = rig.server(password="sesame")
    bob = rig.dial(Site("http", *locked.address), password="sesame")
    assert (await bob.failure()).reason == m.WRONG_CODE


@needs_caddy
@ensureDeferred
async def test_a_proxy_with_no_https_is_used_unless_the_server_is_known(rig, tmp_path):
    server = rig.server(visitors=VisitorRules([HOST]))
    with closing(Caddy(tmp_path / "caddy", server.address.port, "http")) as caddy:
        await until(caddy.is_ready)
        address = parse_address(caddy.url)
        assert address == Address(HOST, caddy.port)
        await in_step(await rig.join(address, "Ann", PACMAN))
        known = KnownServers(tmp_path)
        known.remember_fingerprint(address, "ab" * 32)
        assert (await rig.dial(address, memory=known).failure()).reason == failures.NOT_TLS
