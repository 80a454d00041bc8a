"""The game's colours."""

from typing import Final

from pacnet_shared.rules.seats import SEAT_TABLE

Colour = tuple[int, int, int]

BLACK: Final[Colour] = (0, 0, 0)
WHITE: Final[Colour] = (245, 245, 255)
GREY: Final[Colour] = (150, 154, 176)
DARK_GREY: Final[Colour] = (66, 70, 96)
SEAT_COLOURS: Final = [seat.colour for seat in SEAT_TABLE]
YELLOW, RED, PINK, CYAN, ORANGE = SEAT_COLOURS[:5]
GREEN: Final[Colour] = (70, 220, 100)
BLUE: Final[Colour] = (44, 60, 255)

PANEL: Final[Colour] = (15, 16, 34)
DOT: Final[Colour] = (255, 200, 170)
DOOR: Final[Colour] = PINK
PUPIL: Final[Colour] = (24, 36, 200)
FRIGHTENED: Final[Colour] = (40, 56, 250)
# A Versus ghost that catches for nobody.
HARMLESS: Final[Colour] = (116, 120, 134)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    """The colour `share` of the way from `start` to `end`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def dim(colour: Colour, brightness: float) -> Colour:
    return mix(BLACK, colour, brightness)
