"""Drawing is queued as numbers and handed to the browser once a frame, as each call costs.

An operation is its code, the count of the numbers that follow, and those numbers.
`page/canvases.js` carries them out, and its functions name the numbers.
"""

from array import array
from collections.abc import Sequence
from typing import Final

from pacnet_client.browser import host

CREATE, FREE, BLIT, FILL, SCALE, BLUR, BOX, ELLIPSE, POLYGON, LINES = range(10)

Colour = Sequence[int]

queued: Final[list[float]] = []


def add(code: int, *numbers: float) -> None:
    queued.extend((code, len(numbers), *numbers))


def flush() -> None:
    operations = array("d", queued)
    # The collector may have queued the freeing of a canvas since the line above.
    del queued[: len(operations)]
    host.paint(operations)


def rgba(colour: Colour, has_alpha: bool) -> int:
    alpha = colour[3] if has_alpha and len(colour) == 4 else 255
    return ((colour[0] * 256 + colour[1]) * 256 + colour[2]) * 256 + alpha
