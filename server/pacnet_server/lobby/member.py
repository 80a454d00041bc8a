"""Someone who has said hello. They outlast their connection for as long as their seats are kept."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from pacnet_server.lobby.limits import Bucket
from pacnet_server.stream.client_stream import Feed
from pacnet_shared.protocol.codec import encode
from pacnet_shared.protocol.messages import LinkReport, Refusal, ServerMessage, Tunnel

if TYPE_CHECKING:
    from pacnet_server.room.room import Room


class Wire(Protocol):
    """A TLS connection, as the hub needs it."""

    def send_frame(self, data: bytes) -> None: ...

    def hang_up(self) -> None:
        """Once what has been sent has gone, but soon in any case."""


@dataclass(eq=False)
class Member:
    number: int
    name: str
    token: bytes
    is_bot: bool
    address: str = ""
    household: str = ""
    # When anything last came from them, and when their game stream last did.
    heard_s: float = 0.0
    streamed_s: float = 0.0
    wire: Wire | None = None
    room: "Room | None" = None
    feed: Feed | None = None
    # Their players' names by id, oldest first.
    players: dict[int, str] = field(default_factory=dict)
    link: LinkReport = LinkReport(0, 0)  # noqa: RUF009 (a tuple cannot be changed)
    # Their stream's id and newest sequence number when the hub last looked for signs of life.
    last_packet: tuple[int, int] = (0, 0)

    chat: Bucket = field(default_factory=lambda: Bucket(burst=5, per_s=1))
    # Requests that make work or news for others: entering, seats, settings, lists, votes.
    requests: Bucket = field(default_factory=lambda: Bucket(burst=30, per_s=3))
    frames: Bucket = field(default_factory=lambda: Bucket(burst=1000, per_s=200))

    @property
    def label(self) -> str:
        """What the room calls them."""
        return next(iter(self.players.values()), self.name)

    def send(self, message: ServerMessage) -> None:
        if self.wire is not None:
            self.wire.send_frame(encode(message))

    def tunnel(self, datagram: bytes) -> None:
        self.send(Tunnel(datagram))


class Refused(Exception):
    """Raised by a request that is declined. The hub tells the asker."""

    def __init__(self, reason: str, text: str) -> None:
        super().__init__(text)
        self.refusal = Refusal(reason, text)
