"""Where each ghost wants to be, and the exit that it takes to get there."""

from typing import Final

from pacnet_shared.geometry import DOWN, DX, DY, LEFT, RIGHT, UP, opposite
from pacnet_shared.mazes.model import MARGIN, UNREACHABLE, Maze
from pacnet_shared.rules.seats import BLINKY, INKY, PINKY
from pacnet_shared.rules.state import EYES, Ghost, PacMan, State

# Values of `Ghost.deciding`.
BOUND_BY_NO_UP: Final = 1
FREE_TO_GO_UP: Final = 2


def is_scattering(state: State, ghost: Ghost) -> bool:
    return state.mode_switches % 2 == 0 and not (ghost.seat == BLINKY and state.elroy)


def quarry_of(state: State, ghost: Ghost) -> PacMan:
    return state.pacman_in(ghost.quarry)


def ahead_of_pacman(pacman: PacMan, tiles: int) -> tuple[int, int]:
    """The arcade's overflow is kept: when he faces up, "ahead" is also to the left."""
    dx = -1 if pacman.heading == UP else DX[pacman.heading]
    return (pacman.x >> 3) + dx * tiles, (pacman.y >> 3) + DY[pacman.heading] * tiles


def target_of(state: State, ghost: Ghost) -> tuple[int, int]:
    """The (col, row) that a ghost steers by in scatter or chase."""
    maze = state.maze
    corner_col, corner_row = maze.scatter_targets[ghost.seat - 1]
    if is_scattering(state, ghost):
        return corner_col, corner_row
    pacman = quarry_of(state, ghost)
    if ghost.seat == PINKY:
        return ahead_of_pacman(pacman, maze.pinky_ahead_tiles)
    if ghost.seat == INKY:
        col, row = ahead_of_pacman(pacman, maze.inky_ahead_tiles)
        blinky_col, blinky_row = maze.cell_of(state.ghosts[0].decision_tile)
        return 2 * col - blinky_col, 2 * row - blinky_row
    col, row = pacman.x >> 3, pacman.y >> 3
    if ghost.seat == BLINKY:
        return col, row
    own_col, own_row = maze.cell_of(ghost.decision_tile)
    shy = (col - own_col) ** 2 + (row - own_row) ** 2 < maze.clyde_radius_tiles**2
    return (corner_col, corner_row) if shy else (col, row)


def decide(state: State, ghost: Ghost) -> None:
    """Plan the way out of the ghost's decision tile."""
    maze, tile = state.maze, ghost.decision_tile
    may_go_up = ghost.deciding == FREE_TO_GO_UP
    ghost.deciding = 0
    if ghost.place == EYES:
        ghost.plan = _way_home(maze, ghost)
        return
    exits = maze.exits[tile]
    # Only a dead end leaves no choice but to go back, or up.
    exits = exits & ~(1 << opposite(ghost.heading)) or exits
    if maze.no_up[tile] and not may_go_up:
        exits = exits & ~(1 << UP) or exits
    if ghost.blue:
        ghost.plan = _random_exit(state, exits)
    elif exits & (exits - 1):
        col, row = target_of(state, ghost)
        ghost.plan = _nearest_exit(maze, tile, exits, col, row)
    elif exits:
        ghost.plan = exits.bit_length() - 1


def _nearest_exit(maze: Maze, tile: int, exits: int, target_col: int, target_row: int) -> int:
    """As the crow flies. The first of equals wins, and directions are in the arcade's order."""
    cols = tile % maze.stride - MARGIN - target_col
    rows = tile // maze.stride - MARGIN - target_row
    best, least = UP, -1
    for direction in range(4):
        if exits >> direction & 1:
            dx, dy = cols + DX[direction], rows + DY[direction]
            distance = dx * dx + dy * dy
            if least < 0 or distance < least:
                best, least = direction, distance
    return best


def roll(dice: int) -> int:
    """A linear congruential generator; its high bits are the good ones."""
    return (dice * 1103515245 + 12345) & 0x7FFFFFFF


def _random_exit(state: State, exits: int) -> int:
    """A random direction, turned clockwise until it is open, so exits are not equally likely."""
    state.dice = roll(state.dice)
    direction = state.dice >> 29
    for _ in range(3):
        if exits >> direction & 1:
            break
        direction = (direction - 1) & 3
    return direction


def _way_home(maze: Maze, ghost: Ghost) -> int:
    gate_x, gate_y = maze.gates[ghost.seat - 1]
    gate_tile, tile = maze.tile_at(gate_x, gate_y), ghost.decision_tile
    if tile == gate_tile:
        # A gate may lie between two centres.
        x, y = maze.centre(tile)
        if gate_x != x:
            return RIGHT if gate_x > x else LEFT
        if gate_y != y:
            return DOWN if gate_y > y else UP
    steps = maze.distances_to(gate_tile)
    best, least = ghost.heading, UNREACHABLE
    for direction in range(4):
        if maze.exits[tile] >> direction & 1:
            beyond = steps[maze.neighbour(tile, direction)]
            if beyond < least:
                best, least = direction, beyond
    return best
