"""What every way of carrying the protocol's frames over a TCP connection has in common."""

from collections.abc import Callable

Write = Callable[[bytes], None]
# Takes a frame, and the time at which it came.
Deliver = Callable[[bytes, float], None]


class Closed(Exception):
    """The peer has said goodbye."""


class Framing:
    """One end of a connection. It is made with a `Write`, which takes its bytes for the peer."""

    def send(self, frame: bytes) -> None:
        raise NotImplementedError

    def close(self) -> None:
        """Say goodbye."""
        raise NotImplementedError

    def receive(self, data: bytes, now_s: float, deliver: Deliver) -> None:
        """Delivers the frames that `data` completes. Raises BadData or Closed."""
        raise NotImplementedError
