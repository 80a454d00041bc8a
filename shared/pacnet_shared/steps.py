"""Long work cut into short steps, so that a tick or a frame can be run between them."""

from collections.abc import Generator
from typing import TypeVar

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
