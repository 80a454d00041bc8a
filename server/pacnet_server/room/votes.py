"""Counts the votes for a new game or a kick.

Connections and secrets cost nothing to make, so a household's voters share a weight of at most
two. People behind one address can then decide among themselves, but never alone for outsiders.
"""

from collections import Counter
from collections.abc import Hashable
from fractions import Fraction
from typing import Final

from pacnet_server.room.member import Member

VOTE_LASTS_S: Final = 30
_HOUSEHOLD_WEIGHT: Final = 2


class Votes:
    def __init__(self) -> None:
        # By motion and voter: when they voted.
        self._cast_s: dict[tuple[Hashable, Member], float] = {}

    def cast(
        self, motion: Hashable, voter: Member, voters: list[Member], now_s: float
    ) -> tuple[int, int]:
        """The votes that a motion has, and the fewest that it needs. One that passes is over."""
        self._cast_s = {vote: s for vote, s in self._cast_s.items() if now_s - s < VOTE_LASTS_S}
        self._cast_s[motion, voter] = now_s
        ayes = [each for each in voters if (motion, each) in self._cast_s]
        # Someone who shares an address with all of those in favour is their own affair.
        concerned = [motion] if isinstance(motion, Member) else voters
        missing = _votes_missing(ayes, voters, {each.household for each in concerned})
        if not missing:
            self._cast_s = {vote: s for vote, s in self._cast_s.items() if vote[0] != motion}
        return len(ayes), len(ayes) + missing


def _votes_missing(ayes: list[Member], voters: list[Member], concerned: set[str]) -> int:
    screens = Counter(each.household for each in voters)
    players = Counter(each.household for each in voters for _ in each.players)
    weights = {
        each: Fraction(min(players[each.household], _HOUSEHOLD_WEIGHT), screens[each.household])
        for each in voters
    }
    short = sum(weights.values()) / 2 - sum(weights[each] for each in ayes)
    missing = 0
    for weight in sorted((weights[each] for each in voters if each not in ayes), reverse=True):
        if short >= 0:
            short, missing = short - weight, missing + 1
    in_favour = {each.household for each in ayes}
    is_one_sided = len(in_favour) == 1 and len(screens) > 1 and concerned != in_favour
    return max(missing, is_one_sided)
