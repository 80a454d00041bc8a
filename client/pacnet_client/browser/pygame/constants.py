"""pygame's constants. Nothing that is stored or sent holds their values, so some are our own."""

from string import ascii_lowercase, digits
from typing import Final

SRCALPHA: Final = 0x10000
# `canvases.js` has the blends in this order.
BLEND_RGB_ADD, BLEND_RGB_MULT, BLEND_RGB_MAX = range(1, 4)
# Only for a black source, which takes away opacity.
BLEND_RGBA_SUB: Final = 4
DIRECTION_RTL: Final = 1

(
    QUIT,
    WINDOWCLOSE,
    WINDOWRESIZED,
    WINDOWFOCUSLOST,
    KEYDOWN,
    KEYUP,
    TEXTINPUT,
    TEXTEDITING,
    MOUSEBUTTONDOWN,
    MOUSEBUTTONUP,
    MOUSEMOTION,
    MOUSEWHEEL,
    FINGERDOWN,
    FINGERUP,
    FINGERMOTION,
    CONTROLLERDEVICEADDED,
    CONTROLLERDEVICEREMOVED,
    CONTROLLERBUTTONDOWN,
    CONTROLLERBUTTONUP,
    CONTROLLERAXISMOTION,
    DROPFILE,
) = range(1, 22)

BUTTON_LEFT: Final = 1
KMOD_SHIFT, KMOD_CTRL, KMOD_ALT, KMOD_GUI = 1, 2, 4, 8

# These are numbered as in the Gamepad API's standard layout, where the triggers are buttons.
CONTROLLER_BUTTON_A, CONTROLLER_BUTTON_B, CONTROLLER_BUTTON_X, CONTROLLER_BUTTON_Y = range(4)
CONTROLLER_BUTTON_LEFTSHOULDER, CONTROLLER_BUTTON_RIGHTSHOULDER = 4, 5
CONTROLLER_AXIS_TRIGGERLEFT, CONTROLLER_AXIS_TRIGGERRIGHT = 6, 7
CONTROLLER_BUTTON_BACK, CONTROLLER_BUTTON_START = 8, 9
CONTROLLER_BUTTON_LEFTSTICK, CONTROLLER_BUTTON_RIGHTSTICK = 10, 11
CONTROLLER_BUTTON_DPAD_UP, CONTROLLER_BUTTON_DPAD_DOWN = 12, 13
CONTROLLER_BUTTON_DPAD_LEFT, CONTROLLER_BUTTON_DPAD_RIGHT = 14, 15
CONTROLLER_AXIS_LEFTX, CONTROLLER_AXIS_LEFTY = 0, 1

_SAME_NAMES: Final = (
    *("Backspace", "Tab", "Pause", "Escape", "Space", "Comma", "Minus", "Period", "Slash"),
    *("Semicolon", "Backslash", "Delete", "Insert", "Home", "End", "PageUp", "PageDown"),
    *("CapsLock", "NumLock", "ScrollLock", "PrintScreen"),
    *(f"F{number}" for number in range(1, 16)),
)
_MODIFIERS: Final = {"Shift": "SHIFT", "Control": "CTRL", "Alt": "ALT", "Meta": "GUI"}
# SDL's name for each position on a keyboard, by the browser's.
_POSITIONS: Final = {
    **{code: code.upper() for code in _SAME_NAMES},
    **{f"Key{letter}": letter for letter in ascii_lowercase.upper()},
    **{f"Digit{digit}": digit for digit in digits},
    **{f"Arrow{way}": way.upper() for way in ("Up", "Left", "Down", "Right")},
    **{f"Numpad{key}": f"KP_{key.upper()}" for key in (*digits, "Divide", "Multiply", "Enter")},
    **{f"{code}Left": f"L{name}" for code, name in _MODIFIERS.items()},
    **{f"{code}Right": f"R{name}" for code, name in _MODIFIERS.items()},
    "NumpadAdd": "KP_PLUS",
    "NumpadSubtract": "KP_MINUS",
    "NumpadDecimal": "KP_PERIOD",
    "Enter": "RETURN",
    "Quote": "APOSTROPHE",
    "Backquote": "GRAVE",
    "Equal": "EQUALS",
    "BracketLeft": "LEFTBRACKET",
    "BracketRight": "RIGHTBRACKET",
    "IntlBackslash": "NONUSBACKSLASH",
    "ContextMenu": "MENU",
}
SCANCODES: Final = {code: number for number, code in enumerate(_POSITIONS, 1)}

_MARKS: Final = {
    "COMMA": ",",
    "MINUS": "-",
    "PERIOD": ".",
    "SLASH": "/",
    "SEMICOLON": ";",
    "EQUALS": "=",
    "LEFTBRACKET": "[",
    "BACKSLASH": "\\",
    "RIGHTBRACKET": "]",
}

# `input/keyboard.py` finds the keys by these prefixes.
globals().update({f"KSCAN_{name}": SCANCODES[code] for code, name in _POSITIONS.items()})
globals().update({f"K_{char}": ord(char) for char in ascii_lowercase + digits})
globals().update({f"K_{name}": ord(char) for name, char in _MARKS.items()})
