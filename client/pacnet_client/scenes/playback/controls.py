"""What the viewer and practice share: a game above its controls, run at a chosen pace."""

from collections.abc import Mapping, Sequence
from typing import Final

from pacnet_client.input.actions import POINTER, Action
from pacnet_client.input.events import Input, Pointer, Press, Release, Touch
from pacnet_client.offline.pace import Pace
from pacnet_client.online.smoothing import interpolate, positions_of
from pacnet_client.render import palette
from pacnet_client.render.game_view import GameView
from pacnet_client.render.picture import Picture
from pacnet_client.ui.app import App
from pacnet_client.ui.canvas import Box, Canvas
from pacnet_client.ui.hints import BUTTON_GAP, Hint, draw_hints, hints_height
from pacnet_client.ui.scene import Scene
from pacnet_shared.rules.events import Event
from pacnet_shared.rules.state import State

_BAR_HEIGHT: Final = 16
_REWIND_RATE: Final = 2
# While the game stands still a tap goes back one step, so a hold has to show itself first.
_HOLD_S: Final = 0.3
# Any faster, the sounds run together.
_LOUDEST_SPEED: Final = 2


class PlaybackScene(Scene):
    animated = True
    repeats = True

    def __init__(self, app: App, speeds: tuple[float, ...]) -> None:
        self.app = app
        self.pace = Pace(speeds)
        self.paused = False
        self.plans_shown = False
        self.view = GameView()
        self._rewind_from_s: float | None = None
        # Where the actors were a tick ago; None after a jump.
        self._before: Sequence[tuple[float, float]] | None = None

    @property
    def state(self) -> State:
        raise NotImplementedError

    def names(self) -> Mapping[int, str]:
        raise NotImplementedError

    def advance(self) -> list[Event]:
        raise NotImplementedError

    def rewind(self, ticks: int) -> None:
        raise NotImplementedError

    def step_back(self) -> None:
        self.rewind(1)

    def is_held(self) -> bool:
        """The game stands still for some reason of the subclass's own."""
        raise NotImplementedError

    def is_stepping(self) -> bool:
        return False

    def own_players(self) -> tuple[int, ...]:
        return ()

    def hint_rows(self) -> tuple[Sequence[Hint], Sequence[Hint]]:
        raise NotImplementedError

    def draw_bar(self, canvas: Canvas, box: Box) -> None:
        raise NotImplementedError

    @property
    def rewinding(self) -> bool:
        return self._rewind_from_s is not None and self.app.now_s >= self._rewind_from_s

    @property
    def running(self) -> bool:
        free = not self.paused and self._rewind_from_s is None and self.app.top is self
        return free and not self.is_held()

    def jumped(self) -> None:
        """The state is not the tick after the one last drawn."""
        self._before = None

    def handle(self, event: Input) -> None:
        if _ends_rewind(event):
            self._rewind_from_s = None
        elif not isinstance(event, Press):
            return
        elif event.means(Action.REWIND):
            self._begin_rewind()
        elif event.means(Action.PAUSE):
            self.toggle_pause()
        elif event.means(Action.SLOWER, Action.FASTER):
            self.pace.shift(1 if event.means(Action.FASTER) else -1)
        elif event.means(Action.OVERLAY):
            self.plans_shown = not self.plans_shown

    def prepare(self) -> bool:
        return self.app.speaker.prepare() | self.view.prepare()

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def update(self, now_s: float) -> None:
        rate = _REWIND_RATE if self.rewinding else int(self.running)
        ticks = self.pace.ticks_due(now_s, rate)
        audible = self.running and self.pace.speed <= _LOUDEST_SPEED
        if not self.rewinding:
            for _ in range(ticks):
                self._before = positions_of(self.state)
                events = self.advance()
                if audible:
                    self.app.speaker.play(events)
        elif ticks:
            self.rewind(ticks)
        if not self.running:
            self.jumped()
        if self.app.top is self:
            self.app.speaker.follow(self.state if audible else None)

    def draw(self, canvas: Canvas) -> None:
        surface, rows = canvas.surface, self.hint_rows()
        window = canvas.part(surface.get_rect())
        heights = (hints_height(window, self.app, hints, window.page.width) for hints in rows)
        controls = window.page.cut_bottom(_BAR_HEIGHT + sum(heights) + 1)[0]
        above = max(1, window.px(controls.top))
        self.view.draw(surface.subsurface(0, 0, surface.width, above), self.picture())
        window.fill(controls, palette.PANEL, 0)
        self.draw_bar(window, controls.inset(8).cut_top(_BAR_HEIGHT)[0])
        for hints in reversed(rows):
            area = draw_hints(window, self.app, hints, controls)
            controls = area._replace(height=area.height + BUTTON_GAP)

    def pace_text(self) -> str:
        if self.rewinding:
            return "Rewind"
        speed = f"{self.pace.speed:g}\N{MULTIPLICATION SIGN}"
        return f"Paused {speed}" if self.paused else speed

    def cover(self) -> None:
        self._rewind_from_s = None
        self.app.speaker.follow(None)

    def close(self) -> None:
        self.app.speaker.follow(None)

    def _begin_rewind(self) -> None:
        self._rewind_from_s = self.app.now_s
        if self.paused or self.is_stepping():
            self._rewind_from_s += _HOLD_S
            self.step_back()

    def picture(self) -> Picture:
        state, preferences = self.state, self.app.preferences
        positions = positions_of(state)
        if self._before is not None:
            positions = interpolate(self._before, positions, self.pace.fraction)
        return Picture(
            state,
            state,
            positions,
            self.app.now_s,
            self.names(),
            own_players=self.own_players(),
            high_score=None,
            colour_blind=preferences.colour_blind_marks,
            reduced_flashing=preferences.reduced_flashing,
            overlay=self.plans_shown,
        )


def _ends_rewind(event: Input) -> bool:
    """A click on a hint is a press and a release at once, so that hold ends with the button."""
    if isinstance(event, Release):
        return event.means(Action.REWIND) and event.device != POINTER
    return isinstance(event, Pointer) and event.touch in (Touch.UP, Touch.CANCEL)
