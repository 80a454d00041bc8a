"""The rows that choose a game's rules: for solo play, hosting, a new room and a room's owner."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Final

from pacnet_client.online.maze_choice import MazeChoice
from pacnet_client.scenes.common.maze_preview import ServerMazes
from pacnet_client.ui.menu import Row, cycle
from pacnet_client.ui.words import capital, sentence
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.mazes.shipped import shipped_names
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.settings import CHOICES, Choice, Settings

_LABELS: Final = {
    "start_level": "Starting level",
    "extra_life_points": "Extra life at",
    "turn_buffer_ticks": "Turn buffer",
    "target_points": "Points to win",
    "sight": "Ghosts' sight",
    "time_limit_minutes": "Time limit",
    "bot_skill": "Computer skill",
}
_ZEROES: Final = {
    "levels_to_win": "Endless",
    "extra_life_points": "Never",
    "turn_buffer_ticks": "Arcade",
    "target_points": "Automatic",
    "time_limit_minutes": "None",
}
# The rest are under Advanced.
_EVERYDAY: Final = ("time_limit_minutes", "rounds_to_win")
_MINUTES: Final = (0, 2, 5, 10, 15, 20, 30)
_POINTS_STEP: Final = 1000
_TICKS_STEP: Final = 3


class RoomForm:
    def __init__(
        self,
        server: ServerMazes | None = None,
        settings: Settings | None = None,
        mazes: Sequence[MazeChoice] = (),
    ) -> None:
        """`server` is None for a game on this computer. `mazes` are those being played."""
        self.server = server
        self.settings = settings or Settings()
        self.mazes = tuple(mazes or (server.names if server else shipped_names())[:1])

    def choose_mazes(self, mazes: tuple[MazeChoice, ...]) -> None:
        self.mazes = mazes

    def rows(self) -> list[Row]:
        return self._setting_rows(everyday=True)

    def advanced_rows(self) -> list[Row]:
        return self._setting_rows(everyday=False)

    def _setting_rows(self, everyday: bool) -> list[Row]:
        in_use = set(mode_of(self.settings).settings) - {"mode"}
        wanted = [each for each in CHOICES if (each.name in _EVERYDAY) == everyday]
        return [self._row(choice) for choice in wanted if choice.name in in_use]

    def _row(self, choice: Choice) -> Row:
        value = getattr(self.settings, choice.name)
        in_ticks = choice.name.endswith("_ticks")
        shown = f"{value / TICKS_PER_S:.2f} s" if in_ticks else capital(str(value))
        shown += " min" * choice.name.endswith("_minutes")
        return Row(
            _LABELS.get(choice.name, choice.name.replace("_", " ").capitalize()),
            value=shown if value else _ZEROES[choice.name],
            adjust=partial(self._adjust, choice),
            help=sentence(choice.help.partition(";")[0]),
        )

    def _adjust(self, choice: Choice, step: int) -> None:
        values: Sequence[object] = choice.values
        if choice.name.endswith("_points"):
            values = values[::_POINTS_STEP]
        elif choice.name.endswith("_ticks"):
            values = values[::_TICKS_STEP]
        elif choice.name.endswith("_minutes"):
            values = [each for each in _MINUTES if each in values]
        value = cycle(values, getattr(self.settings, choice.name), step)
        self.settings = replace(self.settings, **{choice.name: value})
