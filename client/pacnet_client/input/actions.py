"""What a player can ask for, and the key and pad button that each starts out on."""

from enum import Enum, auto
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


class Control(NamedTuple):
    """A key that can be rebound. `name` is its name in the settings file.

    The keys of a keyboard half go by position, so that WASD keeps its shape on AZERTY. The rest go
    by the letter printed on them, so that M is M everywhere.
    """

    name: str
    label: str
    action: Action
    key: str
    button: str
    device: str = KEYBOARD


CONTROLS: Final = (
    Control("up", "Up", Action.UP, "up", "up", ARROWS),
    Control("left", "Left", Action.LEFT, "left", "left", ARROWS),
    Control("down", "Down", Action.DOWN, "down", "down", ARROWS),
    Control("right", "Right", Action.RIGHT, "right", "right", ARROWS),
    Control("join", "Own seat", Action.JOIN, "rshift", "y", ARROWS),
    Control("up_2", "Up (2)", Action.UP, "w", "up", WASD),
    Control("left_2", "Left (2)", Action.LEFT, "a", "left", WASD),
    Control("down_2", "Down (2)", Action.DOWN, "s", "down", WASD),
    Control("right_2", "Right (2)", Action.RIGHT, "d", "right", WASD),
    Control("join_2", "Own seat (2)", Action.JOIN, "e", "y", WASD),
    Control("menu", "Menu", Action.MENU, "escape", "start"),
    Control("pause", "Pause", Action.PAUSE, "p", "select"),
    Control("new_game", "New game", Action.NEW_GAME, "n", "rb"),
    Control("ready", "Ready", Action.READY, "space", "a"),
    Control("seats", "Change seat", Action.SEATS, "c", "lb"),
    Control("chat", "Chat", Action.CHAT, "return", "x"),
    Control("sound", "Sound", Action.SOUND, "m", "l3"),
    Control("full_screen", "Full screen", Action.FULL_SCREEN, "f11", "r3"),
    Control("stats", "Link figures", Action.STATS, "f3", "lt"),
    Control("overlay", "Ghost plans", Action.OVERLAY, "o", "rt"),
    # Replays and practice. Their buttons are free there, as those have no room and no link.
    Control("rewind", "Rewind", Action.REWIND, "r", "lt"),
    Control("slower", "Slower", Action.SLOWER, "z", "lb"),
    Control("faster", "Faster", Action.FASTER, "x", "rb"),
    Control("step", "Step", Action.STEP, "f", "a"),
    Control("save_point", "Save point", Action.SAVE_POINT, "k", "x"),
    Control("retry", "Retry", Action.RETRY, "l", "y"),
    Control("take_over", "Take over", Action.TAKE_OVER, "t", "y"),
)

DEFAULT_KEYS: Final = {control.name: control.key for control in CONTROLS}

# These always work in menus, so that no rebinding can lock a player out of undoing it.
MENU_KEYS: Final = {
    "return": Action.CONFIRM,
    "kp_enter": Action.CONFIRM,
    "space": Action.CONFIRM,
    "escape": Action.BACK,
}
# Likewise, for as long as nothing else is bound to them.
ARROW_KEYS: Final = {each.key: each.action for each in CONTROLS[:4]}
MENU_BUTTONS: Final = {"a": Action.CONFIRM, "b": Action.BACK}
