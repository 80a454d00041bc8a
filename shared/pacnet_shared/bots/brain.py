"""What every bot is."""

from collections.abc import Callable
from typing import NamedTuple

from pacnet_shared.rules.state import State
from pacnet_shared.rules.targeting import roll


class BotFailed(Exception):
    """A reader's bot raised. The message is the traceback, for its author."""


class Decision(NamedTuple):
    direction: int
    # Thinking is what a bot costs, so it says how long this will do.
    good_for_ticks: int


# From a game in play and a seat, the stick for the next tick. It leaves the state as it is.
Brain = Callable[[State, int], Decision]


def whim(state: State, about: int) -> int:
    """An arbitrary 15-bit number. It holds for a whole life, so second thoughts agree with it."""
    # In Versus the lives never change, but every turn hands out tickets.
    life = (state.tickets * 256 + state.level) * 16 + state.lives
    return roll(roll(roll(state.seed ^ about) >> 7 ^ life) >> 7) >> 16
