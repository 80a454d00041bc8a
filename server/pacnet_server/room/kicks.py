"""Who has been kicked from a room, and so who may not come in or sit down.

Kicks are kept in the room's record, so they hold while it stands empty and through a restart.
"""

from typing import Final

from pacnet_server.room.member import Member, Refused
from pacnet_server.room.record import Kick, RoomRecord
from pacnet_shared.protocol import messages as m

BARRED_S: Final = 300


class Kicks:
    def __init__(self, record: RoomRecord) -> None:
        self._record = record

    def add(self, target: Member, by: Member, members: list[Member], wall_s: float) -> list[Member]:
        """Returns all who must go: the person's every window, or at a second kick their address."""
        household, kicks = target.household, self._record.kicks
        by_outsider = by.household != household
        again = by_outsider and any(each.household == household for each in kicks)
        housemates: dict[bytes, int] = {}
        leaving = []
        for each in members:
            is_housemate = each.household == household
            if each.person == target.person or (again and is_housemate):
                leaving.append(each)
            elif is_housemate:
                housemates[each.person] = housemates.get(each.person, 0) + len(each.players)
        shown = m.Kicked(target.tag, target.label)
        kick = Kick(shown, target.person, household, housemates, by_outsider, wall_s)
        self._record.kicks = (*kicks, kick)
        return [each for each in leaving if not self._is_immune(each)]

    def undo(self, tag: int) -> None:
        self._record.kicks = tuple(each for each in self._record.kicks if each.shown.tag != tag)

    def expire(self, wall_s: float) -> bool:
        """Whether any has. Setting the clock far back ends a kick too, rather than prolong it."""
        kicks = self._record.kicks
        self._record.kicks = tuple(each for each in kicks if abs(wall_s - each.at_s) < BARRED_S)
        return len(self._record.kicks) < len(kicks)

    def shown(self) -> list[m.Kicked]:
        return [each.shown for each in self._record.kicks[-m.KICKS_PER_ROOM :]]

    def check_entry(self, member: Member) -> None:
        kicks = self._against(member)
        if any(member.person == each.person for each in kicks):
            raise Refused(m.NO_ENTRY, "You were removed from this room. Try in a few minutes.")
        for each in kicks:
            if member.household == each.household and member.person not in each.housemates:
                text = "Someone at your address was removed from this room. Try in a few minutes."
                raise Refused(m.NO_ENTRY, text)

    def check_seat(self, member: Member, members: list[Member]) -> None:
        has = sum(len(each.players) for each in members if each.person == member.person)
        for each in self._against(member):
            suspect = each.by_outsider and each.household == member.household
            if suspect and has >= each.housemates.get(member.person, 0):
                text = "Someone at your address was just removed. You can play in a few minutes."
                raise Refused(m.NOT_ALLOWED, text)

    def _against(self, member: Member) -> tuple[Kick, ...]:
        return () if self._is_immune(member) else self._record.kicks

    def _is_immune(self, member: Member) -> bool:
        return member.is_host or member.person == self._record.owner
