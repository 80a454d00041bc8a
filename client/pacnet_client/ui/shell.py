"""One frame: read the input, hand it to the top scene, update every scene, and draw."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePath
from typing import Final

import pygame

from pacnet_client.input.actions import POINTER, Action
from pacnet_client.input.events import Input, Pointer, Press
from pacnet_client.online.destination import CommandFailed
from pacnet_client.render import palette
from pacnet_client.render.display import Display
from pacnet_client.ui.app import App
from pacnet_client.ui.canvas import HIGHLIGHT, Canvas
from pacnet_client.ui.dialogs import Dialog, confirm
from pacnet_client.ui.pointing import Pointing
from pacnet_client.ui.scene import Scene
from pacnet_client.ui.words import sentence
from pacnet_shared.errors import PacnetError

# While nothing moves.
_IDLE_DRAW_HZ: Final = 8
_CURSOR_S: Final = 1.5
_TOAST_SIZE: Final = 9
# A frame that cost this many times the usual has done enough.
_SLOW_FRAME: Final = 1.5


class Shell:
    """The platform's loop calls `frame` until no scene is left."""

    def __init__(self, app: App, open_file: Callable[[App, PurePath], None] | None = None) -> None:
        """`open_file` is given whatever is dropped on the window."""
        self._app = app
        self._open_file = open_file
        self._window = app.platform.window
        self._redraw_s = self._cursor_until_s = 0.0
        self._stack_changes = self._turns = 0
        self._typing = self._has_time_to_spare = False
        self._pointing = Pointing()
        app.devices.set_typing(False)

    @property
    def is_moving(self) -> bool:
        """Frames are wanted at the display's rate."""
        scenes = self._app.scenes.visible()
        return self._pointing.is_gliding or any(scene.animated for scene in scenes)

    def start(self, *scenes: Scene) -> None:
        """The last is on top."""
        app = self._app
        for scene in scenes:
            app.push(scene)
        if problem := app.platform.settings.problem:
            app.push(Dialog(app, "Settings", problem, colour=palette.ORANGE))

    def frame(self, events: Sequence[pygame.Event] | None = None) -> None:
        """`events` are for a platform that has taken them from pygame's queue to look at."""
        app, events = self._app, pygame.event.get() if events is None else events
        app.now_s = now_s = app.platform.now_s()
        for event in events:
            self._read(event)
            self._hand_over_inputs()
        if (repeat := app.devices.repeat(now_s)) and app.scenes and app.top.repeats:
            app.inputs.append(repeat)
        self._hand_over_inputs()
        for scene in app.scenes:
            scene.update(now_s)
        if not app.scenes:
            return
        self._follow_stack()
        self._show_cursor()
        self._pointing.update(now_s)
        self._has_time_to_spare = True
        if now_s >= self._redraw_s or self.is_moving:
            self._redraw_s = now_s + 1 / _IDLE_DRAW_HZ
            self._draw(app.scenes.visible())
            app.frame_costs_s.append(cost_s := app.platform.now_s() - now_s)
            usual_s = sorted(app.frame_costs_s)[len(app.frame_costs_s) // 2]
            self._has_time_to_spare = self.is_moving and cost_s <= _SLOW_FRAME * usual_s
            self._window.present()

    def prepare(self, seconds: float) -> None:
        """For the loop to call once a frame is on show: scenes get ahead with slow work."""
        if not self._has_time_to_spare:
            return
        app = self._app
        until_s = app.platform.now_s() + seconds
        # They take turns, from one frame to the next too.
        busy = deque(app.scenes)
        self._turns += 1
        busy.rotate(self._turns)
        while busy and app.platform.now_s() < until_s:
            if (scene := busy.popleft()).prepare():
                busy.append(scene)

    def _read(self, event: pygame.Event) -> None:
        app = self._app
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self._ask_to_quit()
        elif event.type == pygame.WINDOWRESIZED:
            self._redraw_s = 0.0
            if not app.preferences.full_screen:
                app.preferences.window = list(self._window.size)
        elif self._open_file and event.type == pygame.DROPFILE and app.scenes:
            self._redraw_s = 0.0
            with self._showing_errors():
                self._open_file(app, PurePath(event.file))
        else:
            app.inputs += app.devices.read(event, app.now_s, self._window)

    def _hand_over_inputs(self) -> None:
        app = self._app
        while app.inputs and app.scenes:
            event, app.input_s = app.inputs.popleft(), app.now_s
            self._follow_stack()
            self._redraw_s = 0.0
            with self._showing_errors():
                if not self._clicked(event) and not self._hotkey(event):
                    app.top.handle(event)

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        try:
            yield
        except CommandFailed:
            raise
        except PacnetError as error:
            self._app.push(Dialog(self._app, "Sorry", sentence(str(error)), colour=palette.ORANGE))

    def _ask_to_quit(self) -> None:
        app, warning = self._app, self._app.scenes.quit_warning()
        if not warning:
            app.quit()
        elif not (isinstance(app.top, Dialog) and app.top.message == warning):
            confirm(app, "Quit?", warning, "Quit", app.quit)

    def _clicked(self, event: Input) -> bool:
        if not isinstance(event, Pointer):
            return False
        self._cursor_until_s = self._app.now_s + _CURSOR_S
        return self._pointing.handle(event, self._app.canvas, self._app.now_s)

    def _hotkey(self, event: Input) -> bool:
        app = self._app
        if not isinstance(event, Press) or not app.top.hotkeys:
            return False
        # No binding may take away a way through the menus.
        if not app.top.steering and event.means(Action.CONFIRM, Action.BACK):
            return False
        if event.means(Action.FULL_SCREEN):
            app.toggle_full_screen()
        elif event.means(Action.SOUND):
            app.toggle_sound()
        return event.means(Action.FULL_SCREEN, Action.SOUND) and event.direction is None

    def _show_cursor(self) -> None:
        """A mouse that is lying still would hide part of the maze."""
        app = self._app
        in_use = app.devices.latest == POINTER or app.now_s < self._cursor_until_s
        wanted = in_use or not app.top.steering
        if wanted != pygame.mouse.get_visible():
            pygame.mouse.set_visible(wanted)

    def _follow_stack(self) -> None:
        app = self._app
        if app.scenes.changes == self._stack_changes:
            return
        self._stack_changes, self._redraw_s = app.scenes.changes, 0.0
        app.canvas.targets.clear()
        self._pointing.forget()
        if app.top.typing != self._typing:
            self._typing = app.top.typing
            app.devices.set_typing(self._typing)

    def _draw(self, visible: list[Scene]) -> None:
        app, window = self._app, self._window
        canvas = app.canvas = Canvas(window.surface, Display(window.density, window.touch))
        if visible[0].overlay:
            canvas.clear()
        for scene in visible:
            canvas.targets.clear()
            scene.draw(canvas)
        self._pointing.draw(canvas)
        if app.now_s < app.toast_until_s:
            _draw_toast(canvas, app.toast_text)
        window.edit_text(canvas.targets.text_box)


def _draw_toast(window: Canvas, text: str) -> None:
    canvas = window.part(window.targets.toast_rect or window.surface.get_rect())
    room = canvas.page.width - 12
    lines = canvas.wrap(text, room, _TOAST_SIZE)
    width = max((canvas.label_width(line, _TOAST_SIZE) for line in lines), default=0) + 12
    box = canvas.page.centred(width)._replace(height=len(lines) * (_TOAST_SIZE + 1) + 4)
    canvas.fill(box, HIGHLIGHT, 7)
    canvas.paragraph(text, box.middle, 3, room, align="centre", size=_TOAST_SIZE)
