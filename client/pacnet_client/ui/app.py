"""What every scene is handed: the other scenes, the player's preferences, and the platform."""

from collections import deque
from typing import Final

from pacnet_client.audio.speaker import Speaker
from pacnet_client.input.actions import POINTER, Action
from pacnet_client.input.devices import Devices
from pacnet_client.input.events import Input, Press, Release
from pacnet_client.render import labels
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.platform import Platform
from pacnet_client.ui.preferences import FULL_VOLUME
from pacnet_client.ui.scene import Scene
from pacnet_client.ui.stack import SceneStack
from pacnet_shared.errors import PacnetError

_TOAST_S: Final = 2.2


class App:
    def __init__(self, platform: Platform) -> None:
        self.platform = platform
        self.preferences = platform.settings.preferences
        labels.use_fonts(platform.fonts)
        self.scenes = SceneStack()
        self.devices = Devices(self.preferences.keys, self.preferences.buttons)
        self.speaker = Speaker(self._loudness())
        # Input that is waiting for the top scene.
        self.inputs: deque[Input] = deque()
        self.toast_text, self.toast_until_s = "", 0.0
        # On a platform with only one server: the code that last got us in.
        self.invite_code = ""
        # The shell keeps these up to date: the times of this frame and of the latest input, this
        # frame's canvas, and recent frames' costs.
        self.now_s = self.input_s = platform.now_s()
        self.canvas = Canvas(platform.window.surface)
        self.frame_costs_s: deque[float] = deque([0.0], maxlen=60)

    @property
    def top(self) -> Scene:
        return self.scenes.top

    def push(self, scene: Scene) -> None:
        self.scenes.push(scene)

    def remove(self, scene: Scene) -> None:
        self.scenes.remove(scene)

    def replace(self, old: Scene, new: Scene) -> None:
        self.remove(old)
        self.push(new)

    def quit(self) -> None:
        for scene in self.scenes:
            self.remove(scene)
        self.save_preferences()

    def act(self, action: Action) -> None:
        """As if the key for `action` had been tapped."""
        self.inputs += Press(frozenset({action}), POINTER), Release(frozenset({action}), POINTER)

    def toast(self, text: str) -> None:
        self.toast_text, self.toast_until_s = text, self.now_s + _TOAST_S

    def blip(self) -> None:
        self.speaker.blip()

    def save_preferences(self) -> None:
        self.speaker.set_volume(self._loudness())
        try:
            self.platform.settings.save()
        except PacnetError as error:
            self.toast(str(error))

    def toggle_sound(self) -> None:
        self.preferences.sound = not self.preferences.sound
        self.toast("Sound on" if self.preferences.sound else "Sound off")
        self.save_preferences()

    def toggle_full_screen(self) -> None:
        self.preferences.full_screen = not self.preferences.full_screen
        self.platform.window.set_full_screen(self.preferences.full_screen)
        self.save_preferences()

    def _loudness(self) -> float:
        return self.preferences.volume / FULL_VOLUME if self.preferences.sound else 0.0
