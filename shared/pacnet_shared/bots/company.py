"""What the other Pac-Men mean to a bot: someone to rescue, to eat, to flee or to get past."""

from typing import Final

from pacnet_shared.bots.floods import Floods, Tiles, floods_of, tiles_with
from pacnet_shared.bots.threats import Visit
from pacnet_shared.mazes.model import DOT, ENERGIZER
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.movement import gap_px
from pacnet_shared.rules.state import ACTIVE, FALLEN, PacMan, State

# Dots this near a team-mate are left to him.
ELBOW_ROOM_TILES: Final = 6
# With less power than this left, he gives up the chase.
CHASE_TICKS: Final = 30


def company_of(
    state: State, pacman: PacMan, tile_ticks: float, until_ticks: float
) -> tuple[Tiles, list[list[Visit]]]:
    """Where he should head in place of the nearest dot, if anywhere, and where he must not be."""
    others = [each for each in state.pacmen if each is not pacman and each.status == ACTIVE]
    if len(state.pacmen) == 1:
        return 0, []
    if not mode_of(state.settings).has_rivals:
        return _team_goals(state, pacman, others), []
    floods = floods_of(state.maze)
    in_the_way = [
        _visits_of_rival(floods, other, pacman, tile_ticks, until_ticks)
        for other in others
        if other.power_ticks or not pacman.power_ticks
    ]
    if pacman.power_ticks > CHASE_TICKS:
        return _tiles_of([other for other in others if not other.power_ticks]), in_the_way
    return tiles_with(state.food, ENERGIZER), in_the_way


def _tiles_of(pacmen: list[PacMan]) -> Tiles:
    return sum({1 << pacman.tile for pacman in pacmen})


def _team_goals(state: State, pacman: PacMan, mates: list[PacMan]) -> Tiles:
    """Whoever has fallen nearer to him than to a mate, or else dots that no mate is at."""
    maze, floods = state.maze, floods_of(state.maze)
    fallen = [
        each
        for each in state.pacmen
        if each.status == FALLEN
        if all(gap_px(maze, each, pacman) <= gap_px(maze, each, mate) for mate in mates)
    ]
    theirs, own = _tiles_of(mates), 1 << pacman.tile
    for _ in range(ELBOW_ROOM_TILES):
        own |= floods.spread(own) & ~theirs
        theirs |= floods.spread(theirs) & ~own
    return _tiles_of(fallen) or tiles_with(state.food, DOT) & ~theirs


def _visits_of_rival(
    floods: Floods, rival: PacMan, pacman: PacMan, tile_ticks: float, until_ticks: float
) -> list[Visit]:
    """One who can eat him may come from any way. An equal only blocks the corridor for a moment."""
    tiles = 1 << rival.tile
    if rival.power_ticks <= pacman.power_ticks + CHASE_TICKS * bool(pacman.power_ticks):
        return [Visit(0, min(2 * tile_ticks, until_ticks), tiles)]
    visits, now = [], 0.0
    while now < min(until_ticks, rival.power_ticks):
        visits.append(Visit(now, now + tile_ticks, tiles))
        tiles |= floods.spread(tiles)
        now += tile_ticks
    return visits
