"""Bounds the connections that the hub does not know of: silent ones, and those that speak HTTP."""

from collections import Counter
from typing import NamedTuple, Protocol


class Abortable(Protocol):
    def abort(self) -> None: ...


class _Stay(NamedTuple):
    household: str | None
    until_s: float


class Waiting:
    """Past a limit, the one that has been still for longest makes way for the newest."""

    def __init__(self, most_per_household: int, most: int) -> None:
        self._most_per_household = most_per_household
        self._most = most
        # The stillest first.
        self._stays: dict[Abortable, _Stay] = {}
        self._counts = Counter[str | None]()

    def __len__(self) -> int:
        return len(self._stays)

    def keep(self, connection: Abortable, household: str | None, until_s: float) -> None:
        """Add it, or give it longer. With no `household`, it counts only towards the total."""
        self.forget(connection)
        if household is not None and self._counts[household] >= self._most_per_household:
            self._drop(next(c for c, stay in self._stays.items() if stay.household == household))
        elif len(self._stays) >= self._most:
            self.drop_stillest()
        self._stays[connection] = _Stay(household, until_s)
        self._counts[household] += 1

    def forget(self, connection: Abortable) -> None:
        if stay := self._stays.pop(connection, None):
            self._counts[stay.household] -= 1
            if not self._counts[stay.household]:
                del self._counts[stay.household]

    def drop_stillest(self) -> None:
        self._drop(next(iter(self._stays)))

    def drop_overdue(self, now_s: float) -> None:
        for connection in [each for each, stay in self._stays.items() if stay.until_s < now_s]:
            self._drop(connection)

    def _drop(self, connection: Abortable) -> None:
        self.forget(connection)
        connection.abort()
