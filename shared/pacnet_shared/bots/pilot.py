"""Seats a bot as the computer's Pac-Man."""

from typing import Final

from pacnet_shared.rules.state import State
from pacnet_shared.sync.log import Schedule

# His sticks are stamped this far ahead, so that every client has them in time.
BOT_LEAD_TICKS: Final = 12


class Pilot:
    @staticmethod
    def of_skill(skill: str) -> "Pilot":
        return Pilot()

    def steer(self, state: State, schedule: Schedule) -> tuple[int, int] | None:
        """After each step: a (tick, direction) to append, if any."""
        return None
