"""A ghost in the corridors: its speed, and how the computer or a person steers it."""

from typing import Final

from pacnet_shared.geometry import (
    CENTRE_X,
    CENTRE_Y,
    DX,
    DY,
    RELEASED,
    opposite,
    px_past_centre,
)
from pacnet_shared.rules.levels import FRIGHT, NORMAL, TUNNEL
from pacnet_shared.rules.movement import place, turn, wanted
from pacnet_shared.rules.seats import BLINKY
from pacnet_shared.rules.state import BIG, ROAMING, WAITING, Ghost, State
from pacnet_shared.rules.targeting import BOUND_BY_NO_UP, FREE_TO_GO_UP, decide
from pacnet_shared.rules.timing import REVERSE_COOLDOWN_TICKS

LATE_TURN_PX: Final = 3
# By heading: the first pixel of a tile that a ghost comes to.
_ENTRY_PX: Final[tuple[int, ...]] = (7, 7, 0, 0)


def move_ghosts(state: State, ghosts: tuple[Ghost, ...]) -> None:
    """One pass for those that roam. The speed cycle of each one's gait says whether it steps."""
    maze = state.maze
    # No level begins Elroy with more than half of the dots left.
    if 2 * state.dots_left <= maze.dot_count + 1 and state.elroy < 2:
        _update_elroy(state)
    slow, cycles, elroy = maze.slow, state.difficulty.ghost_cycles, state.elroy
    for ghost in ghosts:
        if ghost.place != ROAMING or ghost.pause_ticks:
            continue
        if slow[ghost.tile]:
            gait = TUNNEL
        elif ghost.blue:
            gait = FRIGHT
        elif elroy and ghost.seat == BLINKY:
            gait = TUNNEL + elroy
        else:
            gait = NORMAL
        if gait != ghost.gait:
            ghost.change_gait(gait)
        is_stepping, ghost.cursor = cycles[gait][ghost.cursor]
        if is_stepping:
            step_ghost(state, ghost)


def step_ghost(state: State, ghost: Ghost) -> None:
    """One pixel along the corridors. Ghosts turn only at tile centres."""
    if ghost.x & 7 == CENTRE_X and ghost.y & 7 == CENTRE_Y:
        _leave_centre(state, ghost)
    elif ghost.stick != ghost.heading and state.maze.exits[ghost.tile] >> ghost.stick & 1:
        _turn_late(state, ghost)
    heading = ghost.heading
    if heading & 1:
        ghost.x = px = ghost.x + DX[heading]
    else:
        ghost.y = px = ghost.y + DY[heading]
    if px & 7 == _ENTRY_PX[heading] or not ghost.tile:
        place(state.maze, ghost, ghost.x, ghost.y)


def _leave_centre(state: State, ghost: Ghost) -> None:
    maze = state.maze
    tile = maze.tile_at(ghost.x, ghost.y)
    exits = maze.exits[tile]
    if ghost.deciding:
        # Eaten, or just out of the house, on this very centre.
        decide(state, ghost)
    if ghost.driver and ghost.place == ROAMING:
        _steer_by_stick(state, ghost, exits)
    elif ghost.must_reverse and exits >> opposite(ghost.heading) & 1:
        ghost.heading = opposite(ghost.heading)
    else:
        ghost.heading = ghost.plan
    ghost.must_reverse = False
    # Also for a person's ghost, so that the computer can take over in mid-stride.
    look_ahead(ghost, maze.neighbour(tile, ghost.heading))


def look_ahead(ghost: Ghost, tile: int) -> None:
    """Ask for a plan for `tile`, to be made at the end of this tick."""
    ghost.decision_tile = tile
    ghost.deciding = FREE_TO_GO_UP if ghost.blue else BOUND_BY_NO_UP


def may_reverse(state: State, ghost: Ghost) -> bool:
    return not ticks_until_reversing(state, ghost)


def ticks_until_reversing(state: State, ghost: Ghost) -> int:
    """How much longer a person's ghost must wait before it may."""
    rule = state.settings.ghost_reversing
    if rule == "cooldown":
        return max(ghost.reverse_ready - state.play_tick, 0)
    return 0 if rule == "always" else BIG


def _steer_by_stick(state: State, ghost: Ghost, exits: int) -> None:
    stick, back = wanted(state, ghost), opposite(ghost.heading)
    ghost.arrived = ghost.heading
    if exits == 1 << back:
        ghost.heading = back
    elif exits >> stick & 1 and (stick != back or may_reverse(state, ghost)):
        if stick == back:
            ghost.reverse_ready = state.play_tick + REVERSE_COOLDOWN_TICKS
            ghost.arrived = RELEASED
        turn(ghost, stick)
    elif not exits >> ghost.heading & 1:
        ghost.heading = ghost.plan


def _turn_late(state: State, ghost: Ghost) -> None:
    """Forgive a turn pressed just past the centre: the ghost is put where that turn would be."""
    past_px = px_past_centre(ghost.x, ghost.y, ghost.heading)
    if not (0 < past_px <= LATE_TURN_PX and ghost.driver and ghost.place == ROAMING):
        return
    maze, stick = state.maze, wanted(state, ghost)
    if stick != RELEASED and ghost.arrived not in (RELEASED, opposite(stick)):
        x, y = maze.centre(ghost.tile)
        turn(ghost, stick)
        place(maze, ghost, x + DX[stick] * past_px, y + DY[stick] * past_px)
        look_ahead(ghost, maze.neighbour(ghost.tile, stick))


def join_corridor(state: State, ghost: Ghost, heading: int) -> None:
    """Set a ghost roaming from its gate, which may lie between two centres."""
    maze = state.maze
    tile = maze.tile_at(ghost.x, ghost.y)
    if px_past_centre(ghost.x, ghost.y, heading) > 0:
        tile = maze.neighbour(tile, heading)
    ghost.place = ROAMING
    ghost.heading = heading
    ghost.arrived = RELEASED
    look_ahead(ghost, tile)


def _update_elroy(state: State) -> None:
    """Blinky speeds up as the dots run out, but not while Clyde waits in the house."""
    dots = state.difficulty.elroy_dots
    if state.dots_left <= state.maze.scaled(dots) and state.ghosts[3].place != WAITING:
        state.elroy = 2 if state.dots_left <= state.maze.scaled(dots // 2) else 1
