"""Reading what people type into files, with faults that name the line."""

import difflib
import re
import tomllib
from collections.abc import Iterable
from typing import Any, Final

from pacnet_shared.errors import BadData

WINDOWS_PATH_ADVICE: Final = "write a Windows path in 'single quotes', or with / for \\"

# Faults that editors make, and that the eye passes over.
_ADVICE_BY_PATTERN: Final = {
    "[\u2018\u2019\u201c-\u201e]": "use straight quotes, not curly ones",
    "[\u00a0\u2000-\u200b\u202f\u3000\ufeff]": "retype its spaces, as one is not a plain space",
    "^```": "remove the lines of ``` that were copied with it",
    r'"[^"]*\\': WINDOWS_PATH_ADVICE,
}


def decode_text(data: bytes) -> str:
    """With a line feed at each line's end, however it was saved."""
    # What PowerShell's `>` and Notepad's "Unicode" write, and what TextEdit does by default.
    if data.startswith((b"\xff\xfe", b"\xfe\xff")) or data[:4].count(0) == 2:
        raise BadData("it is saved as UTF-16; save it as UTF-8")
    if data.startswith(b"{\\rtf"):
        raise BadData("it is saved as rich text; save it as plain text")
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadData(f"line {line} is not UTF-8 text; save it as UTF-8") from None


def read_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        fault = str(error).replace("at end of document", f"at line {len(text.splitlines())}")
        raise BadData(f"it is not valid TOML: {fault}{_advice(text, fault)}") from None


def _advice(text: str, fault: str) -> str:
    place = re.search(r"at line (\d+)", fault)
    line = text.split("\n")[: int(place[1])][-1] if place else ""
    found = (advice for pattern, advice in _ADVICE_BY_PATTERN.items() if re.search(pattern, line))
    return next((f"; {advice}" for advice in found), "")


def suggest(typed: str, known: Iterable[str]) -> str:
    (nearest,) = difflib.get_close_matches(typed[:64].lower(), known, n=1, cutoff=0)
    return f"did you mean {nearest}?"
