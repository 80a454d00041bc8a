"""What Pac-Man and the ghosts share: placing, the wrap, and the stick with its turn buffer."""

from pacnet_shared.geometry import RELEASED, TILE_PX
from pacnet_shared.mazes.model import MARGIN_PX, Maze, Start
from pacnet_shared.rules.state import Actor, PacMan, State


def place(maze: Maze, actor: Actor, x: int, y: int) -> None:
    """Put an actor on a pixel, wrapping through the unseen ends of a tunnel."""
    actor.x = x = (x + MARGIN_PX) % (maze.width * TILE_PX + 2 * MARGIN_PX) - MARGIN_PX
    actor.y = y = (y + MARGIN_PX) % (maze.height * TILE_PX + 2 * MARGIN_PX) - MARGIN_PX
    actor.tile = maze.tile_at(x, y)


def offset_px(maze: Maze, start: Actor, end: Actor) -> tuple[int, int]:
    """The short way from one to the other, which may be through the wrap."""
    width, height = maze.width * TILE_PX + 2 * MARGIN_PX, maze.height * TILE_PX + 2 * MARGIN_PX
    dx = (end.x - start.x + width // 2) % width - width // 2
    return dx, (end.y - start.y + height // 2) % height - height // 2


def gap_px(maze: Maze, one: Actor, other: Actor) -> int:
    dx, dy = offset_px(maze, one, other)
    return abs(dx) + abs(dy)


def put_on_start(maze: Maze, actor: Actor, start: Start) -> None:
    actor.x, actor.y, actor.heading = start
    actor.parked_cursors, actor.cursor = (0,) * len(actor.parked_cursors), 0
    # A key that is still down goes on steering.
    if actor.stick_expires or not actor.driver:
        clear_stick(actor)
    if isinstance(actor, PacMan):
        actor.tile = maze.tile_at(actor.x, actor.y)
        actor.stall_passes = 1
        actor.swallowing = False
        actor.odometer = actor.round_score = 0


def set_stick(state: State, actor: Actor, direction: int) -> None:
    buffer_ticks = state.settings.turn_buffer_ticks
    if direction != RELEASED or not buffer_ticks or actor.stick == actor.heading:
        actor.stick = direction
        actor.stick_expires = 0
    elif actor.stick != RELEASED and not actor.stick_expires:
        actor.stick_expires = state.play_tick + buffer_ticks + 1


def clear_stick(actor: Actor) -> None:
    actor.stick = RELEASED
    actor.stick_expires = 0


def wanted(state: State, actor: Actor) -> int:
    """The direction that is held, or that was tapped and is still waiting for its turning."""
    if actor.stick_expires and state.play_tick >= actor.stick_expires:
        return RELEASED
    return actor.stick


def turn(actor: Actor, direction: int) -> None:
    """Follow the stick. A tap is good for one turn."""
    actor.heading = direction
    if actor.stick_expires:
        clear_stick(actor)
