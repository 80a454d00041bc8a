"""What changes from level to level: Table A.1 of The Pac-Man Dossier, and the speed cycles."""

from functools import cache, lru_cache
from typing import Final, NamedTuple

# One character a pass (half a tick): whether an actor at this percentage moves a pixel.
_CYCLES: Final = {
    40: "00100010001000100010001000100010",
    45: "00100100010010001001000100100010",
    50: "00100100100100100010010010010010",
    55: "00100100100100100100100100100101",
    60: "00100101001001010010010100100101",
    75: "00101010101010100101010101010101",
    80: "01010101010101010101010101010101",
    85: "01101010101010101101010101010101",
    90: "01101010110101010110101011010101",
    95: "01011010110101101011010110101101",
    100: "01101101011011010110110101101101",
    105: "01101101101101101101101101101101",
}

CYCLE_PASSES: Final = 32
# The speed of one pixel a tick.
PCT_OF_PX_PER_TICK: Final = 80

# A gait is a column of the speed table. Pac-Man has only the first two.
NORMAL: Final = 0
FRIGHT: Final = 1
TUNNEL: Final = 2
ELROY_1: Final = 3
ELROY_2: Final = 4

FRUIT_NAMES: Final = (
    "cherries", "strawberry", "peach", "apple", "grapes", "galaxian", "bell", "key",
)  # fmt: skip

FRUIT_AFTER_DOTS: Final = (70, 170)

INTERMISSION_AFTER_LEVELS: Final = (2, 5, 9, 13, 17)


class Level:
    """One row of the table, with its speeds unrolled into cycles."""

    def __init__(self, number: int, fruit: int, fright_s: int, elroy_dots: int) -> None:
        band = next(band for band in reversed(_BANDS) if number >= band.first_level)
        self.fruit = fruit
        self.fruit_after_dots: tuple[int, ...] = FRUIT_AFTER_DOTS
        self.fright_s = fright_s
        # For Elroy 1. Elroy 2 begins at half as many.
        self.elroy_dots = elroy_dots
        self.pacman_pct = band.pacman_pct
        self.ghost_pct = band.ghost_pct
        self.pacman_cycles = _cycles(band.pacman_pct)
        self.ghost_cycles = _cycles(band.ghost_pct)
        self.mode_switch_ticks = band.mode_switch_ticks
        self.inactivity_ticks = 240 if number < 5 else 180
        self.house_limits_row = min(number, 3) - 1


class _Band(NamedTuple):
    first_level: int
    pacman_pct: tuple[int, ...]
    ghost_pct: tuple[int, ...]
    mode_switch_ticks: tuple[int, ...]


_BANDS: Final = (
    _Band(1, (80, 90), (75, 50, 40, 80, 85), (420, 1620, 2040, 3240, 3540, 4740, 5040)),
    _Band(2, (90, 95), (85, 55, 45, 90, 95), (420, 1620, 2040, 3240, 3540, 65534, 65535)),
    _Band(5, (100, 100), (95, 60, 50, 100, 105), (300, 1500, 1800, 3000, 3300, 65534, 65535)),
    _Band(21, (90, 90), (95, 45, 50, 100, 105), (300, 1500, 1800, 3000, 3300, 65534, 65535)),
)


def _cycles(pcts: tuple[int, ...]) -> tuple[tuple[tuple[bool, int], ...], ...]:
    """By gait, and then by cursor: whether that pass is a step, and the next cursor."""
    return tuple(_cycle(pct) for pct in pcts)


@cache
def _cycle(pct: int) -> tuple[tuple[bool, int], ...]:
    return tuple((bit == "1", (at + 1) % CYCLE_PASSES) for at, bit in enumerate(_CYCLES[pct]))


# Fruit, seconds of fright, dots left for Elroy 1.
_ROWS: Final = (
    (0, 6, 20), (1, 5, 30), (2, 4, 40), (2, 3, 40), (3, 2, 40), (3, 5, 50), (4, 2, 50),
    (4, 2, 50), (5, 1, 60), (5, 5, 60), (6, 2, 60), (6, 1, 80), (7, 1, 80), (7, 3, 80),
    (7, 1, 100), (7, 1, 100), (7, 0, 100), (7, 1, 100), (7, 0, 120), (7, 0, 120), (7, 0, 120),
)  # fmt: skip

_LEVELS: Final = [Level(index + 1, *row) for index, row in enumerate(_ROWS)]


def level_row(number: int) -> Level:
    """Levels from 21 on are alike."""
    return _LEVELS[min(number, len(_LEVELS)) - 1]


# Tuned with tests/bench/royale.py.
ROYALE_POWER_S: Final = 4
PCT_PER_PRESSURE: Final = 10


@lru_cache(maxsize=128)
def royale_row(number: int, pressure: int) -> Level:
    """That level's speeds, with the ghosts quicker for each step of pressure."""
    usual = level_row(number)
    row = Level(number, usual.fruit, ROYALE_POWER_S, usual.elroy_dots)
    # Fruit brings the energizers back, so it comes only late.
    row.fruit_after_dots = FRUIT_AFTER_DOTS[1:]
    row.ghost_pct = tuple(
        pct if gait in (FRIGHT, TUNNEL) else min(pct + pressure * PCT_PER_PRESSURE, max(_CYCLES))
        for gait, pct in enumerate(usual.ghost_pct)
    )
    row.ghost_cycles = _cycles(row.ghost_pct)
    return row
