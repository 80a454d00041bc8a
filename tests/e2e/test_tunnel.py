"""Invite over the internet, with a stand-in for cloudflared."""

import sys
from contextlib import closing

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet import reactor

from pacnet_server.cli import main
from pacnet_server.net import tunnel as tunnels
from pacnet_shared import RELEASE
from pacnet_shared.links import TUNNEL_FAILED, TUNNEL_OFF, TUNNEL_OPEN, parse_link
from pacnet_shared.protocol import messages as m
from pacnet_shared.protocol.codec import decode_from_server, encode
from tests.e2e import cloudflared
from tests.e2e.cloudflared import HOST_NAME, Cloudflared
from tests.e2e.proxy import HOST
from tests.e2e.rig import sleep, until
from tests.e2e.web_client import RawWebSocket, fetch

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")

FROM_CLOUDFLARE = {
    "Host": HOST_NAME,
    "Origin": f"https://{HOST_NAME}",
    "Cf_Connecting_Ip": "203.0.113.9",
    "X_Forwarded_For": "10.0.0.1,203.0.113.9",
    "X_Forwarded_Proto": "https",
}


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    def install(*log):
        program = Cloudflared(tmp_path / "bin", *log)
        monkeypatch.setenv("PATH", program.path)
        return program

    return install


@pytest.fixture
def tunnel():
    made = tunnels.Tunnel(reactor, lambda was_open: None)
    yield made
    made.close()
    made.socket.close()


async def answer_to(port, code):
    with closing(RawWebSocket((HOST, port), **FROM_CLOUDFLARE)) as peer:
        assert await peer.status() == 101 and b"udp" not in peer.head
        peer.framing.send(encode(m.Hello(m.PROTOCOL, RELEASE, "Far", b"", b"", False, code=code)))
        await until(lambda: peer.messages)
        return decode_from_server(peer.messages[0])


@ensureDeferred
async def test_a_shared_server_wants_the_code_and_its_tunnel_dies_with_it(rig, tmp_path, stand_in):
    program = stand_in()
    server = await rig.process(tmp_path / "data", "--share")
    await until(lambda: server.events()[-1]["event"] == "the tunnel is open")
    assert "through Cloudflare" in server.events()[-2]["event"]
    link = parse_link(server.events()[-1]["link"])
    assert str(link.site) == f"https://{HOST_NAME}/"

    page = await fetch((HOST, program.port), "/", **FROM_CLOUDFLARE)
    assert b'data-code="needed"' in page.body
    for code in ("", "WRONGG"):
        assert (await answer_to(program.port, code)).reason == m.WRONG_CODE
    assert isinstance(await answer_to(program.port, link.code), m.Welcome)
    assert {each["address"] for each in server.events() if "address" in each} == {"203.0.113.9"}

    assert program.is_running()
    await server.stop(kill=True)
    await until(lambda: not program.is_running())


@ensureDeferred
async def test_when_cloudflared_dies_everyone_is_told_and_the_game_goes_on(rig, tmp_path, stand_in):
    program = stand_in()
    server = await rig.process(tmp_path / "data", "--share")
    ann = await rig.join(server.address)
    await until(lambda: any(each["event"] == "the tunnel is open" for each in server.events()))
    program.die()
    await until(lambda: ann.said("cloudflared stopped. Check your connection, then share again."))
    assert (await fetch((HOST, program.port), "/", **FROM_CLOUDFLARE)).status == 503
    assert (await fetch(server.address, "/")).status == 200


def test_with_no_cloudflared_the_command_says_how_to_get_it(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("pacnet_server.service.start_logging", lambda _: None)
    assert main(["--share", "--bind", HOST, "--port", "0", "--data-dir", str(tmp_path)]) == 1
    assert "needs cloudflared. Install it" in capsys.readouterr().err


@ensureDeferred
async def test_it_ignores_the_users_own_settings_and_can_be_closed(tunnel, stand_in, monkeypatch):
    monkeypatch.setenv("TUNNEL_NAME", "office")
    program = stand_in()
    tunnel.open()
    await until(lambda: tunnel.state == TUNNEL_OPEN)
    assert "--config=" in program.facts["arguments"]
    assert "TUNNEL_NAME" not in program.facts["environment"]
    tunnel.close()
    await until(lambda: not program.is_running())
    await sleep(0.1)
    assert (tunnel.state, tunnel.site, tunnel.problem) == (TUNNEL_OFF, None, "")


@ensureDeferred
async def test_the_address_in_an_error_is_not_taken_for_the_link(tunnel, stand_in):
    stand_in(cloudflared.OFFLINE).die()
    tunnel.open()
    await until(lambda: tunnel.state == TUNNEL_FAILED)
    assert "could not open a tunnel (failed to request quick Tunnel" in tunnel.problem


@pytest.mark.parametrize("log", [cloudflared.ASKING, cloudflared.BLOCKED], ids=["mute", "blocked"])
@ensureDeferred
async def test_a_tunnel_that_never_connects_is_given_up(tunnel, stand_in, monkeypatch, log):
    monkeypatch.setattr(tunnels, "PATIENCE_S", 2)
    program = stand_in(log)
    tunnel.open()
    await until(lambda: tunnel.state == TUNNEL_FAILED)
    assert "could not reach Cloudflare" in tunnel.problem
    await until(lambda: not program.facts or not program.is_running())
