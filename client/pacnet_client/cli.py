"""The `pacnet` command line. It imports neither pygame nor Twisted, so `--help` is instant."""

import argparse
import importlib
import io
import math
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from pacnet_shared import RELEASE
from pacnet_shared.errors import PacnetError
from pacnet_shared.limits import DEFAULT_PORT, NAME_CHARS, SPECTATORS_PER_ROOM
from pacnet_shared.rules.seats import WISHES
from pacnet_shared.text import clean_text

_INTERRUPTED = 130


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
        description="Pac-Man for up to five players. With no command, opens the title screen.",
        epilog="To host without a window, run pacnet-server.",
    )
    parser.add_argument("--version", action="version", version=f"pacnet {RELEASE}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary.capitalize() + ".")

    play = command("play", "start a solo game at once")
    _add_seat(play)
    _add_maze(play)

    join = command("join", "join a server's game")
    _add_server(join)
    _add_room(join)
    _add_seat(join)

    spectate = command("spectate", "watch a server's game")
    _add_server(spectate)
    _add_room(spectate)

    servers = command("servers", "list the servers on this network")
    _add_json(servers)

    bot = command("bot", "let a bot play on a server, with no window")
    _add_server(bot)
    _add_room(bot)
    _add_seat(bot)
    bot.add_argument(
        "--brain",
        dest="skill",
        default="normal",
        metavar="BOT",
        help="easy, normal, hard or a bot file (default: normal)",
    )
    _add_seconds(bot)
    _add_json(bot)

    arena = command("arena", "rank bots over many offline games")
    arena.add_argument("bots", nargs="+", metavar="BOT", help="easy, normal, hard or a bot file")
    _add_maze(arena)
    arena.add_argument(
        "--seeds", type=_count(1, 1_000_000), default=10, metavar="N", help="games for each bot"
    )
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
    _add_seconds(swarm)
    swarm.add_argument("--json", action="store_true", help="print totals as JSON every second")

    simulate = command("simulate", "play a file of inputs with no window and print the result")
    simulate.add_argument("file", type=Path, metavar="FILE", help="JSON with level and inputs")

    replay = command("replay", "play a recording")
    replay.add_argument("file", type=Path, metavar="FILE", help="the recording")
    replay.add_argument("--verify", action="store_true", help="recompute its result, no window")

    maze = command("maze", "work with maze files")
    actions = maze.add_subparsers(dest="action", metavar="ACTION", required=True)
    check = actions.add_parser("check", help="print a maze's size and dots, or its fault")
    check.add_argument("file", type=Path, metavar="FILE", help="the maze file")
    check.add_argument("--png", type=Path, metavar="OUT", help="also draw it to this file")
    return parser


def _add_address(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "address", metavar="HOST[:PORT]", help=f"the server; the port defaults to {DEFAULT_PORT}"
    )


def _add_server(parser: argparse.ArgumentParser) -> None:
    _add_address(parser)
    parser.add_argument("--tcp", action="store_true", help="never use UDP")
    parser.add_argument("--fingerprint", help="accept only the certificate with this fingerprint")
    parser.epilog = "A password is asked for if one is needed, or read from PACNET_PASSWORD."


def _add_room(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", type=_name, help="the name that others see")
    parser.add_argument(
        "--room", type=_name, help="the room, made if it is missing (default: the main one)"
    )


def _add_seat(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--as",
        dest="seat",
        type=lambda word: word.lower().replace("-", ""),
        choices=WISHES,
        metavar="SEAT",
        help=f"{', '.join(WISHES)} (default: the first free seat)",
    )


def _add_maze(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--maze", metavar="NAME|FILE", help="a shipped maze, or a maze file")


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


def _name(text: str) -> str:
    name = clean_text(text, 2 * NAME_CHARS)
    if not 0 < len(name) <= NAME_CHARS:
        raise argparse.ArgumentTypeError(f"must have 1 to {NAME_CHARS} visible characters")
    return name


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError("must be a number of seconds above 0")
    return seconds
