import pytest

from pacnet_client.online.destination import Destination
from pacnet_client.online.pasted import destination_from_text
from pacnet_shared.errors import PacnetError
from pacnet_shared.rules.seats import BLINKY, INKY

PRINT = "ab" * 16
LINK = "http://10.0.0.2:28031/#room=Back%20yard&code=KXMPTR"
INVITED = {"room": "Back yard", "code": "KXMPTR"}


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        (f"pacnet join 10.0.0.2 \N{EM DASH}fingerprint {PRINT}", {"fingerprint": PRINT}),
        (f"pacnet join \N{EN DASH}fingerprint={PRINT} 10.0.0.2", {"fingerprint": PRINT}),
        (f"  pacnet join 10.0.0.2 --fingerprint {PRINT}  # this network", {"fingerprint": PRINT}),
        ("$ Pacnet Join\N{NO-BREAK SPACE}10.0.0.2 --tcp", {"tcp": True}),
        ("pacnet join 10.0.0.2 --room \u201cBack yard\u201d", {"room": "Back yard"}),
        ("pacnet join 10.0.0.2 --name \u201cO\u2019Neil\u201d", {"name": "O'Neil"}),
        ('pacnet join 10.0.0.2 --room "a # b"', {"room": "a # b"}),
        ("Run `pacnet spectate 10.0.0.2` and say hi", {"wish": None}),
        ("python3 run.py join 10.0.0.2 --as Blinky", {"wish": BLINKY}),
        ('py "C:\\my games\\run.py" join 10.0.0.2', {}),
        ("10.0.0.2\N{FULLWIDTH COLON}4000", {"address": "10.0.0.2:4000"}),
        ("[fe80::20%Wi-Fi]:4000", {"address": "[fe80::20%Wi-Fi]:4000"}),
        ("http://[fe80::20%25lan]:28031/", {"address": "[fe80::20%lan]"}),
        (LINK, INVITED),
        (f"Come and join me ({LINK}).", INVITED),
        (f'pacnet join "{LINK}" --fingerprint {PRINT}', {**INVITED, "fingerprint": PRINT}),
        (f"{LINK}&as=inky&name=Ann", {**INVITED, "wish": INKY, "name": "Ann"}),
        (f"pacnet join {LINK}&watch --as inky --room b", {**INVITED, "wish": INKY, "room": "b"}),
        (
            "https://example.org/pacman#watch",
            {"address": "https://example.org/pacman/", "wish": None},
        ),
    ],
)
def test_a_paste_means_what_the_command_or_the_link_does(text, meaning):
    assert destination_from_text(text, Destination()) == Destination("10.0.0.2")._replace(**meaning)


def test_the_menus_choices_stand_unless_the_paste_makes_them():
    chosen = Destination(wish=INKY, browse=True)
    assert destination_from_text("pacnet join a", chosen) == chosen._replace(address="a")
    assert not destination_from_text(LINK, chosen).browse


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"pacnet join a --fingerprnt {PRINT}", "--fingerprnt"),
        ("pacnet join a --fingerprint abc", "hex digits"),
        ("pacnet join a --fingerprint=", "hex digits"),
        ("pacnet join", "required"),
        ('pacnet join a --room "den', "never closed"),
        ("pacnet join a --help", "--help"),
        ("pacnet bot a", "starts a bot"),
        (f"pacnet join https://a/ --fingerprint {PRINT}", "leave out --fingerprint"),
        ("come and play", "not an address"),
    ],
)
def test_nothing_in_a_paste_is_dropped_in_silence(text, cause):
    with pytest.raises(PacnetError, match=cause):
        destination_from_text(text, Destination())
