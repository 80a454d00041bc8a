"""The `pacnet-server` command line. Twisted is loaded only to host, so the commands are quick."""

import argparse
import io
import os
import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Final, NoReturn

from pacnet_server import config
from pacnet_server.admin import commands
from pacnet_server.config import DATA_DIR, PORT, ROOM_OPTIONS, SERVER_OPTIONS, Config, Option
from pacnet_shared import RELEASE
from pacnet_shared.errors import PacnetError
from pacnet_shared.rules.settings import Settings
from pacnet_shared.typed_text import suggest

_INTERRUPTED: Final = 130
_MISUSED: Final = 2
_NO_PASSWORD_FLAG: Final = "anyone here can read a flag: use PACNET_PASSWORD or --password-file"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(_MISUSED, f"{self.prog}: {message} (see --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    # A player's name must not be able to fail a terminal that lacks its letters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    args = parse_arguments(sys.argv[1:] if argv is None else argv)
    try:
        return _run(args)
    except PacnetError as error:
        print(f"pacnet-server: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:  # as after `| head`; Python would complain again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _run(args: argparse.Namespace) -> int:
    flags = vars(args)
    if args.command:
        print(args.run(args, config.locate_server(flags, os.environ)), flush=True)
        return 0
    # Our TLS is Python's own. This stops Twisted from loading a second OpenSSL, of 14 MiB.
    sys.modules.setdefault("OpenSSL", None)  # type: ignore[arg-type]
    if args.child:
        from pacnet_server.child import host_for_parent

        return host_for_parent(flags)
    config.check_variable_names(os.environ)
    chosen = config.load_config(flags, os.environ)
    from pacnet_server.service import host

    host(chosen)
    return 0


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    """Looks for mistakes before argparse does, whose complaint would repeat a password."""
    parser = _build_parser()
    if any(word.partition("=")[0] == "--password" for word in argv):
        parser.error(_NO_PASSWORD_FLAG)
    flags = [option.flag for option in (*SERVER_OPTIONS, *ROOM_OPTIONS)]
    flags += ["--config", "--help", "--version", "--child", "--json"]
    for word in argv:
        typed = word.partition("=")[0]
        if word == "--":
            break
        if typed.startswith("--") and " " not in typed and typed not in flags:
            parser.error(f"{typed} is unknown: {suggest(typed, flags)}")
    return parser.parse_args(argv)


def _build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="pacnet-server",
        usage="%(prog)s [OPTIONS]\n       %(prog)s COMMAND [--data-dir DIR] ...",
        description="Host Pac-Man for friends, or look after a server that is running.",
        epilog="An option such as --max-rooms is also PACNET_MAX_ROOMS in the environment and"
        " max_rooms in the file. A password goes in PACNET_PASSWORD, the file or --password-file.",
    )
    parser.add_argument("--version", action="version", version=f"pacnet-server {RELEASE}")
    # See `child`.
    parser.add_argument("--child", action="store_true", help=argparse.SUPPRESS)
    _add_config(parser)
    _add_options(parser.add_argument_group("the server"), SERVER_OPTIONS)
    _add_options(parser.add_argument_group("its default room"), ROOM_OPTIONS)
    choices = parser.add_subparsers(
        dest="command", title="commands", metavar="COMMAND", prog=parser.prog
    )

    def command(run: commands.Command, summary: str) -> argparse.ArgumentParser:
        sub = choices.add_parser(run.__name__, help=summary, description=f"{summary.capitalize()}.")
        sub.set_defaults(run=run)
        _add_config(sub)
        _add_options(sub, [DATA_DIR, PORT._replace(help="which server, if several share DIR")])
        return sub

    for listing in (
        command(commands.status, "show rooms, players, pings and load"),
        command(commands.scores, "show the high scores"),
    ):
        listing.add_argument("--json", action="store_true", help="print JSON")
    command(commands.say, "tell everyone something").add_argument("text", nargs="+", metavar="TEXT")
    who = "a number or name from status"
    command(commands.kick, "disconnect someone").add_argument("who", metavar="WHO", help=who)
    command(commands.ban, "keep an address out, or list the bans").add_argument(
        "who", metavar="WHO", nargs="?", help=f"an address, or {who}"
    )
    command(commands.unban, "lift a ban").add_argument("address", metavar="ADDR")
    return parser


# Both leave out what was not typed, so that a flag counts before a command as well as after it.
def _add_config(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--config", metavar="FILE", default=argparse.SUPPRESS, help="read options from a TOML file"
    )


def _add_options(parser: argparse._ActionsContainer, options: Iterable[Option]) -> None:
    defaults = vars(Config) | asdict(Settings())
    for option in options:
        if option.is_switch:
            parser.add_argument(
                option.flag, action="store_true", default=argparse.SUPPRESS, help=option.help
            )
            continue
        default = defaults.get(option.name)
        note = " (may be repeated)" if option.repeats else f" (default: {default})"
        parser.add_argument(
            option.flag,
            metavar=option.metavar,
            action="append" if option.repeats else "store",
            default=argparse.SUPPRESS,
            help=(option.help + ("" if default is None else note)).replace("%", "%%"),
        )
