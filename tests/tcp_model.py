"""One direction of a TCP connection over a simulated line, as today's systems run it.

Data arrives in order. A lost segment is sent again a quarter of a round trip after a later one has
been acknowledged (RFC 8985). With no later one it waits for the timer, which is the round trip plus
TCP's least retransmission time, and doubles. Each loss also narrows the congestion window.
"""

from collections import deque
from dataclasses import dataclass

LEAST_RETRANSMISSION_S = 0.2


@dataclass(eq=False)
class Segment:
    # One for each write that it carries.
    arrivals: list
    # Counts transmissions, so it changes when the segment is sent again.
    number: int = 0
    timeouts: int = 0
    has_arrived: bool = False


class TcpWay:
    """`screen` has the line, and the world whose time this is. `way` is up or down."""

    def __init__(self, screen, way):
        self._screen, self._world, self._way = screen, screen.world, way
        self._unsent = []
        self._undelivered = deque()
        self._lost = []
        self._sent = self._in_flight = self._narrowed_at = 0
        self._window, self._threshold = 10.0, float("inf")
        self._clear_s = 0.0

    def send(self, arrive):
        self._unsent.append(arrive)
        self._send_more()

    def _send_more(self):
        if self._unsent and self._in_flight < int(self._window):
            segment, self._unsent = Segment(self._unsent), []
            self._undelivered.append(segment)
            self._in_flight += 1
            self._transmit(segment)

    def _transmit(self, segment):
        world, line = self._world, self._screen.line
        self._sent = segment.number = self._sent + 1
        arrival_s = self._screen.arrival_s(self._way)
        # Tests use a loss of 1 for a firewall that drops only UDP.
        if world.random.random() < line.loss < 1:
            self._lost.append(segment)
            timer_s = (line.rtt_ms / 1000 + LEAST_RETRANSMISSION_S) * 2**segment.timeouts
            world.at(world.now_s + timer_s, self._time_out, segment, segment.number)
        else:
            self._clear_s = max(self._clear_s, arrival_s)
            world.at(self._clear_s, self._arrive, segment)

    def _arrive(self, segment):
        world, rtt_s = self._world, self._screen.line.rtt_ms / 1000
        segment.has_arrived = True
        world.at(world.now_s + rtt_s / 2, self._acknowledged)
        if self._lost:
            world.at(world.now_s + rtt_s / 2 + rtt_s / 4, self._resend_before, segment.number)
        while self._undelivered and self._undelivered[0].has_arrived:
            for arrive in self._undelivered.popleft().arrivals:
                arrive()

    def _acknowledged(self):
        # Only a window that is being used grows.
        if self._window < self._threshold or self._in_flight >= int(self._window):
            self._window += 1 if self._window < self._threshold else 1 / self._window
        self._in_flight -= 1
        self._send_more()

    def _resend_before(self, number):
        for segment in [each for each in self._lost if each.number < number]:
            self._resend(segment)

    def _time_out(self, segment, number):
        if segment.number == number:
            segment.timeouts += 1
            self._resend(segment)
            self._window = 1.0

    def _resend(self, segment):
        if segment.number > self._narrowed_at:
            self._narrowed_at = self._sent
            # CUBIC's factor.
            self._window = self._threshold = max(min(self._window, 20) * 0.7, 2.0)
        self._lost.remove(segment)
        self._transmit(segment)
