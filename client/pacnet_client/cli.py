"""The `pacnet` command line. It imports neither pygame nor Twisted, so `--help` is instant."""

import argparse
import importlib
import io
import math
import os
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from pacnet_client.online.arguments import add_room, add_seat, add_server
from pacnet_shared import RELEASE
from pacnet_shared.errors import PacnetError
from pacnet_shared.limits import DEFAULT_PORT, SPECTATORS_PER_ROOM
from pacnet_shared.mazes.dice import MOST_SEED
from pacnet_shared.rules.settings import CHOICES, CLASSIC

_INTERRUPTED = 130
_MODES = next(choice.values for choice in CHOICES if choice.name == "mode")
_BOTS = "easy, normal, hard or a bot file"


def main(argv: Sequence[str] | None = None) -> int:
    args = build_parser().parse_args(argv)
    # pygame would otherwise greet on standard output, where `--json` writes.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal cannot show is no reason to stop.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        command = importlib.import_module(f"pacnet_client.commands.{args.command or 'menu'}")
        status = int(command.run(args))
        sys.stdout.flush()
        return status
    except PacnetError as error:
        print(f"pacnet: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would flush again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pacnet",
        description="Pac-Man with friends. With no command, opens the title screen.",
        epilog="To host without a window, run pacnet-server.",
    )
    parser.add_argument("--version", action="version", version=f"pacnet {RELEASE}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary.capitalize() + ".")

    play = command("play", "start a solo game at once")
    add_seat(play)
    _add_maze(play)
    play.add_argument("--brain", metavar="BOT", help=f"watch a bot play: {_BOTS}")
    play.add_argument(
        "--seed", type=_count(1, 1_000_000), metavar="N", help="with --brain: the arena's game N"
    )
    _add_timeout(play, "with --brain: stop if the bot takes longer over one move")

    join = command("join", "join a server's game")
    add_server(join)
    add_room(join)
    _add_maze(join, "for a room that this makes: ")
    add_seat(join)

    spectate = command("spectate", "watch a server's game")
    add_server(spectate)
    add_room(spectate)

    servers = command("servers", "list the servers on this network")
    _add_json(servers)

    bot = command("bot", "let a bot play on a server, with no window")
    add_server(bot)
    add_room(bot)
    _add_maze(bot, "for a room that this makes: ")
    add_seat(bot)
    bot.add_argument(
        "--brain",
        dest="skill",
        default="normal",
        metavar="BOT",
        help=f"{_BOTS} (default: normal)",
    )
    _add_seconds(bot)
    _add_json(bot)

    arena = command("arena", "rank bots over many offline games")
    arena.add_argument("bots", nargs="+", metavar="BOT", help=_BOTS)
    _add_maze(arena)
    arena.add_argument(
        "--seeds", type=_count(1, 1_000_000), default=10, metavar="N", help="games for each bot"
    )
    arena.add_argument(
        "--as",
        dest="seat",
        type=_seat_word,
        choices=("pacman", "ghost"),
        default="pacman",
        help="the side that each bot plays (default: pacman)",
    )
    arena.add_argument(
        "--mode",
        type=str.lower,
        choices=_MODES,
        default=CLASSIC,
        help="where players compete, the bots play each other (default: %(default)s)",
    )
    arena.add_argument("--replays", type=Path, metavar="DIR", help="keep each game in this folder")
    _add_timeout(arena, "a bot that takes longer over one move forfeits")
    _add_json(arena)

    swarm = command("swarm", "load-test your own server")
    _add_address(swarm)
    swarm.add_argument(
        "--rooms", type=_count(1, 10_000), required=True, metavar="N", help="rooms of five players"
    )
    swarm.add_argument(
        "--spectators",
        type=_count(0, SPECTATORS_PER_ROOM),
        default=0,
        metavar="N",
        help="spectators in each room",
    )
    crowd = swarm.add_mutually_exclusive_group()
    crowd.add_argument(
        "--evening",
        action="store_true",
        help="rooms of two to four instead, in all four modes, with half the players in browsers",
    )
    crowd.add_argument(
        "--browsers",
        type=_count(0, 5),
        default=0,
        metavar="N",
        help="players in each room who use a WebSocket, as the web page does",
    )
    swarm.add_argument(
        "--scores", action="store_true", help="play as people, whose scores go in the high scores"
    )
    _add_seconds(swarm)
    swarm.add_argument("--json", action="store_true", help="print totals as JSON every second")

    simulate = command("simulate", "play a file of inputs with no window and print the result")
    simulate.add_argument("file", type=Path, metavar="FILE", help="JSON with level and inputs")

    replay = command("replay", "play a recording")
    replay.add_argument("file", type=Path, metavar="FILE", help="the recording")
    job = replay.add_mutually_exclusive_group()
    job.add_argument("--verify", action="store_true", help="recompute its result, no window")
    job.add_argument("--gif", type=Path, metavar="OUT", help="save a clip of it, no window")
    replay.add_argument(
        "--from", dest="start", type=_moment, metavar="S", help="the clip's start (default: 0)"
    )
    replay.add_argument(
        "--to", dest="end", type=_moment, metavar="S", help="the clip's end (default: 10 s later)"
    )

    maze = command("maze", "work with maze files")
    actions = maze.add_subparsers(dest="action", metavar="ACTION", required=True)
    check = actions.add_parser("check", help="print a maze's size and dots, or its fault")
    check.add_argument("file", type=Path, metavar="FILE", help="the maze file")
    check.add_argument("--png", type=Path, metavar="OUT", help="also draw it to this file")
    generate = actions.add_parser("generate", help="print a random maze")
    generate.add_argument(
        "--seed", type=_count(0, MOST_SEED), metavar="N", help="a seed always gives the same maze"
    )
    generate.add_argument(
        "--size", type=_size, metavar="WxH", help="from 19x19 to 64x64 tiles (default: 28x31)"
    )
    edit = actions.add_parser("edit", help="open the maze editor")
    edit.add_argument("file", nargs="?", metavar="FILE", help="a maze to change, or a new file")
    return parser


def _add_address(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "address", metavar="HOST[:PORT]", help=f"the server; the port defaults to {DEFAULT_PORT}"
    )


def _add_maze(parser: argparse.ArgumentParser, purpose: str = "") -> None:
    parser.add_argument(
        "--maze",
        metavar="NAME|FILE",
        help=f"{purpose}a shipped maze, random, random:SEED or a file",
    )


def _add_timeout(parser: argparse.ArgumentParser, summary: str) -> None:
    parser.add_argument(
        "--timeout", type=_seconds, default=5, metavar="S", help=f"{summary} (default: 5)"
    )


def _add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def _add_seconds(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seconds", type=_seconds, metavar="S", help="stop after this long")


def _count(low: int, high: int) -> Callable[[str], int]:
    def count(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"must be a whole number from {low} to {high}")
        return int(text)

    return count


def _seat_word(text: str) -> str:
    return text.lower().replace("-", "")


def _size(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"(\d{1,9})[xX\N{MULTIPLICATION SIGN}](\d{1,9})", text)):
        raise argparse.ArgumentTypeError("must be a width and a height, such as 28x31")
    return int(found[1]), int(found[2])


def _moment(text: str) -> float:
    """Seconds into a replay, or its clock as the viewer shows it."""
    if not re.fullmatch(r"(\d{1,9}:){0,2}\d{1,9}(\.\d*)?|\.\d+", text):
        raise argparse.ArgumentTypeError("must be a time such as 75, 75.5 or 1:15")
    return sum(float(part) * 60.0**place for place, part in enumerate(reversed(text.split(":"))))


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError("must be a number of seconds above 0")
    return seconds
