"""One connection, and the table of its life."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Final, NamedTuple

from pacnet_server.room.member import Member, Wire
from pacnet_shared.rate_limit import Bucket


class Stage(Enum):
    GREETING = auto()
    OPEN = auto()
    # The wire has gone, but its member's seats are kept for their token.
    DROPPED = auto()
    CLOSED = auto()


class Change(Enum):
    WELCOMED = auto()
    # The wire broke, and there are seats to keep.
    BROKE = auto()
    # Its member has come back by another connection.
    REPLACED = auto()
    # A goodbye, a refusal, a kick, a timeout, a shutdown, or a break with nothing to keep.
    ENDED = auto()


# A change that is not listed does nothing, as when a wire reports the close that we asked for.
TRANSITIONS: Final = {
    (Stage.GREETING, Change.WELCOMED): Stage.OPEN,
    (Stage.GREETING, Change.ENDED): Stage.CLOSED,
    (Stage.OPEN, Change.BROKE): Stage.DROPPED,
    (Stage.OPEN, Change.REPLACED): Stage.CLOSED,
    (Stage.OPEN, Change.ENDED): Stage.CLOSED,
    (Stage.DROPPED, Change.REPLACED): Stage.CLOSED,
    (Stage.DROPPED, Change.ENDED): Stage.CLOSED,
}


class Arrival(NamedTuple):
    """How a client reached us."""

    address: str


@dataclass(eq=False)
class Connection:
    wire: Wire
    arrival: Arrival
    household: str
    # When anything last came on it, and when its member's game stream last did.
    heard_s: float
    streamed_s: float
    stage: Stage = Stage.GREETING
    member: Member | None = None
    token: bytes = b""
    # The stream's id and newest sequence number when we last looked for signs of life.
    last_packet: tuple[int, int] = (0, 0)

    chat: Bucket = field(default_factory=lambda: Bucket(burst=5, per_s=1))
    # Requests that make work or news for others: entering, seats, settings, lists, votes.
    requests: Bucket = field(default_factory=lambda: Bucket(burst=30, per_s=3))
    frames: Bucket = field(default_factory=lambda: Bucket(burst=1000, per_s=200))

    def take_over(self, old: "Connection") -> None:
        """Its member, and what they have used, so that dialling again gains nothing."""
        self.member, self.token, self.streamed_s = old.member, old.token, old.streamed_s
        self.chat, self.requests, self.frames = old.chat, old.requests, old.frames
