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
from pacnet_shared.rules.events import FELL
from pacnet_shared.rules.ghosts import may_reverse
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.seats import PACMAN, SEAT_TABLE, is_pacman
from pacnet_shared.rules.state import (
    ACTIVE,
    DYING,
    FALLEN,
    NOWHERE,
    OUT,
    PLAY,
    ROAMING,
    Actor,
    Ghost,
    PacMan,
    State,
)
from pacnet_shared.rules.step import step

# A bot that has stopped on a tile is asked again after this long.
PATIENCE_TICKS: Final = 24


class Figure(NamedTuple):
    name: str
    tile: Cell
    heading: str
    # The bot's Pac-Man can eat it. Seen from a ghost's seat: some Pac-Man can.
    blue: bool
    # It can catch or eat him.
    dangerous: bool


class View:
    """One moment, from one seat. Nothing that a bot does to it touches the game."""

    def __init__(self, state: State, seat: int) -> None:
        # None for a seat that sees him. Once he is lost, looking ahead does not find him again.
        self._hint: int | None = None
        self._mode = mode_of(state.settings)
        if self._mode.hides_pacman(state, (seat,)):
            if is_pacman_hidden(state):
                self._hint = sight.hint_direction(state, state.ghosts[seat - 1])
            state = as_seen_by_ghosts(state)
        self._state, self._seat = state, seat
        self._own = own = state.pacman_in(seat) if is_pacman(seat) else None
        self.mode, self.seat = self._mode.name, SEAT_TABLE[seat].word
        self.score, self.lives, self.level = state.score, state.lives, state.level
        self.width, self.height = state.maze.width, state.maze.height
        self.caught = state.phase == DYING or (own is not None and own.status != ACTIVE)
        self.cleared = not state.dots_left
        self.powered = own is not None and self._mode.is_powered(state, own)
        self.blue_seconds = state.fright_passes / (2 * TICKS_PER_S)
        ticks_left = state.ticks_left()
        self.seconds_left = None if ticks_left is None else ticks_left / TICKS_PER_S
        if self._mode.has_rivals and len(state.pacmen) > 1:
            # Rival Pac-Men each have their own points, and their own time to be big.
            self.score = (state.player(state.actor(seat).driver) or own or state).score
            if own is not None:
                self.blue_seconds = own.power_ticks / TICKS_PER_S

    @cached_property
    def me(self) -> Figure:
        return self._figure(self._state.actor(self._seat))

    @cached_property
    def pacman(self) -> Figure | None:
        """The bot's own, or for a ghost the nearest. None if it has lost sight of him in Versus."""
        if self._own is not None:
            return self.me
        if self._hint is not None:
            return None
        # Looking ahead may leave nobody standing.
        pacmen = self.pacmen or self._pacmen_that_are(FALLEN, OUT)
        if len(pacmen) == 1:
            return pacmen[0]
        return min(pacmen, key=lambda each: self.distance(self.me.tile, each.tile))

    @cached_property
    def pacmen(self) -> list[Figure]:
        """Those on their feet, apart from the bot's own."""
        return self._pacmen_that_are(ACTIVE)

    @cached_property
    def fallen(self) -> list[Figure]:
        """Team-mates who are waiting to be rescued."""
        return self._pacmen_that_are(FALLEN)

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
        tile, play_tick, kinds = actor.tile, state.play_tick, []
        state.paused = state.invincible = False
        while state.phase == PLAY and actor.tile == tile:
            kinds += [event.kind for event in step(state, commands)]
            commands = []
            if state.play_tick >= play_tick + PATIENCE_TICKS:
                break
        later = View(state, self._seat)
        later.caught |= self._own is None and FELL in kinds
        if self._hint is not None:
            later._hint = self._hint
        return later

    def _pacmen_that_are(self, *statuses: int) -> list[Figure]:
        others = [each for each in self._state.pacmen if each is not self._own]
        seen = others if self._hint is None else []
        return [self._figure(each) for each in seen if each.status in statuses]

    def _figure(self, actor: Actor) -> Figure:
        state, own = self._state, self._own
        blue = dangerous = False
        if isinstance(actor, Ghost) and actor.place == ROAMING:
            blue = actor.blue and (own is None or self.powered)
            dangerous = not actor.blue and not self._mode.is_harmless(state, actor)
        elif isinstance(actor, PacMan) and own is not None:
            blue = own.power_ticks > 0 and state.is_prey(actor)
            dangerous = actor.power_ticks > 0 and state.is_prey(own)
        tile = Cell(actor.x >> 3, actor.y >> 3)
        return Figure(self._name(actor.seat), tile, DIRECTION_NAMES[actor.heading], blue, dangerous)

    def _name(self, seat: int) -> str:
        """A bot's own Pac-Man is always "pacman", which is how it tells that it is no ghost."""
        if self._own is not None and seat in (PACMAN, self._seat):
            seat = PACMAN if seat == self._seat else self._seat
        return SEAT_TABLE[seat].word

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
        due = (seat, actor.tile) != self._asked_on or state.play_tick not in self._answered
        # The tick that eats the last dot leaves the phase as it was.
        if due and _is_free_to_move(actor) and state.phase == PLAY and state.dots_left:
            self._asked_on = seat, actor.tile
            self._answered = range(state.play_tick, state.play_tick + PATIENCE_TICKS)
            self._stick = _direction_of(self._move(View(state.copy(), seat)), actor)
        return Decision(self._stick, 1)


def _is_free_to_move(actor: Actor) -> bool:
    if isinstance(actor, Ghost):
        return is_in_corridors(actor)
    return isinstance(actor, PacMan) and actor.status == ACTIVE


def _direction_of(move: object, actor: Actor) -> int:
    if move is None:
        return actor.heading
    if move not in DIRECTION_NAMES:
        raise ValueError(f"a move is 'up', 'left', 'down', 'right' or None, not {move!r}")
    return DIRECTION_NAMES.index(move)
