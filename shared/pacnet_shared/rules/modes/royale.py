"""Royale: the last Pac-Man standing wins the round, and those who are out come back as ghosts."""

from typing import Final

from pacnet_shared.geometry import RELEASED, TICKS_PER_S
from pacnet_shared.mazes.model import Start
from pacnet_shared.rules import roster
from pacnet_shared.rules.events import (
    ATE_ENERGIZER,
    ATE_FRUIT,
    REFILLED,
    ROUND_ENDED,
    TIGHTENED,
    Event,
)
from pacnet_shared.rules.falls import standing_in_turn
from pacnet_shared.rules.levels import PCT_PER_PRESSURE, Level, royale_row
from pacnet_shared.rules.modes.crowded import Crowded
from pacnet_shared.rules.modes.ghost_loans import hurry_out, lend_ghosts, make_newest, take_turns
from pacnet_shared.rules.rivals import power_up, resolve_meetings
from pacnet_shared.rules.seats import NO_SEAT, is_pacman
from pacnet_shared.rules.settings import COMMON_SETTINGS, ROYALE
from pacnet_shared.rules.starts import rival_starts
from pacnet_shared.rules.state import (
    FALLEN,
    LOBBY,
    OUT,
    OVER,
    PLAY,
    READY,
    ROUND_OVER,
    PacMan,
    Player,
    State,
)

ROUND_TICKS: Final = 120 * TICKS_PER_S
# Tuned with tests/bench/royale.py. The ghosts speed up at each of these times.
TIGHTEN_TICKS: Final[tuple[int, ...]] = (35 * TICKS_PER_S, 55 * TICKS_PER_S, 75 * TICKS_PER_S)
# Long enough to outlast the first energizers, which a bot reaches within about 3 s.
GRACE_TICKS: Final = 8 * TICKS_PER_S
NOTICE_TICKS: Final = 3 * TICKS_PER_S
LAST_CALL_TICKS: Final = 20 * TICKS_PER_S
# Once the round tightens, a Pac-Man counts as this much further from a ghost for each rival who
# has eaten less. So they go for whoever is hiding.
AHEAD_OF_RIVAL_PX: Final = 200
# The last of the arcade's switches between scatter and chase.
_CHASE_FOR_GOOD: Final = 7


class Royale(Crowded):
    name: str = ROYALE
    title: str = "Royale"
    summary: str = "Up to eight Pac-Men eat each other. Whoever is out comes back as a ghost."
    settings: tuple[str, ...] = (*COMMON_SETTINGS, "rounds_to_win")
    columns: tuple[tuple[str, str], ...] = (("Rounds", "wins"), ("Knock-outs", "knockouts"))
    pacman_count: int = 8
    fewest_pacmen: int = 4
    has_rivals: bool = True
    climbs_levels: bool = False
    sudden_ghost_pct: int = PCT_PER_PRESSURE
    ranks_hunted_apart: bool = False
    # Long enough for everyone to find themselves.
    ready_ticks: int = 3 * TICKS_PER_S

    def starts(self, state: State, count: int) -> list[Start]:
        return rival_starts(state.maze, count)

    def may_move(self, state: State, player: Player, wish: int) -> bool:
        """Or whoever was knocked out could step into a Pac-Man that is still standing."""
        return state.phase in (LOBBY, READY, OVER) or not is_pacman(player.seat)

    def seat_note(self, state: State) -> str:
        is_fixed = state.phase in (PLAY, ROUND_OVER)
        return "You keep your Pac-Man until the next round." if is_fixed else ""

    def seat_ghosts(self, state: State) -> None:
        if state.phase in (LOBBY, READY):
            super().seat_ghosts(state)
        else:
            lend_ghosts(state)

    def difficulty(self, state: State) -> Level:
        return royale_row(state.settings.start_level, state.pressure)

    def begin_life(self, state: State) -> None:
        state.pressure, state.round_winner = 0, NO_SEAT
        state.difficulty = self.difficulty(state)
        state.deadline_tick = state.play_tick + ROUND_TICKS
        self.settle(state)

    def is_powered(self, state: State, pacman: PacMan) -> bool:
        return pacman.power_ticks > 0

    def reluctance_px(self, state: State, pacman: PacMan) -> int:
        if not state.pressure:
            return 0
        behind = [each for each in standing_in_turn(state) if each.round_score < pacman.round_score]
        return AHEAD_OF_RIVAL_PX * len(behind)

    def resolve(self, state: State, events: list[Event]) -> None:
        if state.life_ticks <= GRACE_TICKS:
            _shelter_the_unready(state)
        ate_fruit = False
        for event in events:
            if event.kind == ATE_ENERGIZER:
                power_up(state, event.value)
            ate_fruit = ate_fruit or event.kind == ATE_FRUIT
        if ate_fruit or not state.dots_left:
            _refill(state, events)
        resolve_meetings(state, events)
        fallen = [pacman for pacman in state.pacmen if pacman.status == FALLEN]
        if fallen:
            self._knock_out(state, fallen)
        if fallen or state.ticks_left() == 0:
            standing = standing_in_turn(state)
            if len(standing) <= 1 or state.ticks_left() == 0:
                _end_round(state, standing or fallen, events)
        take_turns(state)
        hurry_out(state)
        if state.life_ticks in TIGHTEN_TICKS:
            state.pressure = TIGHTEN_TICKS.index(state.life_ticks) + 1
            state.difficulty = self.difficulty(state)
            state.mode_switches = _CHASE_FOR_GOOD
            events.append(Event(TIGHTENED, state.tick, 0, state.pressure))

    def _knock_out(self, state: State, fallen: list[PacMan]) -> None:
        for pacman in fallen:
            pacman.become(OUT)
            player = roster.holder_of(state, pacman.seat)
            if player is not None:
                make_newest(state, player)
        self.hand_out_actors(state)

    def after_life(self, state: State) -> bool:
        to_win = state.settings.rounds_to_win
        # Dead heats, and winners who leave, could otherwise draw a match out for ever.
        is_last = state.round >= self.pacman_count * to_win
        state.won = is_last or any(each.wins >= to_win for each in self.standings(state))
        state.deadline_tick = 0
        return not state.won

    def goal(self, state: State) -> str:
        rounds = state.settings.rounds_to_win
        return f"first to {rounds} round{'s' * (rounds > 1)}"

    def notice(self, state: State) -> str:
        if state.phase != PLAY or not state.pressure:
            return ""
        if state.life_ticks >= ROUND_TICKS - LAST_CALL_TICKS:
            return "When time is up, the most points this round wins it"
        is_news = state.life_ticks < TIGHTEN_TICKS[state.pressure - 1] + NOTICE_TICKS
        return "The ghosts speed up, and hunt whoever has eaten least" if is_news else ""

    def ranked_points(self, state: State, player: Player) -> int:
        return player.pacman_score

    def solo_points(self, state: State, player: Player) -> int:
        return player.pacman_score


def _shelter_the_unready(state: State) -> None:
    """A person who is still looking for their Pac-Man is safe until they first steer."""
    for pacman in standing_in_turn(state):
        if not pacman.driver or pacman.stick != RELEASED or pacman.power_ticks:
            pacman.safe_ticks = 0
        elif state.life_ticks == 1:
            pacman.safe_ticks = GRACE_TICKS


def _refill(state: State, events: list[Event]) -> None:
    state.food = bytearray(state.maze.food)
    state.dots_left = state.maze.dot_count
    state.elroy = 0
    events.append(Event(REFILLED, state.tick))


def _end_round(state: State, finalists: list[PacMan], events: list[Event]) -> None:
    """Between several, the most points in this round wins. A dead heat has no winner."""
    most = max((pacman.round_score for pacman in finalists), default=0)
    best = [pacman for pacman in finalists if pacman.round_score == most]
    if len(best) == 1:
        state.round_winner = best[0].seat
        player = roster.holder_of(state, best[0].seat)
        if player is None:
            best[0].wins += 1
        else:
            player.wins += 1
    state.enter(ROUND_OVER)
    events.append(Event(ROUND_ENDED, state.tick, state.round_winner))
