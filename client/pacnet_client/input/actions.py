"""What a player can ask for, and the key and pad button that each starts out on."""

from enum import Enum, Flag, auto
from typing import Final, NamedTuple

from pacnet_shared import geometry


class Action(Enum):
    UP = auto()
    LEFT = auto()
    DOWN = auto()
    RIGHT = auto()
    CONFIRM = auto()
    BACK = auto()
    MENU = auto()
    PAUSE = auto()
    NEW_GAME = auto()
    READY = auto()
    SEATS = auto()
    CHAT = auto()
    JOIN = auto()
    SOUND = auto()
    FULL_SCREEN = auto()
    STATS = auto()
    OVERLAY = auto()
    REWIND = auto()
    SLOWER = auto()
    FASTER = auto()
    STEP = auto()
    SAVE_POINT = auto()
    RETRY = auto()
    TAKE_OVER = auto()


DIRECTION_OF: Final = {
    Action.UP: geometry.UP,
    Action.LEFT: geometry.LEFT,
    Action.DOWN: geometry.DOWN,
    Action.RIGHT: geometry.RIGHT,
}

# Devices. Each can be a player of its own; a gamepad is "pad" and SDL's number for it.
ARROWS: Final = "arrows"
WASD: Final = "wasd"
KEYBOARD: Final = "keyboard"
POINTER: Final = "pointer"


def is_pad(device: str) -> bool:
    return device.startswith("pad")


class Screens(Flag):
    """Where a control does anything. A pad has so few buttons that other screens share them."""

    ROOM = auto()
    REPLAY = auto()
    PRACTICE = auto()
    PLAYBACK = REPLAY | PRACTICE
    ALL = ROOM | PLAYBACK


class Control(NamedTuple):
    """A key and a pad button that can be rebound. `name` is its name in the settings file.

    The keys of a keyboard half go by position, so that WASD keeps its shape on AZERTY. The rest go
    by the letter printed on them, so that M is M everywhere.
    """

    name: str
    label: str
    action: Action
    key: str
    button: str
    screens: Screens = Screens.ALL
    device: str = KEYBOARD


CONTROLS: Final = (
    Control("up", "Up", Action.UP, "up", "up", device=ARROWS),
    Control("left", "Left", Action.LEFT, "left", "left", device=ARROWS),
    Control("down", "Down", Action.DOWN, "down", "down", device=ARROWS),
    Control("right", "Right", Action.RIGHT, "right", "right", device=ARROWS),
    Control("join", "Own seat", Action.JOIN, "rshift", "y", Screens.ROOM, ARROWS),
    Control("up_2", "Up (2)", Action.UP, "w", "up", device=WASD),
    Control("left_2", "Left (2)", Action.LEFT, "a", "left", device=WASD),
    Control("down_2", "Down (2)", Action.DOWN, "s", "down", device=WASD),
    Control("right_2", "Right (2)", Action.RIGHT, "d", "right", device=WASD),
    Control("join_2", "Own seat (2)", Action.JOIN, "e", "y", Screens.ROOM, WASD),
    Control("menu", "Menu", Action.MENU, "escape", "start"),
    Control("pause", "Pause", Action.PAUSE, "p", "select"),
    Control("new_game", "New game", Action.NEW_GAME, "n", "rb", Screens.ROOM),
    Control("ready", "Ready", Action.READY, "space", "a", Screens.ROOM),
    Control("seats", "Change seat", Action.SEATS, "c", "lb", Screens.ROOM),
    Control("chat", "Chat", Action.CHAT, "return", "x", Screens.ROOM),
    Control("sound", "Sound", Action.SOUND, "m", "l3"),
    Control("full_screen", "Full screen", Action.FULL_SCREEN, "f11", "r3"),
    Control("stats", "Link figures", Action.STATS, "f3", "lt", Screens.ROOM),
    Control("overlay", "Ghost plans", Action.OVERLAY, "o", "rt"),
    Control("rewind", "Rewind", Action.REWIND, "r", "lt", Screens.PLAYBACK),
    Control("slower", "Slower", Action.SLOWER, "z", "lb", Screens.PLAYBACK),
    Control("faster", "Faster", Action.FASTER, "x", "rb", Screens.PLAYBACK),
    Control("step", "Step", Action.STEP, "f", "a", Screens.PLAYBACK),
    Control("save_point", "Save point, clip", Action.SAVE_POINT, "k", "x", Screens.PLAYBACK),
    Control("retry", "Retry", Action.RETRY, "l", "y", Screens.PRACTICE),
    Control("take_over", "Take over", Action.TAKE_OVER, "t", "y", Screens.REPLAY),
)

DEFAULT_KEYS: Final = {control.name: control.key for control in CONTROLS}
# A pad is one player's, so it needs no second set for steering.
PAD_CONTROLS: Final = tuple(control for control in CONTROLS if control.device != WASD)
DEFAULT_BUTTONS: Final = {control.name: control.button for control in PAD_CONTROLS}
BUTTON_NAMES: Final = frozenset({*DEFAULT_BUTTONS.values(), "b"})

# These always work in menus, so that no rebinding can lock a player out of undoing it.
MENU_KEYS: Final = {
    "return": Action.CONFIRM,
    "kp_enter": Action.CONFIRM,
    "space": Action.CONFIRM,
    "escape": Action.BACK,
}
MENU_BUTTONS: Final = {"a": Action.CONFIRM, "b": Action.BACK}
# Likewise, for as long as nothing else is bound to them. A d-pad's buttons have the same names.
ARROW_KEYS: Final = {each.key: each.action for each in CONTROLS[:4]}
# A Mac laptop keeps F3 and F11 for itself, so these do the same. The letter gives way to a binding.
STATS_LETTER: Final = "i"
FULL_SCREEN_CHORD: Final = "ALT+ENTER"
