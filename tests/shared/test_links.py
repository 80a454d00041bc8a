import pytest

from pacnet_shared.errors import PacnetError
from pacnet_shared.links import Link, Site, parse_link

LAN = Site("http", "192.168.1.20", 28031)


@pytest.mark.parametrize(
    "link",
    [
        Link(LAN),
        Link(LAN, watch=True),
        Link(Site("https", "example.org", 443, "/a%20b/"), "A&B #1 +=%", "KXMPTR", "Zoë", "inky"),
        Link(Site("http", "fd07::20", 80), code="KXMPTR", watch=True),
    ],
    ids=str,
)
def test_a_link_reads_back_as_it_was_written(link):
    assert parse_link(str(link)) == link
    assert str(link).isascii() and " " not in str(link)


def test_the_written_form():
    assert str(Link(LAN, "Back yard", "KXMPTR", "Ann", "blinky")) == (
        "http://192.168.1.20:28031/#as=blinky&name=Ann&room=Back%20yard&code=KXMPTR"
    )


@pytest.mark.parametrize(
    "text",
    [
        "HTTP://192.168.1.20:28031#Code=kxm-ptr&as=Pac-Man",
        " http://192.168.1.20:28031/index.html?utm_source=chat#as=pacman&_=_&code=KXMPTR.\n",
        "\u200bhttp://192.168.1.20:28031/#as=pacman&name=&code=KXMPTR",
    ],
)
def test_what_people_and_messengers_do_to_a_link_changes_nothing(text):
    assert parse_link(text) == Link(LAN, code="KXMPTR", seat="pacman")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ftp://example.org/", "not a link"),
        ("http://example.org:70000/", "not a link"),
        ("http://good.example@example.org/", "not a link"),
        ("http://[::1/", "not a link"),
        ("http://a/#rom=den", "no part 'rom'"),
        ("http://a/#as=sue", "'sue' is not a seat"),
        (f"http://a/#room={'x' * 17}", "room must have 1 to 16"),
        ("http://a/#name=%00", "name must have 1 to 16"),
    ],
)
def test_a_bad_link_is_refused_with_its_cause(text, cause):
    with pytest.raises(PacnetError, match=cause):
        parse_link(text)
