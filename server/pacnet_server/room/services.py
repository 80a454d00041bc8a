"""What the hub and its rooms are lent by the parts of the server that do I/O."""

from collections.abc import Callable
from dataclasses import dataclass
from secrets import token_bytes
from typing import Protocol

from pacnet_server.room.rankings import ScoreKeeper
from pacnet_server.room.record import RoomStore
from pacnet_shared.protocol.messages import InviteLink
from pacnet_shared.replay.recorder import GameRecorder


class Invites(Protocol):
    """The ways in which friends can reach this server."""

    def links(self, room: str, code: str) -> list[InviteLink]: ...

    def tunnel(self) -> tuple[str, str]:
        """Its state, and what to tell the user of it."""

    def set_tunnel(self, wanted: bool) -> None: ...


@dataclass(frozen=True)
class Services:
    scores: ScoreKeeper | None = None
    new_recorder: Callable[[], GameRecorder] | None = None
    is_banned: Callable[[str], bool] = lambda address: False
    # Given the scorer's household and whether the ranking is new. The replay's name, if it is kept.
    keep_replay: Callable[[GameRecorder, str, bool], str | None] = lambda *_: None
    saved_rooms: RoomStore | None = None
    invites: Invites | None = None
    # For keys, tokens and seeds.
    random_bytes: Callable[[int], bytes] = token_bytes
    # The date, by which empty rooms expire, and this thread's CPU time, by which work is charged.
    wall_s: Callable[[], float] = lambda: 0.0
    cpu_s: Callable[[], float] = lambda: 0.0
