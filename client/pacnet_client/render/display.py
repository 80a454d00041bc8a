"""What drawing needs to know about the screen, besides its size."""

from typing import Final, NamedTuple

# In points, which a browser calls CSS pixels. A label's letters are 0.9 of its size, so this
# gives 12-point type.
LEAST_LABEL_POINTS: Final = 13.5
LEAST_TAP_POINTS: Final = 44


class Display(NamedTuple):
    # The surface's pixels for each point: 2 on a Retina display, and up to 3 on a phone.
    density: float = 1.0
    # The pointer is a finger.
    touch: bool = False


DESKTOP: Final = Display()
