"""Where a player means to go, and as whom."""

import itertools
from collections.abc import Callable
from typing import NamedTuple

from pacnet_client.online.address import parse_address, parse_fingerprint
from pacnet_client.online.own_server import OwnServer
from pacnet_shared.errors import PacnetError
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
    password: str = ""
    # It also locks the room, if this makes it.
    room_password: str = ""
    # An invite code, which stands for both passwords.
    code: str = ""
    fingerprint: str | None = None
    tcp: bool = False
    # Prints a line, if this was typed as a command. A failure to get in is then the command's.
    terminal: Callable[[str], None] | None = None

    @property
    def solo(self) -> bool:
        return self.child is not None and not self.hosting

    def checked(self) -> "Destination":
        """Raises `PacnetError` for an address or a fingerprint that cannot be one."""
        fingerprint = parse_fingerprint(self.fingerprint) if self.fingerprint else None
        return self._replace(address=str(parse_address(self.address)), fingerprint=fingerprint)


def wish_from_word(word: str | None) -> int:
    return WISHES[word] if word else ANY_SEAT


def destination_from_text(text: str, base: Destination) -> Destination:
    """`text` is an address, or the whole join command that a host has sent."""
    words = [word.strip("\"'`") for word in text.replace("=", " ").split()]
    if words[:2] not in (["pacnet", "join"], ["pacnet", "spectate"]):
        return base._replace(address=text).checked()
    after = dict(itertools.pairwise(words))
    return base._replace(
        address=after.get(words[1], ""),
        fingerprint=after.get("--fingerprint"),
        room=after.get("--room"),
    ).checked()
