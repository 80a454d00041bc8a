"""Royale and Co-op between bots: how long rounds last, whether seats are fair, how far a team gets.

python -m tests.bench.royale royale|coop [--count N] [--players N...] [--maze NAME]
"""

import argparse
from collections import Counter
from statistics import mean, median
from typing import NamedTuple

from pacnet_shared.bots.autoplayer import AutoPlayer
from pacnet_shared.bots.skills import SKILL_NAMES, built_in
from pacnet_shared.disk.reading import load_maze
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.match import Match
from pacnet_shared.rules.commands import JOIN, NEW_GAME, Command
from pacnet_shared.rules.events import FELL, RESCUED, ROUND_ENDED
from pacnet_shared.rules.seats import ANY_SEAT, NO_SEAT, is_pacman, pacman_seats
from pacnet_shared.rules.settings import CLASSIC, COOP, ROYALE, Settings
from pacnet_shared.rules.setup import new_state
from pacnet_shared.rules.state import OVER, PLAY, ROAMING


class Game(NamedTuple):
    state: object
    # From the first READY to the podium.
    minutes: float
    # The seconds of play and the winning seat of each round.
    rounds: list[tuple[float, int]]
    events: list
    # The longest that any player went with no Pac-Man and no ghost in the corridors.
    longest_wait_s: float


def play(mode, players, seed, maze, skill="normal", **settings):
    """`players` bots sit where people would, and so take ghosts. The computer has the rest."""
    state = new_state(Settings(mode=mode, bot_skill=skill, **settings), (maze,), seed)
    match = Match(state)
    bots = {player_id: AutoPlayer(built_in(skill)) for player_id in range(1, players + 1)}
    for player_id in bots:
        match.append(Command(JOIN, player_id, ANY_SEAT))
    match.append(Command(NEW_GAME))
    rounds, events, waits, longest = [], [], Counter(), 0
    while state.phase != OVER:
        for event in match.advance():
            events.append(event)
            if event.kind == ROUND_ENDED:
                rounds.append((state.life_ticks / TICKS_PER_S, event.seat))
        for player_id, bot in bots.items():
            actor = state.driven_by(player_id)
            can_steer = actor is not None and getattr(actor, "place", ROAMING) == ROAMING
            waits[player_id] = waits[player_id] + 1 if state.phase == PLAY and not can_steer else 0
            longest = max(longest, waits[player_id])
            if command := bot.act(state, player_id):
                match.append(command)
    return Game(state, state.tick / TICKS_PER_S / 60, rounds, events, longest / TICKS_PER_S)


def royale(args, maze):
    print("| Players | Rounds | Round | Match | By rivals | Longest wait | Each seat's wins |")
    print("|---|---|---|---|---|---|---|")
    for players in args.players or (4, 8):
        games, rounds = [], []
        while len(rounds) < (args.count or 1000):
            games.append(play(ROYALE, players, len(games) + 1, maze, args.skill))
            rounds += games[-1].rounds
        seconds, minutes = [each for each, _ in rounds], [game.minutes for game in games]
        falls = [event for game in games for event in game.events if event.kind == FELL]
        wins = Counter(seat for _, seat in rounds if seat != NO_SEAT)
        shares = [100 * wins[seat] / wins.total() for seat in pacman_seats(min(max(players, 4), 8))]
        print(
            f"| {players} | {len(rounds)}"
            f" | {median(seconds):.0f} s ({min(seconds):.0f}-{max(seconds):.0f})"
            f" | {median(minutes):.1f} min ({min(minutes):.1f}-{max(minutes):.1f})"
            f" | {mean(is_pacman(event.value) for event in falls):.0%}"
            f" | {max(game.longest_wait_s for game in games):.1f} s"
            f" | {min(shares):.1f}-{max(shares):.1f}% |",
            flush=True,
        )


def coop(args, maze):
    print("team     level: median  mean  score: median  rescues a game")
    for mode, players in [(CLASSIC, 1), *((COOP, each) for each in args.players or (2, 4))]:
        games = [
            play(mode, players, seed, maze, args.skill, levels_to_win=21)
            for seed in range(args.count or 40)
        ]
        levels = [game.state.level for game in games]
        rescues = mean(sum(event.kind == RESCUED for event in game.events) for game in games)
        print(
            f"{players} {mode:7}  {median(levels):11.1f}  {mean(levels):4.1f}"
            f"  {median(game.state.score for game in games):13.0f}  {rescues:14.1f}",
            flush=True,
        )


def main():
    tables = {table.__name__: table for table in (royale, coop)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=tables)
    parser.add_argument("--count", type=int, help="rounds of Royale, or games of Co-op")
    parser.add_argument("--players", type=int, nargs="+")
    parser.add_argument("--maze", default="classic")
    parser.add_argument("--skill", choices=SKILL_NAMES, default="normal")
    args = parser.parse_args()
    tables[args.table](args, load_maze(args.maze))


if __name__ == "__main__":
    main()
