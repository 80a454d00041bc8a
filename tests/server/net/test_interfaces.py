from ipaddress import ip_interface

import pytest

from pacnet_server.net.interfaces import offers

LOOPBACK = [ip_interface("127.0.0.1/8"), ip_interface("::1/128")]
HOME = [*LOOPBACK, *map(ip_interface, ["fe80::1/64", "2a00::5/64", "192.168.1.20/24"])]


def test_every_usable_address_is_offered_and_private_ones_are_marked():
    assert offers(None, 28031, None, HOME) == [("192.168.1.20", True), ("2a00::5", False)]
    assert offers(None, 5, None, HOME) == [("192.168.1.20:5", True), ("[2a00::5]:5", False)]


def test_only_bound_addresses_are_offered():
    assert offers("0.0.0.0", 28031, None, HOME) == [("192.168.1.20", True)]
    assert offers("::1", 28031, None, HOME) == [("::1", True)]
    assert offers(None, 28031, None, LOOPBACK) == [("127.0.0.1", True)]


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
    found = offers(None, 5, public, HOME)
    assert found[0] == (typed, False) and found.count(found[0]) == 1
