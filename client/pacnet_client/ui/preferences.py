"""The player's own settings, and the TOML text that holds them."""

import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, fields
from typing import Any, Final

import tomli_w

from pacnet_client.input.actions import BUTTON_NAMES, DEFAULT_BUTTONS, DEFAULT_KEYS
from pacnet_client.input.keyboard import KEY_NAMES
from pacnet_shared.errors import BadData
from pacnet_shared.limits import NAME_CHARS
from pacnet_shared.text import clean_text
from pacnet_shared.typed_text import decode_text, read_toml, suggest

FORMAT: Final = 1
FULL_VOLUME: Final = 10
ADDRESS_CHARS: Final = 300
_RECENT_SERVERS: Final = 5


@dataclass
class Preferences:
    # Empty until the player has been asked.
    name: str = ""
    volume: int = 7
    sound: bool = True
    full_screen: bool = False
    vsync: bool = False
    # Width and height; empty to suit the desktop.
    window: list[int] = field(default_factory=list)
    colour_blind_marks: bool = False
    reduced_flashing: bool = False
    recent_servers: list[str] = field(default_factory=list)
    keys: dict[str, str] = field(default_factory=lambda: dict(DEFAULT_KEYS))
    buttons: dict[str, str] = field(default_factory=lambda: dict(DEFAULT_BUTTONS))

    def remember_server(self, address: str) -> None:
        others = [each for each in self.recent_servers if each != address]
        self.recent_servers = [address, *others][:_RECENT_SERVERS]


def _list_of(kind: type, value: Any) -> bool:
    return type(value) is list and all(type(each) is kind for each in value)


_Rule = tuple[str, Callable[[Any], bool]]
_SWITCH: Final[_Rule] = ("true or false", lambda value: type(value) is bool)
_KEY: Final[_Rule] = (
    'a key, such as "w", "up" or "f3"',
    lambda value: type(value) is str and value.lower() in KEY_NAMES,
)
_BUTTON: Final[_Rule] = (
    f"one of {', '.join(sorted(BUTTON_NAMES))}, in quotes",
    lambda value: type(value) is str and value.lower() in BUTTON_NAMES,
)
_TABLE: Final[_Rule] = ("a table", lambda value: type(value) is dict)
_RULES: Final[dict[str, _Rule]] = {
    "format": (f"{FORMAT} for this release", lambda value: type(value) is int and value == FORMAT),
    "name": ("text in quotes", lambda value: type(value) is str),
    "volume": (
        f"a whole number from 0 to {FULL_VOLUME}",
        lambda value: type(value) is int and 0 <= value <= FULL_VOLUME,
    ),
    **{each.name: _SWITCH for each in fields(Preferences) if each.type is bool},
    "window": (
        "[width, height]",
        lambda value: _list_of(int, value) and len(value) in (0, 2) and min(value, default=1) > 0,
    ),
    "recent_servers": ("a list of addresses in quotes", lambda value: _list_of(str, value)),
    "keys": _TABLE,
    "buttons": _TABLE,
}


def parse_preferences(data: bytes) -> Preferences:
    """Raises `BadData`, naming the line."""
    text = decode_text(data)
    table = read_toml(text)
    _check(table, _RULES, text)
    keys, buttons = table.pop("keys", {}), table.pop("buttons", {})
    _check(keys, dict.fromkeys(DEFAULT_KEYS, _KEY), text, "keys")
    _check(buttons, dict.fromkeys(DEFAULT_BUTTONS, _BUTTON), text, "buttons")
    table.pop("format", None)

    preferences = Preferences(**table)
    preferences.keys.update({name: key.lower() for name, key in keys.items()})
    preferences.buttons.update({name: button.lower() for name, button in buttons.items()})
    preferences.name = clean_text(preferences.name, NAME_CHARS)
    recent = (clean_text(each, ADDRESS_CHARS) for each in preferences.recent_servers)
    preferences.recent_servers = [each for each in recent if each][:_RECENT_SERVERS]
    return preferences


def _check(table: dict[str, Any], rules: dict[str, _Rule], text: str, section: str = "") -> None:
    for name, value in table.items():
        if name not in rules:
            fault = f"there is no setting {clean_text(name, 40)}; {suggest(name, rules)}"
        elif not rules[name][1](value):
            fault = f"{name} must be {rules[name][0]}"
        else:
            continue
        start = _line_start(text, name, _line_start(text, section, 0) if section else 0)
        line = text.count("\n", 0, start) + 1
        raise BadData(f"line {line}: {fault}")


def _line_start(text: str, name: str, start: int) -> int:
    """tomllib keeps no positions, so this looks for the next line that sets `name`."""
    sets_it = re.compile(rf"^[^#\n]*?(?<!\w){re.escape(name)}[\"' \t]*[=\].]", re.MULTILINE)
    found = sets_it.search(text, start)
    return found.start() if found else start


def format_preferences(preferences: Preferences) -> bytes:
    return tomli_w.dumps({"format": FORMAT, **asdict(preferences)}).encode()


def with_changes(stored: Preferences, before: Preferences, after: Preferences) -> Preferences:
    """`stored`, which another window may have saved, with only what this one has changed."""
    merged = asdict(stored)
    _copy_changes(merged, asdict(before), asdict(after))
    recent = dict.fromkeys([*merged["recent_servers"], *stored.recent_servers])
    return Preferences(**merged | {"recent_servers": list(recent)[:_RECENT_SERVERS]})


def _copy_changes(target: dict[str, Any], before: dict[str, Any], after: dict[str, Any]) -> None:
    for name, value in after.items():
        if type(value) is dict:
            _copy_changes(target[name], before[name], value)
        elif value != before[name]:
            target[name] = value
