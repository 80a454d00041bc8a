"""What a member may ask for, and who sees to it."""

import logging

from pacnet_server.lobby.connection import Connection
from pacnet_server.lobby.rooms import Rooms
from pacnet_server.room.member import Member, Refused
from pacnet_server.room.room import Room
from pacnet_shared.limits import SPECTATORS_PER_ROOM
from pacnet_shared.protocol import messages as m
from pacnet_shared.rules.commands import decode_command

log = logging.getLogger(__name__)


def serve(
    rooms: Rooms, connection: Connection, member: Member, request: m.ClientMessage, now_s: float
) -> None:
    """Raises Refused."""
    if not connection.requests.take(now_s):
        reason = m.NO_ENTRY if isinstance(request, m.EnterRoom) else m.NOT_ALLOWED
        raise Refused(reason, "That is too many requests at once. Wait a moment.")
    room = rooms.room_of(member)
    match request:
        case m.ListRooms():
            for page in rooms.pages():
                member.send(page)
        case m.EnterRoom():
            connection.streamed_s = now_s
            rooms.enter(member, request, now_s)
        case m.Say(text) if text and room and member.stream:
            if not connection.chat.take(now_s):
                raise Refused(m.NOT_ALLOWED, "You are chatting too fast. That was not sent.")
            room.audience.broadcast(m.Chat(member.number, member.label, text))
        case _ if room and member.stream:
            _serve_in_room(rooms, room, member, request, now_s)


def _serve_in_room(
    rooms: Rooms, room: Room, member: Member, request: m.ClientMessage, now_s: float
) -> None:
    match request:
        case m.AddPlayer():
            room.add_player(member, request)
        case m.RemovePlayer(player):
            is_last = list(member.players) == [player]
            if is_last and room.audience.spectators() >= SPECTATORS_PER_ROOM:
                raise Refused(m.NOT_ALLOWED, "There is no space left to watch from.")
            room.remove_player(member, player)
        case m.Ask(code):
            room.ask(member, decode_command(code), now_s)
        case m.Configure(settings, mazes):
            room.moderation.require_owner(member)
            room.configure(settings, rooms.mazes(mazes, m.NOT_ALLOWED) or room.state.mazes)
        case m.Kick(number):
            if target := room.moderation.kick(member, number, now_s):
                rooms.leave(target)
                target.send(m.Refusal(m.PUT_OUT, f"You were kicked from {room.name}."))
        case m.Desynced(tick) if member.stream:
            fields = {"room": room.name, "member": member.number, "tick": tick}
            log.warning("desync", extra={"fields": fields})
            member.send(room.relay.keyframe_for(member.stream))
