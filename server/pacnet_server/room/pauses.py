"""Limits on pausing. They apply only while somebody else is playing."""

from typing import Final

from pacnet_server.room.member import Member, Refused
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.protocol.messages import NOT_ALLOWED

LONGEST_PAUSE_TICKS: Final = 30 * TICKS_PER_S
BETWEEN_PAUSES_S: Final = 90


class Pauses:
    def __init__(self) -> None:
        self._paused_s: dict[int, float] = {}
        self._waited_ticks = 0

    def take_turn(self, member: Member, in_company: bool, now_s: float) -> None:
        self._paused_s = {n: s for n, s in self._paused_s.items() if now_s - s < BETWEEN_PAUSES_S}
        if in_company:
            if member.number in self._paused_s:
                wait_s = BETWEEN_PAUSES_S - int(now_s - self._paused_s[member.number])
                raise Refused(NOT_ALLOWED, f"You can pause again in {wait_s} s.")
            self._paused_s[member.number] = now_s
        self._waited_ticks = 0

    def has_run_out(self, ticks: int) -> bool:
        """Count `ticks` more of others being kept waiting."""
        self._waited_ticks += ticks
        return self._waited_ticks >= LONGEST_PAUSE_TICKS
