"""Counts the votes for a new game or a kick."""

from collections.abc import Hashable
from typing import Final

from pacnet_server.room.member import Member

VOTE_LASTS_S: Final = 30


class Votes:
    def __init__(self) -> None:
        # By motion and voter: when they voted.
        self._cast_s: dict[tuple[Hashable, Member], float] = {}

    def cast(
        self, motion: Hashable, voter: Member, voters: list[Member], now_s: float
    ) -> tuple[int, int]:
        """The votes that a motion has, and the majority that it needs. One that passes is over."""
        self._cast_s = {vote: s for vote, s in self._cast_s.items() if now_s - s < VOTE_LASTS_S}
        self._cast_s[motion, voter] = now_s
        count = sum((motion, each) in self._cast_s for each in voters)
        needed = len(voters) // 2 + 1
        if count >= needed:
            self._cast_s = {vote: s for vote, s in self._cast_s.items() if vote[0] != motion}
        return count, needed
