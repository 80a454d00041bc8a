"""What is remembered of a room while it stands empty, and across restarts."""

from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from pacnet_shared.rules.settings import Settings


class MazeChoice(NamedTuple):
    name: str
    # Only for a maze that a client sent.
    text: str = ""


@dataclass(eq=False)
class RoomRecord:
    """The lobby's directory changes it, and the room only reads it."""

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


class RoomStore(Protocol):
    """`save` and `delete` must not keep their caller waiting."""

    def load(self) -> list[RoomRecord]: ...
    def save(self, record: RoomRecord) -> None: ...
    def delete(self, record: RoomRecord) -> None: ...
