"""How long a stick change is sure to make no difference, so that its relay can share a packet."""

from typing import Final

from pacnet_shared.geometry import RELEASED, TILE_PX, opposite, px_past_centre
from pacnet_shared.rules.ghosts import LATE_TURN_PX, may_reverse
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.movement import gap_px
from pacnet_shared.rules.rivals import TOUCH_PX
from pacnet_shared.rules.state import (
    ACTIVE,
    IN_HOUSE,
    PLAY,
    READY,
    ROAMING,
    Actor,
    Ghost,
    PacMan,
    State,
)

LOOK_AHEAD_TILES: Final = 4
# More than any heartbeat.
LONG_TICKS: Final = 60


def quiet_ticks(state: State, actor: Actor, direction: int) -> int:
    """Ticks after `state` in which the actor moves the same with this stick as with its last."""
    if state.phase == READY:
        return mode_of(state.settings).ready_ticks - state.phase_ticks
    if state.phase != PLAY or state.paused:
        return LONG_TICKS
    ticks = _until_turning_ticks(state, actor, direction)
    if len(state.pacmen) > 1 and isinstance(actor, PacMan):
        return min(ticks, _until_meeting_ticks(state, actor))
    return ticks


def _until_meeting_ticks(state: State, pacman: PacMan) -> int:
    """A bounce turns him round, and then every stick means something else."""
    if pacman.status != ACTIVE or pacman.bounce_ticks or pacman.safe_ticks:
        return 0
    px = LONG_TICKS * TILE_PX
    for other in state.pacmen:
        if other is not pacman and other.status == ACTIVE:
            px = min(px, gap_px(state.maze, pacman, other) - TOUCH_PX)
    # Each may be cutting a corner, which moves him both ways at once.
    return max(px // 4, 0)


def _until_turning_ticks(state: State, actor: Actor, direction: int) -> int:
    heading = actor.heading
    # The new stick matters where it is taken, and the old one where it no longer is.
    turns = (1 << direction | 1 << actor.stick) & ~(1 << heading)
    to_centre_px = -px_past_centre(actor.x, actor.y, heading)
    maze, tile = state.maze, actor.tile
    if isinstance(actor, Ghost):
        if actor.place != ROAMING or not tile:
            return _until_outside_ticks(state, actor)
        just_past = -LATE_TURN_PX <= to_centre_px < 0 and actor.arrived != RELEASED
        if just_past and maze.exits[tile] & turns & ~(1 << opposite(actor.arrived)):
            return 0
        if to_centre_px < 0:
            tile = maze.neighbour(tile, heading)
            to_centre_px += TILE_PX
        soon = actor.reverse_ready - state.play_tick < LONG_TICKS
        if not soon and not may_reverse(state, actor):
            turns &= ~(1 << opposite(heading))
    else:
        # Pac-Man can turn from the edge of a tile.
        to_centre_px -= TILE_PX // 2
    for _ in range(LOOK_AHEAD_TILES):
        exits = maze.exits[tile]
        if exits & turns or not exits >> heading & 1:
            break
        tile = maze.neighbour(tile, heading)
        to_centre_px += TILE_PX
    # Nobody covers more than 4 px in 3 ticks, give or take one.
    return max((to_centre_px - 1) * 3 // 4, 0)


def _until_outside_ticks(state: State, ghost: Ghost) -> int:
    """Eyes and ghosts in the house ignore the stick. They leave at a pixel every other tick."""
    maze = state.maze
    if maze.house is None or ghost.place == ROAMING:
        return 0
    gate_x, gate_y = maze.gates[ghost.seat - 1]
    x, y = (ghost.x, ghost.y) if ghost.place in IN_HOUSE else maze.homes[ghost.seat - 1]
    return max(2 * (abs(x - gate_x) + abs(y - gate_y)) - 2, 0)
