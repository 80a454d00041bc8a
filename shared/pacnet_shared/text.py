"""The one place where names and chat become safe to show, log and store."""

import unicodedata
from collections.abc import Iterable

from pacnet_shared.limits import NAME_CHARS

# Controls, format characters (direction overrides, zero widths), surrogates and private use.
_UNSAFE_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Co"})
# Letters and symbols by category, yet blank on screen.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800")
_MARKS_PER_LETTER = 2


def clean_text(text: str, max_chars: int) -> str:
    """`text` normalised, on one line, without invisible characters. May be empty."""
    kept: list[str] = []
    marks = _MARKS_PER_LETTER
    for char in unicodedata.normalize("NFC", text[: max_chars * 8]):
        category = unicodedata.category(char)
        if char.isspace():
            kept.append(" ")
            marks = _MARKS_PER_LETTER
        elif category.startswith("M"):
            # A mark with no letter has no width, and a tower of them spills over other lines.
            marks += 1
            if marks <= _MARKS_PER_LETTER:
                kept.append(char)
        elif category not in _UNSAFE_CATEGORIES and char not in _BLANKS:
            kept.append(char)
            marks = 0
    line = " ".join("".join(kept).split())
    return unicodedata.normalize("NFC", line)[:max_chars].rstrip()


def clean_name(name: str, fallback: str = "Player") -> str:
    return clean_text(name, NAME_CHARS) or fallback


def fold(name: str) -> str:
    """The form in which two names count as the same."""
    return unicodedata.normalize("NFKC", name).casefold()


def unique_name(name: str, taken: Iterable[str]) -> str:
    """`name`, with a number after it if someone has it already."""
    used = {fold(other) for other in taken}
    candidate, number = name, 1
    while fold(candidate) in used:
        number += 1
        suffix = f" {number}"
        candidate = name[: NAME_CHARS - len(suffix)].rstrip() + suffix
    return candidate
