"""Guesses at turns that other people have probably pressed, but that we have not heard of yet.

A ghost is expected to take the shortest way to Pac-Man, and Pac-Man to turn before a wall. People
differ in how often they do and in how early they press, so each hunch is scored against what that
person then did. It is played only where it has been right more often than assuming no press.
The exception is `pounce`, for a catch.
"""

from collections import deque
from math import inf
from typing import Final, NamedTuple

from pacnet_shared.geometry import DIRECTIONS, DX, DY, TILE_PX, opposite, px_past_centre
from pacnet_shared.rules.movement import gap_px, offset_px, wanted
from pacnet_shared.rules.state import ACTIVE, ROAMING, Actor, Ghost, PacMan, State
from pacnet_shared.rules.targeting import quarry_of

_REMEMBERED_HUNCHES: Final = 40
# To be right this many more times than wrong is taken for more than luck.
_CLEAR_MAJORITY: Final = 2
# By then the actor has left the junction some other way, or never came to it.
_VERDICT_TICKS: Final = 30
# People who chase from close by may lie in wait from afar, or not see him at all.
_CLOSE_PX: Final = 8 * TILE_PX
_POUNCE_TILES: Final = 5


class Record:
    """How one person's hunches of one kind have turned out."""

    def __init__(self, is_trusted_at_first: bool) -> None:
        # Any closer to the server's tick, we would usually have heard of the press.
        self.trusted_from_ticks = inf
        self._outcomes: deque[float] = deque(maxlen=_REMEMBERED_HUNCHES)
        for _ in range(2 * _CLEAR_MAJORITY if is_trusted_at_first else 0):
            self.add(0)

    def add(self, right_from_ticks: float) -> None:
        """The least that we were guessing ahead while the press was unheard. `inf` if none came."""
        self._outcomes.append(right_from_ticks)
        needed = self._outcomes.count(inf) + _CLEAR_MAJORITY
        ranked = sorted(self._outcomes)
        self.trusted_from_ticks = ranked[needed - 1] if needed <= len(ranked) else inf


class _Hunch(NamedTuple):
    record: Record
    tick: int
    ahead_ticks: int
    way: int
    # The way that the actor goes, or faces, if nothing was pressed.
    unpressed: int


class Hunches:
    """`ahead_ticks` is how far the step about to be guessed is beyond the server's newest."""

    def __init__(self) -> None:
        # By player, and by whether they are Pac-Man, are at a wall, and are close to their quarry.
        self.records: dict[tuple[int, bool, bool, bool], Record] = {}
        # By seat and tile.
        self._unscored: dict[tuple[int, int], _Hunch] = {}

    def steer_ghost(self, state: State, ghost: Ghost, confirmed: State, ahead_ticks: int) -> bool:
        """For a ghost on a junction's tile. True if a turn was assumed."""
        maze, tile = state.maze, ghost.tile
        if ghost.place != ROAMING or ghost.blue:
            return False
        is_turning_point = -1 <= px_past_centre(ghost.x, ghost.y, ghost.heading) <= 0
        if not is_turning_point or _has_pressed(state, ghost):
            return False
        # The choice was made a moment ago, by where Pac-Man was then.
        quarry = quarry_of(confirmed, ghost)
        steps = maze.distances_to(quarry.tile)
        way = min(_ways_on(state, ghost, quarry), key=lambda way: steps[maze.neighbour(tile, way)])
        unpressed = ghost.plan if _faces_wall(state, ghost) else ghost.heading
        record = self._record(state, ghost, gap_px(maze, ghost, quarry) <= _CLOSE_PX)
        hunch = _Hunch(record, state.tick, ahead_ticks, way, unpressed)
        return way != unpressed and self._play(ghost, hunch)

    def steer_pacman(self, state: State, pacman: PacMan, ahead_ticks: int) -> None:
        """Given a choice, he goes for his prey or away from danger."""
        if not _faces_wall(state, pacman) or _has_pressed(state, pacman):
            return
        others: list[Actor] = [ghost for ghost in state.ghosts if not ghost.blue]
        rivals = [each for each in state.pacmen if each.status == ACTIVE]
        if pacman.power_ticks:
            others = [each for each in rivals if not each.power_ticks]
        else:
            others += [each for each in rivals if each.power_ticks]
        nearest = min(others, key=lambda other: gap_px(state.maze, pacman, other), default=pacman)
        if ways := _ways_on(state, pacman, nearest):
            way = ways[0 if pacman.power_ticks else -1]
            record = self._record(state, pacman, is_close=False)
            self._play(pacman, _Hunch(record, state.tick, ahead_ticks, way, pacman.heading))

    def score(self, confirmed: State) -> None:
        """Call this after each confirmed step."""
        for (seat, tile), hunch in list(self._unscored.items()):
            actor = confirmed.actor(seat)
            is_at_wall = (
                isinstance(actor, PacMan)
                and (actor.tile, actor.heading) == (tile, hunch.unpressed)
                and px_past_centre(actor.x, actor.y, actor.heading) >= 0
            )
            if actor.tile == confirmed.maze.neighbour(tile, hunch.way):
                hunch.record.add(hunch.ahead_ticks)
            elif is_at_wall or actor.tile == confirmed.maze.neighbour(tile, hunch.unpressed):
                hunch.record.add(inf)
            elif confirmed.tick < hunch.tick + _VERDICT_TICKS:
                continue
            del self._unscored[seat, tile]

    def _record(self, state: State, actor: Actor, is_close: bool) -> Record:
        is_pacman = isinstance(actor, PacMan)
        kind = (actor.driver, is_pacman, _faces_wall(state, actor), is_close)
        if kind not in self.records:
            # Few people run into walls.
            self.records[kind] = Record(is_trusted_at_first=is_pacman)
        return self.records[kind]

    def _play(self, actor: Actor, hunch: _Hunch) -> bool:
        """It is scored whether or not it is played."""
        self._unscored[actor.seat, actor.tile] = hunch
        if hunch.ahead_ticks < hunch.record.trusted_from_ticks:
            return False
        actor.stick, actor.stick_expires = hunch.way, 0
        return True


def pounce(state: State, ghost: Ghost) -> bool:
    """Turn a ghost that is near Pac-Man his way, whatever its record. True if that was assumed.

    To be caught by a ghost that seemed to be elsewhere is worse than a false alarm.
    """
    maze, tile = state.maze, ghost.decision_tile
    exits = maze.exits[tile]
    if ghost.place != ROAMING or ghost.blue or exits.bit_count() < 3:
        return False
    steps = maze.distances_to(quarry_of(state, ghost).tile)
    if steps[tile] > _POUNCE_TILES or px_past_centre(ghost.x, ghost.y, ghost.heading) > 0:
        return False
    for way in DIRECTIONS:
        closer = exits >> way & 1 and steps[maze.neighbour(tile, way)] < steps[tile]
        if closer and way != opposite(ghost.heading):
            ghost.stick, ghost.stick_expires = way, 0
    return True


def _faces_wall(state: State, actor: Actor) -> bool:
    return not state.maze.exits[actor.tile] >> actor.heading & 1


def _has_pressed(state: State, actor: Actor) -> bool:
    """A turn that can be taken on this tile."""
    stick = wanted(state, actor)
    return stick != actor.heading and bool(state.maze.exits[actor.tile] >> stick & 1)


def _ways_on(state: State, actor: Actor, other: Actor) -> list[int]:
    """Out of the actor's tile, with the one that points most towards `other` first."""
    exits = state.maze.exits[actor.tile] & ~(1 << opposite(actor.heading))
    dx, dy = offset_px(state.maze, actor, other)
    ways = [way for way in DIRECTIONS if exits >> way & 1]
    return sorted(ways, key=lambda way: -dx * DX[way] - dy * DY[way])
