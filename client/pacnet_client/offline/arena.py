"""One bot's game against the computer's ghosts, at full speed."""

from typing import Final, NamedTuple

from pacnet_shared.bots.pilot import Pilot
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.match import Match
from pacnet_shared.mazes.model import Maze
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.setup import new_state
from pacnet_shared.rules.state import OVER

# Levels are all alike from here on, and a bot that gets this far might never lose.
LAST_LEVEL: Final = 21
STALLED_AFTER_TICKS: Final = 120 * TICKS_PER_S


class Outcome(NamedTuple):
    score: int
    level: int
    # Of play, without the pauses between lives and levels.
    ticks: int
    # "caught", "won" or "stalled".
    ending: str


def play_game(pilot: Pilot, maze: Maze, seed: int, last_level: int = LAST_LEVEL) -> Outcome:
    state = new_state(Settings(levels_to_win=last_level), (maze,), seed)
    match = Match(state, pilot)
    dots_left, fed_tick = state.dots_left, 0
    while state.phase != OVER:
        match.advance()
        if state.dots_left != dots_left:
            dots_left, fed_tick = state.dots_left, state.play_tick
        elif state.play_tick - fed_tick >= STALLED_AFTER_TICKS:
            return Outcome(state.score, state.level, state.play_tick, "stalled")
    return Outcome(state.score, state.level, state.play_tick, "won" if state.won else "caught")
