"""Whether the game stream goes by UDP or inside the TCP connection.

It starts on TCP, which is known to work, and moves to UDP when a probe has been there and back.
"""

from typing import Final

from pacnet_shared.protocol.packets import COOKIE_BYTES

EAGER_PROBE_S: Final = 0.2
PATIENT_PROBE_S: Final = 1.0
EAGER_FOR_S: Final = 3.0
# Beyond two round trips, the second being for asking again.
GIVE_UP_ON_UDP_S: Final = 0.65


class Route:
    def __init__(self, now_s: float, allow_udp: bool) -> None:
        self.allow_udp = allow_udp
        self.by_udp = False
        # The server's name for our address. Sending it back proves that we are really there.
        self.cookie = bytes(COOKIE_BYTES)
        self.probe_at_s = now_s if allow_udp else float("inf")
        self._left_udp_s = now_s
        self._tcp_answering_since_s: float | None = None

    def take_probe(self, now_s: float) -> bool:
        """Whether to send one now."""
        if now_s < self.probe_at_s:
            return False
        eager = now_s - self._left_udp_s < EAGER_FOR_S
        self.probe_at_s = now_s + (EAGER_PROBE_S if eager else PATIENT_PROBE_S)
        if self.by_udp:
            self.probe_at_s = float("inf")
        return True

    def probe_answered(self, cookie: bytes, accepted: bool, now_s: float) -> None:
        self.cookie = cookie
        if self.allow_udp:
            self.by_udp = self.by_udp or accepted
            self.probe_at_s = float("inf") if accepted else now_s

    def note_answer(self, now_s: float) -> None:
        if not self.by_udp and self._tcp_answering_since_s is None:
            self._tcp_answering_since_s = now_s

    def note_silence(self, unanswered_s: float, rtt_s: float, now_s: float) -> None:
        if unanswered_s > 2 * rtt_s + GIVE_UP_ON_UDP_S:
            self._tcp_answering_since_s = None
            if self.by_udp:
                self.by_udp = False
                self.probe_at_s = self._left_udp_s = now_s

    def is_udp_blocked(self, rtt_s: float, now_s: float) -> bool:
        """Only while TCP is being answered: a slow server is not the firewall's fault."""
        since_s = self._tcp_answering_since_s
        waited = since_s is not None and now_s - since_s > 0.5 + 4 * rtt_s
        return self.allow_udp and not self.by_udp and waited
