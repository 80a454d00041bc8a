"""The arguments that name a server, a room and a seat, for the command line and for a paste."""

import argparse
from collections.abc import Callable

from pacnet_shared.errors import PacnetError
from pacnet_shared.limits import DEFAULT_PORT
from pacnet_shared.links import parse_name, parse_seat
from pacnet_shared.rules.seats import WISHES


def add_server(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "address",
        metavar="LINK|HOST[:PORT]",
        help=f"an invite link in quotes, or the server; the port defaults to {DEFAULT_PORT}",
    )
    parser.add_argument("--tcp", action="store_true", help="never use UDP")
    parser.add_argument("--fingerprint", help="accept only the certificate with this fingerprint")
    parser.epilog = (
        "A password is asked for if one is needed. The server's is also read from PACNET_PASSWORD, "
        "and the room's from PACNET_ROOM_PASSWORD, which locks a room that this command makes."
    )


def add_room(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", type=_checked(parse_name), help="the name that others see")
    parser.add_argument(
        "--room",
        type=_checked(parse_name),
        help="the room, made if it is missing (default: the main one)",
    )


def add_seat(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--as",
        dest="seat",
        type=_checked(parse_seat),
        metavar="SEAT",
        help=f"{', '.join(WISHES)} (default: the first free seat)",
    )


def _checked(parse: Callable[[str], str]) -> Callable[[str], str]:
    def check(text: str) -> str:
        try:
            return parse(text)
        except PacnetError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return check
