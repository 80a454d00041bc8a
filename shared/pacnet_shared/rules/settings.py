"""What a room's owner may choose. Declared once, for flags, config files, menus and the wire."""

from dataclasses import dataclass
from typing import Final, NamedTuple

from pacnet_shared.errors import BadData

CLASSIC: Final = "classic"
VERSUS: Final = "versus"
COOP: Final = "coop"
ROYALE: Final = "royale"


class Choice(NamedTuple):
    """One setting: its field's name, what it is for, and the values that it may take."""

    name: str
    help: str
    values: range | tuple[str, ...]


@dataclass(frozen=True)
class Settings:
    """Fixed for the life of a match. The mazes travel beside them."""

    mode: str = CLASSIC
    lives: int = 3
    start_level: int = 1
    levels_to_win: int = 0
    extra_life_points: int = 10_000
    bot_skill: str = "normal"
    ghost_reversing: str = "cooldown"
    turn_buffer_ticks: int = 24
    target_points: int = 0
    sight: str = "limited"
    time_limit_minutes: int = 0
    rounds_to_win: int = 3

    def to_wire(self) -> list[int | str]:
        return [getattr(self, choice.name) for choice in CHOICES]


CHOICES: Final = (
    Choice("mode", "the kind of game", (CLASSIC, VERSUS, COOP, ROYALE)),
    Choice("lives", "Pac-Man's lives, which a team shares", range(1, 10)),
    Choice("start_level", "the first level; Versus and Royale stay at it", range(1, 257)),
    Choice("levels_to_win", "levels that win the game; 0 is endless", range(257)),
    Choice("extra_life_points", "the score for the extra life; 0 is never", range(100_001)),
    Choice("bot_skill", "how well the computer plays Pac-Man", ("easy", "normal", "hard")),
    Choice("ghost_reversing", "when a person's ghost may reverse", ("always", "cooldown", "never")),
    Choice("turn_buffer_ticks", "how long a tapped turn waits; 0 is the arcade's", range(61)),
    Choice("target_points", "the score that wins Versus; 0 suits the players", range(100_001)),
    Choice("sight", "what ghost players see in Versus", ("limited", "full")),
    Choice("time_limit_minutes", "minutes of play, for a score attack; 0 is no limit", range(61)),
    Choice("rounds_to_win", "rounds that win a Royale match", range(1, 10)),
)

# The settings that apply in every mode.
COMMON_SETTINGS: Final = (
    "mode", "start_level", "bot_skill", "ghost_reversing", "turn_buffer_ticks",
)  # fmt: skip


def describe(values: range | tuple[str, ...]) -> str:
    if isinstance(values, range):
        return f"a whole number from {values[0]} to {values[-1]}"
    return "one of " + ", ".join(values)


def settings_from_wire(values: object) -> Settings:
    if type(values) is not list or len(values) != len(CHOICES):
        raise BadData("the settings are malformed")
    for choice, value in zip(CHOICES, values, strict=True):
        if type(value) is not type(choice.values[0]) or value not in choice.values:
            raise BadData(f"{choice.name} must be {describe(choice.values)}")
    return Settings(*values)
