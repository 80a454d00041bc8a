"""What stops one person spoiling a room: votes, and limits on pausing."""

from collections.abc import Hashable
from typing import Final

from pacnet_server.lobby.member import Member, Refused
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.protocol.messages import NOT_ALLOWED

VOTE_LASTS_S: Final = 30
# These two apply only while somebody else is playing.
LONGEST_PAUSE_TICKS: Final = 30 * TICKS_PER_S
BETWEEN_PAUSES_S: Final = 90


class Ballots:
    def __init__(self) -> None:
        # By motion, then by member number: when they voted.
        self._votes: dict[Hashable, dict[int, float]] = {}

    def cast(
        self, motion: Hashable, voter: Member, voters: list[Member], now_s: float
    ) -> tuple[int, int]:
        """The votes that a motion has, and the majority that it needs. One that passes is over."""
        self._votes.setdefault(motion, {})[voter.number] = now_s
        numbers = {each.number for each in voters}
        self._votes = {
            each: live
            for each, votes in self._votes.items()
            if (
                live := {
                    n: s for n, s in votes.items() if n in numbers and now_s - s < VOTE_LASTS_S
                }
            )
        }
        count, needed = len(self._votes.get(motion, ())), len(voters) // 2 + 1
        if count >= needed:
            del self._votes[motion]
        return count, needed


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
