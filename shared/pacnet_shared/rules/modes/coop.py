"""Co-op: the arcade's levels for a team of Pac-Men, with one score and one pool of lives."""

from typing import Final

from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.mazes.model import Start
from pacnet_shared.rules.events import RESCUED, RESTARTED, Event
from pacnet_shared.rules.falls import standing_in_turn
from pacnet_shared.rules.modes.classic import ARCADE_SETTINGS, arcade_goal
from pacnet_shared.rules.modes.crowded import Crowded
from pacnet_shared.rules.movement import gap_px, put_on_start
from pacnet_shared.rules.scoring import give_extra_life
from pacnet_shared.rules.seats import is_ghost, is_pacman
from pacnet_shared.rules.settings import COOP
from pacnet_shared.rules.starts import team_starts
from pacnet_shared.rules.state import ABSENT, ACTIVE, FALLEN, LOBBY, OVER, PacMan, Player, State
from pacnet_shared.rules.timing import FALLEN_TICKS, SAFE_TICKS

RESCUE_PX: Final = 8
# With nobody left to come to the rescue, the fallen lie only this long.
ALL_DOWN_TICKS: Final = 2 * TICKS_PER_S


class Coop(Crowded):
    name: str = COOP
    title: str = "Co-op"
    summary: str = "Up to four Pac-Men share a score and their lives, and rescue each other."
    settings: tuple[str, ...] = ARCADE_SETTINGS
    columns: tuple[tuple[str, str], ...] = (("Dots", "dots"), ("Rescues", "rescues"))
    pacman_count: int = 4

    def starts(self, state: State, count: int) -> list[Start]:
        return team_starts(state.maze, count)

    def may_move(self, state: State, player: Player, wish: int) -> bool:
        """Changing to another Pac-Man would be a way out of any corner."""
        is_between_games = state.phase in (LOBBY, OVER)
        return is_between_games or not is_pacman(player.seat) or is_ghost(self.seats_for(wish)[0])

    def seat_note(self, state: State) -> str:
        return "" if state.phase in (LOBBY, OVER) else "You keep your Pac-Man until the game ends."

    def admit_during_play(self, state: State) -> None:
        """One who has fallen stays, so that leaving cannot save the life that he costs."""
        seats = self.seats_in_play(state)
        for pacman in state.pacmen:
            if pacman.status == ABSENT and pacman.seat in seats:
                _restart(state, pacman)
            elif pacman.status == ACTIVE and pacman.seat not in seats:
                pacman.become(ABSENT)

    def resolve(self, state: State, events: list[Event]) -> None:
        give_extra_life(state, events)
        fallen = [pacman for pacman in state.pacmen if pacman.status == FALLEN]
        if not fallen:
            return
        team, is_hopeless = standing_in_turn(state), _is_everyone_down(state)
        # The last spare life goes to whoever has lain longest.
        for pacman in sorted(fallen, key=_status_ticks, reverse=True):
            mates = [mate for mate in team if gap_px(state.maze, mate, pacman) < RESCUE_PX]
            if mates:
                _rescue(state, pacman, mates[0], events)
            elif state.lives > 1 and (is_hopeless or pacman.status_ticks >= FALLEN_TICKS):
                state.lives -= 1
                _restart(state, pacman)
                events.append(Event(RESTARTED, state.tick, pacman.seat))
            if pacman.status == ACTIVE:
                self.settle(state)

    def cuts_life_short(self, state: State) -> bool:
        return state.ticks_left() == 0 or (state.lives <= 1 and _is_everyone_down(state))

    def after_life(self, state: State) -> bool:
        if state.ticks_left() != 0:
            state.lives = 0
        return False

    def goal(self, state: State) -> str:
        return arcade_goal(state.settings)

    def notice(self, state: State) -> str:
        is_down = any(pacman.status == FALLEN for pacman in state.pacmen)
        if not is_down or state.phase == OVER or not standing_in_turn(state):
            return ""
        if state.lives > 1:
            return "A rescue in time saves the team a life"
        return "No lives left: only a rescue brings him back"

    def ranked_points(self, state: State, player: Player) -> int:
        return player.team_score


def _status_ticks(pacman: PacMan) -> int:
    return pacman.status_ticks


def _is_everyone_down(state: State) -> bool:
    for pacman in state.pacmen:
        has_just_fallen = pacman.status == FALLEN and pacman.status_ticks < ALL_DOWN_TICKS
        if has_just_fallen or pacman.status == ACTIVE:
            return False
    return True


def _rescue(state: State, pacman: PacMan, mate: PacMan, events: list[Event]) -> None:
    """Both are safe for a while, as the ghost that made the catch is seldom far."""
    pacman.become(ACTIVE)
    pacman.safe_ticks = mate.safe_ticks = SAFE_TICKS
    player = state.player(mate.driver)
    if player is not None:
        player.rescues += 1
    events.append(Event(RESCUED, state.tick, pacman.seat, mate.seat))


def _restart(state: State, pacman: PacMan) -> None:
    put_on_start(state.maze, pacman, state.maze.pacman_start)
    pacman.become(ACTIVE)
    pacman.safe_ticks = SAFE_TICKS
