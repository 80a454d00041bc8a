"""One connection, and the table of its life."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Final, NamedTuple

from pacnet_server.lobby.limits import CONNECTION_BURST_S, CONNECTION_SHARE
from pacnet_server.room.member import Member, Wire
from pacnet_shared.limits import MAZES_PER_ROOM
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

    # The client's own, even behind a proxy.
    address: str
    transport: str = "tcp"
    encrypted: bool = True
    # Through the tunnel that the host opened to the internet.
    tunnelled: bool = False


class Access(NamedTuple):
    """What a hello has earned."""

    # The server's password was given or not needed, so any room may be tried.
    everywhere: bool = False
    # The default room, the list of rooms, and making one.
    lobby: bool = False
    # An invite code that was right when it was shown.
    code: str = ""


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
    access: Access = field(default_factory=Access)
    # Packed, by name, oldest first.
    sent_mazes: dict[str, bytes] = field(default_factory=dict)
    # The stream's id and newest sequence number when we last looked for signs of life.
    last_packet: tuple[int, int] = (0, 0)

    chat: Bucket = field(default_factory=lambda: Bucket(burst=5, per_s=1))
    # Requests that make work or news for others: entering, seats, settings, lists, votes.
    requests: Bucket = field(default_factory=lambda: Bucket(burst=30, per_s=3))
    frames: Bucket = field(default_factory=lambda: Bucket(burst=1000, per_s=200))
    work_s: Bucket = field(default_factory=lambda: Bucket(CONNECTION_BURST_S, CONNECTION_SHARE))

    # Its first frames greet, list and enter, which on a slow server would cost more than its share.
    free_frames: int = 3

    def spend(self, now_s: float, cost_s: float) -> None:
        if self.free_frames:
            self.free_frames -= 1
        else:
            self.work_s.spend(now_s, cost_s)

    def is_spent(self, now_s: float) -> bool:
        is_host = self.member is not None and self.member.is_host
        return self.work_s.is_empty(now_s, 0) and not is_host

    def take_over(self, old: "Connection") -> None:
        """Its member, and what they have used, so that dialling again gains nothing."""
        self.member, self.token, self.streamed_s = old.member, old.token, old.streamed_s
        self.chat, self.requests, self.frames = old.chat, old.requests, old.frames
        self.work_s, self.sent_mazes = old.work_s, old.sent_mazes

    def keep_maze(self, name: str, packed: bytes) -> None:
        self.sent_mazes.pop(name, None)
        self.sent_mazes[name] = packed
        if len(self.sent_mazes) > MAZES_PER_ROOM:
            del self.sent_mazes[next(iter(self.sent_mazes))]
