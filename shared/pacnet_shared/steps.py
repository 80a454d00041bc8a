"""Long work cut into short steps, so that a tick or a frame can be run between them."""

from collections.abc import Generator
from typing import Generic, TypeVar

T = TypeVar("T")

# Each `next` does a little more. The result is the value of the `StopIteration` at the end.
Steps = Generator[None, None, T]


def finish(steps: Steps[T]) -> T:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: T = end.value
        return result


def take_step(steps: Steps[None]) -> bool:
    """False if there was none left."""
    return next(steps, False) is None


class Ahead(Generic[T]):
    """Work to do in spare moments, which is finished at once if its result is wanted sooner."""

    def __init__(self, steps: Steps[T]) -> None:
        self._result: list[T] = []
        self._steps = _keeping(steps, self._result)

    def step(self) -> bool:
        """False once the result is there."""
        return take_step(self._steps)

    def steps(self) -> Steps[None]:
        """These may be abandoned, and the work goes on from there."""
        while self.step():
            yield

    @property
    def result(self) -> T:
        if not self._result:
            finish(self._steps)
        return self._result[0]


def _keeping(steps: Steps[T], result: list[T]) -> Steps[None]:
    result.append((yield from steps))
