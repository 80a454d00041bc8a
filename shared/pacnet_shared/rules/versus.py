"""Versus: a race for points in which whoever catches Pac-Man becomes him."""

from typing import Final

from pacnet_shared.geometry import DOWN, LEFT, RELEASED, RIGHT, TICKS_PER_S, UP
from pacnet_shared.rules import roster
from pacnet_shared.rules.events import ATE_FRUIT, RECRUITED, Event
from pacnet_shared.rules.fright import FLASH_BELOW_PASSES, PASSES_PER_S
from pacnet_shared.rules.seats import PACMAN
from pacnet_shared.rules.settings import VERSUS
from pacnet_shared.rules.state import ROAMING, Ghost, Player, State

# Tuned with tests/bench/versus.py.
STOLEN_POINTS: Final = 400
CLEARED_POINTS: Final = 1000
# By the number of players, from one.
TARGET_POINTS: Final = (15_000, 15_000, 14_000, 12_000, 10_000, 10_000, 9_000)
# The length of a fright, by the number of people among the ghosts. It evens out the odds.
FRIGHT_PCT: Final = (100, 40, 100, 130, 170)
SIGHT_PX: Final = 36
FAR_SIGHT_PX: Final = 60

HINT_AFTER_TICKS: Final = 5 * TICKS_PER_S
# Once the match is won, this long for each player who has yet to be Pac-Man.
LAST_TURN_TICKS: Final = 30 * TICKS_PER_S


def target_points(state: State) -> int:
    if state.settings.target_points:
        return state.settings.target_points
    return TARGET_POINTS[max(min(len(state.players), len(TARGET_POINTS)), 1) - 1]


def is_harmless(state: State, ghost: Ghost) -> bool:
    """Grey ghosts. With no person among the ghosts to recruit them, they hunt as usual."""
    if state.settings.mode != VERSUS or ghost.driver or ghost.ally:
        return False
    return any(other.driver for other in state.ghosts)


def sight_px(ghost: Ghost) -> int:
    """The radius of what ghost players see around a ghost."""
    return FAR_SIGHT_PX if ghost.far_sighted else SIGHT_PX


def sees_pacman(state: State, ghost: Ghost) -> bool:
    dx, dy = state.pacman.x - ghost.x, state.pacman.y - ghost.y
    return dx * dx + dy * dy <= sight_px(ghost) ** 2


def hint_direction(state: State, ghost: Ghost) -> int:
    """Roughly which way Pac-Man is from this ghost; RELEASED until he has been lost a while."""
    if state.unseen_ticks < HINT_AFTER_TICKS:
        return RELEASED
    dx, dy = state.pacman.x - ghost.x, state.pacman.y - ghost.y
    if abs(dx) > abs(dy):
        return RIGHT if dx > 0 else LEFT
    return DOWN if dy > 0 else UP


def play_tick(state: State, events: list[Event]) -> None:
    state.unseen_ticks += 1
    for ghost in state.ghosts:
        if ghost.place != ROAMING:
            continue
        if sees_pacman(state, ghost):
            state.unseen_ticks = 0
        if ghost.driver and not ghost.blue:
            _recruit(state, ghost, events)
            fruit_x, fruit_y = state.maze.fruit
            if state.fruit_ticks and ghost.tile == state.maze.tile_at(fruit_x, fruit_y):
                state.fruit_ticks = 0
                ghost.far_sighted = True
                events.append(Event(ATE_FRUIT, state.tick, ghost.seat))
    if state.fright_passes >= FLASH_BELOW_PASSES:
        _scale_fright(state)
    _note_winner(state)


def _scale_fright(state: State) -> None:
    """Only the part before the flashing changes, so the warning is always given in full."""
    hunters = sum(1 for ghost in state.ghosts if ghost.driver)
    usual_passes = state.difficulty.fright_s * PASSES_PER_S
    left_passes = usual_passes * FRIGHT_PCT[hunters] // 100 - 2 * state.fright_ticks
    state.fright_passes = max(min(left_passes, usual_passes), FLASH_BELOW_PASSES - 1)


def _recruit(state: State, ghost: Ghost, events: list[Event]) -> None:
    for other in state.ghosts:
        touching = other.place == ROAMING and abs(other.x - ghost.x) + abs(other.y - ghost.y) < 8
        if touching and not other.driver and not other.ally:
            other.ally = ghost.driver
            events.append(Event(RECRUITED, state.tick, other.seat, ghost.driver))


def _note_winner(state: State) -> None:
    if not state.winner:
        target = target_points(state)
        for player in state.players:
            if player.score >= target:
                state.winner = player.id
                return


def is_past_halfway(state: State) -> bool:
    return any(2 * player.score >= target_points(state) for player in state.players)


def _owed_a_turn(state: State) -> list[Player]:
    return [player for player in roster.present_players(state) if player.owed_turn]


def is_turn_over(state: State) -> bool:
    """After the win, play lasts only for those who have yet to be Pac-Man."""
    player = state.player(state.pacman.driver)
    on_last_turn = player is not None and player.owed_turn and player.id != state.winner
    return state.winner != 0 and not (on_last_turn and state.life_ticks < LAST_TURN_TICKS)


def begin_match(state: State) -> None:
    for player in state.players:
        player.owed_turn = True
    first = roster.longest_without_pacman(roster.present_players(state))
    if first is not None and (state.games > 1 or not state.pacman.driver):
        roster.make_pacman(state, first)
    roster.settle(state)


def _catcher(state: State) -> Player | None:
    if state.hit_seat == PACMAN:
        return None
    ghost = state.ghosts[state.hit_seat - 1]
    return state.player(ghost.driver or ghost.ally)


def end_turn(state: State) -> None:
    """Settle a catch, if there was one. At once, as seats can change hands while he dies."""
    loser, catcher = roster.holder_of(state, PACMAN), _catcher(state)
    if loser is not None:
        loser.owed_turn = False
        if catcher is not None and not state.winner:
            stolen = min(loser.score, STOLEN_POINTS)
            loser.score -= stolen
            catcher.score += stolen


def pass_pacman_on(state: State) -> bool:
    """After `end_turn`. False when the match is over."""
    _note_winner(state)
    catcher = _catcher(state)
    owed = _owed_a_turn(state)
    if state.winner and not owed:
        return False
    successor = catcher
    # The catcher's right gives way in the second half, so that everybody gets a turn.
    if owed and catcher not in owed and (state.winner or is_past_halfway(state)):
        successor = roster.longest_without_pacman(owed)
    if successor is not None:
        roster.make_pacman(state, successor)
    roster.rotate_queue_in(state, 1, heed_wishes=False)
    roster.settle(state)
    return True
