"""Work that is too long for one tick. Each tick gets one step, and owners take turns by the job."""

from collections import deque
from collections.abc import Hashable

from pacnet_shared.steps import Steps


def _step(steps: Steps[None]) -> bool:
    """Whether there is more to do."""
    return next(steps, True) is None


class Backlog:
    def __init__(self) -> None:
        self._queues: dict[Hashable, deque[Steps[None]]] = {}

    def holds(self, owner: Hashable) -> bool:
        return owner in self._queues

    def run(self, owner: Hashable, steps: Steps[None]) -> None:
        """Begins at once, unless that would overtake the owner's earlier work."""
        if owner in self._queues:
            self._queues[owner].append(steps)
        elif _step(steps):
            self._queues[owner] = deque([steps])

    def drop(self, owner: Hashable) -> None:
        self._queues.pop(owner, None)

    def next_owner(self) -> Hashable | None:
        return next(iter(self._queues)) if self._queues else None

    def step(self) -> None:
        """For the next owner."""
        owner, queue = next(iter(self._queues.items()))
        if not _step(queue[0]):
            queue.popleft()
            if self._queues.pop(owner, None):
                self._queues[owner] = queue
