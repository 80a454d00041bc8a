"""How long Versus lives and matches last when every player is a bot.

python -m tests.bench.versus [--matches N] [--players N...] [--maze NAME] [--sight full]
"""

import argparse
import statistics
from typing import NamedTuple

from pacnet_shared.bots.autoplayer import AutoPlayer
from pacnet_shared.bots.skills import SKILL_NAMES, built_in
from pacnet_shared.disk.reading import load_maze
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.match import Match
from pacnet_shared.rules.commands import JOIN, Command
from pacnet_shared.rules.events import CAUGHT, GAME_BEGAN
from pacnet_shared.rules.modes import MODES
from pacnet_shared.rules.seats import ANY_SEAT
from pacnet_shared.rules.settings import VERSUS, Settings
from pacnet_shared.rules.setup import new_state
from pacnet_shared.rules.state import OVER, PLAY

GIVE_UP_TICKS = 30 * 60 * TICKS_PER_S


class Result(NamedTuple):
    # From the first READY to the podium.
    minutes: float
    # Seconds of play from one catch to the next.
    lives_s: list[float]
    were_pacman: set[int]
    target: int
    finished: bool


def play_match(players, seed, maze, skill="normal", **settings):
    state = new_state(Settings(mode=VERSUS, **settings), (maze,), seed)
    match = Match(state)
    bots = {player_id: AutoPlayer(built_in(skill)) for player_id in range(1, players + 1)}
    for player_id in bots:
        match.append(Command(JOIN, player_id, ANY_SEAT))
    began_tick = caught_tick = 0
    lives_s, were_pacman = [], set()
    while state.phase != OVER and state.tick < GIVE_UP_TICKS:
        for event in match.advance():
            if event.kind == GAME_BEGAN:
                began_tick = state.tick
            elif event.kind == CAUGHT:
                lives_s.append((state.play_tick - caught_tick) / TICKS_PER_S)
                caught_tick = state.play_tick
        if state.phase == PLAY:
            were_pacman.add(state.pacman.driver)
        for player_id, bot in bots.items():
            if command := bot.act(state, player_id):
                match.append(command)
    minutes = (state.tick - began_tick) / TICKS_PER_S / 60
    return Result(
        minutes, lives_s, were_pacman, MODES[VERSUS].target_points(state), state.phase == OVER
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=20)
    parser.add_argument("--players", type=int, nargs="+", default=range(2, 8))
    parser.add_argument("--maze", default="classic")
    parser.add_argument("--skill", choices=SKILL_NAMES, default="normal")
    parser.add_argument("--sight", choices=("limited", "full"), default="limited")
    args = parser.parse_args()
    print("players  target  life s: mean  median  match min: median  range     in 5-10  all played")
    for players in args.players:
        results = [
            play_match(players, seed, load_maze(args.maze), args.skill, sight=args.sight)
            for seed in range(1, args.matches + 1)
        ]
        lives = [life for result in results for life in result.lives_s]
        minutes = [result.minutes for result in results]
        print(
            f"{players:7}  {results[0].target:6}  {statistics.mean(lives):12.1f}"
            f"  {statistics.median(lives):6.1f}  {statistics.median(minutes):17.1f}"
            f"  {min(minutes):4.1f}-{max(minutes):<4.1f}"
            f"  {sum(5 <= each <= 10 for each in minutes):5}/{len(results)}"
            f"  {sum(len(result.were_pacman) == players for result in results):7}/{len(results)}",
            flush=True,
        )


if __name__ == "__main__":
    main()
