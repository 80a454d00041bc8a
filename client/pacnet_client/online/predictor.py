"""Two copies of the game: the confirmed one, and a guess at the client's present.

The guess is the confirmed state stepped on with every command that we know of. Whenever we learn
something, it is thrown away and made again.

Movement, eating and bounces are shown at once. So is a lone Pac-Man's catch, if his stick is known.
Among several, the two stop where they touch and the fall waits for the server, as does an energizer
that a rival may have reached first.
"""

from collections.abc import Callable, Sequence
from typing import Final

from pacnet_client.online.hunches import Hunches, pounce
from pacnet_client.online.smoothing import Positions, positions_of
from pacnet_client.online.stream import Input
from pacnet_shared.bots.pilot import BOT_LEAD_TICKS
from pacnet_shared.geometry import TILE_PX
from pacnet_shared.mazes.model import EMPTY, ENERGIZER
from pacnet_shared.rules import events as kinds
from pacnet_shared.rules.commands import Command
from pacnet_shared.rules.events import Event
from pacnet_shared.rules.keyframe import checksum
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.movement import gap_px
from pacnet_shared.rules.schedule import Schedule
from pacnet_shared.rules.seats import COMPUTER
from pacnet_shared.rules.state import ACTIVE, PLAY, Actor, PacMan, State
from pacnet_shared.rules.step import step
from pacnet_shared.rules.timing import CAUGHT_FREEZE_TICKS

# Less than the freeze at a catch, so a death animation is never a guess.
MAX_GUESS_TICKS: Final = CAUGHT_FREEZE_TICKS - 2
# Only a line of over 200 ms has to guess this far.
_POUNCE_AFTER_TICKS: Final = 14
# A ghost that turns further than this from Pac-Man will not reach him within the guess.
_IN_REACH_PX: Final = 5 * TILE_PX
# These sound at once. The rest wait until they are certain.
_GUESSED_EVENTS: Final = (
    kinds.ATE_DOT,
    kinds.ATE_ENERGIZER,
    kinds.ATE_GHOST,
    kinds.ATE_FRUIT,
    kinds.BOUNCED,
)
# A replayed event may have moved by this much and still be the same one.
_SAME_EVENT_TICKS: Final = 60
# Events from longer ago than this, as after a freeze, are not worth hearing.
_STALE_TICKS: Final = 60

Witness = Callable[[State, Sequence[Command], list[Event]], None]


class Predictor:
    def __init__(self, state: State, witness: Witness | None = None) -> None:
        """`witness` sees each confirmed step."""
        self.confirmed = state
        self.predicted = state.copy()
        # Where the actors were a tick before `predicted`.
        self.before: Positions = positions_of(state)
        self.schedule = Schedule()
        self.own_players: tuple[int, ...] = ()
        # The server has stepped this far. A spectator's `confirmed` stays behind it.
        self.server_tick = state.tick
        self.checks = 0
        self.desynced_at: int | None = None
        # Set when the guess needs making again.
        self.stale = False
        # The guess rests on a hunch about a ghost near Pac-Man, so it shows no catch.
        self._on_a_hunch = False
        self.hunches = Hunches()
        # By player: the tick of their newest command in the log.
        self._newest_ticks: dict[int, int] = {}
        self._witness = witness
        self._checksums: dict[int, int] = {}
        self._events: list[Event] = []
        self._heard: dict[tuple[int, int, int], int] = {}

    def learn(self, tick: int, command: Command) -> None:
        if tick > self.confirmed.tick:
            self.schedule.add(tick, command)
            self._newest_ticks[command.player] = tick
            self.stale = True

    def confirm(self, tick: int, expected_checksum: int | None) -> None:
        self.server_tick = tick
        self.stale = True
        if expected_checksum is not None and tick > self.confirmed.tick:
            self._checksums[tick] = expected_checksum

    def reachable(self, tick: int) -> int:
        """The nearest tick that can be shown. With no word from the server, the picture stops."""
        return max(min(tick, self.server_tick + MAX_GUESS_TICKS), self.confirmed.tick + 1)

    def advance(self, tick: int, inputs: Sequence[Input]) -> None:
        """Bring `predicted` to `tick`, with our `inputs` that the log does not have yet."""
        if self.stale or tick < self.predicted.tick:
            self.step_confirmed(min(self.server_tick, tick - 1))
            self.predicted = self.confirmed.copy()
            self.stale = self._on_a_hunch = False
        elif self.confirmed.tick < self.server_tick:
            self.step_confirmed(min(self.server_tick, tick - 1))
        state = self.predicted
        while state.tick < tick:
            if state.tick == tick - 1:
                self.before = positions_of(state)
            self._guess(state, inputs)

    def step_confirmed(self, tick: int) -> None:
        state = self.confirmed
        while state.tick < tick:
            commands = self.schedule.take(state.tick + 1)
            events = step(state, commands)
            self.hunches.score(state)
            for event in events:
                self._hear(event)
            if self._witness is not None:
                self._witness(state, commands, events)
            expected = self._checksums.pop(state.tick, None)
            if expected is not None:
                self.checks += 1
                if checksum(state) != expected and self.desynced_at is None:
                    self.desynced_at = state.tick

    def _guess(self, state: State, inputs: Sequence[Input]) -> None:
        tick = state.tick + 1
        commands = self.schedule.at(tick)
        for stamp, command in inputs:
            # An input that has missed its stamp will be applied as soon as it arrives.
            if max(stamp, self.server_tick + 1) == tick:
                commands = [*commands, command]
        self._play_hunches(state, tick)
        is_crowded = len(state.pacmen) > 1
        for pacman in state.pacmen:
            pacman.spared = is_crowded or self._on_a_hunch or not self._knows_stick(pacman, tick)
        contested = self._contested_energizers(state) if is_crowded else []
        for tile in contested:
            state.food[tile] = EMPTY
        for event in step(state, commands):
            if event.kind in _GUESSED_EVENTS:
                self._hear(event)
        for tile in contested:
            state.food[tile] = ENERGIZER

    def _contested_energizers(self, state: State) -> list[int]:
        """Those about to be eaten that a rival, by a turn not yet heard of, may have had first."""
        if not mode_of(state.settings).has_rivals:
            return []
        maze, tick = state.maze, state.tick + 1
        # He is off by two pixels for each tick since he turned round unheard.
        reach_px = TILE_PX + 2 * (tick - self.server_tick)
        standing = [pacman for pacman in state.pacmen if pacman.status == ACTIVE]
        tiles = []
        for eater in standing:
            ahead = maze.neighbour(eater.tile, eater.heading)
            if state.food[ahead] == ENERGIZER or state.food[eater.tile] == ENERGIZER:
                near = [each for each in standing if gap_px(maze, eater, each) <= reach_px]
                if len(near) > 1 and not all(self._knows_stick(each, tick) for each in near):
                    tiles += [tile for tile in (ahead, eater.tile) if state.food[tile] == ENERGIZER]
        return tiles

    def _play_hunches(self, state: State, tick: int) -> None:
        ahead_ticks, confirmed, exits = tick - self.server_tick, self.confirmed, state.maze.exits
        if ahead_ticks <= 0 or state.phase != PLAY:
            return
        for ghost in state.ghosts:
            if not self._may_have_pressed(ghost, tick):
                continue
            is_at_junction = exits[ghost.tile].bit_count() > 2
            if ahead_ticks > _POUNCE_AFTER_TICKS and pounce(state, ghost):
                self._on_a_hunch = True
            elif is_at_junction and self.hunches.steer_ghost(state, ghost, confirmed, ahead_ticks):
                self._on_a_hunch |= gap_px(state.maze, ghost, state.pacman) <= _IN_REACH_PX
        for pacman, known in zip(state.pacmen, confirmed.pacmen, strict=True):
            # One who was already at the wall may mean to stay there.
            if pacman.tile != known.tile and self._may_have_pressed(pacman, tick):
                self.hunches.steer_pacman(state, pacman, ahead_ticks)

    def _may_have_pressed(self, actor: Actor, tick: int) -> bool:
        """Sticks come in order, so one that we have rules out any unheard before it."""
        if actor.driver == COMPUTER or actor.driver in self.own_players:
            return False
        return tick > self._newest_ticks.get(actor.driver, 0)

    def _knows_stick(self, pacman: PacMan, tick: int) -> bool:
        """If not, he may have turned round at the last moment, which undoes many a catch."""
        known_ticks = BOT_LEAD_TICKS if pacman.driver == COMPUTER else 0
        return pacman.driver in self.own_players or tick <= self.server_tick + known_ticks

    def _hear(self, event: Event) -> None:
        """Keep each event once, however often its tick is replayed."""
        key = (event.kind, event.seat, 0 if event.kind == kinds.ATE_GHOST else event.value)
        last_tick = self._heard.get(key)
        if last_tick is None or event.tick - last_tick > _SAME_EVENT_TICKS:
            self._heard[key] = event.tick
            self._events.append(event)

    def take_events(self) -> list[Event]:
        fresh_from = self.predicted.tick - _STALE_TICKS
        events = [event for event in self._events if event.tick >= fresh_from]
        self._events.clear()
        return events
