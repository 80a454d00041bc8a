"""The events that scenes receive."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Final

from pacnet_client.input.actions import DIRECTION_OF, POINTER, Action


@dataclass(frozen=True)
class _Button:
    """One key may mean several things: Enter confirms in a menu and opens the chat in a game."""

    actions: frozenset[Action]
    device: str
    # The key or pad button, and for a key its name by position; both are empty for a click.
    name: str = ""
    position: str = ""

    def means(self, *actions: Action) -> bool:
        return not self.actions.isdisjoint(actions)

    @property
    def direction(self) -> int | None:
        return next((DIRECTION_OF[each] for each in self.actions if each in DIRECTION_OF), None)


@dataclass(frozen=True)
class Press(_Button):
    # It has been held down for a while. Only scenes with `repeats` set receive these.
    repeat: bool = False
    # With Ctrl, or Cmd on a Mac.
    shortcut: bool = False

    @property
    def submits(self) -> bool:
        """Enter, or a click on its hint. Space confirms too, but in a text field it is a space."""
        clicked = self.device == POINTER and self.means(Action.CONFIRM)
        return clicked or self.position in ("return", "kp_enter")


@dataclass(frozen=True)
class Release(_Button):
    pass


@dataclass(frozen=True)
class Typed:
    """Text, or with `composing` what an input method has so far."""

    text: str
    composing: bool = False
    # It replaces all that the field holds. A phone edits the text itself, and reports the result.
    whole: bool = False


class Touch(Enum):
    DOWN = auto()
    MOVE = auto()
    DRAG = auto()
    UP = auto()
    # The system has taken the finger for a gesture of its own.
    CANCEL = auto()


# Stands for the mouse where a finger's number would be.
MOUSE: Final = -1


@dataclass(frozen=True)
class Pointer:
    """The mouse or a finger, in the window's pixels."""

    touch: Touch
    pos: tuple[int, int]
    finger: int = MOUSE


@dataclass(frozen=True)
class Wheel:
    rows_down: int


@dataclass(frozen=True)
class FocusLost:
    pass


@dataclass(frozen=True)
class Unplugged:
    device: str


Input = Press | Release | Typed | Pointer | Wheel | FocusLost | Unplugged
