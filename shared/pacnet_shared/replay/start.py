"""Whether a recording's first keyframe is the start of a game, as the rules would lay it out."""

from dataclasses import replace

from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.setup import lay_out_game, new_state
from pacnet_shared.rules.state import READY, State
from pacnet_shared.rules.step import step
from pacnet_shared.rules.upgrade import checksum_as_recorded

# What a room's past, or a command during READY, can leave in a game that has not been played yet.
_CARRIED = (
    "tick", "play_tick", "tickets", "games", "seed", "starters", "paused", "countdown_ticks",
    "fright_ticks", "ghosts_eaten", "rules_version", "held",
)  # fmt: skip


def is_game_start(claimed: State) -> bool:
    """Lays the game out again for the same people, and compares every field."""
    mode = mode_of(claimed.settings)
    if claimed.phase != READY or claimed.phase_ticks >= mode.ready_ticks:
        return False
    state = new_state(claimed.settings, claimed.mazes, claimed.seed)
    state.players = [replace(player) for player in claimed.players]
    state.play_tick, state.rules_version = claimed.play_tick, claimed.rules_version
    lay_out_game(state, [])
    mode.settle(state)
    for _ in range(claimed.phase_ticks):
        step(state)
    for name in _CARRIED:
        setattr(state, name, getattr(claimed, name))
    for player, theirs in zip(state.players, claimed.players, strict=True):
        player.played_seat = theirs.played_seat
    for actor, other in zip(state.actors(), claimed.actors(), strict=True):
        actor.stick, actor.stick_expires = other.stick, other.stick_expires
    return checksum_as_recorded(state) == checksum_as_recorded(claimed)
