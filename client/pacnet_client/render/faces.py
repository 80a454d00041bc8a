"""Which font draws which character. pygame's own comes first, and the platform has the rest."""

import re
from typing import Final, NamedTuple, Protocol

# What pygame's own font has. It has stray Arabic letters too, which could not join the others.
_BEYOND_BUNDLED: Final = re.compile(
    "[^ -~\xa1-\xac\xae-\u017f\u0192\u0218-\u021b\u0385-\u038a\u038c\u038e\u038f\u0391-\u03a1"
    "\u03a3-\u03ce\u0400-\u045f\u048c-\u04c4\u04d0-\u04f5\u2013\u2014\u2018-\u201a\u201c-\u201e"
    "\u2020-\u2022\u2026\u2030\u2039\u203a\u20ac\u2122\u2212\u2264\u2265]"
)


class Face(NamedTuple):
    """A font, and how to set text in it."""

    # None is pygame's own font, which in a browser stands for all of the browser's.
    path: str | None = None
    # The ISO 15924 code, such as "Arab", that chooses the rules of shaping.
    script: str = ""
    # Its emoji are pictures, which may come in one size only.
    pictures: bool = False


BUNDLED: Final = Face()


class Fonts(Protocol):
    """The fonts of the computer that we are on."""

    @property
    def revision(self) -> int:
        """Rises when `face` has new answers, so that text is drawn afresh."""

    def face(self, char: str) -> Face | None:
        """Answers at once. None if no font has `char`, or none is known to yet."""


class NoFonts:
    revision = 0

    def face(self, char: str) -> Face | None:
        return None


def first_unbundled(text: str) -> str:
    """The first character that pygame's own font lacks; empty if it has them all."""
    found = _BEYOND_BUNDLED.search(text)
    return found[0] if found else ""
