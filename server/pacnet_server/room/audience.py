"""A room's members: their streams, and what they are told."""

from typing import Final

from pacnet_server.room.member import Member
from pacnet_server.room.record import RoomRecord
from pacnet_server.stream.relay import Relay
from pacnet_server.stream.router import Router
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.protocol import messages as m
from pacnet_shared.protocol.codec import encode
from pacnet_shared.text import unique_name

PINGS_TICKS: Final = 3 * TICKS_PER_S
# In a bigger crowd than this, spectators come and go unannounced.
_ANNOUNCED_CROWD: Final = 16


class Audience:
    def __init__(self, router: Router) -> None:
        self.members: list[Member] = []
        self._router = router
        self._view_stale = False
        self._view_wait_ticks = 0
        self._pings_shown_ms: dict[Member, int] = {}

    def add(self, member: Member, watching: bool) -> None:
        member.name = unique_name(member.name, self.names_other_than(member))
        self.members.append(member)
        if watching and len(self.members) <= _ANNOUNCED_CROWD:
            self.tell(f"{member.name} is watching", but=member)

    def remove(self, member: Member) -> None:
        self.members.remove(member)
        self.changed()

    def names_other_than(self, member: Member) -> list[str]:
        others = [each for each in self.members if each is not member]
        players = [player.name for each in others for player in each.players.values()]
        return players + [each.label for each in others]

    def spectators(self) -> int:
        return sum(not member.players for member in self.members)

    def open_stream(self, member: Member, relay: Relay, record: RoomRecord) -> None:
        self.close_stream(member)
        stream = member.stream = self._router.open(relay, member.players, member.send_frame)
        stream.set_link(member.link)
        mazes = [maze.text for maze in relay.match.state.mazes]
        keyframe = relay.keyframe_for(stream)
        member.send(m.Start(record.name, stream.stream_id, stream.key, mazes, keyframe, record.id))

    def close_stream(self, member: Member) -> None:
        """Their seats stay theirs."""
        if member.stream is not None:
            self._router.close(member.stream)
            member.stream = None

    def broadcast(self, message: m.ServerMessage, but: Member | None = None) -> None:
        frame = encode(message)
        for member in self.members:
            if member is not but and member.stream is not None:
                member.send_frame(frame)

    def tell(self, text: str, but: Member | None = None) -> None:
        self.broadcast(m.Notice(text), but)

    def changed(self) -> None:
        """Something in the room's view is out of date."""
        self._view_stale = True

    def take_view_due(self, tick: int, passed_ticks: int) -> bool:
        """Whether to send the view now. It lists everyone, so a crowd gets it less often."""
        if tick % PINGS_TICKS == 0 and any(self._ping_has_moved(each) for each in self.members):
            self.changed()
        self._view_wait_ticks -= passed_ticks
        if not self._view_stale or self._view_wait_ticks > 0:
            return False
        self._view_stale, self._view_wait_ticks = False, 2 * len(self.members)
        self._pings_shown_ms = {member: member.link.rtt_ms for member in self.members}
        return True

    def _ping_has_moved(self, member: Member) -> bool:
        shown_ms = self._pings_shown_ms.get(member, 0)
        return bool(member.players) and abs(member.link.rtt_ms - shown_ms) > 15 + shown_ms // 10
