"""Where someone could be, and when: a wave that runs along the corridors, one tile for each visit.

It takes each entry only the first time that it could. To meet a later wave on the same heading,
Pac-Man would have to be following the first, and he looks again long before that matters.
"""

from typing import Final

from pacnet_shared.bots.entries import FREE, PER_TILE, entries_of
from pacnet_shared.geometry import LEFT, RIGHT, UP, opposite
from pacnet_shared.mazes.model import Maze

NEVER: Final = 1e9
# A wave stops after this many entries. That takes some 20 tiles of corridors, or 7 of open ground.
MOST_ENTRIES: Final = 200
_ALONG_A_ROW: Final = 1 << LEFT | 1 << RIGHT


class Whereabouts:
    """Times are in ticks from now. After `slowed_from`, a tile of a tunnel takes two visits."""

    def __init__(self, maze: Maze, visits: bytes, times: list[float], slowed_from: float) -> None:
        self._slow = maze.slow
        # By entry: the number of its visit, or 0. Visit n lasts from `times[n - 1]` to `times[n]`.
        self._visits = visits
        self._times = times
        self._slowed_from = slowed_from

    def may_be_on(self, tile: int, earliest: float, latest: float) -> bool:
        visits, times = self._visits, self._times
        first = tile * PER_TILE
        for entry in range(first, first + PER_TILE):
            number = visits[entry]
            if number and times[number - 1] < latest:
                if entry == first + FREE:
                    # Who can turn back can stay.
                    number = len(times)
                elif self._slow[tile] and times[number - 1] >= self._slowed_from:
                    number += 1
                if times[min(number, len(times) - 1)] > earliest:
                    return True
        return False


class Wave:
    """Works out `Whereabouts`. It begins with one visit, to these entries."""

    def __init__(
        self, maze: Maze, front: list[int], arrives: float, leaves: float, slowed_from: float
    ) -> None:
        self._maze, self._entries = maze, entries_of(maze)
        self._visits = bytearray(len(maze.exits) * PER_TILE)
        self._times = [arrives, leaves]
        self._slowed_from = slowed_from
        self._front = front
        self._spare_entries = MOST_ENTRIES
        for entry in front:
            self._visits[entry] = 1

    def falls_short_of(self, ticks: float) -> bool:
        """It has yet to reach this time, and may go on."""
        return self._times[-1] < ticks and self._spare_entries > 0

    def step_to(self, entry: int, leaves: float) -> None:
        """The next visit is to this entry alone."""
        self._visits[entry] = len(self._times)
        self._times.append(leaves)
        self._front = [entry]

    def spread(self, leaves: float, heeds_no_up: bool) -> None:
        """The next visit is to every entry that can follow. A slow tile holds it up for one."""
        maze, entries, visits, slow = self._maze, self._entries, self._visits, self._maze.slow
        number = len(self._times)
        is_slowed = self._times[-2] >= self._slowed_from
        ahead = []
        for entry in self._front:
            tile = entry // PER_TILE
            if slow[tile] and is_slowed and visits[entry] == number - 1:
                ahead.append(entry)
                continue
            exits = maze.exits[tile]
            if heeds_no_up and maze.no_up[tile] and exits & _ALONG_A_ROW == _ALONG_A_ROW:
                exits &= ~(1 << UP)
            for offset in entries.offsets(entry, exits):
                beyond = entry + offset
                if not visits[beyond]:
                    visits[beyond] = number
                    ahead.append(beyond)
        self._times.append(leaves)
        self._front = ahead
        self._spare_entries -= len(ahead)

    def allow_turning_back(self, for_good: bool) -> None:
        """From the tiles of this visit."""
        turned = []
        for entry in self._front:
            heading = entry % PER_TILE
            other = entry - heading + (FREE if for_good else opposite(heading))
            if not self._visits[other]:
                self._visits[other] = self._visits[entry]
                turned.append(other)
        self._front = turned if for_good else self._front + turned

    def whereabouts(self) -> Whereabouts:
        return Whereabouts(self._maze, bytes(self._visits), self._times, self._slowed_from)
