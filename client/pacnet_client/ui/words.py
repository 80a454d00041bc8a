"""Wording that several screens share."""

from typing import Final

from pacnet_shared.rules.seats import SEAT_NAMES
from pacnet_shared.rules.settings import VERSUS
from pacnet_shared.rules.state import State
from pacnet_shared.rules.versus import target_points

# By wish.
WISH_NAMES: Final = (*SEAT_NAMES, "Any ghost", "Any seat")


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the rest as it was typed."""
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """An error line, which is worded for the terminal, as it should look in the window."""
    return capital(text) + ("" if text.endswith((".", "?", "!")) else ".")


def describe_game(state: State) -> str:
    settings, mazes = state.settings, state.mazes
    parts = [settings.mode.title()]
    parts.append(f"{mazes[0].name} maze" if len(mazes) == 1 else f"{len(mazes)} mazes")
    if settings.mode == VERSUS:
        parts.append(f"first to {target_points(state)}")
    else:
        parts.append(counted(settings.lives, "life", "lives"))
        if settings.levels_to_win:
            parts.append(f"{counted(settings.levels_to_win, 'level')} to win")
    return " · ".join(parts)
