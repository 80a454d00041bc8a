"""Plays the real app as a person would: posted events in, pixels and words out, on a fake clock."""

import os

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

import pygame
import pytest

from pacnet_client.desktop.discovery import Search
from pacnet_client.desktop.folders import Folders
from pacnet_client.desktop.platform import Desktop
from pacnet_client.render import font, labels
from pacnet_client.render.faces import NoFonts
from pacnet_client.render.patches import Patches
from pacnet_client.scenes.menus.dropped import open_dropped
from pacnet_client.ui.app import App
from pacnet_client.ui.shell import Shell

FRAME_S = 1 / 60
_WAIT_STEP_S = 0.1


def paint_afresh(_, surface, rect, paint, *values):
    """A patch that kept its picture would draw no words for the driver to see."""
    surface.fill("black", rect)
    return paint(surface.subsurface(rect.clip(surface.get_rect())), *values)


class Driver:
    def __init__(self, folder, monkeypatch):
        self.now_s = 100.0
        # Each piece of text in the last frame drawn, and where it is.
        self.words = []
        monkeypatch.setattr(font, "draw_text", self._noting(font.draw_text))
        monkeypatch.setattr(labels, "draw_label", self._noting(labels.draw_label))
        monkeypatch.setattr(Patches, "show", paint_afresh)
        # A room's first picture is drawn at once, as the words of a rehearsal would be noted too.
        monkeypatch.setattr(Desktop, "opening_frames", 0)
        self.desktop = Desktop(Folders(folder / "config", folder / "data"))
        self.desktop.now_s = lambda: self.now_s
        # No test may broadcast on this machine's network.
        self.desktop.search_lan = lambda: Search(targets=())
        self.desktop.fonts = NoFonts()
        self.app = App(self.desktop)
        self.shell = Shell(self.app, open_dropped)
        pygame.event.clear()

    def close(self):
        self.app.quit()
        self.desktop.window.close()

    def _noting(self, draw):
        def note(surface, text, *args, **kwargs):
            box = draw(surface, text, *args, **kwargs)
            self._drawn.append((text, box.move(surface.get_abs_offset())))
            return box

        self._drawn = []
        return note

    @property
    def top(self):
        return self.app.top

    @property
    def surface(self):
        return self.desktop.window.surface

    def start(self, *scenes):
        self.shell.start(*scenes)
        self.frames()

    def frames(self, count=1):
        for _ in range(count):
            self._frame(FRAME_S)

    def wait(self, seconds):
        for _ in range(round(seconds / _WAIT_STEP_S)):
            self._frame(_WAIT_STEP_S)

    def until(self, done, most_s=30):
        """`done` is a condition, or words that must be on the screen."""
        give_up_s = self.now_s + most_s
        while not (self.shows(done) if isinstance(done, str) else done()):
            assert self.now_s < give_up_s, f"waited in vain for {done}: {self.text}"
            self._frame(_WAIT_STEP_S)

    def pass_time(self, seconds):
        """Replaced where a server has to keep up."""
        self.now_s += seconds

    def _frame(self, seconds):
        self.pass_time(seconds)
        self._drawn = []
        self.shell.frame()
        self.words = self._drawn or self.words

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, fields))
        self.frames()

    def key_event(self, kind, position, letter=None, mod=0):
        """`position` is the key's name on a US keyboard; `letter` is what is printed on it."""
        letter = letter or position
        key = ord(letter) if len(letter) == 1 else 0
        self.post(kind, scancode=getattr(pygame, f"KSCAN_{position.upper()}"), key=key, mod=mod)

    def hold(self, position, letter=None):
        self.key_event(pygame.KEYDOWN, position, letter)

    def release(self, position, letter=None):
        self.key_event(pygame.KEYUP, position, letter)

    def tap(self, *positions):
        for position in positions:
            self.hold(position)
            self.release(position)

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)

    def pad(self, *buttons, pad=0):
        """Names are SDL's: "a", "start", "dpad_up"."""
        for name in buttons:
            button = getattr(pygame, f"CONTROLLER_BUTTON_{name.upper()}")
            self.post(pygame.CONTROLLERBUTTONDOWN, instance_id=pad, button=button)
            self.post(pygame.CONTROLLERBUTTONUP, instance_id=pad, button=button)

    def click_at(self, pos):
        self.post(pygame.MOUSEBUTTONDOWN, pos=pos, button=pygame.BUTTON_LEFT)
        self.post(pygame.MOUSEBUTTONUP, pos=pos, button=pygame.BUTTON_LEFT)

    def click(self, text):
        """Click on the topmost of these words."""
        boxes = [box for words, box in self.words if words == text]
        assert boxes, f"{text!r} is not on the screen: {self.text}"
        self.click_at(boxes[-1].center)

    def choose(self, label, pad=False):
        """Go down the top menu to this row, and confirm."""
        self.focus(label, pad)
        self.pad("a") if pad else self.tap("return")

    def focus(self, label, pad=False):
        for _ in self.top.rows():
            if self.top.menu.focused().label == label:
                return
            self.pad("dpad_down") if pad else self.tap("down")
        raise AssertionError(f"{label!r} is not in {[row.label for row in self.top.rows()]}")

    @property
    def text(self):
        return " ".join(words for words, _ in self.words)

    def shows(self, text):
        return text.lower() in self.text.lower()

    def pixels_of(self, colour, rect=None):
        area = self.surface.subsurface(rect) if rect else self.surface
        return pygame.mask.from_threshold(area, colour, (8, 8, 8)).count()


@pytest.fixture
def ui(tmp_path, monkeypatch):
    # Nothing that a test hosts may listen beyond this machine.
    monkeypatch.setenv("PACNET_BIND", "127.0.0.1")
    monkeypatch.setenv("PACNET_PORT", "0")
    monkeypatch.delenv("PACNET_PASSWORD", raising=False)
    driver = Driver(tmp_path, monkeypatch)
    yield driver
    driver.close()
