"""A game and the people around it: who comes and goes, and what they may ask of it."""

import logging
from typing import Final

from pacnet_server.room.audience import Audience
from pacnet_server.room.game import Game, Rules
from pacnet_server.room.member import Member, Refused
from pacnet_server.room.moderation import Moderation
from pacnet_server.room.pauses import Pauses
from pacnet_server.room.record import RoomRecord
from pacnet_server.room.seating import Seating
from pacnet_server.room.services import Services
from pacnet_server.room.starting import Starting
from pacnet_server.stream.relay import Relay
from pacnet_server.stream.router import Router
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.limits import PLAYERS_PER_ROOM, SPECTATORS_PER_ROOM
from pacnet_shared.protocol import messages as m
from pacnet_shared.rules import commands
from pacnet_shared.rules.commands import Command
from pacnet_shared.rules.state import IDLE, LOBBY, OVER, State

log = logging.getLogger(__name__)

# It divides a second.
LOOK_ROUND_TICKS: Final = 10

_NO_SPACE_TO_WATCH: Final = "There is no space left to watch from."


class Room:
    __slots__ = (
        "_pauses", "audience", "game", "moderation", "name", "record", "seating", "starting",
    )  # fmt: skip

    def __init__(
        self,
        record: RoomRecord,
        rules: Rules,
        router: Router,
        services: Services,
        waits: bool,
        now_s: float,
    ) -> None:
        self.name = record.name
        self.record = record
        self.audience = Audience(router)
        self.game = Game(record, self.audience, rules, services)
        self.seating: Seating = self.game.seating
        self.moderation = Moderation(record, self.audience, now_s)
        self.starting = Starting(self.audience, self.moderation, waits)
        self._pauses = Pauses()

    @property
    def state(self) -> State:
        return self.game.state

    @property
    def relay(self) -> Relay:
        return self.game.relay

    def tick(self) -> None:
        game = self.game
        game.step()
        if game.state.tick % LOOK_ROUND_TICKS == 0:
            self._look_round(game.state)
        game.relay.flush()

    def _look_round(self, state: State) -> None:
        if state.tick % TICKS_PER_S == 0:
            self.game.each_second()
        if state.tick >= self.seating.look_due_tick:
            self.seating.look_round()
        self.starting.review(self.relay, LOOK_ROUND_TICKS)
        if state.paused and not state.countdown_ticks:
            keeps_others_waiting = len(self.seating.present()) > 1 or not state.players
            if keeps_others_waiting and self._pauses.has_run_out(LOOK_ROUND_TICKS):
                self.relay.append(Command(commands.RESUME))
        if self.audience.take_view_due(state.tick, LOOK_ROUND_TICKS):
            self.audience.broadcast(self._view())

    # Coming and going.

    def check_entry(self, member: Member, players: list[m.AddPlayer]) -> None:
        self._check_log(m.NO_ENTRY)
        if member not in self.audience.members:
            self.moderation.check_entry(member)
            will_play = bool(players) and not self.seating.lack_of_space(member)
            is_packed = len(self.audience.members) >= PLAYERS_PER_ROOM + SPECTATORS_PER_ROOM
            if is_packed or (self._is_gallery_full() and not will_play):
                raise Refused(m.NO_ENTRY, f"The room {self.name} is full. Try another.")
        elif member.players and not players and self._is_gallery_full():
            raise Refused(m.NO_ENTRY, _NO_SPACE_TO_WATCH)

    def _is_gallery_full(self) -> bool:
        return self.audience.spectators() >= SPECTATORS_PER_ROOM

    def _check_log(self, reason: str) -> None:
        if self.relay.is_full():
            raise Refused(reason, "The room is too busy just now. Try again.")

    def admit(self, member: Member, players: list[m.AddPlayer]) -> None:
        """Also for a member who is back after a drop, and keeps the players that they had."""
        is_first = not self.audience.members
        if self._is_gallery_full():
            # Turned down for a seat, they would be one spectator too many.
            players = [asked._replace(will_wait=True) for asked in players]
        if member not in self.audience.members:
            self.audience.add(member, watching=not players)
            self.moderation.member_joined(member)
            self._log("joined", member)
        self.audience.open_stream(member, self.relay, self.record)
        for player_id in list(member.players)[len(players) :]:
            self._remove_player(member, player_id)
        self.seating.renew_wishes(member, players)
        member.send(self._view())
        member.send(self.game.results.table())
        self.seating.announce(member)
        for asked in players[len(member.players) :]:
            self._add_player(member, asked)
        self.starting.review(self.relay, 0)
        if is_first and not self.starting.held:
            # No lobby for the first in, even with several at one screen.
            self.game.restart()

    def add_player(self, member: Member, asked: m.AddPlayer) -> None:
        self._check_log(m.NOT_ALLOWED)
        self._add_player(member, asked)

    def _add_player(self, member: Member, asked: m.AddPlayer) -> None:
        self.moderation.check_seat(member)
        self.game.add_player(member, asked)

    def give_up_player(self, member: Member, player_id: int) -> None:
        if list(member.players) == [player_id] and self._is_gallery_full():
            raise Refused(m.NOT_ALLOWED, _NO_SPACE_TO_WATCH)
        if player_id in member.players:
            self._remove_player(member, player_id)

    def _remove_player(self, member: Member, player_id: int) -> None:
        self.game.remove_player(member, player_id)
        if member is self._pauses.last_pauser and not member.players and self.seating.present():
            self.relay.append(Command(commands.RESUME))

    def disconnect(self, member: Member) -> None:
        """The computer covers their seats, which stay theirs."""
        self.audience.close_stream(member)
        self.seating.look_due_tick = 0

    def dismiss(self, member: Member) -> None:
        self.audience.close_stream(member)
        for player_id in list(member.players):
            self._remove_player(member, player_id)
        self.audience.remove(member)
        self.moderation.member_left(member)
        self._log("left", member)

    def close(self) -> None:
        """Whoever is still here loses their stream and their players."""
        for member in self.audience.members:
            self.audience.close_stream(member)
        self.game.close()

    # Requests.

    def ask(self, member: Member, command: Command, now_s: float) -> None:
        kind, state = command.kind, self.state
        self._check_log(m.NOT_ALLOWED)
        if kind == commands.NEW_GAME:
            if self.moderation.carries(member, "restart", "a new game", now_s):
                self.game.restart()
            return
        if command.player not in member.players:
            raise Refused(m.NOT_ALLOWED, "Only a player can do that. Take a seat first.")
        steps_away = kind == commands.PRESENCE and command.value == IDLE
        self.seating.set_away(member.players[command.player], steps_away)
        if kind == commands.PAUSE:
            if (state.paused and not state.countdown_ticks) or state.phase in (LOBBY, OVER):
                return
            others = [each for each in self.audience.members if each is not member]
            self._pauses.take_turn(member, any(each.is_playing() for each in others), now_s)
            self.audience.tell(f"{member.players[command.player].name} paused the game", but=member)
        if kind == commands.SET_READY and command.value and member.is_bot:
            self.starting.bot_is_ready(command.player)
        elif kind in (commands.WANT, commands.SET_READY, commands.PAUSE, commands.RESUME):
            self.relay.append(command)

    def configure(self, rules: Rules) -> None:
        self.game.configure(rules)
        self.starting.review(self.relay, 0)

    def _view(self) -> m.RoomView:
        leaders = self.moderation.leaders()
        return m.RoomView(
            leaders[0].number if leaders else 0,
            [member.as_shown(is_owner=member in leaders) for member in self.audience.members],
            self.game.tally.lines(),
            self.record.code,
            self.moderation.kicked(),
            self.starting.held,
            [choice.name for choice in self.game.rules.choices],
        )

    def summary(self, locked: bool = False) -> m.RoomSummary:
        mode, maze = self.state.settings.mode, self.state.maze.name
        players, watching = len(self.seating.everyone()), self.audience.spectators()
        locked = locked or bool(self.record.lock)
        return m.RoomSummary(self.name, mode, maze, players, watching, locked)

    def _log(self, what: str, member: Member) -> None:
        fields = {"room": self.name, "member": member.number, "name": member.name}
        log.info(what, extra={"fields": fields})
