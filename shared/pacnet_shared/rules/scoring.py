"""Points, and who gets them."""

from typing import Final

from pacnet_shared.rules import roster
from pacnet_shared.rules.events import EXTRA_LIFE, Event
from pacnet_shared.rules.state import ROAMING, Ghost, PacMan, Player, State

DOT_POINTS: Final = 10
ENERGIZER_POINTS: Final = 50
# By a level's fruit.
FRUIT_POINTS: Final = (100, 300, 500, 700, 1000, 2000, 3000, 5000)
CATCH_POINTS: Final = 1000
ASSIST_POINTS: Final = 300
ASSIST_TILES: Final = 6


def ghost_points(ghosts_eaten: int) -> int:
    """For the first ghost of a fright, the second, and so on."""
    return 100 << ghosts_eaten


def award(state: State, pacman: PacMan, points: int) -> Player | None:
    """A person is credited only with what is earned while they steer. Returns who steered him."""
    state.score += points
    pacman.round_score += points
    is_solo = not (state.hunted and any(ghost.driver for ghost in state.ghosts))
    eater: Player | None = None
    for each in state.pacmen:
        player = state.player(each.driver) if each.driver else None
        if player is not None:
            player.team_score += points
            player.solo_score += points if is_solo else 0
            eater = player if each is pacman else eater
    if eater is not None:
        eater.score += points
        eater.pacman_score += points
    elif roster.holder_of(state, pacman.seat) is None:
        pacman.score += points
    return eater


def give_extra_life(state: State, events: list[Event]) -> None:
    if not state.extra_life_given and 0 < state.settings.extra_life_points <= state.score:
        state.extra_life_given = True
        state.lives += 1
        events.append(Event(EXTRA_LIFE, state.tick))


def credit_catch(state: State, pacman: PacMan, catcher: Ghost, paid: bool) -> int:
    """Count a catch, and an assist for each other person close by. Returns who caught."""
    catcher_id = catcher.driver or catcher.ally
    player = state.player(catcher_id)
    if player is not None:
        player.catches += 1
        player.score += CATCH_POINTS if paid else 0
    steps = state.maze.measure_to(pacman.tile, ASSIST_TILES)
    for ghost in state.ghosts:
        helper = state.player(ghost.driver)
        if helper is None or helper is player or ghost.place != ROAMING or ghost.blue:
            continue
        if steps[ghost.tile] <= ASSIST_TILES:
            helper.assists += 1
            helper.score += ASSIST_POINTS if paid else 0
    return catcher_id
