"""When a lone Pac-Man and a ghost meet, and what comes of it."""

from pacnet_shared.rules.events import ATE_GHOST, CAUGHT, Event
from pacnet_shared.rules.fright import end_fright
from pacnet_shared.rules.ghosts import look_ahead
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.scoring import award, credit_catch, ghost_points
from pacnet_shared.rules.seats import COMPUTER
from pacnet_shared.rules.state import DYING, EYES, ROAMING, Ghost, PacMan, State
from pacnet_shared.rules.timing import GHOST_SCORE_TICKS


def resolve_contact(state: State, pacman: PacMan, events: list[Event]) -> bool:
    """At the start of a pass: one hit at most, Clyde's first. True if there was one."""
    for ghost in reversed(state.ghosts):
        if ghost.tile == pacman.tile and hit(state, pacman, ghost, events):
            return True
    if state.fright_passes:
        for ghost in reversed(state.ghosts):
            near = 0 <= pacman.x - ghost.x <= 3 and 0 <= ghost.y - pacman.y <= 3
            if near and hit(state, pacman, ghost, events):
                return True
    return False


def hit(state: State, pacman: PacMan, ghost: Ghost, events: list[Event]) -> bool:
    """The two have touched. False if this ghost passes through him."""
    if ghost.place != ROAMING:
        return False
    mode = mode_of(state.settings)
    if ghost.blue:
        eat_ghost(state, pacman, ghost, events)
        state.score_pause_ticks = GHOST_SCORE_TICKS
    elif state.invincible or pacman.spared or mode.is_harmless(state, ghost):
        return False
    else:
        state.enter(DYING)
        end_fright(state)
        player = state.player(pacman.driver)
        if player is not None:
            player.deaths += 1
        catcher_id = credit_catch(state, pacman, ghost, mode.pays_ghosts)
        events.append(Event(CAUGHT, state.tick, ghost.seat, catcher_id))
    state.hit_seat = ghost.seat
    return True


def eat_ghost(state: State, pacman: PacMan, ghost: Ghost, events: list[Event]) -> int:
    """Returns the points that it was worth."""
    state.ghosts_eaten = min(state.ghosts_eaten + 1, 4)
    ghost.place = EYES
    ghost.ally = COMPUTER
    look_ahead(ghost, ghost.decision_tile)
    points = ghost_points(state.ghosts_eaten)
    events.append(Event(ATE_GHOST, state.tick, ghost.seat, points))
    player = award(state, pacman, points)
    if player is not None:
        player.ghosts_eaten += 1
    return points
