"""`pacnet arena BOT...`"""

import argparse
import contextlib
import json
import multiprocessing
import os
import signal
import statistics
import sys
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from itertools import islice
from typing import Final, NamedTuple

from pacnet_client.commands.bot_files import BotFailed, load_brain
from pacnet_client.offline.arena import play_game
from pacnet_shared.bots.pilot import Pilot
from pacnet_shared.bots.skills import SKILL_NAMES
from pacnet_shared.disk.reading import load_maze
from pacnet_shared.errors import PacnetError

PROGRESS_EVERY_S: Final = 2
# Windows can wait on no more processes than this.
MOST_WORKERS: Final = 61

_maze = cache(load_maze)


class Game(NamedTuple):
    bot: str
    seed: int
    score: int
    level: int
    ticks: int
    # As in `Outcome`, or "forfeit".
    ending: str
    traceback: str | None = None


def run(args: argparse.Namespace) -> int:
    bots, maze = list(dict.fromkeys(args.bots)), args.maze or "classic"
    # What is wrong with the command line is said once, and before any game is played.
    load_maze(maze)
    for bot in bots:
        with contextlib.suppress(BotFailed):
            load_brain(bot)

    games, shown = [], set()
    for game in _play_all(bots, maze, args.seeds):
        games.append(game)
        if game.traceback is not None and game.traceback not in shown:
            shown.add(game.traceback)
            print(f"{game.bot} forfeits seed {game.seed}:\n{game.traceback}", file=sys.stderr)
    print(json.dumps([game._asdict() for game in games]) if args.json else ranking(games))
    return 0


def play(bot: str, maze: str, seed: int) -> Game:
    """The built-in bots play as they do on a server. A reader's is asked about the present."""
    try:
        pilot = Pilot.of_skill(bot) if bot in SKILL_NAMES else Pilot(load_brain(bot), lead_ticks=1)
        return Game(bot, seed, *play_game(pilot, _maze(maze), seed))
    except BotFailed as failure:
        return Game(bot, seed, 0, 0, 0, "forfeit", str(failure))


def _play_all(bots: list[str], maze: str, seeds: int) -> Iterator[Game]:
    """In order, on every core."""
    total = len(bots) * seeds
    entries = ((bot, maze, seed) for bot in bots for seed in range(1, seeds + 1))
    workers = min(os.cpu_count() or 1, total, MOST_WORKERS)
    report_at = time.monotonic() + PROGRESS_EVERY_S
    others = multiprocessing.active_children()
    # Ctrl+C is for the parent alone, which ends the workers even if a bot is stuck in a loop.
    pool = ProcessPoolExecutor(
        workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    try:
        pending = deque(pool.submit(play, *entry) for entry in islice(entries, 8 * workers))
        for done in range(total):
            while not wait([pending[0]], max(report_at - time.monotonic(), 0)).done:
                print(f"{done} of {total} games played", file=sys.stderr)
                report_at = time.monotonic() + PROGRESS_EVERY_S
            yield pending.popleft().result()
            pending.extend(pool.submit(play, *entry) for entry in islice(entries, 1))
    except BrokenProcessPool:
        raise PacnetError("A bot ended its own process; play them one by one to find it.") from None
    finally:
        for worker in multiprocessing.active_children():
            if worker not in others:
                worker.terminate()
        pool.shutdown()


def ranking(games: list[Game]) -> str:
    """A table, best mean score first."""
    by_bot: dict[str, list[Game]] = {}
    for game in games:
        by_bot.setdefault(game.bot, []).append(game)
    means = {bot: statistics.mean(game.score for game in own) for bot, own in by_bot.items()}
    width = max(len(bot) for bot in [*by_bot, "bot"])
    lines = [f"    {'bot':{width}}  mean score  best score  median level  stalls  forfeits"]
    for place, bot in enumerate(sorted(by_bot, key=lambda bot: -means[bot]), 1):
        own = by_bot[bot]
        endings = [game.ending for game in own]
        lines.append(
            f"{place:>2}  {bot:{width}}  {means[bot]:>10,.0f}"
            f"  {max(game.score for game in own):>10,}"
            f"  {statistics.median(game.level for game in own):>12g}"
            f"  {endings.count('stalled'):>6}  {endings.count('forfeit'):>8}"
        )
    return "\n".join(lines)
