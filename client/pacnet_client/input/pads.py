"""Gamepads, plugged in at any time. Only this module touches pygame's private controller API."""

from collections.abc import Iterator, Mapping
from typing import Final

import pygame
from pygame._sdl2 import controller

from pacnet_client.input.actions import ARROW_KEYS, MENU_BUTTONS, PAD_CONTROLS, Control
from pacnet_client.input.events import Input, Press, Release, Unplugged

_BUTTONS: Final = {
    pygame.CONTROLLER_BUTTON_A: "a",
    pygame.CONTROLLER_BUTTON_B: "b",
    pygame.CONTROLLER_BUTTON_X: "x",
    pygame.CONTROLLER_BUTTON_Y: "y",
    pygame.CONTROLLER_BUTTON_BACK: "select",
    pygame.CONTROLLER_BUTTON_START: "start",
    pygame.CONTROLLER_BUTTON_LEFTSTICK: "l3",
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: "r3",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "lb",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "rb",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
}
_TRIGGERS: Final = {
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: "lt",
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: "rt",
}
_STICK_AXES: Final = (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY)
# The stick is not rebound: it always steers, and always moves through menus.
_STICK: Final = {f"stick {name}": action for name, action in ARROW_KEYS.items()}
_FULL_TILT: Final = 32767
# Engaging takes more than staying engaged, so a stick that rests on an edge does not chatter.
_ENGAGE: Final = 0.5
_STAY_BONUS: Final = 0.15


class Pads:
    def __init__(self, buttons: Mapping[str, str]) -> None:
        controller.init()
        self._buttons = buttons
        self._open: dict[int, controller.Controller] = {}
        self._tilts: dict[int, list[float]] = {}
        # The "button" that each stick or trigger is holding down, by pad and axis.
        self._engaged: dict[tuple[int, int], str] = {}

    def read(self, event: pygame.Event) -> Iterator[Input]:
        if event.type == pygame.CONTROLLERDEVICEADDED:
            self._plug_in(event.device_index)
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._open.pop(event.instance_id, None)
            yield Unplugged(f"pad{event.instance_id}")
        elif event.type == pygame.CONTROLLERBUTTONDOWN and event.button in _BUTTONS:
            yield self._event(Press, event.instance_id, _BUTTONS[event.button])
        elif event.type == pygame.CONTROLLERBUTTONUP and event.button in _BUTTONS:
            yield self._event(Release, event.instance_id, _BUTTONS[event.button])
        elif event.type == pygame.CONTROLLERAXISMOTION:
            yield from self._move(event.instance_id, event.axis, event.value / _FULL_TILT)

    def label(self, control: Control) -> str:
        return self._buttons[control.name].upper()

    def _plug_in(self, index: int) -> None:
        try:
            pad = controller.Controller(index)
            self._open[pad.as_joystick().get_instance_id()] = pad
        except pygame.error:
            # It was pulled out again before we got to it.
            return

    def _move(self, pad: int, axis: int, tilt: float) -> Iterator[Input]:
        if axis in _TRIGGERS:
            pulls = {_TRIGGERS[axis]: tilt}
        elif axis in _STICK_AXES:
            tilts = self._tilts.setdefault(pad, [0.0, 0.0])
            tilts[_STICK_AXES.index(axis)] = tilt
            x, y = tilts
            pulls = {"stick up": -y, "stick left": -x, "stick down": y, "stick right": x}
            axis = _STICK_AXES[0]
        else:
            return
        before = self._engaged.get((pad, axis), "")
        if before:
            pulls[before] += _STAY_BONUS
        strongest = max(pulls, key=pulls.__getitem__)
        now = self._engaged[pad, axis] = strongest if pulls[strongest] > _ENGAGE else ""
        if now and now != before:
            yield self._event(Press, pad, now)
        if before and now != before:
            yield self._event(Release, pad, before)

    def _event(self, kind: type[Press] | type[Release], pad: int, button: str) -> Press | Release:
        actions = {each.action for each in PAD_CONTROLS if self._buttons[each.name] == button}
        if button in MENU_BUTTONS:
            actions.add(MENU_BUTTONS[button])
        elif button in _STICK:
            actions.add(_STICK[button])
        elif button in ARROW_KEYS and not actions:
            actions.add(ARROW_KEYS[button])
        return kind(frozenset(actions), f"pad{pad}", button)


def rebind_button(buttons: dict[str, str], control: Control, button: str) -> None:
    """Put `control` on `button`. What it would clash with there takes the button that this frees.

    That may clash in turn, on another screen, and so the exchange spreads as far as it must.
    """
    other_of = {buttons[control.name]: button, button: buttons[control.name]}
    moving = [control]
    for mover in moving:
        target = other_of[buttons[mover.name]]
        moving += [
            each
            for each in PAD_CONTROLS
            if buttons[each.name] == target and each.screens & mover.screens and each not in moving
        ]
    buttons.update({each.name: other_of[buttons[each.name]] for each in moving})
