"""Limits on pausing. They apply only while somebody else is playing."""

from typing import Final

from pacnet_server.room.member import Member, Refused
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.protocol.messages import NOT_ALLOWED
from pacnet_shared.rate_limit import Bucket

LONGEST_PAUSE_TICKS: Final = 30 * TICKS_PER_S
BETWEEN_PAUSES_S: Final = 90
HOUSEHOLD_PAUSES: Final = 3


class Pauses:
    def __init__(self) -> None:
        self.last_pauser: Member | None = None
        self._paused_s: dict[bytes, float] = {}
        self._households: dict[str, Bucket] = {}
        self._waited_ticks = 0

    def take_turn(self, member: Member, in_company: bool, now_s: float) -> None:
        if in_company:
            self._charge(member, now_s)
        self.last_pauser, self._waited_ticks = member, 0

    def _charge(self, member: Member, now_s: float) -> None:
        self._paused_s = {
            who: s for who, s in self._paused_s.items() if now_s - s < BETWEEN_PAUSES_S
        }
        self._households = {
            who: each for who, each in self._households.items() if not each.is_full(now_s)
        }
        if member.person in self._paused_s:
            wait_s = BETWEEN_PAUSES_S - int(now_s - self._paused_s[member.person])
            raise Refused(NOT_ALLOWED, f"You can pause again in {wait_s} s.")
        fresh = Bucket(HOUSEHOLD_PAUSES, 1 / BETWEEN_PAUSES_S)
        if not self._households.setdefault(member.household, fresh).take(now_s):
            raise Refused(NOT_ALLOWED, "People at your address have paused too often. Play on.")
        self._paused_s[member.person] = now_s

    def has_run_out(self, ticks: int) -> bool:
        """Count `ticks` more of others being kept waiting."""
        self._waited_ticks += ticks
        return self._waited_ticks >= LONGEST_PAUSE_TICKS
