"""Classic: the arcade game, in which people may also take the ghosts."""

from typing import Final

from pacnet_shared.rules import roster
from pacnet_shared.rules.events import Event
from pacnet_shared.rules.modes.base import Mode
from pacnet_shared.rules.scoring import give_extra_life
from pacnet_shared.rules.settings import CLASSIC, COMMON_SETTINGS, Settings
from pacnet_shared.rules.state import Player, State

ARCADE_SETTINGS: Final = (
    *COMMON_SETTINGS, "lives", "levels_to_win", "extra_life_points", "time_limit_minutes",
)  # fmt: skip


def arcade_goal(settings: Settings) -> str:
    lives, levels, minutes = settings.lives, settings.levels_to_win, settings.time_limit_minutes
    parts = ["1 life" if lives == 1 else f"{lives} lives"]
    if levels:
        parts.append(f"{levels} level{'s' * (levels > 1)} to win")
    if minutes:
        parts.append(f"{minutes} minute{'s' * (minutes > 1)}")
    return " · ".join(parts)


class Classic(Mode):
    name: str = CLASSIC
    title: str = "Classic"
    summary: str = "The arcade game. One of you is Pac-Man, and friends can be the ghosts."
    settings: tuple[str, ...] = ARCADE_SETTINGS
    unranked_settings: tuple[str, ...] = ("bot_skill",)

    def pass_seats_on(self, state: State) -> None:
        roster.pass_seats_on(state)
        self.settle(state)

    def after_play(self, state: State, events: list[Event]) -> None:
        # Points never come without an event.
        if events:
            give_extra_life(state, events)

    def after_life(self, state: State) -> bool:
        if state.ticks_left() == 0:
            return False
        state.lives = max(state.lives - 1, 0)
        return state.lives > 0

    def goal(self, state: State) -> str:
        return arcade_goal(state.settings)

    def ranked_points(self, state: State, player: Player) -> int:
        return player.pacman_score
