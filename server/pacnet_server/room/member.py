"""Someone who has said hello, and the players at their screen."""

from collections import deque
from dataclasses import dataclass, field
from typing import Protocol

from pacnet_server.stream.client_stream import ClientStream
from pacnet_server.stream.steerer import Steerer
from pacnet_shared.protocol import messages as m
from pacnet_shared.protocol.codec import encode
from pacnet_shared.rules.state import IDLE, PRESENT


class Wire(Protocol):
    """An open connection to a client, as the hub needs it."""

    def send_frame(self, data: bytes) -> None: ...

    def hang_up(self) -> None:
        """Once what has been sent has gone, but soon in any case."""


@dataclass(eq=False)
class Participant(Steerer):
    """All that the server knows of a player beyond what the rules' `Player` holds."""

    name: str
    # The person, and for all but their first player in the room a name as well.
    identity: tuple[bytes, str]
    # When they last steered, or had nothing to steer.
    active_play_tick: int
    idle: bool = False
    # When their window said that it was hidden; None while it is on show.
    away_tick: int | None = None
    # As last entered in the log.
    presence: int = PRESENT
    # Their score for this game has been saved.
    banked: bool = False
    # The ranking and points of the last few that were saved.
    last_scores: deque[tuple[str, int]] = field(default_factory=lambda: deque(maxlen=8))


@dataclass(eq=False)
class Member:
    """They outlast their connection for as long as their seats are kept."""

    number: int
    name: str
    is_bot: bool
    # A digest of the token that every window of one user shows this server.
    person: bytes
    # Their window started this server.
    is_host: bool
    # The lobby sets these three. Each member at a trusted address is a household of their own.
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

    @property
    def tag(self) -> int:
        """Stands for the person, where others can see."""
        return int.from_bytes(self.person[:6])

    def player_names(self) -> list[m.PlayerName]:
        return [m.PlayerName(player, each.name) for player, each in self.players.items()]

    def is_playing(self) -> bool:
        """They have a player who has not walked away, though their line may have stalled."""
        return any(each.presence != IDLE for each in self.players.values())

    def as_shown(self, is_owner: bool) -> m.Person:
        players, ping_ms = self.player_names(), self.link.rtt_ms
        return m.Person(self.number, self.label, players, ping_ms, self.is_bot, self.tag, is_owner)

    def send(self, message: m.ServerMessage) -> None:
        self.send_frame(encode(message))

    def send_frame(self, data: bytes) -> None:
        if self.wire is not None:
            self.wire.send_frame(data)


class Refused(Exception):
    """Raised by a request that is declined. The hub tells the asker."""

    def __init__(self, reason: str, text: str) -> None:
        super().__init__(text)
        self.refusal = m.Refusal(reason, text[: m.LINE_CHARS])
