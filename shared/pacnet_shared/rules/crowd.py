"""One pass of play with several Pac-Men. Nothing freezes, and no seat is always first.

Everyone moves before any contact is judged. Whoever makes a catch then stands over it for a moment,
so a client that hears of the catch late still finds the two together.
"""

from pacnet_shared.rules.collisions import eat_ghost
from pacnet_shared.rules.events import Event
from pacnet_shared.rules.falls import can_fall, hold_if_spared, knock_down, standing_in_turn
from pacnet_shared.rules.ghosts import move_ghosts
from pacnet_shared.rules.modes import Mode
from pacnet_shared.rules.pacman import move_pacman
from pacnet_shared.rules.scoring import credit_catch
from pacnet_shared.rules.state import ACTIVE, ROAMING, Ghost, PacMan, State
from pacnet_shared.rules.timing import BITE_TICKS


def count_crowd_timers(state: State) -> None:
    """Once a tick."""
    for pacman in state.pacmen:
        pacman.status_ticks += 1
        if pacman.safe_ticks:
            pacman.safe_ticks -= 1
        if pacman.power_ticks:
            pacman.power_ticks -= 1
        if pacman.bounce_ticks:
            pacman.bounce_ticks -= 1
    for ghost in state.ghosts:
        if ghost.pause_ticks:
            ghost.pause_ticks -= 1


def move_crowd(state: State, mode: Mode, events: list[Event]) -> None:
    pacmen = standing_in_turn(state)
    tiles_before = [pacman.tile for pacman in pacmen]
    for pacman in pacmen:
        move_pacman(state, pacman, mode.is_powered(state, pacman), events)
    tiles = [pacman.tile for pacman in pacmen]
    ghost_tiles_before = [ghost.tile for ghost in state.ghosts]
    move_ghosts(state, state.ghosts)
    for ghost in state.ghosts:
        ghost_was = ghost_tiles_before[ghost.seat - 1]
        if ghost.tile in tiles or ghost_was in tiles:
            for pacman, pacman_was in zip(pacmen, tiles_before, strict=True):
                swapped = ghost_was == pacman.tile and ghost.tile == pacman_was
                if swapped or ghost.tile == pacman.tile:
                    _touch(state, mode, pacman, ghost, events)


def _touch(state: State, mode: Mode, pacman: PacMan, ghost: Ghost, events: list[Event]) -> None:
    if ghost.place != ROAMING or pacman.status != ACTIVE:
        return
    if ghost.blue:
        if mode.is_powered(state, pacman):
            ghost.worth = eat_ghost(state, pacman, ghost, events)
            ghost.pause_ticks = BITE_TICKS
    elif can_fall(state, pacman):
        ghost.pause_ticks = BITE_TICKS
        if not hold_if_spared(pacman):
            catcher_id = credit_catch(state, pacman, ghost, mode.pays_ghosts)
            knock_down(state, pacman, ghost.seat, catcher_id, events)
