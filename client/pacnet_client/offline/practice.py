"""A game for one person, who may turn it back, slow it down and try again. No pygame in here."""

from collections import deque
from typing import Final, NamedTuple

from pacnet_shared.geometry import RELEASED, TICKS_PER_S, px_past_centre
from pacnet_shared.match import Match
from pacnet_shared.mazes.model import Maze
from pacnet_shared.rules import roster
from pacnet_shared.rules.commands import (
    COMPUTER_STICK,
    INVINCIBLE,
    NEW_GAME,
    STICK,
    TAKE_OVER,
    Command,
)
from pacnet_shared.rules.events import Event
from pacnet_shared.rules.seats import COMPUTER
from pacnet_shared.rules.settings import CLASSIC, Settings
from pacnet_shared.rules.setup import new_state
from pacnet_shared.rules.state import LOBBY, OVER, PLAY, Actor, State
from pacnet_shared.rules.step import step

# A copy of the state for each tick: about 25 MB.
HISTORY_TICKS: Final = 2 * 60 * TICKS_PER_S
# In step mode, a move into a wall or in the house lasts as long as a ghost takes over one tile.
_STANDING_TICKS: Final = 8
# Longer than the slowest tile, which is a ghost's in a tunnel.
_LONGEST_MOVE_TICKS: Final = 30


class _Moment(NamedTuple):
    state: State
    # The sticks that the computer's Pac-Man had already chosen.
    planned: tuple[tuple[int, Command], ...]
    # A move of step mode began here.
    move_began: bool


class _Move(NamedTuple):
    play_tick: int
    tile: int


def _is_computers(command: Command) -> bool:
    return command.kind == COMPUTER_STICK or command.player == COMPUTER


class Practice:
    """The computer plays every seat but one. Nothing is recorded, and no score is entered."""

    def __init__(self, state: State, seat: int) -> None:
        """Go on from a copy of `state`, which is also the first save point."""
        self.invincible = False
        self._match = Match(state.copy())
        holder = roster.holder_of(state, seat)
        self.player_id = holder.id if holder else 1
        self.seat = seat
        self._stepping = False
        self._stick = RELEASED
        self._move: _Move | None = None
        self._moves_asked: deque[int] = deque(maxlen=2)
        self._history: deque[_Moment] = deque(maxlen=HISTORY_TICKS)
        self.take_seat(seat)
        self._save_point = self._moment()

    @classmethod
    def from_start(
        cls, maze: Maze, level: int, seat: int, seed: int, mode: str = CLASSIC
    ) -> "Practice":
        state = new_state(Settings(mode=mode, start_level=level), (maze,), seed)
        step(state, [Command(NEW_GAME)])
        return cls(state, seat)

    @property
    def state(self) -> State:
        return self._match.state

    @property
    def is_over(self) -> bool:
        return self.state.phase in (OVER, LOBBY)

    @property
    def history_ticks(self) -> int:
        return len(self._history)

    @property
    def stepping(self) -> bool:
        """Step mode: play stands still, and each `ask_move` runs it for one tile."""
        return self._stepping

    @stepping.setter
    def stepping(self, stepping: bool) -> None:
        self._stepping = stepping
        self._stop_moving()

    @property
    def is_waiting(self) -> bool:
        """`advance` would do nothing. In step mode, READY and a death still run by themselves."""
        in_play = self.state.phase == PLAY and not self.state.score_pause_ticks
        idle = self._stepping and in_play and self._move is None and not self._moves_asked
        return idle or self.is_over

    def take_seat(self, seat: int) -> None:
        """Whoever sat there passes on their score. Everyone else leaves."""
        self._match.append(Command(TAKE_OVER, self.player_id, seat))
        self._match.advance()
        self.seat = seat
        self._stop_moving()

    def steer(self, direction: int) -> None:
        self._stick = direction
        if not self._stepping:
            self._send(direction)

    def ask_move(self, direction: int) -> None:
        self._moves_asked.append(direction)

    def advance(self) -> list[Event]:
        if self.is_waiting:
            return []
        state = self.state
        begins = self._move is None and bool(self._moves_asked) and state.phase == PLAY
        self._history.append(self._moment(begins))
        if begins:
            self._send(self._moves_asked.popleft())
            self._move = _Move(state.play_tick, self._tile())
        if state.invincible != self.invincible:
            self._match.append(Command(INVINCIBLE, self.player_id, int(self.invincible)))
        actor = self._actor()
        events = self._match.advance()
        if self._actor() is not actor:
            self._stop_moving()
        # In Versus, a catch moves people between seats.
        self.seat = state.players[0].seat
        if self._move is not None and self._is_done(self._move):
            self._move = None
        return events

    def rewind(self, ticks: int) -> None:
        ticks = min(ticks, len(self._history))
        if ticks:
            self._restore([self._history.pop() for _ in range(ticks)][-1])

    def undo_move(self) -> None:
        for ticks, moment in enumerate(reversed(self._history), 1):
            if moment.move_began:
                self.rewind(ticks)
                return

    def save(self) -> None:
        self._save_point = self._moment()

    def retry(self) -> None:
        """Back to the save point. Rewinding from there leads into the attempt just given up."""
        self._history.append(self._moment(move_began=True))
        self._restore(self._save_point)

    def _actor(self) -> Actor:
        """Not always the seat's own: in Royale, whoever is out steers a ghost."""
        return self.state.driven_by(self.player_id) or self.state.actor(self.seat)

    def _tile(self) -> int:
        """Also in the house, where a ghost's own `tile` is NOWHERE."""
        return self.state.maze.tile_at(self._actor().x, self._actor().y)

    def _send(self, direction: int) -> None:
        self._match.append(Command(STICK, self.player_id, direction))

    def _stop_moving(self) -> None:
        """Forget the keys of another time, and heed the one that is down now."""
        self._move = None
        self._moves_asked.clear()
        # Letting go of the way that it is heading leaves no tapped turn waiting.
        self._send(self._actor().heading)
        self._send(RELEASED)
        if not self._stepping:
            self._send(self._stick)

    def _is_done(self, move: _Move) -> bool:
        state, actor = self.state, self._actor()
        ticks = state.play_tick - move.play_tick
        if state.phase != PLAY or ticks >= _LONGEST_MOVE_TICKS:
            return True
        if self._tile() != move.tile:
            # A tick can be two pixels. Stopping short of the centre leaves every turn open.
            return px_past_centre(actor.x, actor.y, actor.heading) >= -1
        return ticks >= _STANDING_TICKS and not state.maze.exits[actor.tile] >> actor.heading & 1

    def _moment(self, move_began: bool = False) -> _Moment:
        pending = self._match.schedule.pending()
        planned = tuple(entry for entry in pending if _is_computers(entry[1]))
        return _Moment(self.state.copy(), planned, move_began)

    def _restore(self, moment: _Moment) -> None:
        self._match = Match(moment.state.copy())
        for tick, command in moment.planned:
            self._match.append(command, tick)
        self.seat = self.state.players[0].seat
        self._stop_moving()
