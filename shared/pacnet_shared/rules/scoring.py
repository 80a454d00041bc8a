"""Points, and who gets them."""

from typing import Final

from pacnet_shared.rules.state import ROAMING, Ghost, PacMan, State

DOT_POINTS: Final = 10
ENERGIZER_POINTS: Final = 50
CATCH_POINTS: Final = 1000
ASSIST_POINTS: Final = 300
ASSIST_TILES: Final = 6


def ghost_points(ghosts_eaten: int) -> int:
    """For the first ghost of a fright, the second, and so on."""
    return 100 << ghosts_eaten


def award(state: State, pacman: PacMan, points: int) -> None:
    """Points for Pac-Man. A person is credited only with what they earn while steering him."""
    state.score += points
    player = state.player(pacman.driver)
    if player is not None:
        player.score += points
        player.pacman_score += points
        if not (state.hunted and any(ghost.driver for ghost in state.ghosts)):
            player.solo_score += points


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
