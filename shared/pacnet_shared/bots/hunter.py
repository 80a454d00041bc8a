"""A ghost that cuts off escapes. It knows only what a person in its seat would see."""

import math
from typing import Final

from pacnet_shared.bots.brain import Decision, whim
from pacnet_shared.bots.darkness import is_pacman_hidden
from pacnet_shared.bots.floods import Rings, Tiles, floods_of
from pacnet_shared.bots.threats import (
    blue_ticks,
    gait_of,
    is_in_corridors,
    ticks_per_tile,
    tile_ahead,
)
from pacnet_shared.geometry import (
    DIRECTIONS,
    RELEASED,
    TICKS_PER_S,
    opposite,
    px_past_centre,
)
from pacnet_shared.rules import sight
from pacnet_shared.rules.falls import standing_in_turn
from pacnet_shared.rules.ghosts import may_reverse
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.movement import gap_px
from pacnet_shared.rules.state import Ghost, PacMan, State

# His room is the tiles that he could reach first within this many steps.
ROOM_TILES: Final = 12
# A step nearer to him is worth this many tiles of his room.
NEARNESS_WORTH: Final = 2
# What turning back must gain, in steps, as it cannot be undone for a while.
REVERSAL_TILES: Final = 4
# It breaks off the chase to recruit a grey ghost that is this near.
ERRAND_TILES: Final = 4
# A sighting is worth following for this long.
TRAIL_TICKS: Final = 3 * TICKS_PER_S
# With less fright than this left it heads for him again.
BRAVE_TICKS: Final = 30
HOUSE_ATTENTION_TICKS: Final = 6


class Hunter:
    """A `Brain` for a ghost's seat. It remembers where it last saw Pac-Man."""

    def __init__(self) -> None:
        self._trail: Tiles = 0
        self._trail_ticks = range(0)

    def __call__(self, state: State, seat: int) -> Decision:
        ghost = state.ghosts[seat - 1]
        if not is_in_corridors(ghost):
            return Decision(RELEASED, HOUSE_ATTENTION_TICKS)
        if not is_pacman_hidden(state):
            self._trail = 1 << _prey(state, ghost).tile
            self._trail_ticks = range(state.tick, state.tick + TRAIL_TICKS)
        elif state.tick not in self._trail_ticks or self._trail >> ghost.tile & 1:
            self._trail = 0

        # It decides once a tile, on the way in to the centre.
        way = ghost.stick
        if px_past_centre(ghost.x, ghost.y, ghost.heading) <= 0:
            way = self._choose(state, ghost)
        tile_ticks = ticks_per_tile(state.difficulty.ghost_pct[gait_of(state, ghost)])
        return Decision(way, math.floor(tile_ahead(ghost, ghost.heading) * tile_ticks) + 1)

    def _choose(self, state: State, ghost: Ghost) -> int:
        exits, back = state.maze.exits[ghost.tile], opposite(ghost.heading)
        if exits != 1 << back and not may_reverse(state, ghost):
            exits &= ~(1 << back)
        ways = [way for way in DIRECTIONS if exits >> way & 1]
        if len(ways) == 1:
            return ways[0]
        costs = self._costs(state, ghost, ways)
        if back in costs:
            costs[back] += REVERSAL_TILES if self._trail else math.inf
        moment = (state.play_tick * 5 + ghost.seat) * 4
        ways.sort(key=lambda way: (costs[way], whim(state, moment + way)))
        if self._trail and not ghost.blue and _is_following(state, ghost, ways[0]):
            return next((way for way in ways[1:] if way != back), ways[0])
        return ways[0]

    def _costs(self, state: State, ghost: Ghost, ways: list[int]) -> dict[int, float]:
        """In steps, for each way out of its tile."""
        errands, hint = _errands(state, ghost), sight.hint_direction(state, ghost)
        if errands and not ghost.blue:
            steps = _steps_to(state, ghost, ways, errands)
            if min(steps.values()) <= ERRAND_TILES or not (self._trail or hint != RELEASED):
                return steps
        if self._trail:
            steps = _steps_to(state, ghost, ways, self._trail)
            if blue_ticks(state, ghost) > BRAVE_TICKS:
                return {way: -3 * steps[way] for way in ways}
            if is_pacman_hidden(state):
                return steps
            return {way: steps[way] + _room(state, ghost, way) / NEARNESS_WORTH for way in ways}
        if hint != RELEASED:
            return {way: (way == opposite(hint)) - (way == hint) for way in ways}
        return dict.fromkeys(ways, 0)


def _prey(state: State, ghost: Ghost) -> PacMan:
    pacmen = standing_in_turn(state)
    return min(pacmen, key=lambda pacman: gap_px(state.maze, ghost, pacman), default=state.pacman)


def _steps_to(state: State, ghost: Ghost, ways: list[int], goals: Tiles) -> dict[int, float]:
    rings = Rings(floods_of(state.maze), goals)
    return {way: rings.nearest(1 << state.maze.neighbour(ghost.tile, way))[0] for way in ways}


def _is_following(state: State, ghost: Ghost, way: int) -> bool:
    """Two ghosts in file close one way out. Of two on one tile, the later seat gives way."""
    ahead = state.maze.neighbour(ghost.tile, way)
    return any(
        (other.tile == ahead and other.heading == way)
        or (other.tile == ghost.tile and other.seat < ghost.seat)
        for other in _fellow_hunters(state, ghost)
    )


def _fellow_hunters(state: State, ghost: Ghost) -> list[Ghost]:
    return [
        other
        for other in state.ghosts
        if other is not ghost and is_in_corridors(other)
        if not other.blue and not mode_of(state.settings).is_harmless(state, other)
    ]


def _errands(state: State, hunter: Ghost) -> Tiles:
    """Grey ghosts to recruit: those coming its way, as it would never catch up with the rest."""
    mode = mode_of(state.settings)
    greys = [g for g in state.ghosts if is_in_corridors(g) and mode.is_harmless(state, g)]
    rings, tiles = Rings(floods_of(state.maze), 1 << hunter.tile), 0
    for grey in greys:
        if rings.nearest(1 << grey.decision_tile)[0] <= rings.nearest(1 << grey.tile)[0]:
            tiles |= 1 << grey.tile
    return tiles


def _room(state: State, hunter: Ghost, way: int) -> int:
    """How many tiles Pac-Man could reach before any ghost, if the hunter went this way."""
    floods = floods_of(state.maze)
    own, not_behind = 1 << state.maze.neighbour(hunter.tile, way), ~(1 << hunter.tile)
    others = 0
    for ghost in _fellow_hunters(state, hunter):
        others |= 1 << ghost.tile
    room = 1 << _prey(state, hunter).tile
    taken = 0
    for _ in range(ROOM_TILES):
        others |= floods.spread(others)
        taken |= others | own
        room |= floods.spread(room) & ~taken
        own = floods.spread(own) & not_behind
    return room.bit_count()
