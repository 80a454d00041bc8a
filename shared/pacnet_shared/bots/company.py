"""What the other Pac-Men mean to a bot: someone to rescue, to eat, to flee or to get past."""

from typing import Final

from pacnet_shared.bots.entries import FREE, PER_TILE
from pacnet_shared.bots.floods import Tiles, floods_of, tiles_with
from pacnet_shared.bots.threats import ticks_until_met
from pacnet_shared.bots.whereabouts import NEVER, Wave, Whereabouts
from pacnet_shared.mazes.model import DOT, ENERGIZER
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.movement import gap_px
from pacnet_shared.rules.state import ACTIVE, FALLEN, PacMan, State

# Dots this near a team-mate are left to him.
ELBOW_ROOM_TILES: Final = 6
# With less power than this left, he gives up the chase.
CHASE_TICKS: Final = 30


def goals_among_others(state: State, pacman: PacMan) -> Tiles:
    """Where he should head in place of the nearest dot, if anywhere."""
    if len(state.pacmen) == 1:
        return 0
    others = _others(state, pacman)
    if not mode_of(state.settings).has_rivals:
        return _team_goals(state, pacman, others)
    if pacman.power_ticks > CHASE_TICKS:
        return _tiles_of([other for other in others if not other.power_ticks])
    return tiles_with(state.food, ENERGIZER)


def rivals_in_the_way(
    state: State, pacman: PacMan, tile_ticks: float, until_ticks: float
) -> list[Whereabouts]:
    """One who can eat him may come from any way. An equal only blocks the corridor for a moment."""
    if not mode_of(state.settings).has_rivals:
        return []
    equal_power_ticks = pacman.power_ticks + CHASE_TICKS if pacman.power_ticks else 0
    found = []
    for rival in _others(state, pacman):
        can_eat_him = rival.power_ticks > equal_power_ticks
        lasts_ticks = float(rival.power_ticks) if can_eat_him else 2 * tile_ticks
        matters_ticks = min(lasts_ticks, until_ticks)
        is_near = ticks_until_met(state, rival, pacman, tile_ticks) < matters_ticks
        if is_near and (rival.power_ticks or not pacman.power_ticks):
            leaves = tile_ticks if can_eat_him else matters_ticks
            wave = Wave(state.maze, [rival.tile * PER_TILE + FREE], 0.0, leaves, slowed_from=NEVER)
            while wave.falls_short_of(matters_ticks):
                leaves += tile_ticks
                wave.spread(leaves, heeds_no_up=False)
            found.append(wave.whereabouts())
    return found


def _others(state: State, pacman: PacMan) -> list[PacMan]:
    return [each for each in state.pacmen if each is not pacman and each.status == ACTIVE]


def _tiles_of(pacmen: list[PacMan]) -> Tiles:
    tiles = 0
    for pacman in pacmen:
        tiles |= 1 << pacman.tile
    return tiles


def _team_goals(state: State, pacman: PacMan, mates: list[PacMan]) -> Tiles:
    """Whoever has fallen nearer to him than to a mate, or else dots that no mate is at."""
    maze, floods = state.maze, floods_of(state.maze)
    fallen = [
        each
        for each in state.pacmen
        if each.status == FALLEN
        if all(gap_px(maze, each, pacman) <= gap_px(maze, each, mate) for mate in mates)
    ]
    if fallen:
        return _tiles_of(fallen)
    theirs, own = _tiles_of(mates), 1 << pacman.tile
    unclaimed = floods.open ^ (theirs | own)
    for _ in range(ELBOW_ROOM_TILES):
        own = floods.spread(own) & unclaimed
        unclaimed ^= own
        gained = floods.spread(theirs) & unclaimed
        unclaimed ^= gained
        theirs |= gained
    return tiles_with(state.food, DOT) & (floods.open ^ theirs)
