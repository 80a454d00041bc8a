"""Packets that waited while this client was busy say nothing about the line."""

from typing import Final

_HITCH_S: Final = 0.05


class Hitches:
    def __init__(self) -> None:
        self._polled_s = self._thawed_s = 0.0

    def note_poll(self, now_s: float) -> None:
        if now_s - self._polled_s > _HITCH_S:
            self._thawed_s = now_s + _HITCH_S
        self._polled_s = now_s

    def may_have_waited(self, now_s: float) -> bool:
        """Of a packet that is read now."""
        return now_s < self._thawed_s or now_s - self._polled_s > _HITCH_S
