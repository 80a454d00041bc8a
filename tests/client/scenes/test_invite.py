from ipaddress import ip_address

import pytest

from pacnet_client.render import palette
from pacnet_client.render.qr_code import qr_image
from pacnet_client.scenes.room.invite import InviteScene
from pacnet_server.net.invites import Invites
from pacnet_shared import links
from tests.client.screens import SHAPES, Screen
from tests.client.ui_world import arrive, open_world

PUBLIC = "https://disciplinary-tennis-breaking-underneath.trycloudflare.com/"


class Tunnel:
    """The test says what becomes of it."""

    def __init__(self):
        self.close()

    def open(self):
        self.state = links.TUNNEL_OPENING

    def close(self):
        self.state, self.site, self.problem = links.TUNNEL_OFF, None, ""

    def connect(self):
        self.state, self.site = links.TUNNEL_OPEN, links.parse_site(PUBLIC)


def invite(ui, as_host=True, tunnel=None, ips=("192.168.1.20", "11.0.0.1"), **destination):
    invites = Invites([*map(ip_address, ips)], 28031, tunnel=tunnel)
    world = open_world(ui, as_host, services={"invites": invites})
    ui.copied = []
    ui.desktop.copy = lambda text: ui.copied.append(text) or True
    ui.app.push(InviteScene(ui.app, arrive(ui, **destination).stay))
    ui.until("Copy the link")
    return world


def copied(ui):
    ui.choose("Copy the link")
    return links.parse_link(ui.copied[-1])


def test_a_guest_gets_each_link_with_who_can_use_it_and_no_say_over_them(ui):
    world = invite(ui, as_host=False, tunnel=Tunnel())
    code = world.hub.invite_code()
    assert str(copied(ui)) == f"http://192.168.1.20:28031/#code={code}"
    assert ui.shows(f"CODE {code}") and ui.shows("host's Wi-Fi")
    assert not ui.shows("Renew") and not ui.shows("over the internet")
    ui.choose("Link")
    assert ui.shows("who have pacnet") and copied(ui).site.host == "11.0.0.1"


def test_an_owner_can_renew_the_code_of_their_room(ui):
    invite(ui, as_host=False, room="Back yard")
    before = copied(ui)
    ui.choose("Renew the code")
    ui.choose("Renew")
    ui.wait(0.2)
    assert copied(ui).code != before.code and copied(ui).room == "Back yard"


def test_the_host_is_told_of_cloudflare_first_and_then_gets_its_link(ui):
    tunnel = Tunnel()
    invite(ui, tunnel=tunnel)
    ui.choose("Invite over the internet")
    assert "through Cloudflare" in ui.top.message and tunnel.state == links.TUNNEL_OFF
    ui.choose("Open the tunnel")
    ui.until("Opening…")
    tunnel.connect()
    ui.until("from anywhere")
    assert str(copied(ui).site) == PUBLIC and copied(ui).code

    ui.choose("Invite over the internet")
    ui.choose("Stop")
    ui.until("host's Wi-Fi")
    assert tunnel.state == links.TUNNEL_OFF


def test_each_failure_of_the_tunnel_is_explained_once(ui):
    tunnel = Tunnel()
    tunnel.open = lambda: vars(tunnel).update(state=links.TUNNEL_FAILED, problem="Install it.")
    invite(ui, tunnel=tunnel)
    for _ in range(2):
        ui.choose("Invite over the internet")
        ui.choose("Open the tunnel")
        ui.until("Install it.")
        ui.choose("OK")
        ui.wait(1.2)
        assert isinstance(ui.top, InviteScene)


def test_the_qr_code_is_drawn_module_for_module():
    rows, image = links.qr_modules(PUBLIC), qr_image(PUBLIC, 200)
    step = image.width // len(rows)
    assert 200 - len(rows) < image.width <= 200
    across = range(step - 1, image.width, step)
    assert [[image.get_at((x, y))[:3] == palette.BLACK for x in across] for y in across] == rows


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_it_fits_any_screen_with_the_longest_of_links(ui, monkeypatch, shape):
    tunnel = Tunnel()
    tunnel.connect()
    screen = Screen(ui, monkeypatch, shape._replace(density=1))
    invite(ui, tunnel=tunnel, room="The back of yard")
    assert screen.faults() == []
    screen.tap("Copy the link")
    assert ui.copied[0].startswith(PUBLIC)
