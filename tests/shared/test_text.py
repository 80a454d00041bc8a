import random
import unicodedata

import pytest

from pacnet_shared.limits import NAME_CHARS
from pacnet_shared.text import clean_name, clean_text, unique_name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Zoe\u0308 \t K\n", "Zo\u00eb K"),
        ("\u202eevil\u200b\x1b[2J\x00", "evil[2J"),
        ("\ud800", "Player"),
        ("\u3164\u2800\u0301", "Player"),
        ("a" + "\u0334" * 30, "a\u0334\u0334"),
        ("x" * 99, "x" * NAME_CHARS),
    ],
    ids=["spaces", "controls", "surrogate", "invisible", "tower", "long"],
)
def test_names(typed, name):
    assert clean_name(typed) == name


def test_cleaning_twice_changes_nothing_and_leaves_nothing_unsafe():
    dice = random.Random(1)
    alphabet = "ae \n\x00\u0301\u0308\u0334\u200d\u202e\u3164\ud800\u0958\U0001f47b"
    for _ in range(3000):
        once = clean_text("".join(dice.choices(alphabet, k=dice.randrange(30))), NAME_CHARS)
        assert clean_text(once, NAME_CHARS) == once
        assert len(once) <= NAME_CHARS
        assert not any(unicodedata.category(char) in ("Cc", "Cf", "Cs") for char in once)


def test_a_duplicate_gets_a_number_whatever_its_case_or_length():
    assert unique_name("ann", ["Ann", "ANN 2"]) == "ann 3"
    assert unique_name("x" * 16, ["x" * 16]) == "x" * 14 + " 2"
