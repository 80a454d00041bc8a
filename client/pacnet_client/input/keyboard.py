"""Names for keys, and what a key means under the player's bindings."""

from collections.abc import Mapping
from typing import Final

import pygame

from pacnet_client.input.actions import (
    ARROW_KEYS,
    CONTROLS,
    FULL_SCREEN_CHORD,
    KEYBOARD,
    MENU_KEYS,
    STATS_LETTER,
    Action,
    Control,
)
from pacnet_client.input.events import Press


def _constants(prefix: str) -> dict[str, int]:
    everything = vars(pygame.constants).items()
    return {
        name[len(prefix) :].lower(): code for name, code in everything if name.startswith(prefix)
    }


_SCANCODES: Final = _constants("KSCAN_")
KEY_NAMES: Final = frozenset(_SCANCODES)
_POSITIONS: Final = {code: name for name, code in sorted(_SCANCODES.items()) if code}
_CHARACTERS: Final = {
    code: name for name, code in _constants("K_").items() if name in KEY_NAMES and 32 < code < 127
}
_LABELS: Final = {"return": "enter", "escape": "esc", "rshift": "r.shift", "lshift": "l.shift"}


class Keyboard:
    def __init__(self, keys: Mapping[str, str]) -> None:
        self._keys = keys
        # What is printed on the key at each position, as far as presses have shown.
        self._printed: dict[str, str] = {}

    def read(self, event: pygame.Event) -> Press:
        position = _POSITIONS.get(event.scancode, "")
        # On a layout without Latin letters, M is where a US keyboard has it.
        name = _CHARACTERS.get(event.key, position)
        self._printed[position] = name
        shortcut = bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI))
        if position == "return" and event.mod & pygame.KMOD_ALT:
            return Press(frozenset({Action.FULL_SCREEN}), KEYBOARD, name, position)

        by_position = [c for c in CONTROLS if c.device != KEYBOARD and self._bound(c, position)]
        by_letter = [c for c in CONTROLS if c.device == KEYBOARD and self._bound(c, name)]
        if by_position:
            # A key that steers does nothing else, unless the player has put both on it.
            by_letter = [c for c in by_letter if name == position and name != c.key]
        controls = by_position + by_letter
        actions = {control.action for control in controls}
        if position in MENU_KEYS:
            actions.add(MENU_KEYS[position])
        elif position in ARROW_KEYS and not controls:
            actions.add(ARROW_KEYS[position])
        elif name == STATS_LETTER and not controls:
            actions.add(Action.STATS)
        device = controls[0].device if controls else KEYBOARD
        return Press(frozenset(actions), device, name, position, shortcut=shortcut)

    def label(self, control: Control) -> str:
        key = self._keys[control.name]
        if control.device != KEYBOARD:
            key = self._printed.get(key, key)
        return _LABELS.get(key, key).replace("_", " ").upper()

    def labels(self, control: Control) -> str:
        """`label`, and the key that does the same on a Mac laptop, if it has one."""
        if control.action is Action.FULL_SCREEN:
            return f"{self.label(control)} or {FULL_SCREEN_CHORD}"
        if control.action is Action.STATS and STATS_LETTER not in self._keys.values():
            return f"{self.label(control)} or {STATS_LETTER.upper()}"
        return self.label(control)

    def _bound(self, control: Control, key: str) -> bool:
        return self._keys[control.name] == key


def rebind(keys: dict[str, str], control: Control, press: Press) -> None:
    """Put `control` on the pressed key. Whatever was there takes the key that this frees."""

    def name_for(each: Control) -> str:
        return press.name if each.device == KEYBOARD else press.position

    for other in CONTROLS:
        if keys[other.name] == name_for(other):
            keys[other.name] = keys[control.name]
    keys[control.name] = name_for(control)
