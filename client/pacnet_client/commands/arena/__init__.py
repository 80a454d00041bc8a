"""`pacnet arena BOT...`"""

import argparse
import json
import sys
import time
from collections import deque
from collections.abc import Iterator
from typing import Final

from pacnet_client.commands.arena.games import FORFEIT, Fixture, Game
from pacnet_client.commands.arena.ranking import FOR_GHOSTS, FOR_PACMEN, FOR_RIVALS, ranking
from pacnet_client.commands.arena.workers import Forfeit, Workers
from pacnet_client.commands.bot_files import check_exists
from pacnet_shared.disk.reading import load_maze
from pacnet_shared.errors import PacnetError
from pacnet_shared.rules.modes import MODES
from pacnet_shared.rules.seats import ANY_GHOST, WISHES

PROGRESS_EVERY_S: Final = 2


def run(args: argparse.Namespace) -> int:
    bots, mode = tuple(dict.fromkeys(args.bots)), MODES[args.mode]
    first = Fixture(bots, 1, args.maze or "classic", mode.name, WISHES[args.seat], args.replays)
    _check(first)
    games, shown = [], set()
    with Workers(args.timeout) as workers:
        for game in _play_all(workers, _fixtures(first, args.seeds), len(bots) * args.seeds):
            games.append(game)
            if game.traceback is not None and game.traceback not in shown:
                shown.add(game.traceback)
                print(f"{game.bot} forfeits seed {game.seed}:\n{game.traceback}", file=sys.stderr)
    games.sort(key=lambda game: (bots.index(game.bot), game.seed))
    table = FOR_RIVALS if mode.has_rivals else FOR_GHOSTS if first.wish == ANY_GHOST else FOR_PACMEN
    print(json.dumps([game._asdict() for game in games]) if args.json else ranking(games, table))
    return 0


def _check(fixture: Fixture) -> None:
    """What is wrong with the command line is said once, and before any game is played."""
    load_maze(fixture.maze)
    for bot in fixture.bots:
        check_exists(bot)
    mode = MODES[fixture.mode]
    if mode.has_rivals:
        if fixture.wish == ANY_GHOST:
            raise PacnetError(f"In {mode.title} a ghost's seat is not chosen; leave out --as.")
        most = mode.pacman_count if mode.pacman_count > 1 else len(mode.seats)
        if len(fixture.bots) > most:
            raise PacnetError(f"{mode.title} takes at most {most} bots; play them in groups.")


def _fixtures(first: Fixture, seeds: int) -> Iterator[Fixture]:
    bots = first.bots
    for seed in range(1, seeds + 1):
        if MODES[first.mode].has_rivals:
            # The seats go round, so that no bot always has the best start.
            turn = (seed - 1) % len(bots)
            yield first._replace(seed=seed, bots=bots[turn:] + bots[:turn])
        else:
            yield from (first._replace(seed=seed, bots=(bot,)) for bot in bots)


def _play_all(workers: Workers, fixtures: Iterator[Fixture], total: int) -> Iterator[Game]:
    """As they finish. A game that one bot forfeits is played again by the others."""
    again: deque[Fixture] = deque()
    done, report_at = 0, time.monotonic() + PROGRESS_EVERY_S
    while True:
        while workers.has_room and (next_up := again.popleft() if again else next(fixtures, None)):
            workers.begin(next_up)
        if not workers.is_busy:
            return
        for fixture, result in workers.finished(max(report_at - time.monotonic(), 0)):
            if isinstance(result, Forfeit):
                if rest := tuple(bot for bot in fixture.bots if bot != result.bot):
                    again.append(fixture._replace(bots=rest))
                lost = Game(result.bot, fixture.seed, 0, 0, 0, FORFEIT, result.traceback)
                result = [lost._replace(replay=result.replay)]
            done += len(result)
            yield from result
        if time.monotonic() >= report_at:
            print(f"{done} of {total} games played", file=sys.stderr)
            report_at = time.monotonic() + PROGRESS_EVERY_S
