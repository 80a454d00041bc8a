"""Every input device behind one door: pygame's events go in and the scenes' events come out."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Final, Protocol

import pygame

from pacnet_client.input.actions import (
    ARROWS,
    CONTROLS,
    DIRECTION_OF,
    KEYBOARD,
    POINTER,
    Action,
    is_pad,
)
from pacnet_client.input.events import (
    FocusLost,
    Input,
    Pointer,
    Press,
    Release,
    Touch,
    Typed,
    Unplugged,
    Wheel,
)
from pacnet_client.input.keyboard import Keyboard
from pacnet_client.input.pads import Pads

_REPEAT_AFTER_S: Final = 0.35
_REPEAT_EVERY_S: Final = 0.06
_FIXED_LABELS: Final = {Action.CONFIRM: ("ENTER", "A"), Action.BACK: ("ESC", "B")}


class Pane(Protocol):
    """What it takes to say where a pointer is."""

    @property
    def surface(self) -> pygame.Surface: ...
    @property
    def density(self) -> float:
        """The surface's pixels to each of the window's points: 2 on a Retina display."""

    @property
    def touch(self) -> bool:
        """The pointer is a finger."""


class Devices:
    def __init__(self, keys: Mapping[str, str], buttons: Mapping[str, str]) -> None:
        self.keyboard = Keyboard(keys)
        self.pads = Pads(buttons)
        # The device last pressed. Hints name its buttons.
        self.latest = KEYBOARD
        self._held: dict[tuple[str, str], Press] = {}
        self._repeating: Press | None = None
        self._repeat_s = 0.0
        # An input method has part of a word, and so keys are meant for it.
        self._composing = False

    def set_typing(self, on: bool) -> None:
        """An input method would swallow the steering keys, so it is on only in text fields."""
        self._composing = False
        (pygame.key.start_text_input if on else pygame.key.stop_text_input)()

    def read(self, event: pygame.Event, now_s: float, window: Pane) -> Iterator[Input]:
        for each in self._translate(event, window):
            if isinstance(each, Press):
                self.latest = each.device
                self._held[each.device, each.position or each.name] = each
                repeats = each.direction is not None or each.position in ("backspace", "delete")
                self._repeating = each if repeats else None
                self._repeat_s = now_s + _REPEAT_AFTER_S
            elif isinstance(each, Release):
                if self._held.pop((each.device, each.position or each.name), 0) is self._repeating:
                    self._repeating = None
            elif isinstance(each, Typed):
                self._composing = each.composing and bool(each.text)
            elif isinstance(each, FocusLost):
                self._composing = False
                yield from self._release(None)
            elif isinstance(each, Unplugged):
                yield from self._release(each.device)
            elif isinstance(each, Pointer) and each.touch is Touch.DOWN:
                self.latest = POINTER
            yield each

    def repeat(self, now_s: float) -> Press | None:
        """Another press of the key that is being held, when one is due."""
        if self._repeating is None or now_s < self._repeat_s:
            return None
        self._repeat_s = now_s + _REPEAT_EVERY_S
        return replace(self._repeating, repeat=True)

    def label(self, action: Action) -> str:
        """What to press for `action`, on the device in use."""
        on_pad = is_pad(self.latest)
        if action in _FIXED_LABELS:
            return _FIXED_LABELS[action][on_pad]
        control = next(each for each in CONTROLS if each.action is action)
        return (self.pads if on_pad else self.keyboard).label(control)

    def steering_label(self, device: str) -> str:
        """A half of the keyboard, by its keys."""
        own = [each for each in CONTROLS if each.device == device and each.action in DIRECTION_OF]
        keys = [self.keyboard.label(each) for each in own]
        if keys == ["UP", "LEFT", "DOWN", "RIGHT"]:
            return "Arrows"
        return "".join(keys) if len("".join(keys)) == len(keys) else " ".join(keys)

    def join_label(self, device: str) -> str:
        """What to press on this device, for a seat on the couch."""
        joins = {each.device: each for each in CONTROLS if each.action is Action.JOIN}
        return (
            self.keyboard.label(joins[device]) if device in joins else joins[ARROWS].button.upper()
        )

    def join_labels(self) -> str:
        """Every way to take a seat on the couch."""
        joins = [each for each in CONTROLS if each.action is Action.JOIN]
        keys = ", ".join(self.keyboard.label(each) for each in reversed(joins))
        return f"{keys} or a gamepad's {self.pads.label(joins[0])}"

    def _release(self, device: str | None) -> Iterator[Release]:
        self._repeating = None
        for key, press in list(self._held.items()):
            if device in (None, press.device):
                del self._held[key]
                yield _release_of(press)

    def _translate(self, event: pygame.Event, window: Pane) -> Iterator[Input]:
        def pointer(touch: Touch) -> Pointer:
            x, y = event.pos
            return Pointer(touch, (round(x * window.density), round(y * window.density)))

        match event.type:
            # macOS passes on the Backspace, Enter and arrows that an input method has used.
            case pygame.KEYDOWN if not self._composing:
                yield self.keyboard.read(event)
            case pygame.KEYUP:
                yield _release_of(self.keyboard.read(event))
            case pygame.TEXTINPUT | pygame.TEXTEDITING:
                whole = getattr(event, "whole", False)
                yield Typed(event.text, event.type == pygame.TEXTEDITING, whole)
            # On a desktop SDL reports a finger as the mouse too, and a trackpad as fingers.
            case pygame.FINGERDOWN | pygame.FINGERMOTION | pygame.FINGERUP if window.touch:
                yield _finger(event, window.surface.size)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                yield pointer(Touch.DOWN)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                yield pointer(Touch.UP)
            case pygame.MOUSEMOTION:
                yield pointer(Touch.DRAG if event.buttons[0] else Touch.MOVE)
            case pygame.MOUSEWHEEL:
                yield Wheel(-event.y)
            case pygame.WINDOWFOCUSLOST:
                yield FocusLost()
            case _:
                yield from self.pads.read(event)


def _finger(event: pygame.Event, size: tuple[int, int]) -> Pointer:
    touch = {pygame.FINGERDOWN: Touch.DOWN, pygame.FINGERUP: Touch.UP}.get(event.type, Touch.DRAG)
    if getattr(event, "cancelled", False):
        touch = Touch.CANCEL
    return Pointer(touch, (round(event.x * size[0]), round(event.y * size[1])), event.finger_id)


def _release_of(press: Press) -> Release:
    return Release(press.actions, press.device, press.name, press.position)
