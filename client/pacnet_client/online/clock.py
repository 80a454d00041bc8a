"""The client's present: which tick it shows, given its own clock.

An *offset* is a tick number less the client's time in ticks. Each sample says what the offset
should have been for one packet; the clock follows the most cautious of the recent ones, by running
a little fast or slow. The samples do not depend on the clock, so there is no loop to oscillate.
"""

from collections import deque
from typing import Final

from pacnet_shared.geometry import TICKS_PER_S

LEAD_WINDOW_S: Final = 2.5
# Long enough to remember the last few gaps in a spectator's stream.
LAG_WINDOW_S: Final = 10.0
# A player's lead is let down slowly, or it would flutter with every lucky spell.
LEAD_SINK_TICKS_PER_S: Final = 1.0

# Errors close at this share a second, but at a speed that nobody notices.
CLOSING_PER_S: Final = 6.0
MAX_SLEW: Final = 0.1
# Further out than this, inputs are arriving late, which is noticed more than the hurry.
HURRY_TICKS: Final = 3.0
HURRIED_SLEW: Final = 0.25
# Beyond this, the line or the server has changed outright: jump, as slewing would take seconds.
JUMP_TICKS: Final = 20.0
# A spectator loses nothing by being out for a while.
SPECTATOR_JUMP_TICKS: Final = 90.0
_SAMPLES_TO_BELIEVE: Final = 4
_SAMPLES_TO_BE_SURE: Final = 120
# What waited unread during a freeze says nothing about the line, and takes a moment to clear.
FROZEN_S: Final = 0.25
THAW_S: Final = 1.0


class RecentPeak:
    """The highest sample of the last few seconds."""

    def __init__(self, span_s: float) -> None:
        self._span_s = span_s
        # Falling in value, so the first is the highest.
        self._samples: deque[tuple[float, float]] = deque()
        self._far_below = 0
        self.added = 0

    def add(self, now_s: float, value: float) -> None:
        samples = self._samples
        self.added += 1
        far_below = bool(samples) and value < samples[0][1] - JUMP_TICKS
        self._far_below = self._far_below + 1 if far_below else 0
        while samples and samples[-1][1] <= value:
            samples.pop()
        samples.append((now_s, value))
        while samples[0][0] < now_s - self._span_s:
            samples.popleft()
        if self._far_below >= _SAMPLES_TO_BELIEVE:
            samples.popleft()

    def highest(self) -> float | None:
        return self._samples[0][1] if self._samples else None


class Clock:
    def __init__(self, tick: int, rtt_s: float, now_s: float) -> None:
        """`tick` has just arrived, in a keyframe that took about `rtt_s` to ask for."""
        arrival = tick - now_s * TICKS_PER_S
        self._first_lead = arrival + min(rtt_s, 0.4) * TICKS_PER_S + 1
        self._lead = RecentPeak(LEAD_WINDOW_S)
        # The highest of a few samples falls short of the line's worst, the more so on a long line.
        self._doubt_ticks = 0.5 + 2 * min(rtt_s, 0.4)
        self._lag = RecentPeak(LAG_WINDOW_S)
        self._lag.add(now_s, -arrival)
        self._steady_lead: float | None = None
        self._offset: float | None = None
        self._read_s = now_s
        self._thawed_s = now_s
        self._leading = True

    def note_heard(self, offset: float, now_s: float) -> None:
        """With this offset, a packet would have reached the server just in time."""
        self._lead.add(now_s, offset)

    def forget_lead(self) -> None:
        """The route has changed, so the old samples say nothing."""
        self._lead = RecentPeak(LEAD_WINDOW_S)
        self._steady_lead = None

    def note_refill(self, confirmed_tick: int, now_s: float) -> None:
        """Until this moment, the client had nothing beyond `confirmed_tick`."""
        if now_s - self._read_s < FROZEN_S and now_s >= self._thawed_s:
            self._lag.add(now_s, now_s * TICKS_PER_S - confirmed_tick)

    def present(self, now_s: float, leading: bool, margin_ticks: float) -> float:
        """A player leads the server, so that inputs arrive in time. A spectator trails it."""
        elapsed_s = max(now_s - self._read_s, 0.0)
        self._read_s = now_s
        if elapsed_s >= FROZEN_S:
            self._thawed_s = now_s + THAW_S
        if leading:
            target = self._lead_target(elapsed_s) + margin_ticks
        else:
            target = -(self._lag.highest() or 0.0) - margin_ticks
        offset = self._offset
        jump_ticks = JUMP_TICKS if leading else SPECTATOR_JUMP_TICKS
        if offset is None or leading != self._leading or abs(target - offset) > jump_ticks:
            offset = target
        else:
            slew = HURRIED_SLEW if leading and abs(target - offset) > HURRY_TICKS else MAX_SLEW
            most = slew * TICKS_PER_S * elapsed_s
            change = (target - offset) * min(CLOSING_PER_S * elapsed_s, 1.0)
            offset += max(-most, min(most, change))
        self._offset, self._leading = offset, leading
        return now_s * TICKS_PER_S + offset

    def _lead_target(self, elapsed_s: float) -> float:
        highest = self._lead.highest()
        if highest is None:
            return self._first_lead
        highest += self._doubt_ticks * max(1 - self._lead.added / _SAMPLES_TO_BE_SURE, 0.0)
        steady = self._steady_lead
        if steady is None or not highest < steady < highest + 3:
            steady = highest
        self._steady_lead = max(highest, steady - LEAD_SINK_TICKS_PER_S * elapsed_s)
        # A stamp is the present rounded up, which is worth half a tick.
        return self._steady_lead - 0.5
