"""pygame's events, from the browser's as `page/input.js` reports them."""

import json
from types import SimpleNamespace
from typing import Any, Final

from pacnet_client.browser import host
from pacnet_client.browser.pygame import constants as c

_FULL_TILT: Final = 32767
_TRIGGERS: Final = (c.CONTROLLER_AXIS_TRIGGERLEFT, c.CONTROLLER_AXIS_TRIGGERRIGHT)
_FINGERS: Final = {
    "down": c.FINGERDOWN,
    "move": c.FINGERMOTION,
    "up": c.FINGERUP,
    "cancel": c.FINGERUP,
}
# The browser's bits for the left, middle and right buttons.
_HELD_BITS: Final = (1, 4, 2)


class Event(SimpleNamespace):
    def __init__(self, type: int, **attributes: Any) -> None:
        super().__init__(type=type, **attributes)


def get() -> list[Event]:
    reports = host.take_events()
    return [_translate(report) for report in json.loads(reports)] if reports else []


def _translate(report: list[Any]) -> Event:
    match report:
        case ["key", down, code, printed, shift, ctrl, alt, meta]:
            mod = shift * c.KMOD_SHIFT | ctrl * c.KMOD_CTRL | alt * c.KMOD_ALT | meta * c.KMOD_GUI
            key = ord(printed.lower()[0]) if len(printed) == 1 else 0
            scancode = c.SCANCODES.get(code, 0)
            return Event(c.KEYDOWN if down else c.KEYUP, scancode=scancode, key=key, mod=mod)
        case ["text", text, whole]:
            return Event(c.TEXTINPUT, text=text, whole=whole)
        case ["composing", text]:
            return Event(c.TEXTEDITING, text=text)
        case ["finger", phase, finger, x, y]:
            return Event(_FINGERS[phase], finger_id=finger, x=x, y=y, cancelled=phase == "cancel")
        case ["mouse", "move" | "cancel", x, y, _, held]:
            buttons = tuple(bool(held & bit) for bit in _HELD_BITS)
            return Event(c.MOUSEMOTION, pos=(x, y), buttons=buttons, touch=False)
        case ["mouse", phase, x, y, button, _]:
            kind = c.MOUSEBUTTONDOWN if phase == "down" else c.MOUSEBUTTONUP
            return Event(kind, pos=(x, y), button=c.BUTTON_LEFT + button, touch=False)
        case ["wheel", notches_down]:
            return Event(c.MOUSEWHEEL, x=0, y=-notches_down)
        case ["pad", pad, True]:
            return Event(c.CONTROLLERDEVICEADDED, device_index=pad)
        case ["pad", pad, False]:
            return Event(c.CONTROLLERDEVICEREMOVED, instance_id=pad)
        case ["button", pad, button, pressed] if button not in _TRIGGERS:
            kind = c.CONTROLLERBUTTONDOWN if pressed else c.CONTROLLERBUTTONUP
            return Event(kind, instance_id=pad, button=button)
        case ["button" | "axis", pad, axis, tilt]:
            value = round(tilt * _FULL_TILT)
            return Event(c.CONTROLLERAXISMOTION, instance_id=pad, axis=axis, value=value)
        case ["resize"]:
            return Event(c.WINDOWRESIZED)
        case ["blur"]:
            return Event(c.WINDOWFOCUSLOST)
    raise ValueError(f"the page reported an unknown event: {report}")
