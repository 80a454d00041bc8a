import io
import re
import sys
from ipaddress import ip_address

import pytest

from pacnet_server.admin.welcome import welcome
from pacnet_server.config import Config
from pacnet_server.net.invites import Invites
from pacnet_shared.links import parse_site, qr_modules

HOME = "http://192.168.1.20:28031/#code=KXMPTR"


def lines_for(config, *ips):
    invites = Invites(
        [*map(ip_address, ips)], 28031, config.public_url, config.public_address, not config.no_web
    )
    return welcome(config, 28031, invites.links("main", "KXMPTR"), [], "ab" * 32).splitlines()


def links_in(lines):
    return [line.strip() for line in lines if "://" in line]


def test_only_links_that_a_browser_can_open_are_printed_and_the_public_one_leads():
    ips = ("11.0.0.1", "192.168.1.20")
    at_home = lines_for(Config(public_address="example.org"), *ips)
    assert links_in(at_home) == [f"{HOME}  # this network only"] and "--share" in at_home[-2]
    rented = lines_for(Config(public_url=parse_site("https://example.org")), *ips)
    assert links_in(rented)[0] == "https://example.org/#code=KXMPTR  # anywhere"
    assert "--share" not in str(rented)
    assert links_in(lines_for(Config(no_web=True), *ips)) == []


def test_sharing_begins_by_saying_where_the_traffic_goes():
    assert "through Cloudflare" in lines_for(Config(share=True), "127.0.0.1")[-1]


@pytest.mark.parametrize(
    ("is_terminal", "encoding", "has_code"),
    [(True, "utf-8", True), (True, "cp437", True), (True, "ascii", False), (False, "utf-8", False)],
)
@pytest.mark.parametrize(("system", "dark"), [("linux", ("█▀", "█▄")), ("win32", (" ▄", " ▀"))])
def test_a_terminal_that_can_show_it_gets_the_qr_code(
    monkeypatch, is_terminal, encoding, has_code, system, dark
):
    output = io.TextIOWrapper(io.BytesIO(), encoding)
    output.isatty = lambda: is_terminal
    expected = qr_modules(HOME)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", output)
        patch.setattr(sys, "platform", system)
        lines = lines_for(Config(), "192.168.1.20")
    drawn = [re.sub(r"\x1b\[.*?m", "", line)[2:] for line in lines[3:-3]]
    rows = [[char in half for char in line] for line in drawn for half in dark]
    assert rows[:-1] == (expected if has_code else [])
