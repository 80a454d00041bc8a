"""Text beyond Latin, in made-up fonts whose every glyph is a bar of its own height."""

import random
from pathlib import Path

import pygame
import pytest
from fontTools.ttLib import TTFont

from pacnet_client.render import labels
from pacnet_client.render.faces import Face, NoFonts, first_unbundled
from pacnet_client.render.reading_order import clusters, levels
from tests.client.made_fonts import make_font

ALEF, BET, GIMEL, BEH, THAI_KO = "\u05d0", "\u05d1", "\u05d2", "\u0628", "\u0e01"
SIZE_PX = 56
# Of an em at that size.
TENTH_PX = 5
JOINING = """
languagesystem arab dflt;
feature init { sub u00628 by first; } init;
feature medi { sub u00628 by middle; } medi;
feature fina { sub u00628 by last; } fina;
"""


class Installed:
    def __init__(self):
        self.revision = 0
        self._faces = {}

    def install(self, path, script, heights, features=""):
        face = Face(make_font(path, heights, features=features), script)
        self._faces |= dict.fromkeys(heights, face)
        self.revision += 1

    def face(self, char):
        return self._faces.get(char)


@pytest.fixture
def fonts(tmp_path):
    fonts = Installed()
    fonts.install(tmp_path / "hebrew.ttf", "Hebr", {ALEF: 1, BET: 2, GIMEL: 3})
    shapes = {BEH: 1, "first": 2, "middle": 3, "last": 4}
    fonts.install(tmp_path / "arabic.ttf", "Arab", shapes, JOINING)
    fonts.install(tmp_path / "han.ttf", "Hani", {"小": 4, "明": 5, THAI_KO: 11})
    labels.use_fonts(fonts)
    yield fonts
    labels.use_fonts(NoFonts())


def bars(text):
    """The heights of the shapes that are drawn, from the left. A digit or a capital is 7."""
    surface = pygame.Surface((600, 150), pygame.SRCALPHA)
    labels.draw_label(surface, text, (0, 50), SIZE_PX)
    shapes = sorted(pygame.mask.from_surface(surface).get_bounding_rects(), key=lambda r: r.left)
    return [round(shape.height / TENTH_PX) for shape in shapes]


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("小H明", [4, 7, 5]),
        (ALEF + BET + GIMEL, [3, 2, 1]),
        (f"{ALEF} {BET} 小明", [4, 5, 2, 1]),
        (f"{ALEF}{BET} H", [2, 1, 7]),
        (f"小 {ALEF} {BET} 明", [4, 2, 1, 5]),
        (f"小 {ALEF} 4 {BET} 明", [4, 2, 7, 1, 5]),
        (f"{BEH * 3} {BEH}", [1, 4, 3, 2]),
        (f"{BEH * 2}\u200c{BEH}", [1, 4, 2]),
        (THAI_KO, [11]),
    ],
    ids=[
        *("two fonts", "Hebrew", "in a Hebrew line", "a name in our sentence", "in a Latin line"),
        *("a number", "Arabic joins", "unless told not to", "taller than the line"),
    ],
)
def test_letters_have_their_shapes_and_places(fonts, text, seen):
    assert bars(text) == seen


@pytest.mark.parametrize(
    ("text", "expected"),
    [(f"{ALEF} 1.5%!", "1122221"), (f"{BEH} 1-2", "11212"), (f"a {ALEF}, 1. b", "001112000")],
)
def test_numbers_read_from_the_left_with_their_signs(text, expected):
    assert "".join(map(str, levels(text))) == expected


def test_with_no_font_different_names_look_different():
    labels.use_fonts(NoFonts())
    names = ["小明", "明小", "小朋", "李李", "😀👍", "👍😀", "ễ", "ệ", "राम", "रीम", ALEF + BET]
    drawn = {pygame.image.tobytes(labels.render_label(name, 14), "RGBA") for name in names}
    assert len(drawn) == len(names)


def test_a_label_is_drawn_again_when_its_font_is_found(fonts, tmp_path):
    assert bars("李") != [6]
    fonts.install(tmp_path / "more.ttf", "Hani", {"李": 6})
    assert bars("李") == [6]


def test_a_font_that_has_been_removed_does_no_harm(fonts, tmp_path):
    (tmp_path / "han.ttf").unlink()
    assert labels.render_label("A小", 20).width > labels.render_label("A", 20).width


def test_no_mixture_upsets_a_label_or_is_cut_inside_a_letter(fonts):
    dice = random.Random(2)
    parts = [*f"{ALEF}{BEH}小 a1,%(\u0663\u0640", f"{THAI_KO}\u0e49", "👨\u200d👩", "🇯🇵"]
    for _ in range(60):
        text = "".join(dice.choices(parts, k=12))
        assert labels.render_label(text, 20, max_width=90).width <= 90
        lines = labels.wrap_label(text, 20, 90)
        assert [each for line in lines for each in clusters(line) if each != " "] == [
            each for each in clusters(text) if each != " "
        ]


def test_pygames_font_has_all_that_we_take_from_it():
    with TTFont(Path(pygame.__file__).with_name(pygame.font.get_default_font())) as font:
        has = font.getBestCmap()
    assert {code for code in range(0x3000) if not first_unbundled(chr(code))} <= set(has)
