"""Plays a replay from its start, and holds each thing that the file claims against the result."""

from collections.abc import Callable
from typing import NamedTuple

from pacnet_shared.errors import PacnetError
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.replay.format import MARKED
from pacnet_shared.replay.playhead import commands_by_position
from pacnet_shared.replay.reader import Ending, Mark, Replay, Section
from pacnet_shared.replay.start import is_game_start
from pacnet_shared.rules.commands import PRACTICE_KINDS
from pacnet_shared.rules.events import CAUGHT
from pacnet_shared.rules.keyframe import decode_keyframe
from pacnet_shared.rules.schedule import NOTHING
from pacnet_shared.rules.state import State
from pacnet_shared.rules.step import step
from pacnet_shared.rules.upgrade import checksum_as_recorded


class Mismatch(PacnetError):
    """The commands in a replay do not give the game that it describes."""

    def __init__(self, position: int, what: str) -> None:
        super().__init__(
            f"{what} at {clock_text(position)} is not what the commands give; "
            "the file was altered, so do not trust its result"
        )


class Verified(NamedTuple):
    last: State
    catches: list[Mark]
    # Places where the file had to be taken at its word: a start in mid-game, or a lost connection.
    gaps: int


def clock_text(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICKS_PER_S, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def verify(replay: Replay, progress: Callable[[int], object] = lambda position: None) -> Verified:
    contents = replay.contents
    if contents.ending is Ending.DAMAGED:
        raise PacnetError(f"it is damaged after {clock_text(contents.ticks)}; get another copy")
    state = decode_keyframe(contents.sections[0].keyframe, replay.mazes)
    gaps = int(not is_game_start(state))
    marks: list[Mark] = []
    for section in contents.sections:
        claimed = decode_keyframe(section.keyframe, replay.mazes)
        if claimed.invincible:
            raise Mismatch(section.start, "an invincible Pac-Man")
        is_same = checksum_as_recorded(claimed) == checksum_as_recorded(state)
        if not is_same or claimed.settings != state.settings:
            if not section.jumped:
                raise Mismatch(section.start, "the keyframe")
            state = claimed
            gaps += 1
        marks += _play(section, state)
        progress(section.start)
    if marks != contents.marks:
        position = min(set(marks) ^ set(contents.marks), default=(0,))[0]
        raise Mismatch(position, "the catch or cleared maze")
    end = checksum_as_recorded(state), state.winner
    if contents.ending is Ending.FINISHED and (contents.last_checksum, contents.winner) != end:
        raise Mismatch(contents.ticks, "the end of the game")
    return Verified(state, [mark for mark in marks if mark.kind == CAUGHT], gaps)


def _play(section: Section, state: State) -> list[Mark]:
    due = commands_by_position(section.chunks)
    for position, commands in due.items():
        if any(command.kind in PRACTICE_KINDS for command in commands):
            raise Mismatch(position, "a command from practice")
    marks = []
    for chunk in section.chunks:
        for position in range(chunk.start + 1, chunk.end + 1):
            for kind, _, seat, value in step(state, due.get(position, NOTHING)):
                if kind in MARKED:
                    marks.append(Mark(position, kind, seat, value))
        if state.score != chunk.score:
            raise Mismatch(chunk.end, "the score")
    return marks
