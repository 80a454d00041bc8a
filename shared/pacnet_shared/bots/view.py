"""The game as a reader's own bot sees it: in tiles and words. docs/bots.md describes it."""

from collections.abc import Callable
from functools import cached_property
from typing import Final, NamedTuple

from pacnet_shared.bots.brain import Decision
from pacnet_shared.bots.darkness import as_seen_by_ghosts, is_pacman_hidden
from pacnet_shared.bots.threats import is_in_corridors
from pacnet_shared.geometry import (
    DIRECTION_NAMES,
    DIRECTIONS,
    RELEASED,
    TICKS_PER_S,
    Cell,
    opposite,
)
from pacnet_shared.mazes.model import DOT, ENERGIZER, UNREACHABLE
from pacnet_shared.rules import sight
from pacnet_shared.rules.commands import STICK, Command
from pacnet_shared.rules.ghosts import may_reverse
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.seats import PACMAN, SEAT_TABLE
from pacnet_shared.rules.state import DYING, NOWHERE, PLAY, ROAMING, Actor, Ghost, State
from pacnet_shared.rules.step import step

# A bot that has stopped on a tile is asked again after this long.
PATIENCE_TICKS: Final = 24


class Figure(NamedTuple):
    name: str
    tile: Cell
    heading: str
    # Pac-Man can eat it.
    blue: bool
    # It can catch him.
    dangerous: bool


class View:
    """One moment, from one seat. Nothing that a bot does to it touches the game."""

    def __init__(self, state: State, seat: int) -> None:
        # None for a seat that sees him. Once he is lost, looking ahead does not find him again.
        self._hint: int | None = None
        if mode_of(state.settings).hides_pacman(state, (seat,)):
            if is_pacman_hidden(state):
                self._hint = sight.hint_direction(state, state.ghosts[seat - 1])
            state = as_seen_by_ghosts(state)
        self._state, self._seat = state, seat
        self.score, self.lives, self.level = state.score, state.lives, state.level
        self.width, self.height = state.maze.width, state.maze.height
        self.caught = state.phase == DYING
        self.blue_seconds = state.fright_passes / (2 * TICKS_PER_S)

    @cached_property
    def me(self) -> Figure:
        return self._figure(self._state.actor(self._seat))

    @cached_property
    def pacman(self) -> Figure | None:
        """None for a ghost that has lost sight of him in Versus."""
        return self._figure(self._state.pacman) if self._hint is None else None

    @cached_property
    def hint(self) -> str | None:
        """Roughly which way he is, once he has been out of sight for a while."""
        return None if self._hint is None or self._hint == RELEASED else DIRECTION_NAMES[self._hint]

    @cached_property
    def ghosts(self) -> list[Figure]:
        return [self._figure(ghost) for ghost in self._state.ghosts]

    @cached_property
    def dots(self) -> list[Cell]:
        return self._tiles_with(DOT)

    @cached_property
    def energizers(self) -> list[Cell]:
        return self._tiles_with(ENERGIZER)

    @cached_property
    def fruit(self) -> Cell | None:
        maze = self._state.maze
        return maze.cell_of(maze.tile_at(*maze.fruit)) if self._state.fruit_ticks else None

    @cached_property
    def moves(self) -> dict[str, Cell]:
        """The moves open to this seat now, and the tile that each leads to."""
        moves, actor = self.exits(self.me.tile), self._state.actor(self._seat)
        if isinstance(actor, Ghost) and len(moves) > 1 and not may_reverse(self._state, actor):
            moves.pop(DIRECTION_NAMES[opposite(actor.heading)], None)
        return moves

    def exits(self, tile: tuple[int, int]) -> dict[str, Cell]:
        """The ways out of any tile, through tunnels too. A wall has none."""
        maze, index = self._state.maze, self._index(tile)
        return {
            DIRECTION_NAMES[way]: maze.cell_of(maze.neighbour(index, way))
            for way in DIRECTIONS
            if maze.exits[index] >> way & 1
        }

    def distance(self, start: tuple[int, int], end: tuple[int, int]) -> float:
        """Steps along the corridors; infinite if there is no way, as from inside the house."""
        steps = self._state.maze.distances_to(self._index(start))[self._index(end)]
        return float("inf") if steps == UNREACHABLE else steps

    def after(self, move: str | None) -> "View":
        """The real rules, played on with this stick until the bot would next be asked."""
        state = self._state.copy()
        actor = state.actor(self._seat)
        commands = [Command(STICK, actor.driver, _direction_of(move, actor))]
        tile, play_tick = actor.tile, state.play_tick
        state.paused = state.invincible = False
        while state.phase == PLAY and actor.tile == tile:
            step(state, commands)
            commands = []
            if state.play_tick >= play_tick + PATIENCE_TICKS:
                break
        later = View(state, self._seat)
        if self._hint is not None:
            later._hint = self._hint
        return later

    def _figure(self, actor: Actor) -> Figure:
        blue = dangerous = False
        if isinstance(actor, Ghost) and actor.place == ROAMING:
            blue = actor.blue
            dangerous = not blue and not mode_of(self._state.settings).is_harmless(
                self._state, actor
            )
        tile = Cell(actor.x >> 3, actor.y >> 3)
        return Figure(
            SEAT_TABLE[actor.seat].word, tile, DIRECTION_NAMES[actor.heading], blue, dangerous
        )

    def _tiles_with(self, kind: int) -> list[Cell]:
        cell_of = self._state.maze.cell_of
        return [cell_of(tile) for tile, food in enumerate(self._state.food) if food == kind]

    def _index(self, tile: tuple[int, int]) -> int:
        maze = self._state.maze
        index = maze.tile_of(*tile)
        on_the_grid = 0 <= index < len(maze.exits) and maze.cell_of(index) == tuple(tile)
        return index if on_the_grid else NOWHERE


class OwnBrain:
    """A `Brain` made from a reader's `move(view)`, which it asks once on each tile."""

    def __init__(self, move: Callable[[View], object]) -> None:
        self._move = move
        self._asked_on = (PACMAN, NOWHERE)
        self._answered = range(0)
        self._stick = RELEASED

    def __call__(self, state: State, seat: int) -> Decision:
        actor = state.actor(seat)
        in_corridors = not isinstance(actor, Ghost) or is_in_corridors(actor)
        due = (seat, actor.tile) != self._asked_on or state.play_tick not in self._answered
        if due and in_corridors and state.phase == PLAY:
            self._asked_on = seat, actor.tile
            self._answered = range(state.play_tick, state.play_tick + PATIENCE_TICKS)
            self._stick = _direction_of(self._move(View(state.copy(), seat)), actor)
        return Decision(self._stick, 1)


def _direction_of(move: object, actor: Actor) -> int:
    if move is None:
        return actor.heading
    if move not in DIRECTION_NAMES:
        raise ValueError(f"a move is 'up', 'left', 'down', 'right' or None, not {move!r}")
    return DIRECTION_NAMES.index(move)
