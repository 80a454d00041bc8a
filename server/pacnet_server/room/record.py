"""What is remembered of a room while it stands empty, and across restarts."""

from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from pacnet_shared.protocol.messages import Kicked
from pacnet_shared.rules.settings import Settings


class MazeChoice(NamedTuple):
    name: str
    # Only for a maze that a client sent.
    text: str = ""


class Kick(NamedTuple):
    shown: Kicked
    person: bytes
    # A new secret is free, so this is barred too, but for the persons who were in the room.
    household: str
    # By person: how many players they had.
    housemates: dict[bytes, int]
    # Outsiders cannot tell a housemate from the same pest, so housemates get no more seats.
    by_outsider: bool
    # By the wall clock.
    at_s: float


@dataclass(eq=False)
class RoomRecord:
    """The lobby's directory changes and saves it. The room changes only the kicks."""

    id: bytes
    name: str
    # A person, and the household that they made it from. The default room has neither.
    owner: bytes
    household: str
    settings: Settings
    mazes: tuple[MazeChoice, ...]
    # A salt and the password's hash; empty for none.
    lock: bytes = field(default=b"", repr=False)
    # The invite code follows from this and the server's password, so a new password voids it.
    code_seed: bytes = field(default=b"", repr=False)
    code: str = field(default="", repr=False)
    # By the wall clock.
    used_at_s: float = 0.0
    kicks: tuple[Kick, ...] = ()
    # In the default room's record only: the server's password at its last start, hashed as a lock.
    server_lock: bytes = field(default=b"", repr=False)


class RoomStore(Protocol):
    """`save` and `delete` must not keep their caller waiting."""

    def load(self) -> list[RoomRecord]: ...
    def save(self, record: RoomRecord) -> None: ...
    def delete(self, record: RoomRecord) -> None: ...
