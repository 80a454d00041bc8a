"""A game with bots for players, and no server."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from pacnet_shared.bots.pilot import Pilot
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.match import Match
from pacnet_shared.mazes.model import Maze
from pacnet_shared.replay.recorder import GameRecorder
from pacnet_shared.rules.commands import JOIN, NEW_GAME, STICK, Command
from pacnet_shared.rules.events import Event
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.seats import ANY_PACMAN, COMPUTER
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.setup import new_state
from pacnet_shared.rules.state import OVER

# Levels are all alike from here on, and a bot that gets this far might never lose.
LAST_LEVEL: Final = 21
STALLED_AFTER_TICKS: Final = 120 * TICKS_PER_S


class Entrant(NamedTuple):
    name: str
    pilot: Pilot
    wish: int = ANY_PACMAN


class Outcome(NamedTuple):
    score: int
    level: int
    # Of play, without the pauses between lives and levels.
    ticks: int
    # "caught", "won", "lost" or "stalled".
    ending: str


class Contest:
    """The entrants join as players 1, 2 and so on, and the computer has the other seats."""

    def __init__(
        self,
        settings: Settings,
        maze: Maze,
        seed: int,
        entrants: Sequence[Entrant],
        recorder: GameRecorder | None = None,
        computer: Pilot | None = None,
    ) -> None:
        self.state = new_state(settings, (maze,), seed)
        self.entrants = dict(enumerate(entrants, 1))
        self._match = Match(self.state, computer)
        self._recorder = recorder
        self._dots_left, self._fed_tick = self.state.dots_left, 0
        for player_id, entrant in self.entrants.items():
            self._match.append(Command(JOIN, player_id, entrant.wish))
            if recorder is not None:
                recorder.named(player_id, entrant.name)
        self._match.append(Command(NEW_GAME))

    @property
    def is_over(self) -> bool:
        stalled = self.state.play_tick - self._fed_tick >= STALLED_AFTER_TICKS
        return stalled or self.state.phase == OVER

    def advance(self) -> list[Event]:
        state, match = self.state, self._match
        events = match.advance()
        if self._recorder is not None:
            self._recorder.stepped(state, match.applied, events)
        if state.dots_left != self._dots_left:
            self._dots_left, self._fed_tick = state.dots_left, state.play_tick
        for player_id, entrant in self.entrants.items():
            actor = state.driven_by(player_id)
            if actor and (move := entrant.pilot.steer(state, match.schedule, actor.seat)):
                match.append(Command(STICK, player_id, move[1]), move[0])
        return events

    def play(self) -> None:
        """To the end, at full speed."""
        while not self.is_over:
            self.advance()

    def outcome(self, player_id: int) -> Outcome:
        """`COMPUTER` has the points of the computer's Pac-Man."""
        state, mode = self.state, mode_of(self.state.settings)
        if state.phase != OVER:
            ending = "stalled"
        elif mode.has_rivals:
            ending = "won" if player_id in mode.winners(state) else "lost"
        else:
            ending = "won" if state.won else "caught"
        player = state.player(player_id)
        return Outcome((player or state).score, state.level, state.play_tick, ending)


def play_game(pilot: Pilot, maze: Maze, seed: int, last_level: int = LAST_LEVEL) -> Outcome:
    """The computer's Pac-Man against the arcade's ghosts."""
    contest = Contest(Settings(levels_to_win=last_level), maze, seed, [], computer=pilot)
    contest.play()
    return contest.outcome(COMPUTER)
