"""Someone who has said hello, and the players at their screen."""

from dataclasses import dataclass, field
from typing import Protocol

from pacnet_server.stream.client_stream import ClientStream
from pacnet_shared.protocol import messages as m
from pacnet_shared.protocol.codec import encode
from pacnet_shared.rules.state import PRESENT


class Wire(Protocol):
    """An open connection to a client, as the hub needs it."""

    def send_frame(self, data: bytes) -> None: ...

    def hang_up(self) -> None:
        """Once what has been sent has gone, but soon in any case."""


@dataclass(eq=False)
class Participant:
    """All that the server knows of a player beyond what the rules' `Player` holds."""

    name: str
    # When they last steered, or had nothing to steer.
    active_play_tick: int
    idle: bool = False
    # As last entered in the log.
    presence: int = PRESENT


@dataclass(eq=False)
class Member:
    """They outlast their connection for as long as their seats are kept."""

    number: int
    name: str
    is_bot: bool
    # The lobby sets these three.
    household: str = ""
    wire: Wire | None = None
    link: m.LinkReport = m.LinkReport(0, 0)  # noqa: RUF009 (a tuple cannot be changed)
    # Their room's audience sets the stream, and its seating the players: by id, oldest first.
    stream: ClientStream | None = None
    players: dict[int, Participant] = field(default_factory=dict)

    @property
    def label(self) -> str:
        """What the room calls them."""
        return next((each.name for each in self.players.values()), self.name)

    def player_names(self) -> list[m.PlayerName]:
        return [m.PlayerName(player, each.name) for player, each in self.players.items()]

    def send(self, message: m.ServerMessage) -> None:
        if self.wire is not None:
            self.wire.send_frame(encode(message))


class Refused(Exception):
    """Raised by a request that is declined. The hub tells the asker."""

    def __init__(self, reason: str, text: str) -> None:
        super().__init__(text)
        self.refusal = m.Refusal(reason, text)
