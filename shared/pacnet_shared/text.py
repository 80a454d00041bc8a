"""The one place where names and chat become safe to show, log and store."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from importlib import resources
from typing import Final

from pacnet_shared.limits import NAME_CHARS

# The non-joiner and the joiner, which have no width but change the shapes beside them.
JOINERS: Final = "\u200c\u200d"

# Controls, format characters (direction overrides, zero widths), surrogates and private use.
_UNSAFE_CATEGORIES: Final = frozenset({"Cc", "Cf", "Cs", "Co"})
# Letters and symbols by category, yet blank on screen.
_BLANKS: Final = frozenset("\u115f\u1160\u3164\uffa0\u2800")
# Joiners, and the marks that only choose among a character's shapes.
_INVISIBLES: Final = re.compile(
    f"[{JOINERS}\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
_UNREAD_BYTES: Final = re.compile("[\udc80-\udcff]+")
_ACCENTS_PER_LETTER: Final = 2
# From Hebrew to Khmer, vowels and tones are marks too, and one letter can have this many.
_SIGNS_PER_LETTER: Final = 5
_SIGNS: Final = range(0x0590, 0x1800)
# From Arabic to Sinhala, joiners are part of spelling.
_JOINING_LETTERS: Final = range(0x0600, 0x0E00)
_VIRAMA: Final = 9
# Every emoji that can be a later part of a joined one, such as a family or a pirate flag.
_EMOJI_PARTS: Final = frozenset(
    "↔↕☠♀♂⚕⚖⚧✈❄❤➡⬛🌈🌫🌾🍳🍼🎄🎓🎤🎨🏫🏭🐇🐰👦👧👨👩💋💥💨💫💻💼🔥🔧🔬🗨🚀🚒🟩🟫🤝"
    "🦯🦰🦱🦲🦳🦺🦼🦽🧑🧒🩰🩹🫲"
)


def clean_text(text: str, max_chars: int) -> str:
    """`text` normalised, on one line, without characters that show nothing. May be empty."""
    chars = unicodedata.normalize("NFC", from_console(text[: max_chars * 8]))
    # Each is a space, or a letter with its marks.
    letters = [" "]
    for index, char in enumerate(chars):
        category = unicodedata.category(char)
        if char.isspace():
            letters.append(" ")
        elif char in JOINERS:
            letters[-1] += char if _joins(letters[-1], chars[index + 1 : index + 2]) else ""
        elif category.startswith("M"):
            letters[-1] += char if _has_room(letters[-1], char) else ""
        elif category not in _UNSAFE_CATEGORIES and char not in _BLANKS:
            letters.append(char)
    line = " ".join("".join(letters).split())
    return unicodedata.normalize("NFC", line)[:max_chars].rstrip(" " + JOINERS)


def from_console(text: str) -> str:
    """An argument or a variable, with the bytes that its locale could not read taken as UTF-8."""
    return _UNREAD_BYTES.sub(
        lambda found: found[0].encode(errors="surrogateescape").decode(errors="replace"), text
    )


def _has_room(letter: str, mark: str) -> bool:
    """A mark with no letter has no width, and a tower of them spills over other lines."""
    whole = letter + mark
    is_spelling = all(ord(each) in _SIGNS and whole.count(each) == 1 for each in whole)
    most = _SIGNS_PER_LETTER if is_spelling else _ACCENTS_PER_LETTER
    return letter != " " and len(letter) <= most


def _joins(letter: str, following: str) -> bool:
    """Whether a joiner between the two does anything."""
    if following in _EMOJI_PARTS:
        return unicodedata.category(letter[0]) in ("So", "Sk")
    is_open = unicodedata.bidirectional(letter[0]) == "AL" or any(
        unicodedata.combining(each) == _VIRAMA for each in letter
    )
    return is_open and following.isalpha() and ord(following) in _JOINING_LETTERS


def without_invisibles(text: str) -> str:
    return _INVISIBLES.sub("", text)


def clean_name(name: str, fallback: str = "Player") -> str:
    return clean_text(name, NAME_CHARS) or fallback


def fold(name: str) -> str:
    """The form in which two names mean the same room or person."""
    return unicodedata.normalize("NFKC", re.sub(f"[{JOINERS}]", "", name)).casefold()


def unique_name(name: str, taken: Iterable[str]) -> str:
    """`name`, with a number after it if someone has it already, or one that looks like it."""
    used = {look for other in taken for look in _looks(other)}
    candidate, number = name, 1
    while not used.isdisjoint(_looks(candidate)):
        number += 1
        suffix = f" {number}"
        candidate = name[: NAME_CHARS - len(suffix)].rstrip(" " + JOINERS) + suffix
    return candidate


def _looks(name: str) -> tuple[tuple[str, str], ...]:
    """Kept apart, as Ian looks like lan, and lan is Lan, yet nobody takes Ian for Lan."""
    return ("as typed", _skeleton(name)), ("in any case", _skeleton(fold(name)))


def _skeleton(name: str) -> str:
    """The same for names that look the same, after Unicode's UTS #39."""
    plain = unicodedata.normalize("NFKD", without_invisibles(name))
    return unicodedata.normalize("NFKD", plain.translate(_look_alikes()))


@cache
def _look_alikes() -> dict[int, str]:
    table = resources.files("pacnet_shared").joinpath("look_alikes.txt").read_text("utf-8")
    rows = (line.split(" ") for line in table.splitlines() if not line.startswith("##"))
    return {ord(char): shape for shape, chars in rows for char in chars}
