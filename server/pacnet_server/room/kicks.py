"""Who has been kicked from a room, and so who may not come in or sit down."""

from typing import Final, NamedTuple

from pacnet_server.room.member import Member, Refused
from pacnet_shared.protocol import messages as m

BARRED_S: Final = 300


class _Kick(NamedTuple):
    shown: m.Kicked
    person: bytes
    # A new secret is free, so this is barred too, but for the persons who were in the room.
    household: str
    # By person: how many players they had.
    housemates: dict[bytes, int]
    # Outsiders cannot tell a housemate from the same pest, so housemates get no more seats.
    by_outsider: bool
    until_s: float


class Kicks:
    def __init__(self) -> None:
        self._kicks: list[_Kick] = []

    def add(self, target: Member, by: Member, members: list[Member], now_s: float) -> list[Member]:
        """Returns all who must go: the person's every window, or at a second kick their address."""
        by_outsider = by.household != target.household
        again = by_outsider and any(each.household == target.household for each in self._kicks)
        housemates: dict[bytes, int] = {}
        leaving = []
        for each in members:
            is_housemate = each.household == target.household
            if each.person == target.person or (again and is_housemate):
                leaving.append(each)
            elif is_housemate:
                housemates[each.person] = housemates.get(each.person, 0) + len(each.players)
        shown, until_s = m.Kicked(target.tag, target.label), now_s + BARRED_S
        self._kicks.append(
            _Kick(shown, target.person, target.household, housemates, by_outsider, until_s)
        )
        return leaving

    def undo(self, tag: int) -> None:
        self._kicks = [each for each in self._kicks if each.shown.tag != tag]

    def expire(self, now_s: float) -> bool:
        """Whether any has."""
        if not self._kicks or self._kicks[0].until_s > now_s:
            return False
        self._kicks = [each for each in self._kicks if each.until_s > now_s]
        return True

    def shown(self) -> list[m.Kicked]:
        return [each.shown for each in self._kicks[-m.KICKS_PER_ROOM :]]

    def check_entry(self, member: Member) -> None:
        if any(member.person == each.person for each in self._kicks):
            raise Refused(m.NO_ENTRY, "You were removed from this room. Try in a few minutes.")
        for each in self._kicks:
            if member.household == each.household and member.person not in each.housemates:
                text = "Someone at your address was removed from this room. Try in a few minutes."
                raise Refused(m.NO_ENTRY, text)

    def check_seat(self, member: Member, members: list[Member]) -> None:
        has = sum(len(each.players) for each in members if each.person == member.person)
        for each in self._kicks:
            suspect = each.by_outsider and each.household == member.household
            if suspect and has >= each.housemates.get(member.person, 0):
                text = "Someone at your address was just removed. You can play in a few minutes."
                raise Refused(m.NOT_ALLOWED, text)
