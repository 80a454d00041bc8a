"""The main loop: a stack of scenes, one window, and the network pumped between frames."""

import signal
import time
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Final

import pygame

from pacnet_client.audio.speaker import Speaker
from pacnet_client.desktop.folders import Folders, user_folders
from pacnet_client.desktop.settings_file import SettingsFile
from pacnet_client.desktop.window import Window
from pacnet_client.input.actions import POINTER, Action
from pacnet_client.input.devices import Devices
from pacnet_client.input.events import Input, Pointer, Press, Release, Touch
from pacnet_client.online.destination import CommandFailed
from pacnet_client.render import palette
from pacnet_client.ui.canvas import HIGHLIGHT, MIDDLE, Canvas
from pacnet_client.ui.dialogs import Dialog, confirm
from pacnet_client.ui.preferences import FULL_VOLUME
from pacnet_client.ui.scene import Scene
from pacnet_client.ui.words import sentence
from pacnet_shared.errors import PacnetError

if TYPE_CHECKING:
    from pacnet_client.desktop.connection import Connection
    from pacnet_client.desktop.known_servers import Keyring
    from pacnet_client.desktop.network import Network
    from pacnet_client.online.address import Address
    from pacnet_client.online.session import Session

# While nothing moves, input is looked for at one rate and the picture redrawn at the other.
_IDLE_POLL_HZ: Final = 40
_IDLE_DRAW_HZ: Final = 8
_TOAST_S: Final = 2.2
_CURSOR_S: Final = 1.5


class App:
    def __init__(
        self, folders: Folders | None = None, clock: Callable[[], float] = time.perf_counter
    ) -> None:
        self.folders = folders or user_folders()
        self._file = SettingsFile(self.folders.config)
        self.preferences = self._file.preferences
        self.window = Window(self.preferences.window, self.preferences.vsync)
        if self.preferences.full_screen:
            self.window.set_full_screen(True)
        self.canvas = Canvas(self.window.surface)
        self.devices = Devices(self.preferences.keys)
        self.speaker = Speaker(self._loudness())
        self.scenes: list[Scene] = []
        self._clock = clock
        # The time of this frame.
        self.now_s = clock()
        # What recent frames cost, without presenting them or waiting.
        self.frame_costs_s: deque[float] = deque([0.0], maxlen=60)
        self.toast_text = ""
        self._toast_until_s = 0.0
        self._redraw_s = self._cursor_until_s = 0.0
        self._typing = False
        self._network: Network | None = None
        pygame.key.stop_text_input()

    def start(self, *scenes: Scene) -> None:
        for scene in scenes:
            self.push(scene)
        if self._file.problem:
            self.push(Dialog(self, "Settings", self._file.problem, colour=palette.ORANGE))

    def run(self, *scenes: Scene) -> int:
        """Show these, the last on top, until none is left. Returns the exit status."""
        # An exception from a handler could land inside Twisted, which would log it and go on.
        signals: list[int] = []
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda received, _: signals.append(received))
        try:
            self.start(*scenes)
            due_s = self._clock()
            while self.scenes and not signals:
                self.frame()
                moving = any(scene.animated for scene in self._visible())
                due_s += 1 / (self.window.refresh_hz if moving else _IDLE_POLL_HZ)
                # A slow frame is not made up for by hurrying the next ones.
                due_s = max(due_s, self._clock())
                self.wait(due_s)
        finally:
            self.close()
        if signal.SIGINT in signals:
            raise KeyboardInterrupt
        return 0

    def frame(self) -> None:
        events = pygame.event.get()
        self.now_s = now_s = self._clock()
        for event in events:
            self._read(event)
        if (repeat := self.devices.repeat(now_s)) and self.scenes and self.top.repeats:
            self.dispatch(repeat)
        for scene in list(self.scenes):
            if scene in self.scenes:
                scene.update(now_s)
        self._show_cursor()
        visible = self._visible()
        if visible and (now_s >= self._redraw_s or any(scene.animated for scene in visible)):
            self._redraw_s = now_s + 1 / _IDLE_DRAW_HZ
            self._draw(visible)
            self.frame_costs_s.append(self._clock() - now_s)
            self.window.present()

    def wait(self, until_s: float) -> None:
        left_s = max(0.0, until_s - self._clock())
        if self._network is None:
            time.sleep(left_s)
        else:
            self._network.pump(left_s)

    def go_online(self) -> "Network":
        """Twisted takes longer to load than all the rest, so the title does not wait for it."""
        from pacnet_client.desktop.network import Network

        self._network = self._network or Network()
        return self._network

    def dial(
        self, address: "Address", session: "Session", pinned: str | None, keyring: "Keyring | None"
    ) -> "Connection":
        from pacnet_client.desktop.connection import Connection

        reactor = self.go_online().reactor
        return Connection(reactor, address, session, fingerprint=pinned, keyring=keyring)

    def hang_up(self, connection: "Connection") -> None:
        self.go_online().say_goodbye(connection)

    def close(self) -> None:
        self.quit()
        self.window.close()

    @property
    def top(self) -> Scene:
        return self.scenes[-1]

    def push(self, scene: Scene) -> None:
        if self.scenes:
            self.top.cover()
        self.scenes.append(scene)
        self._stack_changed()

    def insert_above(self, below: Scene, scene: Scene) -> None:
        """Any dialog that is open stays on top."""
        self.scenes.insert(self.scenes.index(below) + 1, scene)
        self._stack_changed()

    def remove(self, scene: Scene) -> None:
        """Close `scene`, and whatever was opened over it."""
        while scene in self.scenes:
            self.scenes.pop().close()
        self._stack_changed()

    def replace(self, old: Scene, new: Scene) -> None:
        self.remove(old)
        self.push(new)

    def quit_warning(self) -> str:
        return "".join(scene.quit_warning() for scene in self.scenes)

    def ask_to_quit(self) -> None:
        warning = self.quit_warning()
        if not warning:
            self.quit()
        elif not (isinstance(self.top, Dialog) and self.top.message == warning):
            confirm(self, "Quit?", warning, "Quit", self.quit)

    def quit(self) -> None:
        if self.scenes:
            self.remove(self.scenes[0])
        self.save_preferences()

    def dispatch(self, event: Input) -> None:
        if not self.scenes:
            return
        self._redraw_s = 0.0
        if isinstance(event, Pointer):
            self._cursor_until_s = self.now_s + _CURSOR_S
        try:
            if not self._clicked(event) and not self._hotkey(event):
                self.top.handle(event)
        except CommandFailed:
            raise
        except PacnetError as error:
            self.push(Dialog(self, "Sorry", sentence(str(error)), colour=palette.ORANGE))

    def act(self, action: Action) -> None:
        """As if the key for `action` had been tapped."""
        self.dispatch(Press(frozenset({action}), POINTER))
        self.dispatch(Release(frozenset({action}), POINTER))

    def toast(self, text: str) -> None:
        self.toast_text, self._toast_until_s = text, self.now_s + _TOAST_S

    def blip(self) -> None:
        self.speaker.blip()

    def save_preferences(self) -> None:
        self.speaker.set_volume(self._loudness())
        try:
            self._file.save()
        except PacnetError as error:
            self.toast(str(error))

    def toggle_sound(self) -> None:
        self.preferences.sound = not self.preferences.sound
        self.toast("Sound on" if self.preferences.sound else "Sound off")
        self.save_preferences()

    def toggle_full_screen(self) -> None:
        self.preferences.full_screen = not self.preferences.full_screen
        self.window.set_full_screen(self.preferences.full_screen)
        self.save_preferences()

    def _loudness(self) -> float:
        return self.preferences.volume / FULL_VOLUME if self.preferences.sound else 0.0

    def _read(self, event: pygame.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.ask_to_quit()
        elif event.type == pygame.WINDOWRESIZED:
            self._redraw_s = 0.0
            if not self.preferences.full_screen:
                self.preferences.window = list(self.window.size)
        else:
            for each in self.devices.read(event, self.now_s, self.window.density):
                self.dispatch(each)

    def _clicked(self, event: Input) -> bool:
        if not isinstance(event, Pointer) or not (spot := self.canvas.hotspot_at(event.pos)):
            return False
        if event.touch is Touch.MOVE and spot.hover is not None:
            spot.hover()
        elif event.touch is Touch.DOWN:
            spot.click()
        return event.touch is Touch.DOWN

    def _hotkey(self, event: Input) -> bool:
        if not isinstance(event, Press) or not self.top.hotkeys:
            return False
        if event.means(Action.FULL_SCREEN):
            self.toggle_full_screen()
        elif event.means(Action.SOUND) or (
            self.top.steering and self.devices.keyboard.toggles_sound(event)
        ):
            self.toggle_sound()
        # S still steers, so that a first move downwards is not lost.
        return event.means(Action.FULL_SCREEN, Action.SOUND)

    def _show_cursor(self) -> None:
        """A mouse that is lying still would hide part of the maze."""
        in_use = self.devices.latest == POINTER or self.now_s < self._cursor_until_s
        wanted = in_use or not (self.scenes and self.top.steering)
        if wanted != pygame.mouse.get_visible():
            pygame.mouse.set_visible(wanted)

    def _stack_changed(self) -> None:
        self._redraw_s = 0.0
        self.canvas.hotspots.clear()
        # An input method would swallow the steering keys, so it is on only in text fields.
        typing = bool(self.scenes) and self.top.typing
        if typing != self._typing:
            self._typing = typing
            (pygame.key.start_text_input if typing else pygame.key.stop_text_input)()

    def _visible(self) -> list[Scene]:
        """The top scene, and under an overlay the full scene that it belongs to."""
        full = [scene for scene in self.scenes if not scene.overlay][-1:]
        return full + [scene for scene in self.scenes[-1:] if scene.overlay]

    def _draw(self, visible: list[Scene]) -> None:
        canvas = self.canvas = Canvas(self.window.surface)
        if visible[0].overlay:
            canvas.clear()
        for scene in visible:
            canvas.hotspots.clear()
            scene.draw(canvas)
        if self.now_s < self._toast_until_s:
            width = min(360, canvas.label_width(self.toast_text)) + 16
            canvas.fill((MIDDLE - width / 2, 250, width, 16), HIGHLIGHT, 8)
            canvas.label(self.toast_text, MIDDLE, 253.5, align="centre", width=360)
