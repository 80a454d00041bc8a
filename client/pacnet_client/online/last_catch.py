"""Keeps the few seconds of the log around a game's latest catch, to be shown again."""

from collections import deque
from collections.abc import Sequence
from typing import Final, NamedTuple

from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.rules.commands import Command
from pacnet_shared.rules.events import CAUGHT, GAME_BEGAN, Event
from pacnet_shared.rules.state import State

_RUN_UP_S: Final = 4
_AFTERMATH_TICKS: Final = 2 * TICKS_PER_S


class Clip(NamedTuple):
    """Stepping a copy of `start` through `log`, a tick's commands at a time, plays it exactly."""

    start: State
    log: list[Sequence[Command]]


class LastCatch:
    def __init__(self) -> None:
        self.clip: Clip | None = None
        # The latest seconds, oldest first.
        self._seconds: deque[Clip] = deque(maxlen=_RUN_UP_S)
        self._aftermath_ticks = 0

    def interrupt(self) -> None:
        """The next state will not follow from the last."""
        self._seconds.clear()
        self._aftermath_ticks = 0

    def stepped(self, state: State, commands: Sequence[Command], events: Sequence[Event]) -> None:
        if self._seconds:
            self._seconds[-1].log.append(commands)
        if self._aftermath_ticks and self.clip is not None:
            self._aftermath_ticks -= 1
            self.clip.log.append(commands)
        for event in events:
            if event.kind == GAME_BEGAN:
                self.clip = None
                self.interrupt()
            elif event.kind == CAUGHT and self._seconds:
                log = [tick for second in self._seconds for tick in second.log]
                self.clip = Clip(self._seconds[0].start, log)
                self._aftermath_ticks = _AFTERMATH_TICKS
        if state.tick % TICKS_PER_S == 0:
            self._seconds.append(Clip(state.copy(), []))
