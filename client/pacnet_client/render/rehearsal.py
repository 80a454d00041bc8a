"""Drawing a screen unseen and in short steps, so that its words and sprites are cached in time.

Drawing cannot be paused. So a rehearsal breaks off once it has made a few new things, and starts
again from the top, where it now finds them made.
"""

from collections.abc import Callable
from typing import Final

from pacnet_shared.steps import Steps

# Things nest this deep: a patch, a label in it, and a digit in that. With fewer it might never end.
_NEW_THINGS_PER_STEP: Final = 3

# None outside a rehearsal.
_things_left: int | None = None


class _BreakOff(Exception):
    pass


def note_new_thing() -> None:
    """For a cached function to call before its slow work. In a rehearsal it may not return."""
    global _things_left
    if _things_left == 0:
        raise _BreakOff
    if _things_left is not None:
        _things_left -= 1


def rehearse(draw: Callable[[], object]) -> Steps[None]:
    """`draw` must be harmless to repeat, and to leave half done."""
    while not _gets_through(draw):
        yield
    yield


def _gets_through(draw: Callable[[], object]) -> bool:
    global _things_left
    _things_left = _NEW_THINGS_PER_STEP
    try:
        draw()
    except _BreakOff:
        return False
    finally:
        _things_left = None
    return True
