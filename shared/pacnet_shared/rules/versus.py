"""For callers that have yet to ask the mode."""

from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.state import State


def target_points(state: State) -> int:
    return mode_of(state.settings).target_points(state)
