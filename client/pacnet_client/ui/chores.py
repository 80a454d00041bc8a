"""Long work that a scene does a little of in each frame."""

from collections.abc import Callable
from typing import Final, Generic, TypeVar

from pacnet_shared.steps import Steps

T = TypeVar("T")

# A quarter of a frame.
_SHARE_S: Final = 0.004


class Chore(Generic[T]):
    def __init__(
        self, steps: Steps[T], clock: Callable[[], float], share_s: float = _SHARE_S
    ) -> None:
        self._steps, self._clock, self._share_s = steps, clock, share_s

    def work(self) -> T | None:
        """Returns the result, once, when the work is done."""
        until_s = self._clock() + self._share_s
        try:
            while self._clock() < until_s:
                next(self._steps)
        except StopIteration as end:
            result: T = end.value
            return result
        return None
