"""How much game a server may send, so that a hostile one cannot hang a client or fill memory."""

from typing import Final

from pacnet_shared.errors import BadData
from pacnet_shared.geometry import TICKS_PER_S

# All far above real play: a room makes 60 ticks a second, and about one entry a seat in each.
_TICKS_AT_ONCE: Final = 60 * TICKS_PER_S
_TICKS_PER_S: Final = 20 * TICKS_PER_S
_ENTRIES_AT_ONCE: Final = 4096
_ENTRIES_PER_TICK: Final = 128


class SpeedLimit:
    """Time earns the server ticks, and ticks earn it log entries."""

    def __init__(self) -> None:
        self._ticks: float = _TICKS_AT_ONCE
        self._entries = _ENTRIES_AT_ONCE
        self._charged_s: float | None = None

    def charge(self, ticks: int, entries: int, now_s: float) -> None:
        earned = 0.0 if self._charged_s is None else (now_s - self._charged_s) * _TICKS_PER_S
        self._charged_s = now_s
        self._ticks = min(self._ticks + earned, _TICKS_AT_ONCE) - ticks
        self._entries = min(self._entries + ticks * _ENTRIES_PER_TICK, _ENTRIES_AT_ONCE) - entries
        if self._ticks < 0 or self._entries < 0:
            raise BadData("the game came faster than it can be played")
