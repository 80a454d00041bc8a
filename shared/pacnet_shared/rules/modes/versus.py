"""Versus: a race for points in which whoever catches Pac-Man becomes him."""

from collections.abc import Collection
from typing import Final

from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.rules import roster
from pacnet_shared.rules.events import ATE_FRUIT, RECRUITED, Event
from pacnet_shared.rules.fright import FLASH_BELOW_PASSES, PASSES_PER_S
from pacnet_shared.rules.modes.base import Mode
from pacnet_shared.rules.scoring import award
from pacnet_shared.rules.seats import ANY_GHOST, ANY_SEAT, NO_SEAT, PACMAN
from pacnet_shared.rules.settings import COMMON_SETTINGS, VERSUS
from pacnet_shared.rules.sight import sees_pacman
from pacnet_shared.rules.state import DYING, LOBBY, PLAY, ROAMING, Ghost, Player, State

# Tuned with tests/bench/versus.py.
STOLEN_POINTS: Final = 400
CLEARED_POINTS: Final = 1000
# By the number of players, from one.
TARGET_POINTS: Final = (15_000, 15_000, 14_000, 12_000, 10_000, 10_000, 9_000)
# The length of a fright, by the number of people among the ghosts. It evens out the odds.
FRIGHT_PCT: Final = (100, 40, 100, 130, 170)
# Once the match is won, this long for each player who has yet to be Pac-Man.
LAST_TURN_TICKS: Final = 30 * TICKS_PER_S


class Versus(Mode):
    name: str = VERSUS
    title: str = "Versus"
    summary: str = "A race for points. Catch Pac-Man in the dark, and you become him."
    settings: tuple[str, ...] = (*COMMON_SETTINGS, "target_points", "sight")
    has_rivals: bool = True
    climbs_levels: bool = False
    pays_ghosts: bool = False
    # Long enough for a 3-2-1, as Pac-Man has changed hands.
    ready_ticks: int = 3 * TICKS_PER_S

    def finds_place_for(self, wish: int) -> bool:
        return wish in (ANY_SEAT, ANY_GHOST)

    def may_move(self, state: State, player: Player, wish: int) -> bool:
        """Pac-Man is won by catching him, and is not left to dodge the loss."""
        moves_pacman = player.seat == PACMAN or self.seats_for(wish) == (PACMAN,)
        return state.phase == LOBBY or player.seat == NO_SEAT or not moves_pacman

    def seat_note(self, state: State) -> str:
        return "" if state.phase == LOBBY else "In Versus, only a catch makes someone else Pac-Man."

    def welcome(self, state: State, newcomer: Player) -> None:
        newcomer.owed_turn = not _is_past_halfway(state)

    def settle(self, state: State) -> None:
        # Seats go round by catching, so the one wished for may never come free.
        roster.settle(state, fallback_wish=ANY_GHOST)

    def begin_game(self, state: State) -> None:
        for player in state.players:
            player.owed_turn = True
        first = roster.longest_without_pacman(roster.present_players(state))
        if first is not None and (state.games > 1 or not state.pacman.driver):
            roster.make_pacman(state, first)
        self.settle(state)

    def is_harmless(self, state: State, ghost: Ghost) -> bool:
        """Grey ghosts. With no person among the ghosts to recruit them, they hunt as usual."""
        return not (ghost.driver or ghost.ally) and any(other.driver for other in state.ghosts)

    def after_play(self, state: State, events: list[Event]) -> None:
        if state.phase == PLAY:
            _play_ghosts(state, events)
            _note_winner(state)
        if not state.dots_left:
            # Now, as a catch on the last dot puts off the clearing until the catcher's turn.
            award(state, state.pacman, CLEARED_POINTS)
        if state.phase == DYING:
            _end_turn(state)

    def cuts_life_short(self, state: State) -> bool:
        """After the win, play lasts only for those who have yet to be Pac-Man."""
        if not state.winner:
            return False
        player = state.player(state.pacman.driver)
        on_last_turn = player is not None and player.owed_turn and player.id != state.winner
        if on_last_turn and state.life_ticks < LAST_TURN_TICKS:
            return False
        state.hit_seat = PACMAN
        _end_turn(state)
        return True

    def after_life(self, state: State) -> bool:
        _note_winner(state)
        owed = [player for player in roster.present_players(state) if player.owed_turn]
        if state.winner and not owed:
            state.won = True
            return False
        successor = _catcher(state)
        # The catcher's right gives way in the second half, so that everybody gets a turn.
        if owed and successor not in owed and (state.winner or _is_past_halfway(state)):
            successor = roster.longest_without_pacman(owed)
        if successor is not None:
            roster.make_pacman(state, successor)
        roster.rotate_queue_in(state, 1, heed_wishes=False)
        self.settle(state)
        return True

    def target_points(self, state: State) -> int:
        return _target_points(state)

    def goal(self, state: State) -> str:
        return f"first to {_target_points(state)}"

    def hides_pacman(self, state: State, own_seats: Collection[int]) -> bool:
        return state.settings.sight == "limited" and bool(own_seats) and PACMAN not in own_seats


def _target_points(state: State) -> int:
    if state.settings.target_points:
        return state.settings.target_points
    return TARGET_POINTS[max(min(len(state.players), len(TARGET_POINTS)), 1) - 1]


def _play_ghosts(state: State, events: list[Event]) -> None:
    state.unseen_ticks += 1
    for ghost in state.ghosts:
        if ghost.place != ROAMING:
            continue
        if sees_pacman(state, ghost):
            state.unseen_ticks = 0
        if ghost.driver and not ghost.blue:
            _recruit(state, ghost, events)
            if state.fruit_ticks and ghost.tile == state.maze.tile_at(*state.maze.fruit):
                state.fruit_ticks = 0
                ghost.far_sighted = True
                events.append(Event(ATE_FRUIT, state.tick, ghost.seat))
    if state.fright_passes >= FLASH_BELOW_PASSES:
        _scale_fright(state)


def _scale_fright(state: State) -> None:
    """Only the part before the flashing changes, so the warning is always given in full."""
    hunters = sum(1 for ghost in state.ghosts if ghost.driver)
    usual_passes = state.difficulty.fright_s * PASSES_PER_S
    left_passes = usual_passes * FRIGHT_PCT[hunters] // 100 - 2 * state.fright_ticks
    state.fright_passes = max(min(left_passes, usual_passes), FLASH_BELOW_PASSES - 1)


def _recruit(state: State, ghost: Ghost, events: list[Event]) -> None:
    for other in state.ghosts:
        is_grey = not other.driver and not other.ally and other.place == ROAMING
        if is_grey and abs(other.x - ghost.x) + abs(other.y - ghost.y) < 8:
            other.ally = ghost.driver
            events.append(Event(RECRUITED, state.tick, other.seat, ghost.driver))


def _note_winner(state: State) -> None:
    if not state.winner:
        target = _target_points(state)
        for player in state.players:
            if player.score >= target:
                state.winner = player.id
                return


def _is_past_halfway(state: State) -> bool:
    return any(2 * player.score >= _target_points(state) for player in state.players)


def _catcher(state: State) -> Player | None:
    if state.hit_seat == PACMAN:
        return None
    ghost = state.ghosts[state.hit_seat - 1]
    return state.player(ghost.driver or ghost.ally)


def _end_turn(state: State) -> None:
    """Settle a catch, if there was one. At once, as seats can change hands while he dies."""
    loser, catcher = roster.holder_of(state, PACMAN), _catcher(state)
    if loser is not None:
        loser.owed_turn = False
        if catcher is not None and not state.winner:
            stolen = min(loser.score, STOLEN_POINTS)
            loser.score -= stolen
            catcher.score += stolen
