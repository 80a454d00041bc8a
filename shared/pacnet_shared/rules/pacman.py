"""Pac-Man's pass: steering, cornering and eating."""

from typing import Final

from pacnet_shared.geometry import CENTRE_X, CENTRE_Y, DX, DY
from pacnet_shared.mazes.model import EMPTY, ENERGIZER
from pacnet_shared.rules.events import ATE_DOT, ATE_ENERGIZER, ATE_FRUIT, Event
from pacnet_shared.rules.fright import begin_fright
from pacnet_shared.rules.house import count_dot
from pacnet_shared.rules.levels import FRIGHT, NORMAL
from pacnet_shared.rules.movement import place, turn, wanted
from pacnet_shared.rules.scoring import DOT_POINTS, ENERGIZER_POINTS, FRUIT_POINTS, award
from pacnet_shared.rules.state import PacMan, State
from pacnet_shared.rules.timing import FRUIT_SCORE_TICKS, FRUIT_TICKS

DOT_STALL_PASSES: Final = 2
ENERGIZER_STALL_PASSES: Final = 7


def move_pacman(state: State, pacman: PacMan, is_powered: bool, events: list[Event]) -> None:
    if pacman.stall_passes:
        pacman.stall_passes -= 1
        return
    gait = FRIGHT if is_powered else NORMAL
    if gait != pacman.gait:
        pacman.change_gait(gait)
    is_stepping, pacman.cursor = state.difficulty.pacman_cycles[gait][pacman.cursor]
    if not is_stepping:
        return
    pacman.swallowing = False

    maze = state.maze
    exits = maze.exits[pacman.tile]
    if (pacman.stick != pacman.heading or pacman.stick_expires) and not pacman.bounce_ticks:
        stick = wanted(state, pacman)
        # RELEASED is no bit of `exits`.
        if exits >> stick & 1:
            turn(pacman, stick)

    # He steps forward and, if off the centre line, towards it as well: that cuts the corner.
    heading = pacman.heading
    x, y = pacman.x, pacman.y
    off_x, off_y = (x & 7) - CENTRE_X, (y & 7) - CENTRE_Y
    if not exits >> heading & 1 and off_x * DX[heading] + off_y * DY[heading] >= 0:
        return
    if heading & 1:
        x += DX[heading]
        if off_y:
            y += 1 if off_y < 0 else -1
    else:
        y += DY[heading]
        if off_x:
            x += 1 if off_x < 0 else -1
    if (x ^ pacman.x | y ^ pacman.y) >> 3:
        place(maze, pacman, x, y)
    else:
        pacman.x, pacman.y = x, y
    pacman.odometer = (pacman.odometer + 1) & 255

    if state.fruit_ticks and (x, y) == maze.fruit:
        _eat_fruit(state, pacman, events)
    if state.food[pacman.tile] != EMPTY:
        _eat_dot(state, pacman, events)


def _eat_fruit(state: State, pacman: PacMan, events: list[Event]) -> None:
    points = FRUIT_POINTS[state.difficulty.fruit]
    state.fruit_ticks = 0
    state.fruit_score_ticks = FRUIT_SCORE_TICKS
    events.append(Event(ATE_FRUIT, state.tick, pacman.seat, points))
    player = award(state, pacman, points)
    if player is not None:
        player.fruit += 1


def _eat_dot(state: State, pacman: PacMan, events: list[Event]) -> None:
    maze = state.maze
    energizer = state.food[pacman.tile] == ENERGIZER
    state.food[pacman.tile] = EMPTY
    state.dots_left = max(state.dots_left - 1, 0)
    pacman.swallowing = True
    pacman.stall_passes = ENERGIZER_STALL_PASSES if energizer else DOT_STALL_PASSES
    kind = ATE_ENERGIZER if energizer else ATE_DOT
    events.append(Event(kind, state.tick, pacman.seat, pacman.tile))
    player = award(state, pacman, ENERGIZER_POINTS if energizer else DOT_POINTS)
    if player is not None:
        player.dots += 1
    count_dot(state)
    if energizer:
        begin_fright(state)
    for dots in state.difficulty.fruit_after_dots:
        if maze.dot_count - state.dots_left == maze.scaled(dots):
            state.fruit_ticks = FRUIT_TICKS
