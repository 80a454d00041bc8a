"""Holds: spells in which a line delivers nothing, and then everything. Wi-Fi has many.

Sending an input again is no help, as the copies wait too. So on a line that keeps holding packets
up, the client leads by the length of a hold as well. That makes its news of other people older, so
a rare hold is not worth allowing for.
"""

from collections import deque
from typing import Final

# The lead allows for as long a hold as has come this many times in this long.
_TIMES: Final = 3
_MEMORY_S: Final = 30.0
# Most holds began a little before the first packet that met them.
_UNSEEN_TICKS: Final = 1.0
# With more lead than this, other people would be guessed too badly to play against.
_LONGEST_TICKS: Final = 15.0
# Less than this beyond twice the line's jitter may be only the wait for a tick or a frame.
_SHORTEST_TICKS: Final = 2.0
_USUAL_OF_PACKETS: Final = 31
_PACKETS_TO_JUDGE: Final = 16


class _Way:
    """The delays of one direction, in ticks from any fixed zero."""

    def __init__(self) -> None:
        self.usual_ticks = 0.0
        self.is_held = False
        # When each was seen and how long it was, oldest first.
        self._holds: deque[tuple[float, float]] = deque()
        self._recent: deque[float] = deque(maxlen=_USUAL_OF_PACKETS)

    def add(self, delay_ticks: float, now_s: float) -> None:
        self._recent.append(delay_ticks)
        ranked = sorted(self._recent)
        self.usual_ticks = ranked[len(ranked) // 2]
        held_ticks, jitter_ticks = delay_ticks - self.usual_ticks, self.usual_ticks - ranked[0]
        if self.is_held:
            # It lasts until the delay is usual again, so a line that has slowed counts only once.
            self.is_held = held_ticks > max(jitter_ticks, 1.0)
        elif held_ticks > 2 * jitter_ticks + _SHORTEST_TICKS and len(ranked) >= _PACKETS_TO_JUDGE:
            # Of the packets that one hold lets go, the first has waited longest.
            self.is_held = True
            self._holds.append((now_s, held_ticks))
        while self._holds and self._holds[0][0] < now_s - _MEMORY_S:
            self._holds.popleft()

    def recurring_ticks(self) -> float:
        if len(self._holds) < _TIMES:
            return 0.0
        return sorted(ticks for _, ticks in self._holds)[-_TIMES] + _UNSEEN_TICKS


class Holds:
    def __init__(self) -> None:
        # The hold to allow for. It is 0 on a line that has none.
        self.ticks = 0.0
        self._up, self._down = _Way(), _Way()
        # Only some up packets are echoed, so down packets measure a hold better. But a server that
        # stalls delays those too, so they count only once the way up has given trouble.
        self._is_up_affected = False

    @property
    def is_holding(self) -> bool:
        """The newest packet either way was held up, on a line that is known for it."""
        return self.ticks > 0 and (self._up.is_held or self._down.is_held)

    def note_down(self, lag_ticks: float, now_s: float) -> None:
        self._down.add(lag_ticks, now_s)

    def note_late_input(self) -> None:
        self._is_up_affected = True

    def allow_for(self, offset: float, now_s: float) -> float:
        """Takes an up packet's offset, and gives what it would have been at the worst moment."""
        up = self._up
        up.add(offset, now_s)
        self._is_up_affected |= up.is_held
        down_ticks = self._down.recurring_ticks() if self._is_up_affected else 0.0
        self.ticks = min(max(up.recurring_ticks(), down_ticks), _LONGEST_TICKS)
        return max(offset, up.usual_ticks + self.ticks) if self.ticks else offset
