"""How far the computer's Pac-Man gets, and what he costs. Times are CPU time.

python -m tests.bench.bots [--seeds N] [levels] [mazes] [awkward]
"""

import argparse
import statistics
from itertools import pairwise
from time import thread_time

from pacnet_client.offline.arena import play_game
from pacnet_shared.bots.pilot import Pilot
from pacnet_shared.bots.skills import SKILL_NAMES, built_in
from pacnet_shared.geometry import TICKS_PER_S, opposite
from pacnet_shared.mazes.shipped import classic, shipped_maze, shipped_names
from pacnet_shared.rules.state import PLAY
from tests.bot_mazes import AWKWARD_MAZES

# Hard would go on for many minutes a game, and the mark to beat is 8.
LAST_LEVEL = 10


class Meter(Pilot):
    """A pilot that notes what it does and how long it takes, forecast included."""

    def __init__(self, skill):
        super().__init__(built_in(skill))
        self.costs_s, self.reversal_ticks = [], []
        self.sticks = self.longest_fast_ticks = 0
        self._heading = self._dots_left = self._fed_tick = 0

    def steer(self, state, schedule):
        began_s = thread_time()
        move = super().steer(state, schedule)
        self.costs_s.append(thread_time() - began_s)
        self.sticks += move is not None
        if state.phase == PLAY and state.pacman.heading == opposite(self._heading):
            self.reversal_ticks.append(state.play_tick)
        if state.dots_left != self._dots_left or state.phase != PLAY:
            self._fed_tick = state.play_tick
        self.longest_fast_ticks = max(self.longest_fast_ticks, state.play_tick - self._fed_tick)
        self._heading, self._dots_left = state.pacman.heading, state.dots_left
        return move

    def second_thoughts(self):
        """Reversals undone within half a second."""
        return sum(b - a < TICKS_PER_S / 2 for a, b in pairwise(self.reversal_ticks))


def measure(skill, maze, seeds, last_level):
    outcomes, slowest = [], []
    cost_s = sticks = fast_ticks = second_thoughts = 0
    for seed in range(1, seeds + 1):
        meter = Meter(skill)
        outcomes.append(play_game(meter, maze, seed, last_level))
        cost_s += sum(meter.costs_s)
        slowest.append((max(meter.costs_s), seed, meter.costs_s))
        slowest = [max(slowest)]
        sticks += meter.sticks
        fast_ticks = max(fast_ticks, meter.longest_fast_ticks)
        second_thoughts += meter.second_thoughts()
    # A busy machine stretches single calls. The same game again tells that from real work.
    worst_s, seed, costs_s = slowest[0]
    again = Meter(skill)
    play_game(again, maze, seed, last_level)
    repeatable_s = max(map(min, costs_s, again.costs_s))
    play_s = sum(outcome.ticks for outcome in outcomes) / TICKS_PER_S
    levels = sorted(outcome.level for outcome in outcomes)
    endings = [outcome.ending for outcome in outcomes]
    print(
        f"{skill:6} {maze.name:10} level {statistics.median(levels):g} ({levels[0]}-{levels[-1]}),"
        f" cleared level {last_level}: {endings.count('won')}/{seeds},"
        f" stalled {endings.count('stalled')}, different games {len(set(outcomes))},"
        f" {cost_s * 1000 / play_s:.2f} ms/s, slowest {worst_s * 1000:.1f} ms"
        f" (repeated {repeatable_s * 1000:.1f}), {sticks / play_s:.1f} sticks/s,"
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
