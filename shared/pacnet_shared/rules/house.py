"""The ghost house: who leaves when, the way out, and the eyes' way back in."""

from pacnet_shared.geometry import DOWN, DX, DY, LEFT, RIGHT, UP, opposite
from pacnet_shared.mazes.model import House
from pacnet_shared.rules.ghosts import join_corridor, step_ghost
from pacnet_shared.rules.movement import wanted
from pacnet_shared.rules.seats import BLINKY
from pacnet_shared.rules.state import ENTERING, EYES, LEAVING, NOWHERE, WAITING, Ghost, State
from pacnet_shared.rules.timing import MATERIALISE_TICKS, PERSON_HOUSE_TICKS


def count_dot(state: State) -> None:
    """A dot adds to one counter at most."""
    if state.global_dots >= 0:
        state.global_dots += 1
        return
    # The arcade counts only while Clyde waits, and for Pinky only while Inky does too. People
    # leave out of turn, so with one about, that would shut the computer's ghosts in.
    in_turn = not any(ghost.driver for ghost in state.ghosts)
    counted: Ghost | None = None
    for index in range(3, 0, -1):
        ghost = state.ghosts[index]
        if ghost.place == WAITING and not ghost.driver:
            counted = ghost
        elif in_turn:
            break
    if counted is not None:
        counted.house_dots += 1


def release_by_dots(state: State) -> None:
    """Once a pass."""
    maze = state.maze
    limits = maze.house_limits[state.difficulty.house_limits_row]
    for index in (1, 2, 3):
        ghost = state.ghosts[index]
        waiting = ghost.place == WAITING
        if not waiting and index < 3:
            continue
        if state.global_dots < 0:
            if waiting and ghost.house_dots >= limits[index]:
                _release(ghost)
        elif state.global_dots == maze.global_limits[index - 1]:
            if index == 3 and (waiting or ghost.driver):
                state.global_dots = -1
            elif waiting:
                _release(ghost)


def release_by_inactivity(state: State) -> None:
    """Once a tick, so that Pac-Man cannot keep them in by not eating."""
    for pacman in state.pacmen:
        if pacman.swallowing:
            state.inactive_ticks = 0
            return
    state.inactive_ticks += 1
    if state.inactive_ticks >= state.difficulty.inactivity_ticks:
        state.inactive_ticks = 0
        for ghost in state.ghosts:
            if ghost.place == WAITING:
                _release(ghost)
                return


def _release(ghost: Ghost) -> None:
    ghost.place = LEAVING
    ghost.house_ticks = 0


def move_in_house(state: State, ghost: Ghost) -> None:
    """Once a tick, for a ghost that is waiting or leaving."""
    ghost.house_ticks += 1
    house = state.maze.house
    if ghost.place == WAITING and ghost.driver and ghost.house_ticks >= PERSON_HOUSE_TICKS:
        _release(ghost)
    if house is None:
        if ghost.place == LEAVING and ghost.house_ticks >= MATERIALISE_TICKS:
            join_corridor(state, ghost, ghost.heading)
    elif state.life_ticks & 1:
        if ghost.place == WAITING:
            _bob(state, ghost, house)
        else:
            _leave(state, ghost, house)


def _bob(state: State, ghost: Ghost, house: House) -> None:
    if not house.bob_px:
        return
    home_x, home_y = state.maze.homes[ghost.seat - 1]
    outward = house.outward
    out_px = (ghost.x - home_x) * DX[outward] + (ghost.y - home_y) * DY[outward]
    if out_px <= 0:
        ghost.heading = outward
    elif out_px >= 2 * house.bob_px or ghost.heading != outward:
        ghost.heading = opposite(outward)
    ghost.x += DX[ghost.heading]
    ghost.y += DY[ghost.heading]


def _leave(state: State, ghost: Ghost, house: House) -> None:
    gate_x, gate_y = state.maze.gates[ghost.seat - 1]
    door_is_level = house.outward in (UP, DOWN)
    if not _approach(ghost, gate_x, gate_y, x_first=door_is_level):
        return
    heading = LEFT if door_is_level else UP
    if ghost.driver and wanted(state, ghost) == opposite(heading):
        heading = opposite(heading)
    join_corridor(state, ghost, heading)


def _approach(ghost: Ghost, x: int, y: int, x_first: bool) -> bool:
    """One pixel towards (x, y), an axis at a time. True on arrival."""
    if ghost.x != x and (x_first or ghost.y == y):
        ghost.heading = RIGHT if x > ghost.x else LEFT
    elif ghost.y != y:
        ghost.heading = DOWN if y > ghost.y else UP
    else:
        return True
    ghost.x += DX[ghost.heading]
    ghost.y += DY[ghost.heading]
    return ghost.x == x and ghost.y == y


def enter_gate(state: State, ghost: Ghost) -> None:
    """Eyes leave the corridors here."""
    ghost.x, ghost.y = state.maze.gates[ghost.seat - 1]
    ghost.place = ENTERING
    ghost.tile = NOWHERE
    ghost.deciding = 0


def move_eyes(state: State, ghost: Ghost) -> None:
    """Once a pass, for a ghost that has been eaten: to its gate, then to its home, to revive."""
    maze = state.maze
    if ghost.place == EYES:
        if (ghost.x, ghost.y) != maze.gates[ghost.seat - 1]:
            step_ghost(state, ghost)
            return
        enter_gate(state, ghost)
    home_x, home_y = maze.homes[ghost.seat - 1]
    x_first = maze.house is not None and maze.house.outward in (LEFT, RIGHT)
    if _approach(ghost, home_x, home_y, x_first):
        ghost.blue = False
        ghost.house_ticks = 0
        ghost.place = LEAVING if ghost.seat == BLINKY else WAITING
