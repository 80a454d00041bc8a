"""The table of seats, and what a player may ask for. Each mode uses the first so many."""

from typing import Final, NamedTuple

PACMAN_KIND: Final = "pacman"
GHOST_KIND: Final = "ghost"

# Further Pac-Men follow Clyde.
PACMAN: Final = 0
BLINKY: Final = 1
PINKY: Final = 2
INKY: Final = 3
CLYDE: Final = 4
LAST_SEAT: Final = 11
NO_SEAT: Final = 12

# A wish is a seat, or one of these.
ANY_GHOST: Final = 13
ANY_PACMAN: Final = 14
ANY_SEAT: Final = 15

# The player id of nobody: a seat with this driver is the computer's.
COMPUTER: Final = 0
LAST_PLAYER_ID: Final = 255


class Seat(NamedTuple):
    number: int
    kind: str
    name: str
    # As typed and as reported on the command line.
    word: str
    colour: tuple[int, int, int]
    # Its place among the seats of its kind, and so in a list of their starts.
    start: int


SEAT_TABLE: Final = [
    Seat(PACMAN, PACMAN_KIND, "Pac-Man", "pacman", (255, 226, 20), 0),
    Seat(BLINKY, GHOST_KIND, "Blinky", "blinky", (255, 40, 40), 0),
    Seat(PINKY, GHOST_KIND, "Pinky", "pinky", (255, 170, 235), 1),
    Seat(INKY, GHOST_KIND, "Inky", "inky", (30, 235, 255), 2),
    Seat(CLYDE, GHOST_KIND, "Clyde", "clyde", (255, 172, 64), 3),
    Seat(5, PACMAN_KIND, "Pac-Man 2", "pacman2", (70, 225, 90), 1),
    Seat(6, PACMAN_KIND, "Pac-Man 3", "pacman3", (180, 110, 255), 2),
    Seat(7, PACMAN_KIND, "Pac-Man 4", "pacman4", (245, 245, 255), 3),
    Seat(8, PACMAN_KIND, "Pac-Man 5", "pacman5", (255, 60, 170), 4),
    Seat(9, PACMAN_KIND, "Pac-Man 6", "pacman6", (0, 175, 155), 5),
    Seat(10, PACMAN_KIND, "Pac-Man 7", "pacman7", (120, 165, 255), 6),
    Seat(11, PACMAN_KIND, "Pac-Man 8", "pacman8", (200, 140, 90), 7),
]

# The arcade's five, which every mode has.
SEATS: Final = (PACMAN, BLINKY, PINKY, INKY, CLYDE)
GHOST_SEATS: Final = (BLINKY, PINKY, INKY, CLYDE)
# By the word after `--as`.
WISHES: Final = {
    "pacman": ANY_PACMAN,
    **{SEAT_TABLE[seat].word: seat for seat in GHOST_SEATS},
    "ghost": ANY_GHOST,
}
_WISH_NAMES: Final = {ANY_GHOST: "Any ghost", ANY_SEAT: "Any seat"}


def is_ghost(seat: int) -> bool:
    return BLINKY <= seat <= CLYDE


def is_pacman(seat: int) -> bool:
    return seat == PACMAN or CLYDE < seat <= LAST_SEAT


def wish_name(wish: int) -> str:
    return _WISH_NAMES.get(wish) or SEAT_TABLE[wish if wish < len(SEAT_TABLE) else PACMAN].name


def pacman_seats(pacman_count: int) -> tuple[int, ...]:
    return (PACMAN, *range(CLYDE + 1, CLYDE + pacman_count))


def seats_for(wish: int, pacman_count: int = 1) -> tuple[int, ...]:
    """The seats that would grant a wish, best first. Any Pac-Man will do for one not in play."""
    if wish == ANY_SEAT:
        return (*pacman_seats(pacman_count), *GHOST_SEATS)
    if wish == ANY_GHOST:
        return GHOST_SEATS
    return (wish,) if wish < CLYDE + pacman_count else pacman_seats(pacman_count)
