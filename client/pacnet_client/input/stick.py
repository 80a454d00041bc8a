"""One player's joystick, made of whatever keys and buttons they are holding."""

from pacnet_client.input.events import Input, Press, Release
from pacnet_shared.geometry import RELEASED


class Stick:
    """The last direction pressed wins, and releasing it falls back to one still held."""

    def __init__(self) -> None:
        self._held: list[tuple[str, int]] = []

    @property
    def direction(self) -> int:
        return self._held[-1][1] if self._held else RELEASED

    def handle(self, event: Input) -> bool:
        """Whether the event moved the stick."""
        if not isinstance(event, Press | Release) or event.direction is None:
            return False
        before = self.direction
        key = (event.device, event.direction)
        if key in self._held:
            self._held.remove(key)
        if isinstance(event, Press):
            self._held.append(key)
        return self.direction != before

    def release(self) -> None:
        self._held.clear()
