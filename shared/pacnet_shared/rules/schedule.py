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
        commands = self._by_tick.get(tick)
        if commands is None:
            self._by_tick[tick] = [command]
        else:
            commands.append(command)

    def at(self, tick: int) -> Sequence[Command]:
        return self._by_tick.get(tick, NOTHING)

    def take(self, tick: int) -> Sequence[Command]:
        # Compiled, `pop` is a slow call, and most ticks have nothing.
        if tick not in self._by_tick:
            return NOTHING
        commands = self._by_tick[tick]
        del self._by_tick[tick]
        return commands

    def pending(self) -> list[tuple[int, Command]]:
        return [(tick, each) for tick in sorted(self._by_tick) for each in self._by_tick[tick]]
