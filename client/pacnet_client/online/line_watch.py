"""Watches one connection's line: whether it is dead, and what to tell the server of it."""

from typing import Final

from pacnet_client.online.stream import Stream
from pacnet_shared.protocol.messages import LinkReport

# Longer than this without an answer by either route, and the connection is taken for dead.
DEAD_AFTER_S: Final = 3.0
# UDP may come through an outage or a change of address that TCP did not, so TCP is then asked.
DOUBTFUL_AFTER_S: Final = 0.5
# Long enough for several of TCP's resends.
ANSWER_WITHIN_S: Final = 8.0
# A longer gap between looks was our own freeze, and says nothing about the line.
FROZEN_AFTER_S: Final = 0.5
SOONEST_REPORT_S: Final = 0.5
# Outside a room, nothing else tells the server that we are there.
LATEST_REPORT_S: Final = 15.0
# While the game flows by UDP, a quiet TCP connection is forgotten: by some proxies in a minute.
LONGEST_QUIET_S: Final = 45.0


class LineWatch:
    """`stream` is None outside a room."""

    def __init__(self, now_s: float) -> None:
        self._looked_s = self._reported_s = self._answered_s = now_s
        self._asked_s: float | None = None
        self._in_doubt = False
        self._report = LinkReport(0, 0)

    def expect_answer(self) -> None:
        self._asked_s = self._asked_s or self._looked_s

    def answered(self) -> None:
        """Any frame from the server will do."""
        self._asked_s, self._in_doubt, self._answered_s = None, False, self._looked_s

    def is_dead(self, stream: Stream | None, now_s: float) -> bool:
        away_s, self._looked_s = now_s - self._looked_s, now_s
        if away_s > FROZEN_AFTER_S:
            self._asked_s = self._asked_s and now_s
            if stream is not None:
                stream.waiting_since_s = stream.waiting_since_s and now_s
        silent_s = unanswered_s(stream, now_s) if stream else 0.0
        self._in_doubt |= silent_s > DOUBTFUL_AFTER_S or away_s > DEAD_AFTER_S
        return silent_s > DEAD_AFTER_S or now_s - (self._asked_s or now_s) > ANSWER_WITHIN_S

    def take_report(self, stream: Stream | None, now_s: float) -> LinkReport | None:
        """The server paces its packets by this, and shows the ping to others."""
        if now_s - self._reported_s < SOONEST_REPORT_S or self._asked_s is not None:
            return None
        report = last = self._report
        if stream is not None:
            rtt_ms, loss_pct = round(stream.rtt_s * 1000), round(stream.loss * 100)
            extra_ticks = round(stream.extra_lead_ticks)
            report = LinkReport(min(rtt_ms, 10_000), min(loss_pct, 100), extra_ticks)
        rtt_moved = abs(report.rtt_ms - last.rtt_ms) > 8 + last.rtt_ms // 10
        loss_moved = abs(report.loss_pct - last.loss_pct) > last.loss_pct // 2
        lead_moved = abs(report.extra_lead_ticks - last.extra_lead_ticks) > 1
        if rtt_moved or loss_moved or lead_moved:
            self._report = report
        elif not (self._in_doubt or self._has_been_quiet(stream, now_s)):
            return None
        self._reported_s = self._asked_s = now_s
        return self._report

    def _has_been_quiet(self, stream: Stream | None, now_s: float) -> bool:
        if stream is None:
            return now_s - self._reported_s >= LATEST_REPORT_S
        return now_s - self._answered_s >= LONGEST_QUIET_S


def unanswered_s(stream: Stream, now_s: float) -> float:
    """How long the server has been silent, beyond what the line explains."""
    return now_s - (stream.waiting_since_s or now_s) - stream.rtt_s
