"""Who decides in a room: its owner, or else a vote. And whom they have kicked."""

from collections.abc import Hashable
from typing import Final

from pacnet_server.room.audience import Audience
from pacnet_server.room.member import Member, Refused
from pacnet_server.room.seating import Seating
from pacnet_server.room.votes import Votes
from pacnet_shared.protocol import messages as m

BARRED_S: Final = 300


class Moderation:
    def __init__(self, audience: Audience, seating: Seating, owner: Member | None) -> None:
        self.owner = owner
        self._audience = audience
        self._seating = seating
        self._votes = Votes()
        # Households and members that were kicked, and until when.
        self._barred_s: dict[str | Member, float] = {}

    def member_left(self, member: Member) -> None:
        members = self._audience.members
        if member is self.owner and members:
            self.owner = max(members, key=lambda each: (bool(each.stream), bool(each.players)))
            self._audience.tell(f"{self.owner.label} now owns this room")

    def require_owner(self, member: Member) -> None:
        if self.owner is None:
            text = "The host sets this room's rules. Make a room of your own."
            raise Refused(m.NOT_ALLOWED, text)
        if member is not self.owner:
            raise Refused(m.NOT_ALLOWED, f"Only {self.owner.label} can change this room.")

    def carries(self, member: Member, motion: Hashable, words: str, now_s: float) -> bool:
        """Whether the member's word is enough, or their vote makes a majority."""
        if member is self.owner or self._audience.members == [member]:
            return True
        voters = self._seating.present()
        if member not in voters:
            raise Refused(m.NOT_ALLOWED, "Only players can vote. Take a seat first.")
        count, needed = self._votes.cast(motion, member, voters, now_s)
        if needed > 1:
            self._audience.tell(f"{member.label} voted for {words} ({count} of {needed} needed)")
        return count >= needed

    def kick(self, member: Member, number: int, now_s: float) -> Member | None:
        """Who is now barred and must be put out, once the kick is decided."""
        members = self._audience.members
        target = next((each for each in members if each.number == number), None)
        if target is None or target is member:
            raise Refused(m.NOT_ALLOWED, "Nobody else here has that number.")
        if target is self.owner:
            raise Refused(m.NOT_ALLOWED, "A room's owner cannot be kicked.")
        if not self.carries(member, number, f"kicking {target.label}", now_s):
            return None
        self._audience.tell(f"{target.label} was kicked", but=target)
        self._barred_s[target] = now_s + BARRED_S
        # Their address too, unless it is also that of someone who is staying.
        if all(each.household != target.household for each in members if each is not target):
            self._barred_s[target.household] = now_s + BARRED_S
        return target

    def bars(self, member: Member, now_s: float) -> bool:
        self._barred_s = {who: s for who, s in self._barred_s.items() if s > now_s}
        return member in self._barred_s or member.household in self._barred_s
