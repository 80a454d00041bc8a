"""Guesses at turns that other people have probably pressed, but that we have not heard of yet."""

from typing import Final

from pacnet_shared.geometry import DIRECTIONS, DX, DY, opposite, px_past_centre
from pacnet_shared.rules.movement import gap_px, offset_px, wanted
from pacnet_shared.rules.state import ACTIVE, ROAMING, Actor, Ghost, PacMan, State
from pacnet_shared.rules.targeting import quarry_of

NEAR_TILES: Final = 5


def turn_towards_quarry(state: State, ghost: Ghost) -> bool:
    """A person who is near Pac-Man turns his way at a junction. True if that was assumed."""
    maze, tile = state.maze, ghost.decision_tile
    exits = maze.exits[tile]
    if ghost.place != ROAMING or ghost.blue or exits.bit_count() < 3:
        return False
    steps = maze.distances_to(quarry_of(state, ghost).tile)
    if steps[tile] > NEAR_TILES or px_past_centre(ghost.x, ghost.y, ghost.heading) > 0:
        return False
    for way in DIRECTIONS:
        closer = exits >> way & 1 and steps[maze.neighbour(tile, way)] < steps[tile]
        if closer and way != opposite(ghost.heading):
            ghost.stick, ghost.stick_expires = way, 0
    return True


def turn_before_wall(state: State, pacman: PacMan) -> None:
    """Hardly anyone runs into a wall. Given a choice, he goes for his prey or away from danger."""
    exits = state.maze.exits[pacman.tile]
    if exits >> pacman.heading & 1 or exits >> wanted(state, pacman) & 1:
        return
    others: list[Actor] = [ghost for ghost in state.ghosts if not ghost.blue]
    rivals = [each for each in state.pacmen if each.status == ACTIVE]
    if pacman.power_ticks:
        others = [each for each in rivals if not each.power_ticks]
    else:
        others += [each for each in rivals if each.power_ticks]
    nearest = min(others, key=lambda other: gap_px(state.maze, pacman, other), default=pacman)
    dx, dy = offset_px(state.maze, pacman, nearest)
    ways = [way for way in DIRECTIONS if exits >> way & 1 and way != opposite(pacman.heading)]
    ways.sort(key=lambda way: dx * DX[way] + dy * DY[way], reverse=pacman.power_ticks > 0)
    if ways:
        pacman.stick, pacman.stick_expires = ways[0], 0
