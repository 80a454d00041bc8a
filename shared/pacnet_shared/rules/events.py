"""What a step reports. Sounds, the feed and high scores all come from these."""

from typing import Final, NamedTuple

# `seat` is the actor concerned, and `value` is as noted.
ATE_DOT: Final = 0  # the tile
ATE_ENERGIZER: Final = 1  # the tile
ATE_GHOST: Final = 2  # the points
ATE_FRUIT: Final = 3  # the points; 0 when a ghost takes it in Versus
EXTRA_LIFE: Final = 4
CAUGHT: Final = 5  # the player credited, or COMPUTER
DEATH_BEGAN: Final = 6  # the freeze is over and the animation starts
LEVEL_CLEARED: Final = 7  # the level
INTERMISSION_BEGAN: Final = 8
GAME_BEGAN: Final = 9
LIFE_BEGAN: Final = 10  # READY is showing
GAME_ENDED: Final = 11  # the outright winner, or COMPUTER
RECRUITED: Final = 12  # the player for whom this computer ghost now catches
# The rest happen only among several Pac-Men.
FELL: Final = 13  # the seat that caught him; it follows CAUGHT
RESCUED: Final = 14  # the seat that rescued him
RESTARTED: Final = 15  # at the cost of a life
BOUNCED: Final = 16  # the seat that he ran into
REFILLED: Final = 17
TIGHTENED: Final = 18  # the pressure
ROUND_ENDED: Final = 19  # `seat` is the winner's, or NO_SEAT


class Event(NamedTuple):
    kind: int
    tick: int
    seat: int = 0
    value: int = 0
