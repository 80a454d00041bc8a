"""Bytes to a `Replay`. Files come from strangers: the work is bounded, and faults are `BadData`.

A *position* counts the recorded ticks from 0. It skips whatever a client missed while it was cut
off, so it is not the state's tick.
"""

import enum
import zlib
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple

from pacnet_shared.errors import BadData
from pacnet_shared.limits import MAZE_BYTES, MAZE_NAME_CHARS, MAZES_PER_ROOM
from pacnet_shared.mazes.model import Maze
from pacnet_shared.mazes.reader import read_maze
from pacnet_shared.packing import unpack
from pacnet_shared.replay import format as fmt
from pacnet_shared.rules.commands import decode_command
from pacnet_shared.rules.events import CAUGHT
from pacnet_shared.rules.keyframe import decode_keyframe
from pacnet_shared.rules.modes import MODES
from pacnet_shared.rules.seats import LAST_PLAYER_ID, LAST_SEAT
from pacnet_shared.rules.state import BIG
from pacnet_shared.rules.upgrade import upgrade_code, upgrade_keyframe
from pacnet_shared.text import clean_name, clean_text

# The last day of the year 2999. Windows cannot show much later dates.
_LAST_START_S: Final = 32_503_593_600


class Ending(enum.Enum):
    FINISHED = "played to the end"
    LEFT = "left before the end"
    CUT = "cut short"
    DAMAGED = "damaged"


class Mark(NamedTuple):
    position: int
    kind: int
    seat: int
    value: int


class Naming(NamedTuple):
    position: int
    player_id: int
    name: str


class Chunk(NamedTuple):
    """The ticks after `start`, up to and including `end`, and Pac-Man's score then."""

    start: int
    end: int
    score: int
    offsets: bytes
    codes: bytes


@dataclass
class Section:
    start: int
    # The keyframe does not follow from the section before.
    jumped: bool
    keyframe: bytes
    chunks: list[Chunk] = field(default_factory=list)


@dataclass
class Contents:
    """What a file says of itself, which is enough for a list of games."""

    started_s: int
    mode: str
    maze_name: str
    rules_version: int
    deflated_mazes: list[bytes] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    namings: list[Naming] = field(default_factory=list)
    ticks: int = 0
    score: int = 0
    level: int = 1
    ending: Ending = Ending.CUT
    last_checksum: int | None = None
    winner: int = 0

    @property
    def catches(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.kind == CAUGHT]

    def names_at(self, position: int) -> dict[int, str]:
        """A player id can pass to someone else in a long game."""
        names: dict[int, str] = {}
        for since, player_id, name in self.namings:
            if since <= position or player_id not in names:
                names[player_id] = name
        return names


class Replay(NamedTuple):
    """Every keyframe and command in it has been checked, so playing it raises nothing."""

    contents: Contents
    mazes: tuple[Maze, ...]


def read_replay(data: bytes) -> Replay:
    contents = read_contents(data)
    mazes = tuple(read_maze(_inflate(each)) for each in contents.deflated_mazes)
    codes: set[int] = set()
    for section in contents.sections:
        if contents.rules_version == 1:
            _upgrade(section)
        _require(decode_keyframe(section.keyframe, mazes).rules_version == contents.rules_version)
        for chunk in section.chunks:
            codes.update(fmt.unpack_codes(chunk.codes))
    for code in codes:
        decode_command(code)
    return Replay(contents, mazes)


def _upgrade(section: Section) -> None:
    section.keyframe = upgrade_keyframe(section.keyframe)
    for index, chunk in enumerate(section.chunks):
        codes = [upgrade_code(code) for code in fmt.unpack_codes(chunk.codes)]
        section.chunks[index] = chunk._replace(codes=fmt.pack_codes(codes))


def read_contents(data: bytes) -> Contents:
    rules_version = fmt.rules_version_of(data)
    contents: Contents | None = None
    try:
        for payload in fmt.payloads(data):
            fields = unpack(payload)
            if contents is None:
                contents = _head(fields, rules_version)
            else:
                _add_block(contents, fields)
    except fmt.Damaged:
        if contents is None or not contents.sections:
            raise
        contents.ending = Ending.DAMAGED
    if contents is None or not contents.sections:
        raise BadData("it was cut short before the game began, so there is nothing to play")
    return contents


def read_start_s(data: bytes) -> int:
    """When the game began, from a file's first few hundred bytes."""
    rules_version = fmt.rules_version_of(data)
    return _head(unpack(next(fmt.payloads(data), b"")), rules_version).started_s


def _head(fields: Any, rules_version: int) -> Contents:
    kind, started_s, mode, maze_name = _shaped(fields, int, int, str, str)
    _require(kind == fmt.HEAD and 0 <= started_s <= _LAST_START_S and mode in MODES)
    return Contents(started_s, mode, clean_text(maze_name, MAZE_NAME_CHARS), rules_version)


def _add_block(contents: Contents, fields: Any) -> None:
    _require(type(fields) is list and len(fields) > 1 and contents.ending is Ending.CUT)
    kind, *rest = fields
    if kind == fmt.MAZE:
        _require(not contents.sections and len(contents.deflated_mazes) < MAZES_PER_ROOM)
        contents.deflated_mazes += _shaped(rest, bytes)
    elif kind == fmt.KEYFRAME:
        _require(bool(contents.deflated_mazes) and len(contents.sections) < fmt.FILE_SECTIONS)
        contents.sections.append(Section(contents.ticks, *_shaped(rest, bool, bytes)))
    else:
        _require(bool(contents.sections) and kind in (fmt.CHUNK, fmt.END))
        (_add_chunk if kind == fmt.CHUNK else _add_end)(contents, rest)


def _add_chunk(contents: Contents, fields: list[Any]) -> None:
    ticks, score, level, offsets, codes, marks, names = _shaped(
        fields, int, int, int, bytes, bytes, list, list
    )
    start, chunks = contents.ticks, contents.sections[-1].chunks
    _require(0 < ticks <= fmt.CHUNK_TICKS and 0 <= score <= BIG and 0 < level <= BIG)
    _require(len(codes) == 2 * len(offsets) and 0 not in offsets)
    _require(max(offsets, default=0) <= ticks)
    chunks.append(Chunk(start, start + ticks, score, offsets, codes))
    _require(len(chunks) <= fmt.SECTION_CHUNKS)
    _require(sum(len(chunk.offsets) for chunk in chunks) <= fmt.SECTION_COMMANDS)
    for mark in marks:
        offset, kind, seat, value = _shaped(mark, int, int, int, int)
        _require(0 < offset <= ticks and kind in fmt.MARKED)
        _require(0 <= seat <= LAST_SEAT and 0 <= value <= BIG)
        contents.marks.append(Mark(start + offset, kind, seat, value))
    for naming in names:
        player_id, name = _shaped(naming, int, str)
        _require(0 < player_id <= LAST_PLAYER_ID)
        contents.namings.append(Naming(start, player_id, clean_name(name)))
    _require(len(contents.marks) + len(contents.namings) <= fmt.FILE_NOTES)
    contents.ticks, contents.score, contents.level = start + ticks, score, level


def _add_end(contents: Contents, fields: list[Any]) -> None:
    left = fields[0] is None
    contents.last_checksum, contents.winner = _shaped(fields, type(None) if left else int, int)
    contents.ending = Ending.LEFT if left else Ending.FINISHED


def _inflate(data: bytes) -> str:
    try:
        # A character takes up to four bytes. The maze reader refuses a text that is too long.
        return zlib.decompressobj().decompress(data, 4 * MAZE_BYTES).decode()
    except (zlib.error, UnicodeDecodeError):
        raise BadData("its maze is malformed; get another copy") from None


def _shaped(fields: Any, *types: type) -> list[Any]:
    _require(type(fields) is list and tuple(map(type, fields)) == types)
    return list(fields)


def _require(sound: bool) -> None:
    if not sound:
        raise BadData("it is malformed, so pacnet did not write it; get another copy")
