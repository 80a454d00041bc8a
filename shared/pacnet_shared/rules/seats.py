"""The five seats, and what a player may ask for."""

from typing import Final

PACMAN: Final = 0
BLINKY: Final = 1
PINKY: Final = 2
INKY: Final = 3
CLYDE: Final = 4
NO_SEAT: Final = 5

# A wish is a seat, or one of these.
ANY_GHOST: Final = 5
ANY_SEAT: Final = 6

SEATS: Final = (PACMAN, BLINKY, PINKY, INKY, CLYDE)
GHOST_SEATS: Final = (BLINKY, PINKY, INKY, CLYDE)
SEAT_NAMES: Final = ("Pac-Man", "Blinky", "Pinky", "Inky", "Clyde")
# As typed after `--as`; the index is the wish.
WISH_WORDS: Final = ("pacman", "blinky", "pinky", "inky", "clyde", "ghost")

# The player id of nobody: a seat with this driver is the computer's.
COMPUTER: Final = 0
LAST_PLAYER_ID: Final = 255


def seats_for(wish: int) -> tuple[int, ...]:
    """The seats that would grant a wish, best first."""
    if wish == ANY_SEAT:
        return SEATS
    return GHOST_SEATS if wish == ANY_GHOST else (wish,)
