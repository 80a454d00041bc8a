"""What members are shown of the server: its rooms, its rankings, and the ways to invite friends."""

from pacnet_server.lobby.connection import Connection
from pacnet_server.lobby.rooms import Rooms
from pacnet_server.room.member import Member
from pacnet_server.room.rankings import ScoreKeeper, ranking
from pacnet_server.room.record import RoomRecord
from pacnet_server.room.room import Room
from pacnet_server.room.services import Invites
from pacnet_shared.links import INTERNET, TUNNEL_OFF, TUNNEL_OPEN
from pacnet_shared.protocol import messages as m


def room_pages(rooms: Rooms, default: RoomRecord, asker: Connection) -> list[m.RoomList]:
    """The default room first, then the busiest. A guest of one room sees only that."""
    access = asker.access
    empty = m.RoomSummary(default.name, default.settings.mode, default.mazes[0].name, 0, 0, False)
    listed = {default.name: empty} if access.lobby else {}
    for key, room in rooms.by_name.items():
        if access.lobby or room.record.code == access.code:
            needs_code = not access.everywhere and room.record is not default
            listed[key] = room.summary(locked=needs_code)
    ordered = sorted(listed.values(), key=lambda each: (each.name != default.name, -each.players))
    return [
        m.RoomList(first, len(ordered), ordered[first : first + m.ROOMS_PER_PAGE])
        for first in range(0, len(ordered) or 1, m.ROOMS_PER_PAGE)
    ]


def ranking_page(scores: ScoreKeeper | None, first: int) -> m.RankingList:
    """The best filled first."""
    boards = scores.rankings() if scores else {}
    names = sorted(boards, key=lambda board: (-len(boards[board]), board))
    page = [ranking(board, boards[board]) for board in names[first : first + m.RANKINGS_PER_PAGE]]
    return m.RankingList(first, len(names), page)


def invitation(
    invites: Invites | None, room: Room, member: Member, tunnelled: bool, needs_code: bool
) -> m.Invitation:
    code = room.record.code
    links = invites.links(room.name, code) if invites else []
    if tunnelled:
        # The addresses of the host's home network are no business of a guest from outside.
        links = [link for link in links if link.reach == INTERNET]
    tunnel, text = invites.tunnel() if invites else (TUNNEL_OFF, "")
    return m.Invitation(
        room.name,
        code,
        links[: m.INVITE_LINKS],
        needs_code=needs_code or tunnel == TUNNEL_OPEN,
        may_renew=room.moderation.is_owner(member),
        may_tunnel=member.is_host and invites is not None,
        tunnel=tunnel,
        tunnel_text=text[: m.LINE_CHARS] if member.is_host else "",
    )
