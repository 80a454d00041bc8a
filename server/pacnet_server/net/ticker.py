"""Sixty ticks a second, on a clock that cannot step."""

import logging
from collections import deque
from collections.abc import Callable
from time import perf_counter
from typing import Any, Final

from pacnet_shared.geometry import TICK_S, TICKS_PER_S

log = logging.getLogger(__name__)

# Clients predict through a stall this long, so catching up is seamless. More is let go.
MOST_CATCH_UP_TICKS: Final = 36
# With nobody connected.
DOZE_S: Final = 0.05
_REMEMBERED_TICKS: Final = 60 * TICKS_PER_S


class Ticker:
    """Calls `drain` and then `tick`. `drain` says if it is so busy as to need calling between."""

    def __init__(
        self,
        reactor: Any,
        drain: Callable[[], bool],
        tick: Callable[[float], None],
        may_doze: Callable[[], bool],
        clock: Callable[[], float] = perf_counter,
    ) -> None:
        self.ticks = 0
        self.skipped_ticks = 0
        self._reactor = reactor
        self._drain = drain
        self._tick = tick
        self._may_doze = may_doze
        self._clock = clock
        self._lateness_s: deque[float] = deque(maxlen=_REMEMBERED_TICKS)
        self._finish_s: deque[float] = deque(maxlen=_REMEMBERED_TICKS)
        self._due_s = clock()
        self._call = reactor.callLater(0, self._wake)

    def stop(self) -> None:
        if self._call.active():
            self._call.cancel()

    def _wake(self) -> None:
        busy = False
        try:
            now_s = self._clock()
            busy = self._drain()
            if now_s >= self._due_s:
                self._run_due_ticks(now_s)
        finally:
            now_s = self._clock()
            if self._may_doze() and not busy:
                self._due_s = now_s + DOZE_S
            wait_s = max(self._due_s - now_s, 0.0)
            self._call = self._reactor.callLater(
                min(wait_s, TICK_S / 4) if busy else wait_s, self._wake
            )

    def _run_due_ticks(self, now_s: float) -> None:
        due = int((now_s - self._due_s) / TICK_S) + 1
        skipped = max(due - MOST_CATCH_UP_TICKS, 0)
        if skipped:
            log.warning("overloaded", extra={"fields": {"skipped_ticks": skipped}})
            self.skipped_ticks += skipped
            self._due_s += skipped * TICK_S
        for _ in range(due - skipped):
            due_s = self._due_s
            self._lateness_s.append(now_s - due_s)
            self._due_s += TICK_S
            self.ticks += 1
            self._tick(now_s)
            now_s = self._clock()
            self._finish_s.append(now_s - due_s)

    def status(self) -> dict[str, Any]:
        """From when a tick was due until it began, and until it ended, over the last minute."""
        return {
            "ticks": self.ticks,
            "skipped_ticks": self.skipped_ticks,
            "tick_lateness_ms": _spread_ms(self._lateness_s),
            "tick_finish_ms": _spread_ms(self._finish_s),
        }


def _spread_ms(times_s: deque[float]) -> dict[str, float]:
    times_ms = sorted(1000 * each for each in times_s) or [0.0]
    return {
        "median": round(times_ms[len(times_ms) // 2], 2),
        "p99": round(times_ms[len(times_ms) * 99 // 100], 2),
        "max": round(times_ms[-1], 2),
    }
