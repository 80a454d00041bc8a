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
from pacnet_shared.rules.sight import sees
from pacnet_shared.rules.state import DYING, LOBBY, PLAY, ROAMING, Ghost, Player, State

# Tuned with tests/bench/versus.py.
STOLEN_POINTS: Final = 400
CLEARED_POINTS: Final = 1000
# By the number of players, from one.
TARGET_POINTS: Final = (15_000, 15_000, 14_000, 12_000, 10_000, 10_000, 9_000)
# The length of a fright, by the number of people among the ghosts. It evens out the odds.
FRIGHT_PCT: Final = (100, 40, 100, 130, 170)
# Once the target is reached, those who have yet to be Pac-Man get a turn this long.
FINAL_TURN_TICKS: Final = 30 * TICKS_PER_S
MOST_FINAL_TURNS: Final = 4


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
        newcomer.owed_turn = not (state.target_reached or _is_past_halfway(state))

    def settle(self, state: State) -> None:
        # Seats go round by catching, so the one wished for may never come free.
        roster.settle(state, fallback_wish=ANY_GHOST)

    def pass_seats_on(self, state: State) -> None:
        """Now rather than as the next match begins, so that the lobby shows who goes first."""
        if state.rules_version > 1:
            self._choose_first_pacman(state)

    def seat_for_game(self, state: State) -> None:
        for player in state.players:
            player.owed_turn = True
        if not state.pacman.driver or (state.rules_version == 1 and state.games > 1):
            self._choose_first_pacman(state)

    def _choose_first_pacman(self, state: State) -> None:
        first = roster.longest_without_pacman(roster.present_players(state))
        if first is not None:
            roster.make_pacman(state, first)
        self.settle(state)

    def is_harmless(self, state: State, ghost: Ghost) -> bool:
        """Grey ghosts. With no person among the ghosts to recruit them, they hunt as usual."""
        return not (ghost.driver or ghost.ally) and any(other.driver for other in state.ghosts)

    def after_play(self, state: State, events: list[Event]) -> None:
        if state.phase == PLAY:
            _play_ghosts(state, events)
            _note_target(state)
        if not state.dots_left:
            # Now, as a catch on the last dot puts off the clearing until the catcher's turn.
            award(state, state.pacman, CLEARED_POINTS)
        if state.phase == DYING:
            _end_turn(state)

    def cuts_life_short(self, state: State) -> bool:
        """Once the target is reached, play goes on only for a final turn."""
        if not _is_ending(state) or _is_on_final_turn(state):
            return False
        state.hit_seat = PACMAN
        _end_turn(state)
        return True

    def after_life(self, state: State) -> bool:
        _note_target(state)
        owed = _owed_a_turn(state)
        if _is_ending(state) and not owed:
            state.won = True
            state.deadline_tick = 0
            return False
        successor = _catcher(state)
        # The catcher's right gives way in the second half, so that everybody gets a turn.
        if owed and successor not in owed and (_is_ending(state) or _is_past_halfway(state)):
            successor = roster.longest_without_pacman(owed)
        if successor is not None:
            roster.make_pacman(state, successor)
        roster.rotate_queue_in(state, 1, heed_wishes=False)
        self.settle(state)
        if state.target_reached:
            state.final_turns += 1
            state.deadline_tick = state.play_tick + FINAL_TURN_TICKS
        return True

    def target_points(self, state: State) -> int:
        return _target_points(state)

    def goal(self, state: State) -> str:
        return f"first to {_target_points(state)}"

    def notice(self, state: State) -> str:
        if not _is_ending(state) or state.won:
            return ""
        if not state.final_turns:
            return "Target reached: final turns for those who have not been Pac-Man"
        later = [player for player in _owed_a_turn(state) if player.seat != PACMAN]
        turns = min(state.final_turns + len(later), MOST_FINAL_TURNS)
        return f"Final turn {state.final_turns} of {turns}: most points wins"

    def winners(self, state: State) -> list[int]:
        if state.rules_version == 1:
            return [state.winner] if state.won else []
        return super().winners(state)

    def hides_pacman(self, state: State, own_seats: Collection[int]) -> bool:
        return state.settings.sight == "limited" and PACMAN not in own_seats


def _target_points(state: State) -> int:
    if state.settings.target_points:
        return state.settings.target_points
    # Under rules version 1 it followed the players as they came and went.
    is_fixed = state.phase != LOBBY and state.rules_version > 1
    players = state.starters if is_fixed else len(state.players)
    return TARGET_POINTS[max(min(players, len(TARGET_POINTS)), 1) - 1]


def _play_ghosts(state: State, events: list[Event]) -> None:
    pacman = state.pacmen[0]
    state.unseen_ticks += 1
    for ghost in state.ghosts:
        if ghost.place != ROAMING:
            continue
        if state.unseen_ticks and sees(ghost, pacman.x, pacman.y):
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


def _note_target(state: State) -> None:
    if _is_ending(state):
        return
    target = _target_points(state)
    for player in state.players:
        if player.score >= target:
            # Under rules version 1 that won the match, and the final turns changed nothing.
            if state.rules_version == 1:
                state.winner = player.id
            else:
                state.target_reached = True
            return


def _is_ending(state: State) -> bool:
    return state.target_reached or state.winner != 0


def _is_on_final_turn(state: State) -> bool:
    if state.rules_version == 1:
        player = state.player(state.pacman.driver)
        is_owed = player is not None and player.owed_turn and player.id != state.winner
        return is_owed and state.life_ticks < FINAL_TURN_TICKS
    # The turn outlasts a dropped connection, as the seat does.
    player = roster.holder_of(state, PACMAN)
    return player is not None and player.owed_turn and state.play_tick < state.deadline_tick


def _owed_a_turn(state: State) -> list[Player]:
    if state.final_turns == MOST_FINAL_TURNS:
        return []
    return [player for player in roster.present_players(state) if player.owed_turn]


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
        if catcher is not None and not _is_ending(state):
            stolen = min(loser.score, STOLEN_POINTS)
            loser.score -= stolen
            catcher.score += stolen
