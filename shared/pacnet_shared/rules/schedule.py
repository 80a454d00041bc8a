"""The command log: entries in the order the server accepted them, each stamped with its tick."""

from collections.abc import Sequence
from typing import Final

from pacnet_shared.rules.commands import Command

NOTHING: Final[tuple[Command, ...]] = ()
_NEVER: Final = 2**60


class Schedule:
    """Commands by tick. Within a tick they keep the order of their indexes."""

    __slots__ = ("_by_tick", "_first_tick")

    def __init__(self) -> None:
        self._by_tick: dict[int, list[Command]] = {}
        # Most ticks have nothing, and this says so without a look-up.
        self._first_tick = _NEVER

    def add(self, tick: int, command: Command) -> None:
        if tick < self._first_tick:
            self._first_tick = tick
        commands = self._by_tick.get(tick)
        if commands is None:
            self._by_tick[tick] = [command]
        else:
            commands.append(command)

    def at(self, tick: int) -> Sequence[Command]:
        return NOTHING if tick < self._first_tick else self._by_tick.get(tick, NOTHING)

    def take(self, tick: int) -> Sequence[Command]:
        if tick < self._first_tick:
            return NOTHING
        commands = self._by_tick.pop(tick, NOTHING)
        self._first_tick = min(self._by_tick) if self._by_tick else _NEVER
        return commands

    def pending(self) -> list[tuple[int, Command]]:
        return [(tick, each) for tick in sorted(self._by_tick) for each in self._by_tick[tick]]
