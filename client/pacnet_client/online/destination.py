"""Where a player means to go, and as whom."""

import argparse
from collections.abc import Callable
from typing import NamedTuple

from pacnet_client.online.address import parse_address, parse_fingerprint
from pacnet_client.online.maze_choice import MazeChoice
from pacnet_client.online.own_server import OwnServer
from pacnet_shared.errors import PacnetError
from pacnet_shared.links import parse_link
from pacnet_shared.rules.seats import ANY_SEAT, WISHES


class CommandFailed(PacnetError):
    """It closes the window and goes to the terminal, where other errors would open a dialog."""


class Destination(NamedTuple):
    # Empty for a server of our own, which is `child`.
    address: str = ""
    child: OwnServer | None = None
    hosting: bool = False
    # None to watch.
    wish: int | None = ANY_SEAT
    # None for the one in the settings.
    name: str | None = None
    room: str | None = None
    # Show the rooms instead of entering one.
    browse: bool = False
    # Show the high scores instead.
    scores_only: bool = False
    # If nobody is playing yet, begin in the lobby.
    wait: bool = False
    password: str = ""
    # It also locks the room, if this makes it.
    room_password: str = ""
    # For the room, if this makes it.
    mazes: tuple[MazeChoice, ...] = ()
    # An invite code, which stands for both passwords.
    code: str = ""
    fingerprint: str | None = None
    tcp: bool = False
    # Prints a line, if this was typed as a command. A failure to get in is then the command's.
    terminal: Callable[[str], None] | None = None

    @property
    def solo(self) -> bool:
        return self.child is not None and not self.hosting

    def towards(self, text: str) -> "Destination":
        """`text` is an address or a link. Raises `PacnetError`."""
        destination = self._replace(address=str(parse_address(text)))
        if "://" not in text:
            return destination
        link = parse_link(text)
        return destination._replace(
            wish=None if link.watch else WISHES[link.seat] if link.seat else self.wish,
            name=link.name or self.name,
            room=link.room or self.room,
            code=link.code,
            browse=self.browse and not link.room,
        )

    def following(self, args: argparse.Namespace, watch: bool = False) -> "Destination":
        """`args` are those of `arguments`. A flag beats the link. Raises `PacnetError`."""
        linked, seat = self.towards(args.address), getattr(args, "seat", None)
        if args.fingerprint is not None and "://" in linked.address:
            raise PacnetError(
                "this link is checked by its site's certificate: leave out --fingerprint"
            )
        return linked._replace(
            wish=None if watch else WISHES[seat] if seat else linked.wish,
            name=args.name or linked.name,
            room=args.room or linked.room,
            browse=linked.browse and not args.room,
            fingerprint=None if args.fingerprint is None else parse_fingerprint(args.fingerprint),
            tcp=args.tcp,
        )


def wish_from_word(word: str | None) -> int:
    return WISHES[word] if word else ANY_SEAT
