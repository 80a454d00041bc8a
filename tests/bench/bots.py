"""How far the computer's Pac-Man gets, and his slowest tick. Times are CPU time.

python -m tests.bench.bots [--seeds N] [levels] [mazes] [awkward]
"""

import argparse
import statistics
from itertools import pairwise
from time import thread_time

from pacnet_client.offline.arena import Contest
from pacnet_shared.bots.skills import SKILL_NAMES
from pacnet_shared.geometry import RELEASED, TICKS_PER_S, opposite
from pacnet_shared.mazes.shipped import classic, shipped_maze, shipped_names
from pacnet_shared.rules.seats import COMPUTER
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.state import PLAY
from tests.bot_mazes import AWKWARD_MAZES

# Hard would go on for many minutes a game, and the mark to beat is 8.
LAST_LEVEL = 10


class Meter:
    """One game: what the bot does, and how long each tick takes with its thinking and forecast."""

    def __init__(self, skill, maze, seed, last_level):
        self.costs_s, self.reversal_ticks = [], []
        self.sticks = self.longest_fast_ticks = 0
        self._stick = self._heading = self._dots_left = self._fed_tick = 0
        contest = Contest(Settings(levels_to_win=last_level, bot_skill=skill), maze, seed, [])
        while not contest.is_over:
            began_s = thread_time()
            contest.advance()
            self.costs_s.append(thread_time() - began_s)
            self._note(contest.state)
        self.outcome = contest.outcome(COMPUTER)

    def _note(self, state):
        pacman = state.pacman
        self.sticks += pacman.stick not in (self._stick, RELEASED)
        if state.phase == PLAY and pacman.heading == opposite(self._heading):
            self.reversal_ticks.append(state.play_tick)
        if state.dots_left != self._dots_left or state.phase != PLAY:
            self._fed_tick = state.play_tick
        self.longest_fast_ticks = max(self.longest_fast_ticks, state.play_tick - self._fed_tick)
        self._stick, self._heading, self._dots_left = pacman.stick, pacman.heading, state.dots_left

    def second_thoughts(self):
        """Reversals undone within half a second."""
        return sum(b - a < TICKS_PER_S / 2 for a, b in pairwise(self.reversal_ticks))


def measure(skill, maze, seeds, last_level):
    outcomes, slowest = [], []
    sticks = fast_ticks = second_thoughts = 0
    for seed in range(1, seeds + 1):
        meter = Meter(skill, maze, seed, last_level)
        outcomes.append(meter.outcome)
        slowest.append((max(meter.costs_s), seed, meter.costs_s))
        slowest = [max(slowest)]
        sticks += meter.sticks
        fast_ticks = max(fast_ticks, meter.longest_fast_ticks)
        second_thoughts += meter.second_thoughts()
    # A busy machine stretches single calls. The same game again tells that from real work.
    worst_s, seed, costs_s = slowest[0]
    again = Meter(skill, maze, seed, last_level)
    repeatable_s = max(map(min, costs_s, again.costs_s))
    play_s = sum(outcome.ticks for outcome in outcomes) / TICKS_PER_S
    levels = sorted(outcome.level for outcome in outcomes)
    endings = [outcome.ending for outcome in outcomes]
    print(
        f"{skill:6} {maze.name:10} level {statistics.median(levels):g} ({levels[0]}-{levels[-1]}),"
        f" cleared level {last_level}: {endings.count('won')}/{seeds},"
        f" stalled {endings.count('stalled')}, different games {len(set(outcomes))},"
        f" slowest tick {worst_s * 1000:.2f} ms"
        f" (repeated {repeatable_s * 1000:.2f}), {sticks / play_s:.1f} sticks/s,"
        f" longest without a dot {fast_ticks / TICKS_PER_S:.0f} s,"
        f" {second_thoughts * 60 / play_s:.1f} second thoughts/min",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["levels", "mazes", "awkward"])
    parser.add_argument("--seeds", type=int, default=100)
    args = parser.parse_args()
    if "levels" in args.parts:
        for skill in SKILL_NAMES:
            measure(skill, classic(), args.seeds, LAST_LEVEL)
    if "mazes" in args.parts:
        for name in shipped_names():
            measure("hard", shipped_maze(name), args.seeds, 1)
    if "awkward" in args.parts:
        for make in AWKWARD_MAZES.values():
            for skill in ("normal", "hard"):
                measure(skill, make(), max(args.seeds // 30, 1), 1)


if __name__ == "__main__":
    main()
