"""The one rate limiter. Time comes in as an argument, in seconds or in ticks."""


class Bucket:
    """Allows a burst, and then `per_s` more for each unit of time that passes.

    A server asks for every packet, so `max` is spelt out.
    """

    __slots__ = ("_burst", "_full_at", "_per_s")

    def __init__(self, burst: float, per_s: float) -> None:
        self._burst = burst
        self._per_s = per_s
        # When it would be full again, if left alone.
        self._full_at = float("-inf")

    def is_empty(self, now: float, cost: float = 1) -> bool:
        owed = (self._full_at - now) * self._per_s if self._full_at > now else 0.0
        return owed > self._burst - cost

    def is_full(self, now: float) -> bool:
        return self._full_at <= now

    def take(self, now: float, cost: float = 1) -> bool:
        """False, and nothing is taken, if there is not enough."""
        full_at = self._full_at if self._full_at > now else now
        if (full_at - now) * self._per_s > self._burst - cost:
            return False
        self._full_at = full_at + cost / self._per_s
        return True

    def spend(self, now: float, cost: float) -> None:
        """For a cost that is known only afterwards. What is missing is owed."""
        self._full_at = (self._full_at if self._full_at > now else now) + cost / self._per_s
