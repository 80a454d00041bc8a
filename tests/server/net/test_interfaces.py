from ipaddress import ip_address, ip_interface

import pytest

from pacnet_server.net.interfaces import offers, reachable_ips

LOOPBACK = [ip_interface("127.0.0.1/8"), ip_interface("::1/128")]
HOME = [*LOOPBACK, *map(ip_interface, ["fe80::1/64", "2a00::5/64", "192.168.1.20/24"])]


def offered(bind, port, public, interfaces, default=None, down=()):
    def route(address):
        ip = ip_address(address[0])
        up = [each for each in interfaces if str(each.ip) not in down]
        return next((each.ip for each in up if ip in each.network), default and ip_address(default))

    return offers(reachable_ips(bind, interfaces, route), port, public)


def test_the_default_route_leads_and_adapters_that_are_down_are_left_out():
    others = ["172.17.0.1/16", "11.0.0.9/32", "192.168.56.1/24", "100.64.0.3/32"]
    interfaces = [*map(ip_interface, others), *HOME]
    found = offered("0.0.0.0", 28031, None, interfaces, "192.168.1.20", down=["192.168.56.1"])
    assert [each.address for each in found] == [
        "192.168.1.20",
        "11.0.0.9",
        "172.17.0.1",
        "100.64.0.3",
    ]


def test_every_usable_address_is_offered_and_private_ones_are_marked():
    assert offered(None, 28031, None, HOME) == [("192.168.1.20", True), ("2a00::5", False)]
    assert offered(None, 5, None, HOME) == [("192.168.1.20:5", True), ("[2a00::5]:5", False)]


def test_only_bound_addresses_are_offered():
    assert offered("0.0.0.0", 28031, None, HOME) == [("192.168.1.20", True)]
    assert offered("::1", 28031, None, HOME) == [("::1", True)]
    assert offered(None, 28031, None, LOOPBACK) == [("127.0.0.1", True)]


@pytest.mark.parametrize(
    ("public", "typed"),
    [
        ("example.org", "example.org:5"),
        ("example.org:9", "example.org:9"),
        ("[2a00::9]:9", "[2a00::9]:9"),
        ("2a00::5", "[2a00::5]:5"),
    ],
)
def test_the_public_address_comes_first_and_once(public, typed):
    found = offered(None, 5, public, HOME)
    assert found[0] == (typed, False) and found.count(found[0]) == 1
