"""Limited sight for a bot that plays a ghost: it is given no more than a person's screen shows."""

from typing import Final

from pacnet_shared.mazes.model import EMPTY
from pacnet_shared.rules.levels import NORMAL
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.movement import clear_stick
from pacnet_shared.rules.seats import GHOST_SEATS
from pacnet_shared.rules.sight import sees
from pacnet_shared.rules.state import BIG, PacMan, State

# Out of any ghost's sight in any maze, and on no tile that one could share.
_FAR_AWAY_PX: Final = -1000
_NO_TILE: Final = -1


def is_pacman_hidden(state: State) -> bool:
    """From those who play ghosts."""
    return state.unseen_ticks > 0 and mode_of(state.settings).hides_pacman(state, GHOST_SEATS)


def as_seen_by_ghosts(state: State) -> State:
    """A copy without what is in the dark, so that playing it on gives nothing away either."""
    seen = state.copy()
    # mypyc cannot enumerate a bytearray.
    for tile, food in enumerate(bytes(state.food)):
        if food != EMPTY:
            x, y = state.maze.centre(tile)
            if not any(sees(ghost, x, y) for ghost in state.ghosts):
                seen.food[tile] = EMPTY
    clear_stick(seen.pacman)
    if is_pacman_hidden(state):
        far = PacMan((0, 0), NORMAL, 0, x=_FAR_AWAY_PX, y=_FAR_AWAY_PX, tile=_NO_TILE)
        far.stall_passes = BIG
        seen.pacmen = (far,)
    return seen
