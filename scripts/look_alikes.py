"""Writes the table of look-alike characters. First: pip install confusable-homoglyphs

That library has Unicode's data, but loading it would cost a server several megabytes.
"""

import unicodedata
from pathlib import Path

from confusable_homoglyphs.confusables import confusables_data

TABLE = Path(__file__).parent.parent / "shared" / "pacnet_shared" / "look_alikes.txt"
HEADING = """\
## Each line is a shape, a space, and the characters that look like it.
## scripts/look_alikes.py makes it from Unicode's confusables.txt (UTS #39), which is
## copyright Unicode, Inc. and used under https://www.unicode.org/license.txt
"""


def bare(text):
    """The library wraps right-to-left characters in direction marks."""
    return text.replace("\u200e", "")


def rows():
    alike = {bare(text): [bare(each["c"]) for each in to] for text, to in confusables_data.items()}
    for shape, others in sorted(alike.items()):
        # The library lists each pair both ways round. Unicode's own choice has the most partners.
        def rank(text):
            return len(alike.get(text, ())), len(text), -ord(text[0])

        # Names are decomposed before they are looked up, so no others can occur.
        chars = [each for each in others if unicodedata.normalize("NFKD", each) == each]
        chars = [each for each in chars if len(each) == 1 and rank(each) < rank(shape)]
        row = shape, "".join(sorted(chars))
        if chars and len(" ".join(row).split()) == 2 and "".join(row).isprintable():
            yield " ".join(row) + "\n"


if __name__ == "__main__":
    TABLE.write_text(HEADING + "".join(rows()), encoding="utf-8", newline="\n")
