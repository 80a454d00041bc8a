import pytest

from pacnet_server.net.web.visitors import Rejected, VisitorRules
from pacnet_shared.links import parse_site

PUBLIC = parse_site("https://games.example.org/pacman/")
TUNNEL = parse_site("https://a-b.trycloudflare.com")
RULES = VisitorRules(["127.0.0.1", "10.9.0.0/24"], PUBLIC, ["home.example.net"], "Attic.corp")
HOST = {"host": "192.168.1.5:28031"}
SECURE = {"host": "games.example.org", "x-forwarded-proto": "https"}


@pytest.mark.parametrize(
    "peer", ["127.0.0.2", "::1", "10.0.0.1", "172.31.0.1", "100.64.0.1", "fd00::1", "fe80::1"]
)
def test_plain_http_is_for_neighbours(peer):
    assert RULES.identify(peer, HOST).address == peer


@pytest.mark.parametrize("peer", ["11.0.0.1", "172.32.0.1", "203.0.113.9", "2a00::1"])
def test_the_internet_is_sent_to_the_secure_link_whatever_it_claims(peer):
    claims = {**SECURE, "x-forwarded-for": "10.0.0.1", "cf-connecting-ip": "10.0.0.1"}
    for sender, headers in [(peer, claims), ("127.0.0.1", {**HOST, "x-forwarded-for": peer})]:
        with pytest.raises(Rejected, match=r"Use https://games\.example\.org/pacman/ instead"):
            RULES.identify(sender, headers)


@pytest.mark.parametrize(
    "host", ["[fd00::5]:1", "LOCALHOST:5", "attic", "attic.local:9", "home.example.net"]
)
def test_the_server_answers_to_addresses_and_its_own_names(host):
    assert not RULES.identify("10.0.0.1", {"host": host}).proxied


@pytest.mark.parametrize(
    "host", ["example.com", "attic.example.com", "localhost.example.com", "10.0.0.1.example.com"]
)
def test_a_name_that_a_stranger_could_point_at_us_is_refused(host):
    with pytest.raises(Rejected, match="--public-url"):
        RULES.identify("10.0.0.1", {"host": host})


@pytest.mark.parametrize(
    ("hops", "address"),
    [
        ("11.0.0.1", "11.0.0.1"),
        ("made up, 10.0.0.1, 11.0.0.1", "11.0.0.1"),
        ("10.0.0.1, ::ffff:11.0.0.1, 10.9.0.7", "11.0.0.1"),
        ("127.0.0.1", "127.0.0.1"),
    ],
)
def test_the_visitor_is_the_last_hop_that_is_not_one_of_our_proxies(hops, address):
    assert RULES.identify("10.9.0.1", {**SECURE, "x-forwarded-for": hops}).address == address


def test_only_the_tunnel_is_believed_about_cloudflares_header():
    headers = {**SECURE, "cf-connecting-ip": "11.0.0.1", "x-forwarded-for": "11.0.0.2"}
    assert RULES.identify("127.0.0.1", headers).address == "11.0.0.2"
    visitor = VisitorRules().identify("127.0.0.1", headers, TUNNEL)
    assert (visitor.address, visitor.tunnelled) == ("11.0.0.1", True)


def test_plain_http_through_the_tunnel_is_refused():
    with pytest.raises(Rejected, match=r"Use https://a-b\.trycloudflare\.com/"):
        RULES.identify("127.0.0.1", {**HOST, "x-forwarded-proto": "http"}, TUNNEL)


@pytest.mark.parametrize(
    ("origin", "is_own"),
    [
        ("https://games.example.org", True),
        ("https://games.example.org:443", True),
        ("http://games.example.org", False),
        ("https://games.example.org:8443", False),
        ("https://games.example.org.example.com", False),
        ("null", False),
        ("", False),
    ],
)
def test_a_websocket_must_come_from_our_own_page(origin, is_own):
    visitor = RULES.identify("127.0.0.1", SECURE)
    if is_own:
        RULES.check_origin(visitor, {"origin": origin})
    else:
        with pytest.raises(Rejected):
            RULES.check_origin(visitor, {"origin": origin})
