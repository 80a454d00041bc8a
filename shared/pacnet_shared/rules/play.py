"""One tick of play, in the arcade's order: two passes, then the timers, then the ghosts' plans."""

from pacnet_shared.rules.collisions import hit, resolve_contact
from pacnet_shared.rules.crowd import count_crowd_timers, move_crowd
from pacnet_shared.rules.events import Event
from pacnet_shared.rules.fright import count_fright_down, flash
from pacnet_shared.rules.ghosts import move_ghosts
from pacnet_shared.rules.house import (
    move_eyes,
    move_in_house,
    release_by_dots,
    release_by_inactivity,
)
from pacnet_shared.rules.modes import Mode
from pacnet_shared.rules.pacman import move_pacman
from pacnet_shared.rules.state import IN_HOUSE, PLAY, ROAMING, WAITING, Ghost, State
from pacnet_shared.rules.targeting import decide


def play_tick(state: State, mode: Mode, events: list[Event]) -> None:
    if mode.pacman_count > 1:
        count_crowd_timers(state)
    # Eyes, and those in the house. One that is eaten in this tick does not move until the next.
    away: tuple[Ghost, ...] = ()
    for ghost in state.ghosts:
        if ghost.place != ROAMING:
            away += (ghost,)
    if not (_pass(state, mode, away, events) and _pass(state, mode, away, events)):
        return

    release_by_inactivity(state)
    if state.fruit_ticks:
        state.fruit_ticks -= 1
    if state.fruit_score_ticks:
        state.fruit_score_ticks -= 1

    if state.score_pause_ticks:
        state.score_pause_ticks -= 1
    else:
        for ghost in away:
            if ghost.place in IN_HOUSE:
                move_in_house(state, ghost)
        if state.fright_passes:
            flash(state)
        else:
            _count_mode_tick(state)
        state.life_ticks += 1
        state.play_tick += 1

    for ghost in state.ghosts:
        if ghost.deciding:
            decide(state, ghost)


def _pass(state: State, mode: Mode, away: tuple[Ghost, ...], events: list[Event]) -> bool:
    """False if it has ended play."""
    someone_waits = _move_eyes(state, away) if away else False
    if mode.pacman_count > 1:
        move_crowd(state, mode, events)
    elif state.score_pause_ticks or _move_until_hit(state, events):
        return state.phase == PLAY
    if state.fright_passes:
        count_fright_down(state)
    if someone_waits or state.global_dots == state.maze.global_limits[-1]:
        release_by_dots(state)
    return True


def _move_eyes(state: State, away: tuple[Ghost, ...]) -> bool:
    """True if any ghost is then waiting in the house."""
    someone_waits = False
    for ghost in away:
        if ghost.place not in IN_HOUSE:
            # A ghost stays put while its score stands in for it.
            shown_as_score = state.score_pause_ticks > 0 and ghost.seat == state.hit_seat
            if not (shown_as_score or ghost.pause_ticks):
                move_eyes(state, ghost)
        if ghost.place == WAITING:
            someone_waits = True
    return someone_waits


def _move_until_hit(state: State, events: list[Event]) -> bool:
    """A lone Pac-Man and then the ghosts. True if he touched one, which ends the pass."""
    pacman = state.pacmen[0]
    blinky, pinky, inky, clyde = state.ghosts
    was, is_powered = pacman.tile, state.fright_passes > 0
    may_touch = is_powered or was in (blinky.tile, pinky.tile, inky.tile, clyde.tile)
    if may_touch and resolve_contact(state, pacman, events):
        return True
    move_pacman(state, pacman, is_powered, events)
    if pacman.tile == was:
        move_ghosts(state, state.ghosts)
        return False
    # He may be changing places with a ghost, and then those after it do not move.
    for ghost in state.ghosts:
        ghost_was = ghost.tile
        move_ghosts(state, (ghost,))
        swapped = ghost_was == pacman.tile and ghost.tile == was
        if swapped and hit(state, pacman, ghost, events):
            return True
    return False


def _count_mode_tick(state: State) -> None:
    state.mode_ticks += 1
    switch_ticks = state.difficulty.mode_switch_ticks
    switches = state.mode_switches
    if switches < len(switch_ticks) and state.mode_ticks >= switch_ticks[switches]:
        state.mode_switches += 1
        for ghost in state.ghosts:
            ghost.must_reverse = True
