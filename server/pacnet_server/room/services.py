"""What the hub and its rooms are lent by the parts of the server that do I/O."""

from collections.abc import Callable
from dataclasses import dataclass
from secrets import token_bytes

from pacnet_server.room.rankings import ScoreKeeper
from pacnet_shared.replay.recorder import GameRecorder


@dataclass(frozen=True)
class Services:
    scores: ScoreKeeper | None = None
    new_recorder: Callable[[], GameRecorder] | None = None
    is_banned: Callable[[str], bool] = lambda address: False
    may_keep_replay: Callable[[], bool] = lambda: True
    # For keys, tokens and seeds.
    random_bytes: Callable[[int], bytes] = token_bytes
