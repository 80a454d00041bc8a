"""Gamepads. The browser opens them itself, and a pad's index is its id."""

from typing import Self


class controller:
    @staticmethod
    def init() -> None:
        pass

    class Controller:
        def __init__(self, index: int) -> None:
            self._index = index

        def as_joystick(self) -> Self:
            return self

        def get_instance_id(self) -> int:
            return self._index
