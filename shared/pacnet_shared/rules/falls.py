"""A Pac-Man going down while others play on. The mode decides what becomes of him."""

from pacnet_shared.rules.events import CAUGHT, FELL, Event
from pacnet_shared.rules.state import ACTIVE, FALLEN, PacMan, State
from pacnet_shared.rules.timing import BITE_TICKS


def standing_in_turn(state: State) -> list[PacMan]:
    """Those in play. The order turns round each tick, so a dead heat favours no seat."""
    pacmen = [pacman for pacman in state.pacmen if pacman.status == ACTIVE]
    if (state.play_tick ^ state.seed >> 16) & 1:
        pacmen.reverse()
    return pacmen


def can_fall(state: State, pacman: PacMan) -> bool:
    """In practice only a person is invincible, as a round needs the others to lose."""
    return not (pacman.safe_ticks or (state.invincible and pacman.driver))


def hold_if_spared(pacman: PacMan) -> bool:
    """In a guess he only stops in the catcher's grip, and the server says whether he falls."""
    if pacman.spared:
        pacman.stall_passes = 2 * BITE_TICKS
    return pacman.spared


def knock_down(
    state: State, pacman: PacMan, catcher_seat: int, catcher_id: int, events: list[Event]
) -> None:
    pacman.become(FALLEN)
    player = state.player(pacman.driver)
    if player is not None:
        player.deaths += 1
    events.append(Event(CAUGHT, state.tick, catcher_seat, catcher_id))
    events.append(Event(FELL, state.tick, pacman.seat, catcher_seat))
