"""How long things last, in ticks."""

from typing import Final

READY_TICKS: Final = 120

CAUGHT_FREEZE_TICKS: Final = 60
DEATH_ANIMATION_TICKS: Final = 160
DYING_TICKS: Final = CAUGHT_FREEZE_TICKS + DEATH_ANIMATION_TICKS

CLEARED_STILL_TICKS: Final = 120
CLEARED_FLASH_TICKS: Final = 96
CLEARED_TICKS: Final = CLEARED_STILL_TICKS + CLEARED_FLASH_TICKS + 18
INTERMISSION_TICKS: Final = 360
OVER_TICKS: Final = 180

GHOST_SCORE_TICKS: Final = 60
FRUIT_TICKS: Final = 570
FRUIT_SCORE_TICKS: Final = 120
FLASH_TICKS: Final = 14

# Among several Pac-Men: a catcher stands over the catch for longer than a bad line's delay.
BITE_TICKS: Final = 30
FALLEN_TICKS: Final = 600
SAFE_TICKS: Final = 150
BOUNCE_TICKS: Final = 12
ROUND_OVER_TICKS: Final = 150

REVERSE_COOLDOWN_TICKS: Final = 180
PERSON_HOUSE_TICKS: Final = 180
# With no house, a ghost takes shape on its spot for this long, so that Pac-Man can get clear.
MATERIALISE_TICKS: Final = 60

COUNTDOWN_TICKS: Final = 180
# The most that unready players can hold up one who is ready.
LOBBY_PATIENCE_TICKS: Final = 900
