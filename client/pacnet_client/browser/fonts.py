"""The browser's fonts. It chooses among them, so all we ask is whether any has a character."""

from functools import lru_cache
from typing import Final

from pacnet_client.browser import host
from pacnet_client.render.faces import Face

# Unicode's code for a script that is not stated.
_ANY_FONT: Final = Face(script="Zyyy")


class BrowserFonts:
    revision = 0

    def face(self, char: str) -> Face | None:
        return _ANY_FONT if _has_glyph(char) else None


@lru_cache(maxsize=4096)
def _has_glyph(char: str) -> bool:
    return bool(host.has_glyph(char))
