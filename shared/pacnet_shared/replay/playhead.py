"""A place in a replay, and moving it."""

from bisect import bisect_right
from typing import Final

from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.replay.format import unpack_codes
from pacnet_shared.replay.reader import Chunk, Replay
from pacnet_shared.rules.commands import Command, decode_command
from pacnet_shared.rules.events import Event
from pacnet_shared.rules.keyframe import decode_keyframe
from pacnet_shared.rules.schedule import NOTHING
from pacnet_shared.rules.state import State
from pacnet_shared.rules.step import step

# States are remembered this far apart within a section, so that going backwards is cheap too.
_WAYPOINT_TICKS: Final = TICKS_PER_S


def commands_by_position(chunks: list[Chunk]) -> dict[int, list[Command]]:
    due: dict[int, list[Command]] = {}
    for chunk in chunks:
        for offset, code in zip(chunk.offsets, unpack_codes(chunk.codes), strict=True):
            due.setdefault(chunk.start + offset, []).append(decode_command(code))
    return due


class Playhead:
    """`state` is the game at `position`. It is stepped in place, so copy it to keep it."""

    position: int
    state: State
    _waypoints: list[State]

    def __init__(self, replay: Replay) -> None:
        self.length = replay.contents.ticks
        self._mazes = replay.mazes
        self._sections = replay.contents.sections
        self._starts = [section.start for section in self._sections]
        self._enter(self._section_at(0))

    @property
    def at_end(self) -> bool:
        return self.position >= self.length

    def advance(self) -> list[Event]:
        """One tick on, unless this is the end."""
        if self.at_end:
            return []
        self.position += 1
        events = step(self.state, self._due.get(self.position, NOTHING))
        if self.position == self._next_start:
            self._enter(self._section_at(self.position))
        elif self.position == self._start + len(self._waypoints) * _WAYPOINT_TICKS:
            self._waypoints.append(self.state.copy())
        return events

    def seek(self, position: int) -> None:
        position = min(max(position, 0), self.length)
        index = self._section_at(position)
        if index != self._index:
            self._enter(index)
        waypoint = min((position - self._start) // _WAYPOINT_TICKS, len(self._waypoints) - 1)
        nearest = self._start + waypoint * _WAYPOINT_TICKS
        if not nearest <= self.position <= position:
            self.position, self.state = nearest, self._waypoints[waypoint].copy()
        while self.position < position:
            self.advance()

    def _section_at(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1

    def _enter(self, index: int) -> None:
        section = self._sections[index]
        self._index = index
        self._start = section.start
        self._next_start = self._starts[index + 1] if index + 1 < len(self._starts) else None
        self._due = commands_by_position(section.chunks)
        self.position = section.start
        self.state = decode_keyframe(section.keyframe, self._mazes)
        self._waypoints = [self.state.copy()]
