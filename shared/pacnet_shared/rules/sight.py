"""Limited sight: what those who play ghosts can see of Pac-Man, in a mode that hides him."""

from typing import Final

from pacnet_shared.geometry import DOWN, LEFT, RELEASED, RIGHT, TICKS_PER_S, UP
from pacnet_shared.rules.state import Ghost, State

SIGHT_PX: Final = 36
FAR_SIGHT_PX: Final = 60
HINT_AFTER_TICKS: Final = 5 * TICKS_PER_S


def sight_px(ghost: Ghost) -> int:
    """The radius of what ghost players see around a ghost."""
    return FAR_SIGHT_PX if ghost.far_sighted else SIGHT_PX


def sees(ghost: Ghost, x: int, y: int) -> bool:
    dx, dy, radius = x - ghost.x, y - ghost.y, sight_px(ghost)
    return dx * dx + dy * dy <= radius * radius


def sees_pacman(state: State, ghost: Ghost) -> bool:
    pacman = state.pacmen[0]
    return sees(ghost, pacman.x, pacman.y)


def hint_direction(state: State, ghost: Ghost) -> int:
    """Roughly which way Pac-Man is from this ghost; RELEASED until he has been lost a while."""
    if state.unseen_ticks < HINT_AFTER_TICKS:
        return RELEASED
    dx, dy = state.pacman.x - ghost.x, state.pacman.y - ghost.y
    if abs(dx) > abs(dy):
        return RIGHT if dx > 0 else LEFT
    return DOWN if dy > 0 else UP
