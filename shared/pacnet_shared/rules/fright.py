"""Blue time: its start, its flashing and its end."""

from typing import Final

from pacnet_shared.rules.state import State
from pacnet_shared.rules.timing import FLASH_TICKS

PASSES_PER_S: Final = 120
FLASH_BELOW_PASSES: Final = 256


def begin_fright(state: State) -> None:
    # "No fright" still lasts one pass, and still turns the ghosts round.
    state.fright_passes = max(state.difficulty.fright_s * PASSES_PER_S, 1)
    state.fright_ticks = 0
    state.flash_white = False
    state.ghosts_eaten = 0
    for ghost in state.ghosts:
        ghost.blue = True
        ghost.must_reverse = True


def count_fright_down(state: State) -> None:
    """Once a pass. Eyes count as blue until they revive, so four revivals end it early."""
    state.fright_passes -= 1
    if state.fright_passes:
        for ghost in state.ghosts:
            if ghost.blue:
                return
    end_fright(state)


def flash(state: State) -> None:
    """Once a tick."""
    if state.fright_ticks % FLASH_TICKS == 0 and state.fright_passes < FLASH_BELOW_PASSES:
        state.flash_white = not state.flash_white
    state.fright_ticks += 1


def end_fright(state: State) -> None:
    state.fright_passes = 0
    state.flash_white = False
    for ghost in state.ghosts:
        ghost.blue = False
