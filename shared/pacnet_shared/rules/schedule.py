"""The command log: entries in the order the server accepted them, each stamped with its tick."""

from collections.abc import Sequence
from typing import Final

from pacnet_shared.rules.commands import Command

NOTHING: Final[tuple[Command, ...]] = ()


class Schedule:
    """Commands by tick. Within a tick they keep the order of their indexes."""

    def __init__(self) -> None:
        self._by_tick: dict[int, list[Command]] = {}

    def add(self, tick: int, command: Command) -> None:
        self._by_tick.setdefault(tick, []).append(command)

    def at(self, tick: int) -> Sequence[Command]:
        return self._by_tick.get(tick, NOTHING)

    def take(self, tick: int) -> Sequence[Command]:
        return self._by_tick.pop(tick, NOTHING)

    def pending(self) -> list[tuple[int, Command]]:
        return [(tick, each) for tick in sorted(self._by_tick) for each in self._by_tick[tick]]
