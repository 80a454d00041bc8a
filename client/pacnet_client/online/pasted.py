"""Reads what a player pastes into Join: an address, a link, or a command that a host has sent.

It has often been through a chat app, which changes dashes and quotes and adds words around it.
"""

import argparse
import re
import shlex
import unicodedata
from typing import Final, NoReturn

from pacnet_client.online import arguments
from pacnet_client.online.destination import Destination
from pacnet_shared.errors import PacnetError

_COMMAND: Final = re.compile(
    r"(?:pacnet(?:\.exe|_client)?|run\.py)[\"']?\s+(join|spectate|bot)\b([^`]*)", re.IGNORECASE
)
_LINK: Final = re.compile(r"https?://[^\s<>\"`]+", re.IGNORECASE)
# As the server prints one after its join line.
_COMMENT: Final = re.compile(r" # [^\"']*$")
_DASH_BEFORE_FLAG: Final = re.compile(r"(?<=\s)-?[\u2010-\u2015\u2212\uff0d]+-?(?=[a-z])")
_STRAIGHT_QUOTES: Final = str.maketrans("\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb", '\'\'"""""')


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise PacnetError(f"the command cannot be followed: {message}")


def destination_from_text(text: str, base: Destination) -> Destination:
    """`base` has the menu's choices, for whatever the text leaves open. Raises `PacnetError`."""
    text = " ".join(text.translate(_STRAIGHT_QUOTES).split())
    if command := _COMMAND.search(text):
        return _from_command(command[1].lower(), command[2], base)
    if link := _LINK.search(text):
        return base.towards(link[0].rstrip(".,;!?)'"))
    return base.towards(unicodedata.normalize("NFKC", text).strip().strip("\"'`"))


def _from_command(verb: str, rest: str, base: Destination) -> Destination:
    if verb == "bot":
        raise PacnetError("that command starts a bot: run it in a terminal")
    parser = _Parser(add_help=False)
    arguments.add_server(parser)
    arguments.add_room(parser)
    if verb == "join":
        arguments.add_seat(parser)
    try:
        words = shlex.split(_DASH_BEFORE_FLAG.sub("--", _COMMENT.sub("", rest)))
    except ValueError:
        raise PacnetError("the command has a quotation mark that is never closed") from None
    args = parser.parse_args(words)
    if "://" not in args.address:
        args.address = unicodedata.normalize("NFKC", args.address)
    return base.following(args, watch=verb == "spectate")
