"""Screens of other shapes for the real app, fingers to touch them, and the faults of a frame."""

from itertools import combinations
from typing import NamedTuple

import pygame

from pacnet_client.render import font, labels
from pacnet_client.ui.canvas import Canvas

LEAST_TAP_POINTS = 44
LEAST_TYPE_POINTS = 12
# The type size of a label of size 1, and of a font whose capitals are as tall as the pixel font's.
_LABEL_TYPE_PX = 1.3 * 11 / 16
_PIXEL_TYPE_PX = font.CAP_HEIGHT / 0.72


class Shape(NamedTuple):
    width: int
    height: int
    density: int
    touch: bool

    def __str__(self):
        return f"{self.width}x{self.height}"


UPRIGHT = Shape(390, 844, 2, True)
SIDEWAYS = Shape(844, 390, 2, True)
LAPTOP = Shape(1366, 768, 1, False)
# What a small phone's browser leaves between its own bars.
SMALL_UPRIGHT = Shape(360, 600, 1, True)
SMALL_SIDEWAYS = Shape(667, 330, 3, True)
SHAPES = (UPRIGHT, SIDEWAYS, LAPTOP, SMALL_UPRIGHT, SMALL_SIDEWAYS)


class Words(NamedTuple):
    text: str
    # Where the letters are, without the space that a line has above and below them.
    rect: pygame.Rect
    type_px: float
    cut_short: bool


class Screen:
    """Stands in for the window, and notes what each frame shows."""

    def __init__(self, ui, monkeypatch, shape):
        self.ui = ui
        self.text_box = None
        self.words, self._drawn = [], []
        self.tap_sizes, self._sizes = [], []
        self.turn_to(shape)
        window = type(ui.desktop.window)
        for name in ("surface", "size", "density", "touch"):
            monkeypatch.setattr(window, name, property(lambda _, name=name: getattr(self, name)))
        monkeypatch.setattr(window, "edit_text", lambda _, box: setattr(self, "text_box", box))
        monkeypatch.setattr(window, "present", lambda _: self._present())
        _after(monkeypatch, font, "draw_text", self._note_text)
        _after(monkeypatch, labels, "draw_label", self._note_label)
        _after(monkeypatch, Canvas, "hotspot", self._note_hotspot)
        _after(monkeypatch, Canvas, "dim", lambda *_: self._cover(self.surface.get_rect()))
        _after(monkeypatch, Canvas, "fill", self._note_fill)

    def turn_to(self, shape):
        self.size, self.density, self.touch = shape[:2], shape.density, shape.touch
        self.surface = pygame.Surface([side * shape.density for side in self.size])

    def finger(self, kind, pos, finger=0, **fields):
        x, y = pos[0] / self.surface.width, pos[1] / self.surface.height
        self.ui.post(kind, finger_id=finger, x=x, y=y, **fields)

    def tap_at(self, pos, finger=0):
        if self.touch:
            self.finger(pygame.FINGERDOWN, pos, finger)
            self.finger(pygame.FINGERUP, pos, finger)
        else:
            self.ui.click_at(pos)

    def find(self, text):
        return next((w.rect for w in self.words[::-1] if w.text.lower() == text.lower()), None)

    def tap(self, text, finger=0):
        """On these words, once any list has been dragged far enough to show them."""
        for _ in range(20):
            if rect := self.find(text):
                return self.tap_at(rect.center, finger)
            if not self.scroll():
                break
        raise AssertionError(f"{text!r} is not on the screen: {[w.text for w in self.words]}")

    def drag(self, start, end, finger=0):
        """The finger comes to rest before it lifts."""
        self.finger(pygame.FINGERDOWN, start, finger)
        self.finger(pygame.FINGERMOTION, end, finger)
        self.ui.wait(0.2)
        self.finger(pygame.FINGERUP, end, finger)

    def scroll(self):
        """Whether that has brought anything new into view."""
        before = {each.text for each in self.words}
        for area in list(self.ui.app.canvas.targets.drag_areas):
            if self.touch:
                self.drag(area.rect.move(0, -1).midbottom, area.rect.move(0, 40).midtop)
            else:
                self.tap_at(area.rect.move(5, -5).bottomright)
        return not before.issuperset(each.text for each in self.words)

    def faults(self):
        """All that would make the last frame hard to read or to use."""
        whole, faults = self.surface.get_rect(), []
        for each in self.words:
            if not whole.contains(each.rect):
                faults.append(f"{each.text!r} is off the screen")
            if each.type_px < LEAST_TYPE_POINTS * self.density:
                faults.append(f"{each.text!r} is {each.type_px / self.density:.1f}-point type")
        for one, other in combinations(self.words, 2):
            # The logo is drawn twice, for its shadow.
            if one.rect.colliderect(other.rect) and one.text != other.text:
                faults.append(f"{one.text!r} lies over {other.text!r}")
        spots = [spot.rect for spot in self.ui.app.canvas.targets.hotspots]
        faults += [f"a button at {rect} is off the screen" for rect in spots if rect not in whole]
        if self.touch:
            least = LEAST_TAP_POINTS * self.density
            # A list's edge may hide part of a row, so rows go by the size that was asked for.
            lists = [area.rect for area in self.ui.app.canvas.targets.drag_areas]
            sizes = self.tap_sizes + [rect.size for rect in spots if rect.collidelist(lists) < 0]
            faults += [f"a button is {size}" for size in sizes if min(size) < least]
            # Rounding may make neighbours share a line of pixels.
            pairs = combinations((rect.inflate(-2, -2) for rect in spots), 2)
            faults += [f"buttons at {a} and {b} overlap" for a, b in pairs if a.colliderect(b)]
        return faults

    def _present(self):
        self.words, self._drawn = self._drawn, []
        self.tap_sizes, self._sizes = self._sizes, []

    def _cover(self, rect):
        self._drawn = [each for each in self._drawn if not each.rect.colliderect(rect)]

    def _note_fill(self, _, canvas, box, *__):
        self._cover(canvas.rect(box).move(canvas.surface.get_abs_offset()))

    def _note_hotspot(self, _, canvas, box, *__):
        # A box that is off the surface would otherwise be clipped without a trace.
        rect, clip = canvas.rect(box), canvas.surface.get_clip()
        off = clip == canvas.surface.get_rect() and rect not in clip.inflate(2, 2)
        self._sizes.append((0, 0) if off else rect.size)

    def _note_text(self, box, surface, text, _, scale, *__):
        self._note(surface, Words(text, box, scale * _PIXEL_TYPE_PX, False))

    def _note_label(self, box, surface, text, _, size_px, *__):
        cut_short = labels.label_size(text, size_px)[0] > box.width
        letters = box.inflate(-2, -box.height // 4)
        self._note(surface, Words(text, letters, size_px * _LABEL_TYPE_PX, cut_short))

    def _note(self, surface, words):
        clip = surface.get_clip()
        scrolling = clip != surface.get_rect()
        hidden = scrolling and not clip.top <= words.rect.top < words.rect.bottom <= clip.bottom
        if words.text.strip() and surface.get_abs_parent() is self.surface and not hidden:
            self._drawn.append(words._replace(rect=words.rect.move(surface.get_abs_offset())))


def _after(monkeypatch, owner, name, note):
    """Has `note` called with each call's result and positional arguments."""
    original = getattr(owner, name)

    def noting(*args, **kwargs):
        result = original(*args, **kwargs)
        note(result, *args)
        return result

    monkeypatch.setattr(owner, name, noting)
