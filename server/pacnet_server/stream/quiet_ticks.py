"""How long a stick change is sure to make no difference, so that its relay can share a packet."""

from typing import Final

from pacnet_shared.geometry import RELEASED, TILE_PX, opposite, px_past_centre
from pacnet_shared.rules.ghosts import LATE_TURN_PX, ticks_until_reversing
from pacnet_shared.rules.levels import ELROY_2, FRIGHT, NORMAL, PCT_OF_PX_PER_TICK
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.movement import gap_px
from pacnet_shared.rules.rivals import TOUCH_PX
from pacnet_shared.rules.seats import BLINKY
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
    # The new stick matters where it is taken, and the old one where it no longer is.
    sticks = 1 << direction | 1 << actor.stick
    if isinstance(actor, PacMan):
        ticks = _until_pacman_turns_ticks(state, actor, sticks)
        if len(state.pacmen) > 1:
            return min(ticks, _until_meeting_ticks(state, actor))
    else:
        assert isinstance(actor, Ghost)
        if actor.place != ROAMING or not actor.tile:
            return _until_outside_ticks(state, actor)
        ticks = _until_ghost_turns_ticks(state, actor, sticks)
    return ticks + state.score_pause_ticks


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


def _until_pacman_turns_ticks(state: State, pacman: PacMan, sticks: int) -> int:
    maze, tile, heading = state.maze, pacman.tile, pacman.heading
    turns = sticks & ~(1 << heading)
    # He can turn from the edge of a tile.
    px = -px_past_centre(pacman.x, pacman.y, heading) - TILE_PX // 2
    for _ in range(LOOK_AHEAD_TILES):
        exits = maze.exits[tile]
        if exits & turns:
            break
        if not exits >> heading & 1:
            # He will stand at the wall.
            return LONG_TICKS
        tile = maze.neighbour(tile, heading)
        px += TILE_PX
    return _least_ticks(px, state.difficulty.pacman_pct[FRIGHT])


def _until_ghost_turns_ticks(state: State, ghost: Ghost, sticks: int) -> int:
    maze, tile, heading = state.maze, ghost.tile, ghost.heading
    px = -px_past_centre(ghost.x, ghost.y, heading)
    if px < 0:
        if px >= -LATE_TURN_PX and ghost.arrived != RELEASED:
            late_turns = sticks & ~(1 << heading | 1 << opposite(ghost.arrived))
            if maze.exits[tile] & late_turns:
                return 0
        tile = maze.neighbour(tile, heading)
        px += TILE_PX
    pct = state.difficulty.ghost_pct[ELROY_2 if ghost.seat == BLINKY else NORMAL]
    pct += mode_of(state.settings).sudden_ghost_pct
    reversing_ticks = LONG_TICKS
    for _ in range(LOOK_AHEAD_TILES):
        back, ahead = 1 << opposite(heading), 1 << heading
        if sticks & back:
            # Its first chance is the one that counts.
            soonest = max(_least_ticks(px, pct), ticks_until_reversing(state, ghost))
            reversing_ticks = min(reversing_ticks, soonest)
        ways = maze.exits[tile] & ~back
        if ways and not ways & (ways - 1):
            # It follows a bend whatever the stick says.
            heading = ways.bit_length() - 1
        elif ways & sticks & ~ahead or not ways & ahead:
            break
        tile = maze.neighbour(tile, heading)
        px += TILE_PX
    return min(_least_ticks(px, pct), reversing_ticks)


def _least_ticks(px: int, pct: int) -> int:
    """To cover that distance. Speed cycles are uneven, by a pixel."""
    return (px - 1) * PCT_OF_PX_PER_TICK // pct if px > 1 else 0


def _until_outside_ticks(state: State, ghost: Ghost) -> int:
    """Eyes and ghosts in the house ignore the stick. They leave at a pixel every other tick."""
    maze = state.maze
    if maze.house is None or ghost.place == ROAMING:
        return 0
    gate_x, gate_y = maze.gates[ghost.seat - 1]
    x, y = (ghost.x, ghost.y) if ghost.place in IN_HOUSE else maze.homes[ghost.seat - 1]
    return max(2 * (abs(x - gate_x) + abs(y - gate_y)) - 2, 0)
