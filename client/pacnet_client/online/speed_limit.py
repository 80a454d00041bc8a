"""How much game a server may send, so that a hostile one cannot hang a client or fill memory."""

from typing import Final

from pacnet_shared.errors import BadData
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.rate_limit import Bucket

# All far above real play: a room makes 60 ticks a second, and about one entry a seat in each.
_TICKS_AT_ONCE: Final = 60 * TICKS_PER_S
_TICKS_PER_S: Final = 20 * TICKS_PER_S
_ENTRIES_AT_ONCE: Final = 4096
_ENTRIES_PER_TICK: Final = 128


class SpeedLimit:
    """Time earns the server ticks, and ticks earn it log entries."""

    def __init__(self) -> None:
        self._ticks = Bucket(_TICKS_AT_ONCE, _TICKS_PER_S)
        self._entries = Bucket(_ENTRIES_AT_ONCE, _ENTRIES_PER_TICK)
        self._tick = 0

    def charge(self, ticks: int, entries: int, now_s: float) -> None:
        self._tick += ticks
        if not (self._ticks.take(now_s, ticks) and self._entries.take(self._tick, entries)):
            raise BadData("the game came faster than it can be played")
