import random
import unicodedata

import pytest

from pacnet_shared.limits import NAME_CHARS
from pacnet_shared.text import clean_name, clean_text, fold, unique_name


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


@pytest.mark.parametrize(
    "text",
    [
        "\u0645\u06cc\u200c\u062e\u0648\u0627\u0647\u0645",
        "\u0dc1\u0dca\u200d\u0dbb\u0dd3",
        "\u091c\u093c\u0940\u0902",
        "\u1000\u103c\u1031\u102c\u103a",
        "👨\u200d👩\u200d👧 ❤\ufe0f\u200d🔥 🤷🏽\u200d♀\ufe0f",
    ],
    ids=["Persian", "Sinhala", "Hindi", "Burmese", "emoji"],
)
def test_marks_and_joiners_that_spelling_needs_are_kept(text):
    assert clean_text(text, 40) == text


def test_joiners_and_towers_of_signs_that_spell_nothing_are_not():
    assert (
        clean_text("\u200dA\u200cn\u200d👩 \u200d👩\u200d\u200d👧\u200d", 40) == "An👩 👩\u200d👧"
    )
    assert clean_text("👨\u200d👩", 2) == "👨"
    assert clean_text("\u0e01" + "\u0e49" * 9, 40) == "\u0e01\u0e49\u0e49"


@pytest.mark.parametrize(
    ("name", "taken"),
    [
        ("\u0410nn", "Ann"),
        ("Ann", "\u0430nn"),
        ("\u0412\u039fB", "BOB"),
        ("BiII", "Bill"),
        ("Zo\u0451", "Zoë"),
        ("Ann\ufe0f", "Ann"),
        ("\u13aann", "Ann"),
        ("\u30cb", "\u4e8c"),
    ],
    ids=["Cyrillic", "case", "mixed", "I", "accent", "invisible", "Cherokee", "katakana"],
)
def test_a_name_that_only_looks_like_another_is_numbered(name, taken):
    assert unique_name(name, [taken]) == f"{name} 2"
    assert unique_name(name, [taken, f"{taken} 2"]) == f"{name} 3"


def test_names_that_can_be_told_apart_are_left_alone():
    names = ["Ian", "Lan", "Zoe", "Zoë", "Anna", "Аня", "小明", "小朋", "P1", "P2"]
    assert [unique_name(name, set(names) - {name}) for name in names] == names


def test_rooms_that_look_alike_are_still_two_and_a_joiner_makes_no_new_one():
    assert fold("\u0410nn") != fold("Ann")
    assert fold("\u0645\u200c\u062e") == fold("\u0645\u062e")


def test_a_name_typed_in_a_locale_that_lacks_its_letters_is_whole():
    assert clean_name("José 小明".encode().decode("ascii", "surrogateescape")) == "José 小明"
