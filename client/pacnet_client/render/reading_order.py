"""A line of text as its reader sees it: in whole letters, and with Hebrew and Arabic turned round.

The levels are those of Unicode's bidirectional algorithm (UAX #9): even runs left to right, and odd
right to left. Only its implicit rules are needed, as `clean_text` removes direction overrides.
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import Final, TypeVar

from pacnet_shared.text import JOINERS

_T = TypeVar("_T")

# One letter for each of Unicode's classes, so that its rules can be patterns. N is any neutral.
_CLASSES: Final = {
    "L": "L", "R": "R", "AL": "A", "EN": "1", "AN": "2", "ES": "+", "ET": "%", "CS": ",",
}  # fmt: skip
_SKIN_TONES: Final = "".join(map(chr, range(0x1F3FB, 0x1F400)))
_FLAG_HALVES: Final = frozenset(map(chr, range(0x1F1E6, 0x1F200)))


def clusters(text: str) -> list[str]:
    """Letters with their marks, and emoji with all their parts: what a line is never cut inside."""
    found: list[str] = []
    for char in text:
        if found and _continues(found[-1], char):
            found[-1] += char
        else:
            found.append(char)
    return found


def _continues(cluster: str, char: str) -> bool:
    return (
        unicodedata.category(char).startswith("M")
        or char in JOINERS + _SKIN_TONES
        or cluster[-1] in JOINERS
        or (cluster in _FLAG_HALVES and char in _FLAG_HALVES)
    )


def reads_leftwards(text: str) -> bool:
    """Its first word does, and most of the others: our own sentences may start with a name."""
    starts = (re.search("[LR]", _classes(word).replace("A", "R")) for word in text.split())
    words = [start[0] for start in starts if start]
    return words[:1] == ["R"] and words.count("R") > words.count("L")


def levels(letters: Sequence[str]) -> list[int]:
    """One for each of `letters`, which are clusters."""
    base = "R" if reads_leftwards("".join(letters)) else "L"
    # The line's own direction stands in for what comes before it and after it.
    kinds = base + _classes(letters) + base
    # Digits after Arabic letters are Arabic numbers.
    kinds = re.sub("A[^LRA]*", lambda found: "R" + found[0][1:].replace("1", "2"), kinds)
    # Separators inside a number, and units beside it, are part of it.
    kinds = re.sub("(?<=2),(?=2)", "2", re.sub("(?<=1)[+,](?=1)", "1", kinds))
    kinds = re.sub("%+(?=1)|(?<=1)%+", lambda found: "1" * len(found[0]), kinds)
    # Digits after Latin letters go with them.
    kinds = re.sub("L[^LR]*", lambda found: found[0].replace("1", "L"), kinds)
    # Neutrals go with their neighbours if those agree, and otherwise with the line.
    kinds = re.sub("[+,%]", "N", kinds)
    kinds = re.sub("(?<=L)N+(?=L)", lambda found: "L" * len(found[0]), kinds)
    kinds = re.sub("(?<=[R12])N+(?=[R12])", lambda found: "R" * len(found[0]), kinds)
    level_of = {"L": 0 if base == "L" else 2, "R": 1, "1": 2, "2": 2}
    return [level_of[kind] for kind in kinds[1:-1].replace("N", base)]


def left_to_right(runs: Sequence[tuple[int, _T]]) -> list[tuple[int, _T]]:
    """Runs, each with its level and in the order typed, in the order that they are seen."""
    ordered = list(runs)
    for depth in (2, 1):
        stretches = groupby(ordered, key=lambda run: run[0] >= depth)
        ordered = [run for deep, same in stretches for run in list(same)[:: -1 if deep else 1]]
    return ordered


def _classes(letters: Sequence[str]) -> str:
    return "".join(_CLASSES.get(unicodedata.bidirectional(each[0]), "N") for each in letters)
