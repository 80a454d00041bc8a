"""Watching a bot play."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import Final

from pacnet_client.input.actions import Action
from pacnet_client.input.events import Input, Press
from pacnet_client.offline.arena import Contest
from pacnet_client.render import palette
from pacnet_client.scenes.playback.controls import PlaybackScene
from pacnet_client.scenes.playback.viewer import SPEEDS
from pacnet_client.ui.app import App
from pacnet_client.ui.canvas import Box, Canvas
from pacnet_client.ui.hints import Hint
from pacnet_shared.bots.brain import BotFailed
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.rules.events import Event
from pacnet_shared.rules.state import State

_HISTORY_TICKS: Final = 60 * TICKS_PER_S


class BotGameScene(PlaybackScene):
    """Rewinding only looks back. The bot is asked about each moment once, as in the arena."""

    def __init__(
        self, app: App, contest: Contest, name: str, report: Callable[[BotFailed], None]
    ) -> None:
        super().__init__(app, SPEEDS)
        self.failure: BotFailed | None = None
        self._contest, self._name, self._report = contest, name, report
        self._history = deque([contest.state.copy()], maxlen=_HISTORY_TICKS)
        self._ticks_back = 0

    @property
    def state(self) -> State:
        return self._history[-1 - self._ticks_back]

    def names(self) -> Mapping[int, str]:
        return {player_id: each.name for player_id, each in self._contest.entrants.items()}

    def advance(self) -> list[Event]:
        if self._ticks_back:
            self._ticks_back -= 1
        elif not self.is_held():
            try:
                return self._contest.advance()
            except BotFailed as failure:
                self.failure = failure
                self._report(failure)
            finally:
                self._history.append(self._contest.state.copy())
        return []

    def rewind(self, ticks: int) -> None:
        self._ticks_back = min(self._ticks_back + ticks, len(self._history) - 1)

    def is_held(self) -> bool:
        return not self._ticks_back and (self._contest.is_over or self.failure is not None)

    def handle(self, event: Input) -> None:
        super().handle(event)
        if not isinstance(event, Press):
            return
        if event.means(Action.BACK, Action.MENU):
            self.app.remove(self)
        elif event.means(Action.STEP):
            self.paused = True
            self.advance()
        elif event.means(Action.CONFIRM):
            self.toggle_pause()

    def hint_rows(self) -> tuple[Sequence[Hint], Sequence[Hint]]:
        return (
            [
                Hint(Action.PAUSE, "Play" if self.paused else "Pause"),
                Hint(Action.STEP, "Step"),
                Hint(Action.REWIND, "Rewind"),
                Hint(Action.SLOWER, "Slower"),
                Hint(Action.FASTER, "Faster"),
            ],
            [Hint(Action.OVERLAY, "Ghost plans"), Hint(Action.BACK, "Leave")],
        )

    def draw_bar(self, canvas: Canvas, box: Box) -> None:
        left, top, width, _ = box
        canvas.label(self.pace_text(), left, top + 4, palette.YELLOW, size=9)
        text, colour = f"{self._name} is playing", palette.WHITE
        if self.failure is not None:
            text, colour = f"{self._name} failed: {str(self.failure).splitlines()[-1]}", palette.RED
        elif self._contest.is_over:
            text = "The game is over"
        canvas.label(text, left + width / 2, top + 4, colour, "centre", 9, width - 100)
