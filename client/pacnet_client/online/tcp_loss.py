"""Loss as it shows through TCP: nothing goes missing, but everything stalls until it is resent.

A segment that is lost with nothing behind it waits for a timer of 200 ms or more. With others
behind it, TCP sees the gap in about a round trip. So on a line that stalls, each input is followed
by more packets, and is stamped far enough ahead to be resent in time.
"""

from collections import deque
from typing import Final

from pacnet_shared.geometry import TICKS_PER_S

# The line counts as lossy above the first share of packets, and until it is below the second.
_LOSSY: Final = 0.004
_CLEAN: Final = 0.001
_ROUND_TRIPS_TO_RESEND: Final = 1.25
# For the packet behind to be sent, and for jitter.
_SPARE_TICKS: Final = 4
# The server takes no stamp that is much further ahead.
_MOST_MARGIN_TICKS: Final = 20


class TcpLoss:
    def __init__(self) -> None:
        self.is_lossy = False
        self._lag_ticks = float("inf")
        self._offsets: deque[float] = deque(maxlen=3)

    def was_resent(self, lag_ticks: float, rtt_s: float) -> bool:
        """Of the newest down packet. Ours are taken to fare the same."""
        before, self._lag_ticks = self._lag_ticks, lag_ticks
        return lag_ticks - before > rtt_s * TICKS_PER_S + _SPARE_TICKS

    def judge(self, loss: float) -> None:
        self.is_lossy = loss > (_CLEAN if self.is_lossy else _LOSSY)

    def margin_ticks(self, rtt_s: float) -> float:
        resend_ticks = _ROUND_TRIPS_TO_RESEND * rtt_s * TICKS_PER_S + _SPARE_TICKS
        return min(resend_ticks, _MOST_MARGIN_TICKS)

    def without_stalls(self, offset: float) -> float:
        """The margin allows for stalls already, so the clock must not add them again."""
        self._offsets.append(offset)
        return min(self._offsets) if self.is_lossy else offset
