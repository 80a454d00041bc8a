"""The last catch, played again over the results."""

from dataclasses import replace
from typing import Final

from pacnet_client.input.actions import Action
from pacnet_client.input.events import Input, Press
from pacnet_client.offline.pace import Pace
from pacnet_client.online.last_catch import Clip
from pacnet_client.online.smoothing import interpolate, positions_of
from pacnet_client.render import palette
from pacnet_client.render.game_view import GameView
from pacnet_client.render.picture import Picture
from pacnet_client.scenes.room.sidebar import Messages, Note, draw_sidebar
from pacnet_client.ui.app import App
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.hints import Hint
from pacnet_client.ui.scene import Scene
from pacnet_client.ui.touch_pad import TouchPad
from pacnet_shared.rules.step import step

_SPEED: Final = 0.75


class ClipScene(Scene):
    """It closes by itself at the end. `ending` is the game's last picture, for its names."""

    animated = True

    def __init__(self, app: App, clip: Clip, ending: Picture) -> None:
        self.app = app
        self.state = clip.start.copy()
        self._log = iter(clip.log)
        # The game is over, so there is nothing left to hide from anyone.
        self._ending = replace(ending, own_players=(), is_live=False, high_score=None)
        self._before = positions_of(self.state)
        self._pace = Pace()
        self._view = GameView()

    def handle(self, event: Input) -> None:
        if isinstance(event, Press) and event.means(Action.BACK, Action.CONFIRM):
            self.app.remove(self)

    def update(self, now_s: float) -> None:
        for _ in range(self._pace.ticks_due(now_s, _SPEED)):
            commands = next(self._log, None)
            if commands is None:
                self.app.remove(self)
                return
            self._before = positions_of(self.state)
            self.app.speaker.play(step(self.state, commands))

    def draw(self, canvas: Canvas) -> None:
        positions = interpolate(self._before, positions_of(self.state), self._pace.fraction)
        picture = replace(
            self._ending,
            state=self.state,
            confirmed=self.state,
            positions=positions,
            now_s=self.app.now_s,
        )
        self._view.draw(canvas.surface, picture, canvas.display)
        caption, hints = (
            Messages([Note("The last catch, again", palette.YELLOW)], ()),
            [Hint(Action.BACK, "Back")],
        )
        draw_sidebar(canvas, self.app, self._view, caption, hints, TouchPad(), steers=False)
