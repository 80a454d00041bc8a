"""Reading what people type into files, with faults that name the line."""

import difflib
import tomllib
from collections.abc import Iterable
from typing import Any

from pacnet_shared.errors import BadData


def decode_text(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadData(f"line {line} is not UTF-8 text; save it as UTF-8") from None


def read_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        fault = str(error).replace("at end of document", f"at line {len(text.splitlines())}")
        raise BadData(f"it is not valid TOML: {fault}") from None


def suggest(typed: str, known: Iterable[str]) -> str:
    (nearest,) = difflib.get_close_matches(typed[:64].lower(), known, n=1, cutoff=0)
    return f"did you mean {nearest}?"
