"""Royale's ghosts, which are lent to whoever has no Pac-Man standing, in turns if need be."""

from typing import Final

from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.rules import roster
from pacnet_shared.rules.house import enter_gate
from pacnet_shared.rules.movement import gap_px
from pacnet_shared.rules.seats import COMPUTER, NO_SEAT, is_ghost
from pacnet_shared.rules.state import ACTIVE, EYES, ROAMING, WAITING, Ghost, Player, State
from pacnet_shared.rules.timing import PERSON_HOUSE_TICKS

# When more than four want a ghost, they change over this often.
TURN_TICKS: Final = 10 * TICKS_PER_S


def lend_ghosts(state: State) -> None:
    """To the four who have wanted one for the least time. Those who have one keep the same."""
    wanting = [player for player in roster.present_players(state) if _wants_ghost(state, player)]
    newest = roster.by_seniority(wanting)[-len(state.ghosts) :]
    ids = [player.id for player in newest]
    for ghost in state.ghosts:
        if ghost.driver not in ids:
            roster.hand_over(ghost, COMPUTER)
    for player in newest:
        if state.driven_by(player.id) is None:
            roster.hand_over(_best_free_ghost(state, player), player.id)


def take_turns(state: State) -> None:
    """Once a tick. Those who have waited longest replace those who have had a ghost longest."""
    if state.life_ticks % TURN_TICKS:
        return
    waiting = [
        player
        for player in roster.by_seniority(roster.present_players(state))
        if _wants_ghost(state, player) and state.driven_by(player.id) is None
    ]
    for player in waiting[: len(state.ghosts)]:
        make_newest(state, player)
    lend_ghosts(state)


def make_newest(state: State, player: Player) -> None:
    state.tickets += 1
    player.since = state.tickets


def _wants_ghost(state: State, player: Player) -> bool:
    if player.seat == NO_SEAT:
        return False
    return is_ghost(player.seat) or state.pacman_in(player.seat).status != ACTIVE


def _best_free_ghost(state: State, player: Player) -> Ghost:
    """One that is in the corridors, and near where the player is already looking."""
    own = state.actor(player.seat)
    free = [ghost for ghost in state.ghosts if not ghost.driver]
    return min(
        free,
        key=lambda ghost: (
            ghost is not own,
            ghost.place != ROAMING,
            gap_px(state.maze, ghost, own),
        ),
    )


def hurry_out(state: State) -> None:
    """Once a tick. A round is short, so a person skips the eyes' trip and the wait in the house."""
    for ghost in state.ghosts:
        if not ghost.driver or ghost.pause_ticks:
            continue
        if ghost.place == EYES:
            enter_gate(state, ghost)
        elif ghost.place == WAITING:
            ghost.house_ticks = PERSON_HOUSE_TICKS
