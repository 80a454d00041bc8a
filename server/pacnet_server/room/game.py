"""A room's games: one match after another, with their players, scores and recordings."""

import logging
from typing import Final, NamedTuple

from pacnet_server.room.audience import Audience
from pacnet_server.room.member import Member, Participant
from pacnet_server.room.rankings import NamedMaze
from pacnet_server.room.record import MazeChoice, RoomRecord
from pacnet_server.room.results import Results
from pacnet_server.room.seating import Seating
from pacnet_server.room.services import Services
from pacnet_server.room.tally import Tally
from pacnet_server.stream.relay import Relay
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.match import Match
from pacnet_shared.mazes.generator import RANDOM
from pacnet_shared.mazes.model import Maze
from pacnet_shared.protocol import messages as m
from pacnet_shared.rules.commands import NEW_GAME, Command
from pacnet_shared.rules.events import CAUGHT, GAME_BEGAN, GAME_ENDED, Event
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.setup import new_state
from pacnet_shared.rules.state import LOBBY, OVER

log = logging.getLogger(__name__)

# Only a bug puts a client out of step, and a checksum costs as much as twenty steps.
AUDIT_TICKS: Final = 5 * TICKS_PER_S
# Other rooms change the high scores too.
TABLE_TICKS: Final = 2 * TICKS_PER_S


class Rules(NamedTuple):
    settings: Settings
    choices: tuple[MazeChoice, ...]
    # One for each choice.
    mazes: tuple[Maze, ...]


class Game:
    __slots__ = (
        "_audience", "_next_mazes", "_random_bytes", "_record", "_recorder", "relay", "results",
        "rules", "seating", "state", "tally",
    )  # fmt: skip

    def __init__(
        self, record: RoomRecord, audience: Audience, rules: Rules, services: Services
    ) -> None:
        self.tally = Tally()
        # For the next game, if any maze is random.
        self._next_mazes: tuple[Maze, ...] = ()
        self._record = record
        self._audience = audience
        self._random_bytes = services.random_bytes
        self._recorder = services.new_recorder() if services.new_recorder else None
        self.results = Results(audience, services, self._recorder)
        self._begin_match(rules)
        self.seating = Seating(audience, self.relay)

    def step(self) -> None:
        relay, state = self.relay, self.state
        events = relay.advance()
        if self._next_mazes and state.games > 1 and _has_begun(events):
            # Only now, so that the last game's results stayed on show until this one.
            self._change_match(self.rules._replace(mazes=self._next_mazes))
            self.restart()
            self.step()
            return
        applied = relay.match.applied
        if (events or applied) and self._recorder is not None:
            self._recorder.stepped(state, applied, events)
        if events:
            for event in events:
                self._react(event.kind)

    def each_second(self) -> None:
        state = self.state
        if self._recorder is not None:
            self._recorder.stepped(state, (), [])
        if state.tick % AUDIT_TICKS == 0:
            self.relay.audit()
        if state.tick % TABLE_TICKS == 0:
            self.results.show_table(state.hunted, only_top_shows=state.phase not in (LOBBY, OVER))

    def _react(self, kind: int) -> None:
        if kind == CAUGHT:
            self.relay.hurry()
        elif kind == GAME_BEGAN:
            self.results.begin_game()
        elif kind == GAME_ENDED:
            state = self.state
            self.results.bank_all(state)
            self.results.show_table(state.hunted)
            self.tally.count_game(state, self.seating.everyone())
            self._audience.changed()
            fields = {"room": self._record.name, "score": state.score, "level": state.level}
            log.info("game ended", extra={"fields": fields})

    def restart(self) -> None:
        self.results.bank_all(self.state)
        self.relay.append(Command(NEW_GAME))

    def close(self) -> None:
        try:
            self.results.bank_all(self.state)
            if self._recorder is not None:
                self._recorder.close()
        finally:
            self.seating.forget_all()

    # Players.

    def add_player(self, member: Member, asked: m.AddPlayer) -> None:
        objection = self.seating.objection(asked)
        if objection is not None:
            member.send(objection)
        else:
            player_id = self.seating.add(member, asked)
            self._named(player_id, member.players[player_id])

    def remove_player(self, member: Member, player_id: int) -> None:
        self.results.bank(self.state, member, player_id)
        self.seating.remove(member, player_id)

    def sign_scores(self, member: Member, name: str) -> None:
        if name and member.players:
            player_id, participant = next(iter(member.players.items()))
            name = self.seating.free_name(member, name, but=participant)
            self.results.sign(participant, name)
            self.seating.rename(member, participant, name)
            self._named(player_id, participant)

    def _named(self, player_id: int, participant: Participant) -> None:
        self.tally.count(participant, wins=0)
        if self._recorder is not None:
            self._recorder.named(player_id, participant.name)

    # Settings and mazes are fixed for a match, so a change begins another with the same people.

    def configure(self, rules: Rules) -> None:
        if self._next_mazes and self.state.games and rules.choices == self.rules.choices:
            rules = rules._replace(mazes=self._next_mazes)
        if (rules.settings, rules.choices) != (self.rules.settings, self.rules.choices):
            self._audience.changed()
            self._audience.tell("The room's settings have changed")
        self.results.bank_all(self.state)
        self._change_match(rules)

    def wants_next_mazes(self) -> bool:
        return not self._next_mazes and any(_is_drawn_anew(each) for each in self.rules.choices)

    def set_next_mazes(self, mazes: tuple[Maze, ...]) -> None:
        self._next_mazes = mazes

    def _change_match(self, rules: Rules) -> None:
        connected = [member for member in self._audience.members if member.stream is not None]
        for member in connected:
            self._audience.close_stream(member)
        self._begin_match(rules)
        self.seating.move_to(self.relay)
        for member in connected:
            self._audience.open_stream(member, self.relay, self._record)

    def _begin_match(self, rules: Rules) -> None:
        self.rules = rules
        self.state = new_state(rules.settings, rules.mazes, int.from_bytes(self._random_bytes(4)))
        self.relay = Relay(Match(self.state))
        self._next_mazes = ()
        # Every game on a new random maze counts in one ranking.
        ranked: list[NamedMaze] = [
            MazeChoice(RANDOM) if _is_drawn_anew(choice) else maze
            for choice, maze in zip(rules.choices, rules.mazes, strict=True)
        ]
        self.results.begin_match(rules.settings, ranked)
        if self._recorder is not None:
            self._recorder.restart(self.state)


def _has_begun(events: list[Event]) -> bool:
    return any(event.kind == GAME_BEGAN for event in events)


def _is_drawn_anew(choice: MazeChoice) -> bool:
    return not choice.text and choice.name.lower() == RANDOM
