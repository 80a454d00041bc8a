"""Turns the steps of a room into one file for each game.

A server calls `stepped` some 25 times a second in every room, so the usual call only appends.
"""

import zlib
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Final, Protocol

from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.replay import format as fmt
from pacnet_shared.rules.commands import Command, encode_command
from pacnet_shared.rules.events import GAME_BEGAN, GAME_ENDED, LIFE_BEGAN, Event
from pacnet_shared.rules.keyframe import checksum, encode_keyframe
from pacnet_shared.rules.state import LOBBY, OVER, State

# A seek steps on from the last keyframe.
KEYFRAME_TICKS: Final = 30 * TICKS_PER_S
# At most this much, and one chunk more, is lost in a crash.
FLUSH_TICKS: Final = 5 * TICKS_PER_S
# A game that is given up this soon, during READY, leaves no file.
SHORTEST_TICKS: Final = 2 * TICKS_PER_S
# A day's play. A longer game goes on in a new file.
_MOST_SECTIONS = 2880  # not Final: compiling would fix it, and a test lowers it
# `stepped` comes at least once a second, so a chunk cut from here on is never too long.
_CUT_TICKS: Final = fmt.CHUNK_TICKS - TICKS_PER_S + 1
_MOST_COMMANDS: Final = fmt.SECTION_COMMANDS // 4
# A new life may be on a new level, which a chunk records.
_NOTED: Final = frozenset((*fmt.MARKED, GAME_BEGAN, LIFE_BEGAN, GAME_ENDED))


class ReplayFile(Protocol):
    name: str
    started_s: int

    def append(self, data: bytes) -> None: ...


class Destination(Protocol):
    """Where recordings go. Neither it nor its files may keep their caller waiting."""

    def new_file(self) -> ReplayFile: ...
    def keep(self, name: str) -> None: ...


class GameRecorder:
    """Follows one room. Call it from one thread; it never waits for the disk."""

    def __init__(self, destination: Destination) -> None:
        self._destination = destination
        self._names: dict[int, str] = {}
        self._take: _Take | None = None
        self._last_file: str | None = None

    def stepped(self, state: State, commands: Sequence[Command], events: list[Event]) -> None:
        """After each confirmed step that had commands or events, and at least every 60 ticks."""
        for event in events:
            if event.kind in _NOTED:
                self._note_events(state, commands, events)
                return
        if self._take is not None and self._take.add(state, commands):
            self._cut(self._take, state)

    def named(self, player_id: int, name: str) -> None:
        self._names[player_id] = name
        if self._take is not None:
            self._take.name(player_id, name)

    def restart(self, state: State) -> None:
        """The state was replaced. The same game goes on in the same file, without the gap."""
        take = self._take
        over = state.phase in (LOBBY, OVER)
        if take is not None and take.game == _game_of(state) and not take.is_full():
            take.cut()
            take.keyframe(state, jumped=True)
            if over:
                self._end(state)
        elif over:
            self._end(None)
        else:
            self._begin(state)

    def close(self) -> None:
        self._end(None)

    def protect(self) -> str | None:
        """Never expire the game just ended, or one that is well under way. Returns its file."""
        take = self._take
        if take is not None and take.ticks >= SHORTEST_TICKS:
            take.flush()
            self._last_file = take.file.name
        if self._last_file is not None:
            self._destination.keep(self._last_file)
        return self._last_file

    def _note_events(self, state: State, commands: Sequence[Command], events: list[Event]) -> None:
        kinds = [event.kind for event in events]
        take = self._take
        if GAME_BEGAN in kinds:
            self._begin(state)
        elif take is not None:
            due = take.add(state, commands)
            take.mark(state, events)
            if GAME_ENDED in kinds:
                take.name_players(state, self._names)
                self._end(state)
            elif due:
                self._cut(take, state)

    def _begin(self, state: State) -> None:
        self._end(None)
        self._take = _Take(self._destination.new_file(), state)
        self._take.name_players(state, self._names)

    def _cut(self, take: "_Take", state: State) -> None:
        take.name_players(state, self._names)
        take.cut()
        if take.is_full():
            self._begin(state)
        elif take.is_keyframe_due():
            take.keyframe(state, jumped=False)

    def _end(self, last: State | None) -> None:
        """`last` is the state at game over, or None if the game was left."""
        take, self._take = self._take, None
        if take is not None and (last is not None or take.ticks >= SHORTEST_TICKS):
            take.end(last)
            self._last_file = take.file.name


def _game_of(state: State) -> tuple[object, ...]:
    return state.seed, state.games, state.settings, [maze.text for maze in state.mazes]


@lru_cache(maxsize=32)
def _maze_block(text: str) -> bytes:
    return fmt.block(fmt.MAZE, zlib.compress(text.encode(), 9))


class _Take:
    """One file in the making."""

    def __init__(self, file: ReplayFile, state: State) -> None:
        self.game = _game_of(state)
        self.file = file
        self._unsent = [
            fmt.PREAMBLE,
            fmt.block(fmt.HEAD, self.file.started_s, state.settings.mode, state.mazes[0].name),
            *(_maze_block(maze.text) for maze in state.mazes),
        ]
        self._named: dict[int, str] = {}
        self._bytes = self._sections = self._notes = 0
        # Ticks in the chunks that have been cut, and how many of those have gone to the file.
        self._cut_ticks = self._sent_ticks = 0
        # The open chunk.
        self._offsets = bytearray()
        self._codes: list[int] = []
        self._marks: list[tuple[int, int, int, int]] = []
        self._new_names: dict[int, str] = {}
        self.keyframe(state, jumped=False)

    @property
    def ticks(self) -> int:
        return self._cut_ticks + self._offset

    def keyframe(self, state: State, jumped: bool) -> None:
        """Begin a section. The open chunk is empty."""
        self._unsent.append(fmt.block(fmt.KEYFRAME, jumped, encode_keyframe(state)))
        self._sections += 1
        self._keyframe_tick = self._chunk_tick = state.tick
        self._commands = self._offset = 0
        self._score, self._level = state.score, state.level

    def add(self, state: State, commands: Sequence[Command]) -> bool:
        """True when it is time to cut."""
        self._offset = offset = state.tick - self._chunk_tick
        self._score = state.score
        if commands:
            for command in commands:
                self._offsets.append(offset)
                self._codes.append(encode_command(command))
            return offset >= _CUT_TICKS or len(self._codes) >= _MOST_COMMANDS
        return offset >= _CUT_TICKS

    def mark(self, state: State, events: list[Event]) -> None:
        self._level = state.level
        for kind, _, seat, value in events:
            if kind in fmt.MARKED:
                self._marks.append((self._offset, kind, seat, value))

    def name(self, player_id: int, name: str) -> None:
        if self._named.get(player_id) != name:
            self._named[player_id] = self._new_names[player_id] = name

    def name_players(self, state: State, names: Mapping[int, str]) -> None:
        for player in state.players:
            if player.id in names:
                self.name(player.id, names[player.id])

    def cut(self) -> None:
        if not self._offset:
            return
        self._unsent.append(
            fmt.block(
                fmt.CHUNK,
                self._offset,
                self._score,
                self._level,
                self._offsets,
                fmt.pack_codes(self._codes),
                self._marks,
                list(self._new_names.items()),
            )
        )
        self._commands += len(self._codes)
        self._notes += len(self._marks) + len(self._new_names)
        self._cut_ticks += self._offset
        self._chunk_tick += self._offset
        self._offset = 0
        for part in (self._offsets, self._codes, self._marks, self._new_names):
            part.clear()
        if self._cut_ticks - self._sent_ticks >= FLUSH_TICKS:
            self.flush()

    def is_keyframe_due(self) -> bool:
        ticks = self._chunk_tick - self._keyframe_tick
        return ticks >= KEYFRAME_TICKS - _CUT_TICKS // 2 or self._commands >= _MOST_COMMANDS

    def is_full(self) -> bool:
        return (
            self._sections >= _MOST_SECTIONS
            or self._bytes >= fmt.FILE_BYTES // 2
            or self._notes >= fmt.FILE_NOTES // 2
        )

    def end(self, last: State | None) -> None:
        self.cut()
        result = (None, 0) if last is None else (checksum(last), last.winner)
        self._unsent.append(fmt.block(fmt.END, *result))
        self.flush()

    def flush(self) -> None:
        data = b"".join(self._unsent)
        self._unsent.clear()
        self._bytes += len(data)
        self._sent_ticks = self._cut_ticks
        self.file.append(data)
