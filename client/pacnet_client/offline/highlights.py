"""What is worth seeing in a replay. A file records only some of it, so the rest is played out."""

from typing import Final

from pacnet_shared.geometry import RELEASED, TICKS_PER_S
from pacnet_shared.replay.format import unpack_codes
from pacnet_shared.replay.playhead import Playhead
from pacnet_shared.replay.reader import Contents, Ending, Mark, Replay
from pacnet_shared.rules.commands import stick_of
from pacnet_shared.rules.events import ATE_GHOST, FELL
from pacnet_shared.rules.seats import COMPUTER
from pacnet_shared.steps import Steps

_FOUND_BY_PLAYING: Final = (ATE_GHOST, FELL)
_TICKS_A_STEP: Final = 30
# A game that was left this soon, before anyone was caught, is a false start.
_FRAGMENT_TICKS: Final = 10 * TICKS_PER_S


def find_marks(replay: Replay, marks: list[Mark]) -> Steps[bool]:
    """Adds to `marks` as it goes."""
    playhead = Playhead(replay)
    while not playhead.at_end:
        for kind, _, seat, value in playhead.advance():
            if kind in _FOUND_BY_PLAYING:
                marks.append(Mark(playhead.position, kind, seat, value))
        if playhead.position % _TICKS_A_STEP == 0:
            yield
    return True


def is_eventful(contents: Contents) -> bool:
    """Not a false start, nor a wait in which the game ran with nobody at the controls."""
    short = contents.ticks < _FRAGMENT_TICKS and contents.ending is not Ending.FINISHED
    if short and not contents.marks:
        return False
    codes = (c for s in contents.sections for chunk in s.chunks for c in unpack_codes(chunk.codes))
    return any(
        stick is not None and stick.player != COMPUTER and stick.value != RELEASED
        for stick in map(stick_of, codes)
    )
