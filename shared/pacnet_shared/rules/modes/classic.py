"""Classic: the arcade game, in which people may also take the ghosts."""

from pacnet_shared.rules import roster
from pacnet_shared.rules.events import EXTRA_LIFE, Event
from pacnet_shared.rules.modes.base import Mode
from pacnet_shared.rules.settings import CLASSIC, COMMON_SETTINGS
from pacnet_shared.rules.state import Player, State


class Classic(Mode):
    name: str = CLASSIC
    title: str = "Classic"
    summary: str = "The arcade game. One of you is Pac-Man, and friends can be the ghosts."
    settings: tuple[str, ...] = (*COMMON_SETTINGS, "lives", "levels_to_win", "extra_life_points")
    unranked_settings: tuple[str, ...] = ("bot_skill",)

    def pass_seats_on(self, state: State) -> None:
        roster.pass_seats_on(state)

    def after_play(self, state: State, events: list[Event]) -> None:
        if not state.extra_life_given and 0 < state.settings.extra_life_points <= state.score:
            state.extra_life_given = True
            state.lives += 1
            events.append(Event(EXTRA_LIFE, state.tick))

    def after_life(self, state: State) -> bool:
        state.lives = max(state.lives - 1, 0)
        return state.lives > 0

    def goal(self, state: State) -> str:
        lives, levels = state.settings.lives, state.settings.levels_to_win
        goal = "1 life" if lives == 1 else f"{lives} lives"
        return f"{goal} · {levels} level{'s' * (levels > 1)} to win" if levels else goal

    def ranked_points(self, state: State, player: Player) -> int:
        return player.pacman_score
