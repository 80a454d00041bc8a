"""Wording that several screens share."""

from collections.abc import Sequence

from pacnet_shared.limits import DEFAULT_ROOM
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.state import State


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def room_title(name: str) -> str:
    return "Main room" if name == DEFAULT_ROOM else name


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the rest as it was typed."""
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """An error line, which is worded for the terminal, as it should look in the window."""
    return capital(text) + ("" if text.endswith((".", "?", "!")) else ".")


def describe_game(state: State) -> str:
    mode, mazes = mode_of(state.settings), state.mazes
    where = f"{mazes[0].name} maze" if len(mazes) == 1 else f"{len(mazes)} mazes"
    return f"{mode.title} · {where} · {mode.goal(state)}"
