"""The title screen: the cast and the point values, around a bot playing."""

from typing import Final

from pacnet_client.audio import sounds
from pacnet_client.input.actions import is_pad
from pacnet_client.input.events import Input, Pointer, Press, Touch
from pacnet_client.offline.pace import Pace
from pacnet_client.online.smoothing import positions_of
from pacnet_client.render import palette, sprites
from pacnet_client.render.game_view import GameView
from pacnet_client.render.picture import Picture
from pacnet_client.ui.app import App
from pacnet_client.ui.canvas import PAGE_HEIGHT, PAGE_WIDTH, Canvas
from pacnet_client.ui.logo import draw_logo
from pacnet_client.ui.scene import Scene
from pacnet_shared.geometry import RIGHT
from pacnet_shared.match import Match
from pacnet_shared.mazes.shipped import classic
from pacnet_shared.rules.scoring import DOT_POINTS, ENERGIZER_POINTS, FRUIT_POINTS, ghost_points
from pacnet_shared.rules.seats import GHOST_SEATS, SEAT_TABLE
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.setup import new_state
from pacnet_shared.rules.state import PLAY

_NICKNAMES: Final = ("", "Shadow", "Speedy", "Bashful", "Pokey")
_HABITS: Final = ("", "chases you", "heads you off", "cuts across", "loses his nerve")
_SIDE: Final = 80


class TitleScene(Scene):
    animated = True

    def __init__(self, app: App) -> None:
        self.app = app
        self.match = Match(new_state(Settings(), (classic(),), int(app.now_s * 1000)))
        # The logo hides READY, so there is nothing to see until they move.
        while self.match.state.phase != PLAY:
            self.match.advance()
        self._view = GameView()
        self._pace = Pace()
        # Starting mid-tick, frames at the tick rate take one each, and not none and then two.
        self._pace.fraction = 0.5

    def handle(self, event: Input) -> None:
        if isinstance(event, Press) or (isinstance(event, Pointer) and event.touch is Touch.DOWN):
            self.app.remove(self)

    def close(self) -> None:
        self.app.speaker.play_tune(None)

    def update(self, now_s: float) -> None:
        self.app.speaker.play_tune(sounds.TITLE)
        for _ in range(self._pace.ticks_due(now_s)):
            self.match.advance()

    def draw(self, canvas: Canvas) -> None:
        preferences, state, now_s = self.app.preferences, self.match.state, self.app.now_s
        canvas.clear()
        # A phone has room only for the game.
        page, roomy = canvas.page, not (canvas.narrow or canvas.short)
        page = page.centred(PAGE_WIDTH, PAGE_HEIGHT) if roomy else page
        board = canvas.rect(page.inset(_SIDE if roomy else 0))
        picture = Picture(
            state,
            state,
            positions_of(state),
            now_s,
            high_score=None,
            colour_blind=preferences.colour_blind_marks,
            reduced_flashing=preferences.reduced_flashing,
            side_panel=False,
        )
        room = canvas.surface.subsurface(board.clip(canvas.surface.get_rect()))
        self._view.draw(room, picture, canvas.display)
        sign = page.centred(158, 60)
        canvas.panel(sign)
        draw_logo(canvas, sign.middle, sign.top + 12, 3, now_s)
        if preferences.reduced_flashing or now_s % 1.2 < 0.85:
            button = "BUTTON" if is_pad(self.app.devices.latest) else "KEY"
            call = "TAP TO START" if canvas.touch else f"PRESS ANY {button}"
            canvas.text(call, sign.middle, sign.top + 43, align="centre")
        if roomy:
            sides = canvas.part(canvas.rect(page))
            self._draw_cast(sides, _SIDE / 2)
            self._draw_points(sides, PAGE_WIDTH - _SIDE / 2)

    def _draw_cast(self, canvas: Canvas, x: float) -> None:
        marks, frame = self.app.preferences.colour_blind_marks, sprites.ripple(self.app.now_s)
        for seat in GHOST_SEATS:
            y, colour = 61 * seat - 19, palette.SEAT_COLOURS[seat]
            canvas.sprite(sprites.ghost(canvas.px(24), colour, RIGHT, frame, seat * marks), x, y)
            canvas.text(_NICKNAMES[seat].upper(), x, y + 14, colour, "centre")
            canvas.text(f'"{SEAT_TABLE[seat].name.upper()}"', x, y + 24, colour, "centre")
            canvas.label(_HABITS[seat], x, y + 33, palette.GREY, "centre", 8)

    def _draw_points(self, canvas: Canvas, x: float) -> None:
        size = canvas.px(16)
        prizes = [
            (sprites.disc(canvas.px(3)), DOT_POINTS),
            (sprites.disc(canvas.px(8)), ENERGIZER_POINTS),
            (sprites.frightened_ghost(size), f"{ghost_points(1)}+"),
            *((sprites.fruit(size, kind), points) for kind, points in enumerate(FRUIT_POINTS)),
        ]
        canvas.text("POINTS", x, 31, palette.DOT, "centre")
        for row, (image, points) in enumerate(prizes):
            y = 54 + row * 20.5
            canvas.sprite(image, x - 18, y)
            canvas.text(str(points), x - 3, y - 3.5)
