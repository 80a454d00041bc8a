"""Turns the wall clock into ticks, for a game that this screen alone is running."""

from typing import Final

from pacnet_shared.geometry import TICKS_PER_S

# A stall, such as a window being dragged, is not made up for.
_LONGEST_FRAME_S: Final = 0.1


class Pace:
    """`speeds` rise, and include 1."""

    def __init__(self, speeds: tuple[float, ...] = (1,)) -> None:
        self.speeds = speeds
        self.speed: float = 1
        # How far the present is between the last tick and the next.
        self.fraction = 0.0
        self._last_s: float | None = None

    def shift(self, notches: int) -> None:
        index = self.speeds.index(self.speed) + notches
        self.speed = self.speeds[min(max(index, 0), len(self.speeds) - 1)]

    def ticks_due(self, now_s: float, rate: float = 1) -> int:
        """Call on each frame. `rate` scales the speed, and is 0 while the game stands still."""
        passed_s = 0.0 if self._last_s is None else min(now_s - self._last_s, _LONGEST_FRAME_S)
        self._last_s = now_s
        ticks, self.fraction = divmod(self.fraction + passed_s * TICKS_PER_S * self.speed * rate, 1)
        return int(ticks)
