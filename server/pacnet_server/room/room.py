"""One game and the people around it: each tick, and what they ask of it."""

import logging
from typing import Final

from pacnet_server.room.audience import Audience
from pacnet_server.room.member import Member, Refused
from pacnet_server.room.moderation import Moderation
from pacnet_server.room.pauses import Pauses
from pacnet_server.room.results import Results
from pacnet_server.room.seating import Seating
from pacnet_server.room.services import Services
from pacnet_server.stream.relay import Relay
from pacnet_server.stream.router import Router
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.match import Match
from pacnet_shared.mazes.model import Maze
from pacnet_shared.protocol import messages as m
from pacnet_shared.rules import commands
from pacnet_shared.rules import events as kinds
from pacnet_shared.rules.commands import Command
from pacnet_shared.rules.events import Event
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.setup import new_state
from pacnet_shared.rules.state import LOBBY, OVER

log = logging.getLogger(__name__)

LOOK_ROUND_TICKS: Final = 10
# A multiple of the heartbeat, so that a quiet room's checksums cost no extra packets.
AUDIT_TICKS: Final = 2 * TICKS_PER_S


class Room:
    def __init__(
        self,
        name: str,
        settings: Settings,
        mazes: tuple[Maze, ...],
        router: Router,
        services: Services,
        owner: Member | None,
        password: bytes = b"",
    ) -> None:
        self.name = name
        self.password = password
        self.audience = Audience(router)
        self._pauses = Pauses()
        self._random_bytes = services.random_bytes
        self._recorder = services.new_recorder() if services.new_recorder else None
        self._results = Results(self.audience, services, self._recorder)
        self._begin_match(settings, mazes)
        self.seating = Seating(self.audience, self.relay)
        self.moderation = Moderation(self.audience, self.seating, owner)

    def _begin_match(self, settings: Settings, mazes: tuple[Maze, ...]) -> None:
        self.state = new_state(settings, mazes, int.from_bytes(self._random_bytes(4)))
        self.relay = Relay(Match(self.state))
        self._hunted = False
        self._results.begin_game()
        self._results.show_table(self.state)
        if self._recorder is not None:
            self._recorder.restart(self.state)

    # Each tick.

    def tick(self) -> None:
        relay = self.relay
        events = relay.advance()
        tick, applied = self.state.tick, relay.match.applied
        if self._recorder is not None and (events or applied or tick % TICKS_PER_S == 0):
            self._recorder.stepped(self.state, applied, events)
        for event in events:
            self._react(event)
        if tick % LOOK_ROUND_TICKS == 0:
            self._look_round()
            if tick % AUDIT_TICKS == 0:
                relay.audit()
        relay.flush()

    def _react(self, event: Event) -> None:
        kind = event.kind
        if kind == kinds.CAUGHT:
            self.relay.hurry()
        elif kind == kinds.GAME_BEGAN:
            self._results.begin_game()
        elif kind == kinds.GAME_ENDED:
            self._results.bank_all(self.state)
            winner = self.seating.name_of(event.value)
            if winner is not None:
                self._results.count_win(winner)
            self._log("game ended", score=self.state.score, level=self.state.level)

    def _look_round(self) -> None:
        state = self.state
        self.seating.look_round()
        if state.hunted != self._hunted:
            self._hunted = state.hunted
            self._results.show_table(state)
        waiting = state.paused and not state.countdown_ticks and len(self.seating.present()) != 1
        if waiting and self._pauses.has_run_out(LOOK_ROUND_TICKS):
            self.relay.append(Command(commands.RESUME))
        if self.audience.take_view_due(state.tick, LOOK_ROUND_TICKS):
            self.audience.broadcast(self._view())

    # Coming and going.

    def admit(self, member: Member, players: list[m.AddPlayer]) -> None:
        """Also for a member who is back after a drop, and keeps the players that they had."""
        if member not in self.audience.members:
            self.audience.add(member, watching=not players)
            self._log("joined", member=member.number, name=member.name)
        self.audience.open_stream(member, self.relay, self.name)
        for player_id in list(member.players)[len(players) :]:
            self.remove_player(member, player_id)
        self.seating.renew_wishes(member, players)
        member.send(self._view())
        member.send(self._results.table())
        self.seating.announce(member)
        for asked in players[len(member.players) :]:
            self.add_player(member, asked)

    def add_player(self, member: Member, asked: m.AddPlayer) -> None:
        objection = self.seating.objection(asked)
        if objection is not None:
            member.send(objection)
            return
        player_id = self.seating.add(member, asked)
        if self._recorder is not None:
            self._recorder.named(player_id, member.players[player_id].name)

    def remove_player(self, member: Member, player_id: int) -> None:
        if player_id in member.players:
            self._results.bank(self.state, member, player_id)
            self.seating.remove(member, player_id)

    def dismiss(self, member: Member) -> None:
        self.audience.close_stream(member)
        for player_id in list(member.players):
            self.remove_player(member, player_id)
        self.audience.remove(member)
        self.moderation.member_left(member)
        self._log("left", member=member.number, name=member.name)

    def close(self) -> None:
        """Whoever is still here loses their stream and their players."""
        for member in self.audience.members:
            self.audience.close_stream(member)
        try:
            self._results.bank_all(self.state)
            if self._recorder is not None:
                self._recorder.close()
        finally:
            self.seating.forget_all()

    # Requests.

    def ask(self, member: Member, command: Command, now_s: float) -> None:
        kind, state = command.kind, self.state
        if kind == commands.NEW_GAME:
            if self.moderation.carries(member, "restart", "a new game", now_s):
                self._results.bank_all(state)
                self.relay.append(Command(commands.NEW_GAME))
            return
        if command.player not in member.players:
            raise Refused(m.NOT_ALLOWED, "Only a player can do that. Take a seat first.")
        self.seating.look_round(awake_player=command.player)
        if kind == commands.PAUSE:
            if (state.paused and not state.countdown_ticks) or state.phase in (LOBBY, OVER):
                return
            self._pauses.take_turn(member, len(self.seating.present()) > 1, now_s)
            self.audience.tell(f"{member.players[command.player].name} paused the game", but=member)
        if kind in (commands.WANT, commands.SET_READY, commands.PAUSE, commands.RESUME):
            self.relay.append(command)

    def configure(self, settings: Settings, mazes: tuple[Maze, ...]) -> None:
        """Settings are fixed for a match, so this begins another with the same people."""
        old = self.state
        self._results.bank_all(old)
        connected = [member for member in self.audience.members if member.stream is not None]
        for member in connected:
            self.audience.close_stream(member)
        self._begin_match(settings, mazes)
        self.seating.move_to(self.relay)
        for member in connected:
            self.audience.open_stream(member, self.relay, self.name)
        same_mazes = [maze.text for maze in mazes] == [maze.text for maze in old.mazes]
        if settings != old.settings or not same_mazes:
            self.audience.tell("The room's settings have changed")

    def _view(self) -> m.RoomView:
        owner = self.moderation.owner
        people = self.audience.people()
        return m.RoomView(owner.number if owner else 0, people, self._results.tally())

    def summary(self) -> m.RoomSummary:
        mode, maze = self.state.settings.mode, self.state.maze.name
        players, watching = len(self.seating.everyone()), self.audience.spectators()
        return m.RoomSummary(self.name, mode, maze, players, watching, bool(self.password))

    def _log(self, what: str, **fields: object) -> None:
        log.info(what, extra={"fields": {"room": self.name, **fields}})
