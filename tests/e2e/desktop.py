"""A real X display with nothing on it, for running `pacnet` as a player does."""

import mmap
import os
import shutil
import struct
import subprocess
import sys
import time

import pygame

AVAILABLE = bool(shutil.which("Xvfb") and shutil.which("xdotool"))
# Where an XWD file's header has its own size and its number of colour entries.
_XWD_HEADER = struct.Struct(">I72xI")
_XWD_COLOUR_BYTES = 12
# Only a failure waits this long, so it can be generous to a busy machine.
_PATIENCE_S = 45


class Desktop:
    """The display, with its own settings and data under `folder`. Servers stay on loopback."""

    def __init__(self, folder, size=(1024, 768)):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.size = folder, size
        self.game = None
        screen = f"{size[0]}x{size[1]}x24"
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-fbdir", str(folder)]
        self._server = subprocess.Popen(
            [*command, "-screen", "0", screen], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        display = int(self._server.stdout.readline())
        self.environment = {
            **{name: value for name, value in os.environ.items() if "PACNET_" not in name},
            "DISPLAY": f":{display}",
            "SDL_VIDEODRIVER": "x11",
            "SDL_AUDIODRIVER": "dummy",
            "XDG_CONFIG_HOME": str(folder / "config"),
            "XDG_DATA_HOME": str(folder / "data"),
            "XDG_CACHE_HOME": str(folder),
            "PACNET_BIND": "127.0.0.1",
            "PACNET_PORT": "0",
        }
        with (folder / "Xvfb_screen0").open("rb") as file:
            self._memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        self._memory.close()
        self._server.terminate()
        self._server.communicate()

    def start(self, *words):
        command = [sys.executable, "-m", "pacnet_client", *words]
        self.game = subprocess.Popen(command, env=self.environment, stderr=subprocess.PIPE)

    def stop(self):
        """Returns the game's exit status and what it printed."""
        game, self.game = self.game, None
        if game is None:
            return None
        game.terminate()
        _, printed = game.communicate(timeout=_PATIENCE_S)
        return game.returncode, printed.decode()

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        subprocess.run(command, env=self.environment, check=True, timeout=_PATIENCE_S)

    def keys(self, *keys):
        """Without the delay, SDL takes a second tap of the same key for auto-repeat."""
        self.xdotool("key", "--delay", 40, *keys)

    def focus(self):
        """Wait for the game to have the keyboard, which SDL takes if no window manager runs."""

        def has_focus():
            command = ["xdotool", "getwindowfocus", "-f", "getwindowpid"]
            answer = subprocess.run(command, env=self.environment, capture_output=True, check=False)
            return answer.stdout.split() == [b"%d" % self.game.pid]

        self.until(has_focus)

    def screenshot(self):
        header_bytes, colours = _XWD_HEADER.unpack_from(self._memory)
        first = header_bytes + colours * _XWD_COLOUR_BYTES
        pixels = self._memory[first : first + 4 * self.size[0] * self.size[1]]
        image = pygame.image.frombuffer(pixels, self.size, "BGRA")
        image.set_alpha(None)
        return image

    def pixels_of(self, colour):
        return pygame.mask.from_threshold(self.screenshot(), colour, (8, 8, 8, 255)).count()

    def until(self, done, most_s=_PATIENCE_S, every_s=0.05):
        give_up_s = time.monotonic() + most_s
        while not done():
            assert self.game is None or self.game.poll() is None, self.stop()
            assert time.monotonic() < give_up_s, "the screen never got there"
            time.sleep(every_s)
