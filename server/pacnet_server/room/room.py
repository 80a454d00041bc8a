"""One game and the people around it: each tick, and what they ask of it."""

import logging
from typing import Final, NamedTuple

from pacnet_server.room.audience import Audience
from pacnet_server.room.member import Member, Participant, Refused
from pacnet_server.room.moderation import Moderation
from pacnet_server.room.pauses import Pauses
from pacnet_server.room.rankings import NamedMaze
from pacnet_server.room.record import MazeChoice, RoomRecord
from pacnet_server.room.results import Results
from pacnet_server.room.seating import Seating
from pacnet_server.room.services import Services
from pacnet_server.room.starting import Starting
from pacnet_server.room.tally import Tally
from pacnet_server.stream.relay import Relay
from pacnet_server.stream.router import Router
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.limits import PLAYERS_PER_ROOM, SPECTATORS_PER_ROOM
from pacnet_shared.match import Match
from pacnet_shared.mazes.generator import RANDOM
from pacnet_shared.mazes.model import Maze
from pacnet_shared.protocol import messages as m
from pacnet_shared.rules import commands
from pacnet_shared.rules import events as kinds
from pacnet_shared.rules.commands import Command
from pacnet_shared.rules.events import Event
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.setup import new_state
from pacnet_shared.rules.state import IDLE, LOBBY, OVER

log = logging.getLogger(__name__)

LOOK_ROUND_TICKS: Final = 10
# A multiple of the heartbeat, so that a quiet room's checksums cost no extra packets.
AUDIT_TICKS: Final = 2 * TICKS_PER_S

_ANY_RANDOM: Final = MazeChoice(RANDOM)
_NO_SPACE_TO_WATCH: Final = "There is no space left to watch from."


class Rules(NamedTuple):
    settings: Settings
    choices: tuple[MazeChoice, ...]
    # One for each choice.
    mazes: tuple[Maze, ...]


class Room:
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
        self.moderation = Moderation(record, self.audience, now_s)
        self.starting = Starting(self.audience, self.moderation, waits)
        self._pauses = Pauses()
        self._tally = Tally()
        self._random_bytes = services.random_bytes
        self._recorder = services.new_recorder() if services.new_recorder else None
        self._results = Results(self.audience, services, self._recorder)
        self._begin_match(rules)
        self.seating = Seating(self.audience, self.relay)

    def _begin_match(self, rules: Rules) -> None:
        self.rules = rules
        self.state = new_state(rules.settings, rules.mazes, int.from_bytes(self._random_bytes(4)))
        self.relay = Relay(Match(self.state))
        self._next_mazes: tuple[Maze, ...] = ()
        self.starting.begin_match()
        # Every game on a new random maze counts in one ranking.
        ranked: list[NamedMaze] = [
            _ANY_RANDOM if _is_drawn_anew(choice) else maze
            for choice, maze in zip(rules.choices, rules.mazes, strict=True)
        ]
        self._results.begin_match(rules.settings, ranked)
        if self._recorder is not None:
            self._recorder.restart(self.state)

    def _change_match(self, rules: Rules) -> None:
        """Settings and mazes are fixed for a match, so this begins another with the same people."""
        connected = [member for member in self.audience.members if member.stream is not None]
        for member in connected:
            self.audience.close_stream(member)
        self._begin_match(rules)
        self.seating.move_to(self.relay)
        for member in connected:
            self.audience.open_stream(member, self.relay, self.record)

    def wants_next_mazes(self) -> bool:
        return not self._next_mazes and any(_is_drawn_anew(each) for each in self.rules.choices)

    def set_next_mazes(self, mazes: tuple[Maze, ...]) -> None:
        self._next_mazes = mazes

    # Each tick.

    def tick(self) -> None:
        relay = self.relay
        events = relay.advance()
        if self._next_mazes and self.state.games > 1 and self._has_begun(events):
            # Only now, so that the last game's results stayed on show until this one.
            self._change_match(self.rules._replace(mazes=self._next_mazes))
            self.relay.append(Command(commands.NEW_GAME))
            return
        tick, applied = self.state.tick, relay.match.applied
        if self._recorder is not None and (events or applied or tick % TICKS_PER_S == 0):
            self._recorder.stepped(self.state, applied, events)
        for event in events:
            self._react(event)
        if tick % LOOK_ROUND_TICKS == 0:
            self._look_round()
            if tick % AUDIT_TICKS == 0:
                relay.audit()
                self._results.show_table(self.state.hunted)
        relay.flush()

    def _has_begun(self, events: list[Event]) -> bool:
        return any(event.kind == kinds.GAME_BEGAN for event in events)

    def _react(self, event: Event) -> None:
        kind = event.kind
        if kind == kinds.CAUGHT:
            self.relay.hurry()
        elif kind == kinds.GAME_BEGAN:
            self._results.begin_game()
        elif kind == kinds.GAME_ENDED:
            self._results.bank_all(self.state)
            winners = mode_of(self.state.settings).winners(self.state)
            for player_id, participant in self.seating.everyone().items():
                if player_id in winners:
                    self._tally.count(participant, wins=1)
                    self.audience.changed()
            self._log("game ended", score=self.state.score, level=self.state.level)

    def _look_round(self) -> None:
        state = self.state
        self.seating.look_round()
        self._review_lobby(LOOK_ROUND_TICKS)
        waiting = state.paused and not state.countdown_ticks and len(self.seating.present()) != 1
        if waiting and self._pauses.has_run_out(LOOK_ROUND_TICKS):
            self.relay.append(Command(commands.RESUME))
        if self.audience.take_view_due(state.tick, LOOK_ROUND_TICKS):
            self.audience.broadcast(self._view())

    def _review_lobby(self, passed_ticks: int) -> None:
        for command in self.starting.review(self.state, passed_ticks):
            self.relay.append(command)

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
            self._log("joined", member=member.number, name=member.name)
        self.audience.open_stream(member, self.relay, self.record)
        for player_id in list(member.players)[len(players) :]:
            self._remove_player(member, player_id)
        self.seating.renew_wishes(member, players)
        member.send(self._view())
        member.send(self._results.table())
        self.seating.announce(member)
        for asked in players[len(member.players) :]:
            self._add_player(member, asked)
        self._review_lobby(0)
        if is_first and not self.starting.held:
            # No lobby for the first in, even with several at one screen.
            self.relay.append(Command(commands.NEW_GAME))

    def add_player(self, member: Member, asked: m.AddPlayer) -> None:
        self._check_log(m.NOT_ALLOWED)
        self._add_player(member, asked)

    def _add_player(self, member: Member, asked: m.AddPlayer) -> None:
        self.moderation.check_seat(member)
        objection = self.seating.objection(asked)
        if objection is not None:
            member.send(objection)
            return
        player_id = self.seating.add(member, asked)
        self._named(player_id, member.players[player_id])

    def _named(self, player_id: int, participant: Participant) -> None:
        self._tally.count(participant, wins=0)
        if self._recorder is not None:
            self._recorder.named(player_id, participant.name)

    def give_up_player(self, member: Member, player_id: int) -> None:
        if list(member.players) == [player_id] and self._is_gallery_full():
            raise Refused(m.NOT_ALLOWED, _NO_SPACE_TO_WATCH)
        if player_id in member.players:
            self._remove_player(member, player_id)

    def _remove_player(self, member: Member, player_id: int) -> None:
        self._results.bank(self.state, member, player_id)
        self.seating.remove(member, player_id)
        if member is self._pauses.last_pauser and not member.players and self.seating.present():
            self.relay.append(Command(commands.RESUME))

    def dismiss(self, member: Member) -> None:
        self.audience.close_stream(member)
        for player_id in list(member.players):
            self._remove_player(member, player_id)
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
        self._check_log(m.NOT_ALLOWED)
        if kind == commands.NEW_GAME:
            if self.moderation.carries(member, "restart", "a new game", now_s):
                self._results.bank_all(state)
                self.relay.append(Command(commands.NEW_GAME))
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

    def sign_scores(self, member: Member, name: str) -> None:
        if name and member.players:
            player_id, participant = next(iter(member.players.items()))
            name = self.seating.free_name(member, name, but=participant)
            self._results.sign(participant, name)
            self.seating.rename(member, participant, name)
            self._named(player_id, participant)

    def configure(self, rules: Rules) -> None:
        changed = (rules.settings, rules.choices) != (self.rules.settings, self.rules.choices)
        if self._next_mazes and self.state.games and rules.choices == self.rules.choices:
            rules = rules._replace(mazes=self._next_mazes)
        self._results.bank_all(self.state)
        self._change_match(rules)
        self._review_lobby(0)
        if changed:
            self.audience.changed()
            self.audience.tell("The room's settings have changed")

    def _view(self) -> m.RoomView:
        leaders = self.moderation.leaders()
        return m.RoomView(
            leaders[0].number if leaders else 0,
            [member.as_shown(is_owner=member in leaders) for member in self.audience.members],
            self._tally.lines(),
            self.record.code,
            self.moderation.kicked(),
            self.starting.held,
            [choice.name for choice in self.rules.choices],
        )

    def summary(self, locked: bool = False) -> m.RoomSummary:
        mode, maze = self.state.settings.mode, self.state.maze.name
        players, watching = len(self.seating.everyone()), self.audience.spectators()
        locked = locked or bool(self.record.lock)
        return m.RoomSummary(self.name, mode, maze, players, watching, locked)

    def _log(self, what: str, **fields: object) -> None:
        log.info(what, extra={"fields": {"room": self.name, **fields}})


def _is_drawn_anew(choice: MazeChoice) -> bool:
    return not choice.text and choice.name.lower() == RANDOM
