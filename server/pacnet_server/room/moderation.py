"""Who decides in a room: its owner, someone standing in for them, or else a vote."""

from collections.abc import Hashable
from typing import Final

from pacnet_server.room.audience import Audience
from pacnet_server.room.kicks import Kicks
from pacnet_server.room.member import Member, Refused
from pacnet_server.room.record import RoomRecord
from pacnet_server.room.votes import Votes
from pacnet_shared.limits import SEAT_KEPT_S
from pacnet_shared.protocol import messages as m

# In a room that its owner has yet to enter, as after a restart, they get this long to arrive.
OWNER_AWAITED_S: Final = SEAT_KEPT_S


class Moderation:
    def __init__(self, record: RoomRecord, audience: Audience, now_s: float) -> None:
        self._record = record
        self._audience = audience
        self._kicks = Kicks(record)
        self._votes = Votes()
        self._stand_in: Member | None = None
        self._awaited_until_s = now_s + OWNER_AWAITED_S

    def is_owner(self, member: Member) -> bool:
        """The default room is the host's, in a game from the menu, and otherwise nobody's."""
        return member.person == self._record.owner if self._record.owner else member.is_host

    def leads(self, member: Member) -> bool:
        return member is self._stand_in or self.is_owner(member)

    def leaders(self) -> list[Member]:
        return [each for each in self._audience.members if self.leads(each)]

    def kicked(self) -> list[m.Kicked]:
        return self._kicks.shown()

    def member_joined(self, member: Member) -> None:
        if self.is_owner(member) and self._stand_in is not None:
            self._stand_in = None
            self._audience.tell(f"{member.label} is back, and owns this room")

    def member_left(self, member: Member) -> None:
        if self.leads(member):
            self._stand_in = None
            self._find_stand_in()

    def sweep(self, now_s: float, wall_s: float) -> None:
        if self._kicks.expire(wall_s):
            self._audience.changed()
        if now_s > self._awaited_until_s:
            self._find_stand_in()

    def _find_stand_in(self) -> None:
        members = self._audience.members
        if self._record.owner and members and not self.leaders():
            self._stand_in = max(members, key=_fitness_to_lead)
            self._audience.tell(f"{self._stand_in.label} runs this room while its owner is away")
            self._audience.changed()

    def require_leader(self, member: Member) -> None:
        if not self.leads(member):
            self._refuse(self.leaders())

    def require_owner(self, member: Member) -> None:
        if not self.is_owner(member):
            self._refuse([each for each in self.leaders() if self.is_owner(each)])

    def _refuse(self, entitled: list[Member]) -> None:
        if not entitled and not self._record.owner:
            text = "The host sets this room's rules. Make a room of your own."
            raise Refused(m.NOT_ALLOWED, text)
        who = entitled[0].label if entitled else "its owner"
        raise Refused(m.NOT_ALLOWED, f"Only {who} can change this room.")

    def carries(self, member: Member, motion: Hashable, words: str, now_s: float) -> bool:
        """Whether the member's word is enough, or their vote makes a majority."""
        members = self._audience.members
        if self.leads(member) or members == [member]:
            return True
        # A stalled line loses nobody their vote, and idling does not lose it in their own case.
        voters = [
            each for each in members if each.is_playing() or (each is motion and each.players)
        ]
        if member not in voters:
            raise Refused(m.NOT_ALLOWED, "Only players can vote. Take a seat first.")
        count, needed = self._votes.cast(motion, member, voters, now_s)
        if needed > 1:
            self._audience.tell(f"{member.label} voted for {words} ({count} of {needed} needed)")
        return count >= needed

    def kick(self, member: Member, number: int, now_s: float, wall_s: float) -> list[Member]:
        """Those who must be put out, once the kick is decided."""
        members = self._audience.members
        target = next((each for each in members if each.number == number), None)
        if target is None or target is member:
            raise Refused(m.NOT_ALLOWED, "Nobody else here has that number.")
        is_own_window = target.person == member.person and self.leads(member)
        if target.is_host or (self.is_owner(target) and not is_own_window):
            raise Refused(m.NOT_ALLOWED, "The room's owner and the host cannot be removed.")
        if self._record.owner and not self.leaders():
            # After a restart, whoever is back first would otherwise be a majority.
            raise Refused(m.NOT_ALLOWED, "Wait a minute for the room's owner to come back.")
        if not self.carries(member, target, f"removing {target.label}", now_s):
            return []
        self._audience.tell(f"{target.label} was removed from the room", but=target)
        if target.person == member.person:
            return [target]
        return self._kicks.add(target, member, members, wall_s)

    def unkick(self, member: Member, tag: int) -> None:
        self.require_leader(member)
        self._kicks.undo(tag)
        self._audience.changed()

    def check_entry(self, member: Member) -> None:
        self._kicks.check_entry(member)

    def check_seat(self, member: Member) -> None:
        self._kicks.check_seat(member, self._audience.members)


def _fitness_to_lead(member: Member) -> tuple[bool, bool, bool]:
    return member.stream is not None, not member.is_bot, bool(member.players)
