"""Practice on screen, and its menu."""

import math
import secrets
from collections.abc import Mapping, Sequence
from typing import Final

import pygame

from pacnet_client.input.actions import POINTER, Action
from pacnet_client.input.events import FocusLost, Input, Pointer, Press
from pacnet_client.input.stick import Stick
from pacnet_client.offline.practice import Practice
from pacnet_client.online.maze_choice import MazeChoice
from pacnet_client.render import palette
from pacnet_client.scenes.common.maze_picker import maze_row
from pacnet_client.scenes.common.maze_preview import fresh_seed, maze_of, random_maze
from pacnet_client.scenes.playback.controls import PlaybackScene
from pacnet_client.ui.app import App
from pacnet_client.ui.canvas import Box, Canvas
from pacnet_client.ui.dialogs import Popup
from pacnet_client.ui.hints import Hint, draw_buttons
from pacnet_client.ui.menu import Row, cycle, on_off
from pacnet_client.ui.touch_pad import PAD_SIZE, TouchPad
from pacnet_shared.geometry import RELEASED
from pacnet_shared.mazes.generator import RANDOM, is_random
from pacnet_shared.mazes.model import Maze
from pacnet_shared.mazes.shipped import classic
from pacnet_shared.rules.events import Event
from pacnet_shared.rules.modes import MODES, mode_of
from pacnet_shared.rules.seats import ANY_SEAT, PACMAN, SEAT_TABLE
from pacnet_shared.rules.settings import CHOICES
from pacnet_shared.rules.state import State

SPEEDS: Final = (0.25, 0.5, 0.75, 1)
_NOTICE_S: Final = 1.5
_LEVELS: Final = range(1, len(next(c.values for c in CHOICES if c.name == "start_level")) + 1)


class PracticeScene(PlaybackScene):
    """From the menu it opens on its own menu. Given a `practice`, it waits for the first move."""

    steering = True

    def __init__(
        self, app: App, practice: Practice | None = None, names: Mapping[int, str] | None = None
    ) -> None:
        """`names` are those of the replay that `practice` has taken over."""
        super().__init__(app, SPEEDS)
        self.practice = practice or Practice.from_start(classic(), 1, PACMAN, secrets.randbits(31))
        self._names = names or {}
        self.plans_shown = True
        self.paused = practice is not None
        self._menu_due = practice is None
        self._saved_s = -math.inf
        self._stick = Stick()
        self._touch_pad = TouchPad()

    @property
    def state(self) -> State:
        return self.practice.state

    def own_players(self) -> tuple[int, ...]:
        return (self.practice.player_id,)

    def names(self) -> Mapping[int, str]:
        return {**self._names, self.practice.player_id: self.app.preferences.name or "You"}

    def advance(self) -> list[Event]:
        return self.practice.advance()

    def rewind(self, ticks: int) -> None:
        self.practice.rewind(ticks)

    def step_back(self) -> None:
        if self.practice.stepping:
            self.practice.undo_move()
        else:
            super().step_back()

    def is_held(self) -> bool:
        return self.practice.is_waiting

    def is_stepping(self) -> bool:
        return self.practice.stepping

    def start_over(self, maze: Maze, level: int, mode: str = "") -> None:
        old, mode = self.practice, mode or self.state.settings.mode
        seat = MODES[mode].seats_for(old.seat)[0]
        self.practice = Practice.from_start(maze, level, seat, secrets.randbits(31), mode)
        self.practice.invincible, self.practice.stepping = old.invincible, old.stepping
        self.paused = False

    def open_menu(self) -> None:
        self.app.push(PracticeMenu(self.app, self))

    def toggle_stepping(self) -> None:
        self.practice.stepping = not self.practice.stepping
        self.paused = False

    def handle(self, event: Input) -> None:
        super().handle(event)
        if isinstance(event, Pointer):
            for each in self._touch_pad.handle(event, self.app.canvas.scale):
                self.handle(each)
        elif isinstance(event, FocusLost):
            self.paused = self.paused or not self.practice.stepping
        elif isinstance(event, Press):
            self._press(event)
        repeat = isinstance(event, Press) and event.repeat
        if not repeat and self._stick.handle(event):
            self.practice.steer(self._stick.direction)

    def update(self, now_s: float) -> None:
        if self._menu_due:
            self._menu_due = False
            self.app.push(PracticeMenu(self.app, self, is_first=True))
        super().update(now_s)

    def cover(self) -> None:
        super().cover()
        self._stick.release()
        self._touch_pad.release()
        self.practice.steer(RELEASED)

    def draw(self, canvas: Canvas) -> None:
        if canvas.touch:
            self._draw_for_phone(canvas)
            return
        super().draw(canvas)
        free, pad = self.view.free_rect, pygame.Rect()
        if self.app.devices.latest == POINTER:
            pad.width = pad.height = min(canvas.px(PAD_SIZE), free.width, free.height)
            pad.midbottom = free.midbottom
        self._touch_pad.draw(canvas.surface, pad)

    def _draw_for_phone(self, window: Canvas) -> None:
        """Laid out as a room's game is. What has no button is under Options."""
        self.view.draw(window.surface, self.picture(), window.display)
        self._touch_pad.draw(window.surface, self.view.pad_rect)
        hints = (
            Hint(Action.MENU, "Options"),
            Hint(Action.REWIND, "Undo" if self.practice.stepping else "Rewind", held=True),
            Hint(Action.SAVE_POINT, "Save"),
            Hint(Action.RETRY, "Retry"),
        )
        draw_buttons(window, self.app, hints, self.view)
        canvas = window.part(self.view.free_rect)
        area = canvas.page
        canvas.paragraph(self._advice(), area.middle, 0, area.width, align="centre", size=9)

    def hint_rows(self) -> tuple[Sequence[Hint], Sequence[Hint]]:
        stepping = self.practice.stepping
        return (
            [
                Hint(Action.REWIND, "Undo" if stepping else "Hold to rewind"),
                Hint(Action.SAVE_POINT, "Save point"),
                Hint(Action.RETRY, "Retry"),
                Hint(Action.STEP, "Run freely" if stepping else "Step mode"),
            ],
            [
                Hint(Action.PAUSE, "Play" if self.paused else "Pause"),
                Hint(Action.SLOWER, "Slower"),
                Hint(Action.FASTER, "Faster"),
                Hint(Action.OVERLAY, "Ghost plans"),
                Hint(Action.MENU, "Options"),
            ],
        )

    def draw_bar(self, canvas: Canvas, box: Box) -> None:
        left, top, width, _ = box
        canvas.label(self.pace_text(), left, top + 4, palette.YELLOW, size=9)
        canvas.label(self._advice(), left + width / 2, top + 4, palette.WHITE, "centre", 9)
        if self.practice.invincible:
            canvas.label("Invincible", left + width, top + 4, palette.GREEN, "right", 9)

    def _advice(self) -> str:
        if self.rewinding:
            return "" if self.practice.history_ticks else "This is as far back as it goes"
        if self.practice.is_over:
            return "Rewind, or retry from the save point"
        if self.app.now_s < self._saved_s + _NOTICE_S:
            return "Save point set"
        if self.paused:
            return f"You are {SEAT_TABLE[self.practice.seat].name}. Steer to play on"
        return "Each press of a direction moves one tile" if self.practice.stepping else "Practice"

    def _press(self, press: Press) -> None:
        practice = self.practice
        if press.direction is not None:
            self.paused = self.paused and press.repeat
            # A held key walks on, but never gets ahead of the picture.
            if practice.stepping and (practice.is_waiting or not press.repeat):
                practice.ask_move(press.direction)
        elif press.means(Action.MENU, Action.BACK):
            self.open_menu()
        elif press.means(Action.STEP):
            self.toggle_stepping()
        elif press.means(Action.CONFIRM):
            self.toggle_pause()
        elif press.means(Action.SAVE_POINT) and not practice.is_over:
            practice.save()
            self._saved_s = self.app.now_s
        elif press.means(Action.RETRY):
            practice.retry()
            self.jumped()


class TestPlayScene(PracticeScene):
    """The editor's: it starts at once, and one key leads back."""

    def __init__(self, app: App, maze: Maze) -> None:
        super().__init__(app, Practice.from_start(maze, 1, PACMAN, secrets.randbits(31)))
        self.paused = self.plans_shown = False

    def open_menu(self) -> None:
        self.app.remove(self)

    def hint_rows(self) -> tuple[Sequence[Hint], Sequence[Hint]]:
        first, second = super().hint_rows()
        return first, [*second[:-1], Hint(Action.MENU, "Back to the editor")]


class PracticeMenu(Popup):
    title = "Practice"
    message = "Another mode, maze or level starts a new game."

    def __init__(self, app: App, scene: PracticeScene, is_first: bool = False) -> None:
        super().__init__(app)
        self._scene, self._is_first = scene, is_first

    def back(self) -> None:
        """Before any play, one step back is the screen that practice was chosen from."""
        self.app.remove(self._scene if self._is_first else self)

    def rows(self) -> Sequence[Row]:
        scene = self._scene
        practice, state = scene.practice, scene.state
        return [
            Row("Play", lambda: self.app.remove(self)),
            Row("Mode", value=mode_of(state.settings).title, adjust=self._change_mode),
            Row("Seat", value=SEAT_TABLE[practice.seat].name, adjust=self._change_seat),
            maze_row(
                self.app,
                self._change_maze,
                [RANDOM if is_random(state.maze.name) else state.maze],
                in_turn=False,
            ),
            Row("Level", value=str(self._level()), adjust=self._change_level),
            Row("Invincible", value=on_off(practice.invincible), adjust=self._toggle_invincible),
            Row(
                "Step mode",
                value=on_off(practice.stepping),
                adjust=lambda _: scene.toggle_stepping(),
            ),
            Row("Speed", value=scene.pace_text(), adjust=scene.pace.shift),
            Row("Ghost plans", value=on_off(scene.plans_shown), adjust=self._toggle_plans),
            Row("Leave", lambda: self.app.remove(scene)),
        ]

    def _level(self) -> int:
        state = self._scene.state
        climbs = mode_of(state.settings).climbs_levels
        return min(state.level, _LEVELS[-1]) if climbs else state.settings.start_level

    def _change_mode(self, step: int) -> None:
        state = self._scene.state
        mode = cycle(list(MODES), state.settings.mode, step)
        self._scene.start_over(state.maze, self._level(), mode)

    def _change_seat(self, step: int) -> None:
        practice = self._scene.practice
        practice.take_seat(
            cycle(mode_of(practice.state.settings).seats_for(ANY_SEAT), practice.seat, step)
        )

    def _change_maze(self, mazes: Sequence[MazeChoice]) -> None:
        now_s, (choice,) = self.app.now_s, mazes
        maze = random_maze(fresh_seed(now_s)) if choice == RANDOM else maze_of(choice, None, now_s)
        assert maze is not None
        self._scene.start_over(maze, self._level())

    def _change_level(self, step: int) -> None:
        state = self._scene.state
        self._scene.start_over(state.maze, cycle(_LEVELS, self._level(), step))

    def _toggle_plans(self, _: int) -> None:
        self._scene.plans_shown = not self._scene.plans_shown

    def _toggle_invincible(self, _: int) -> None:
        practice = self._scene.practice
        practice.invincible = not practice.invincible
