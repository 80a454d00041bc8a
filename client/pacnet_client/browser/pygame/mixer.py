"""Sounds and channels, on Web Audio."""

import wave
from math import inf
from time import perf_counter
from typing import BinaryIO

from pacnet_client.browser import host
from pacnet_client.browser.pygame.errors import error


def init(frequency: int, channels: int, buffer: int, allowedchanges: int) -> None:
    """The browser chooses its own format and buffer."""
    if not host.has_audio():
        raise error("this browser has no Web Audio")


class Sound:
    def __init__(self, file: BinaryIO) -> None:
        """`file` is a WAV of 16-bit mono samples."""
        with wave.open(file) as reader:
            frames, rate_hz = reader.getnframes(), reader.getframerate()
            self.number = host.load_sound(reader.readframes(frames), rate_hz)
        self.length_s: float = frames / rate_hz

    def set_volume(self, value: float) -> None:
        host.set_sound_volume(self.number, value)


class Channel:
    def __init__(self, number: int) -> None:
        self._number = number
        self._busy_until_s = 0.0

    def play(self, sound: Sound, loops: int = 0) -> None:
        """Once, or with `loops` at -1 until it is stopped."""
        self._busy_until_s = inf if loops else perf_counter() + sound.length_s
        host.play_sound(self._number, sound.number, bool(loops))

    def stop(self) -> None:
        self._busy_until_s = 0.0
        host.stop_channel(self._number)

    def get_busy(self) -> bool:
        return perf_counter() < self._busy_until_s
