"""What a member may ask for, and who sees to it.

Serving is a generator, since a request that brings mazes takes several steps. Others take none.
"""

import logging

from pacnet_server.lobby import listings
from pacnet_server.lobby.admission import Admission, refuse_in_clear
from pacnet_server.lobby.connection import Connection
from pacnet_server.lobby.connections import Connections
from pacnet_server.lobby.directory import Directory
from pacnet_server.lobby.entrance import Entrance
from pacnet_server.lobby.limits import AddressLimits
from pacnet_server.lobby.maze_library import MazeLibrary
from pacnet_server.lobby.rooms import Rooms
from pacnet_server.room.game import Rules
from pacnet_server.room.member import Member, Refused
from pacnet_server.room.room import Room
from pacnet_server.room.services import Services
from pacnet_shared.errors import PacnetError
from pacnet_shared.protocol import messages as m
from pacnet_shared.rules.commands import decode_command
from pacnet_shared.steps import Steps

log = logging.getLogger(__name__)


class Requests:
    def __init__(
        self,
        services: Services,
        limits: AddressLimits,
        library: MazeLibrary,
        directory: Directory,
        admission: Admission,
        rooms: Rooms,
        entrance: Entrance,
        connections: Connections,
    ) -> None:
        self._services = services
        self._limits = limits
        self._library = library
        self._directory = directory
        self._admission = admission
        self._rooms = rooms
        self._entrance = entrance
        self._connections = connections

    def serve(
        self, connection: Connection, member: Member, request: m.ClientMessage, now_s: float
    ) -> Steps[None]:
        """Whatever goes wrong, the member is told and the server goes on."""
        try:
            yield from self._serve(connection, member, request, now_s)
        except Refused as refused:
            member.send(refused.refusal)
        except PacnetError as error:
            member.send(Refused(reason_against(request), str(error)).refusal)
        except Exception:
            if room := self._rooms.room_of(member):
                self._rooms.abandon(room)
            else:
                log.exception("request failed", extra={"fields": {"member": member.number}})

    def _serve(
        self, connection: Connection, member: Member, request: m.ClientMessage, now_s: float
    ) -> Steps[None]:
        room = self._rooms.room_of(member) if member.stream else None
        # A screen that lies open asks for these by itself, so they are no sign of its user.
        if room is not None and not isinstance(request, m.AskInvitation | m.ListRooms):
            room.starting.heard_from(member)
        match request:
            case m.ListRooms():
                for page in listings.room_pages(self._rooms, self._directory.default, connection):
                    member.send(page)
            case m.ListRankings(first):
                if room is not None:
                    room.game.results.show_table(room.state.hunted)
                member.send(listings.ranking_page(self._services.scores, first))
            case m.EnterRoom():
                yield from self._enter(connection, member, request, now_s)
            case m.SendMaze(name, packed):
                connection.keep_maze(name, packed)
            case m.AskMaze(name):
                allowance = self._limits.of(connection.household)
                (maze,) = yield from self._library.load(
                    self._library.choose([name], {}), allowance, now_s
                )
                member.send(m.MazeText(name, maze.text))
            case m.Configure() if room:
                yield from self._configure(connection, member, room, request, now_s)
            case m.Say(text) if room and text:
                allowance = self._limits.of(connection.household)
                if not connection.chat.take(now_s) or not (
                    allowance.trusted or allowance.chat.take(now_s)
                ):
                    raise Refused(m.NOT_ALLOWED, "You are chatting too fast. That was not sent.")
                room.audience.broadcast(m.Chat(member.number, member.label, text, member.tag))
            case m.AskInvitation() | m.SetTunnel() | m.RenewCode() | m.SetPassword() if room:
                self._invite(connection, member, room, request)
            case _ if room:
                self._serve_in_room(member, room, request, now_s)

    def _serve_in_room(
        self, member: Member, room: Room, request: m.ClientMessage, now_s: float
    ) -> None:
        match request:
            case m.AddPlayer():
                room.add_player(member, request)
            case m.RemovePlayer(player):
                room.give_up_player(member, player)
            case m.Ask(code):
                room.ask(member, decode_command(code), now_s)
            case m.Kick(number):
                how = member.label if room.moderation.leads(member) else "A vote of the players"
                for target in room.moderation.kick(member, number, now_s, self._services.wall_s()):
                    self._rooms.leave(target)
                    target.send(m.Refusal(m.PUT_OUT, f"{how} removed you from the room."))
                self._directory.mark_used(room.record)
            case m.SignScores(name):
                room.game.sign_scores(member, name)
            case m.Unkick(tag):
                room.moderation.unkick(member, tag)
                self._directory.mark_used(room.record)

    def _enter(
        self, connection: Connection, member: Member, asked: m.EnterRoom, now_s: float
    ) -> Steps[None]:
        try:
            room = yield from self._entrance.find(connection, member, asked, now_s)
        except (Refused, PacnetError):
            raise
        except Exception:
            # Left to `serve`, this would end the room that the member is still in.
            log.exception("room failed", extra={"fields": {"room": asked.room}})
            raise Refused(m.NO_ENTRY, "A fault in the server stopped that room.") from None
        connection.streamed_s = now_s
        self._rooms.enter(member, room, asked.players)

    def _configure(
        self, connection: Connection, member: Member, room: Room, asked: m.Configure, now_s: float
    ) -> Steps[None]:
        room.moderation.require_leader(member)
        rules = room.game.rules._replace(settings=asked.settings)
        choices = self._library.choose(asked.mazes, connection.sent_mazes) or rules.choices
        if choices != rules.choices:
            allowance = self._limits.of(connection.household)
            mazes = yield from self._library.load(choices, allowance, now_s)
            rules = Rules(asked.settings, choices, mazes)
        if room is self._rooms.room_of(member):
            room.moderation.require_leader(member)
            room.configure(rules)
            # A stand-in's changes last only while the room is in use.
            if room.moderation.is_owner(member):
                self._directory.set_rules(room.record, rules.settings, rules.choices)

    def _invite(
        self, connection: Connection, member: Member, room: Room, request: m.ClientMessage
    ) -> None:
        record, invites, old_code = room.record, self._services.invites, room.record.code
        match request:
            case m.SetTunnel(wanted):
                if not member.is_host or invites is None:
                    raise Refused(m.NOT_ALLOWED, "Only the host can open or close the tunnel.")
                invites.set_tunnel(wanted)
            case m.RenewCode():
                room.moderation.require_owner(member)
                self._directory.renew_code(record)
                room.audience.changed()
            case m.SetPassword(password):
                refuse_in_clear(connection.arrival, password, m.NOT_ALLOWED)
                room.moderation.require_owner(member)
                if not record.owner:
                    raise Refused(m.NOT_ALLOWED, "This room has the server's own password.")
                self._directory.set_password(record, password)
                room.audience.tell(f"The room has {'a new' if password else 'no'} password now")
                room.audience.changed()
        if record.code != old_code:
            self._connections.replace_code(old_code, room)
        tunnelled, needs_code = connection.arrival.tunnelled, self._admission.needs_code(record)
        member.send(listings.invitation(invites, room, member, tunnelled, needs_code))


def reason_against(request: m.ClientMessage) -> str:
    return m.NO_ENTRY if isinstance(request, m.EnterRoom) else m.NOT_ALLOWED
