import random
import string

import pygame
import pytest

from pacnet_client.render import font, labels, palette
from pacnet_client.render.glyphs import GLYPHS
from tests.client.pixels import count, pixels

AWKWARD = [
    "",
    " ",
    "\0",
    "a\0b",
    "\ud800",
    "\u200b",
    "\u0301",
    "\u202eabc",
    "a\nb",
    "😀",
    "W" * 9999,
]


def test_every_ascii_character_and_arrow_has_a_shape_of_its_own():
    chars = string.ascii_letters + string.digits + string.punctuation + " ←↑→↓"
    shapes = {pygame.image.tobytes(font.render_text(char, 1), "RGBA") for char in chars}
    assert len(shapes) == len(chars)
    assert all(len(row) == 5 for rows in GLYPHS.values() for row in rows)


@pytest.mark.parametrize("scale", [1, 2, 2.5, 3, 7])
@pytest.mark.parametrize(
    ("align", "edge"), [("left", "left"), ("centre", "centerx"), ("right", "right")]
)
def test_text_fills_the_box_that_is_returned(scale, align, edge):
    surface = pygame.Surface((600, 100), pygame.SRCALPHA)
    box = font.draw_text(surface, "HIGH", (300, 10), scale, align=align)
    ink = surface.get_bounding_rect(128)
    assert abs(getattr(box, edge) - 300) <= 1
    assert box.inflate(2, 2).contains(ink)
    assert ink.width >= box.width - scale - 1


def test_whole_scales_have_no_blur():
    surface = pygame.Surface((200, 40))
    font.draw_text(surface, "Ready!", (0, 0), 3, palette.RED)
    assert 0 < count(surface, palette.RED) == 200 * 40 - count(surface, palette.BLACK)


def test_no_string_upsets_a_label():
    dice = random.Random(4)
    noise = [
        "".join(chr(dice.randrange(top)) for _ in range(2)) for top in (0x3000, 0x110000) * 300
    ]
    surface = pygame.Surface((200, 40))
    for text in AWKWARD + noise:
        assert labels.draw_label(surface, text, (0, 0), 20, max_width=90).width <= 90
        assert all(labels.label_size(line, 20)[0] <= 90 for line in labels.wrap_label(text, 20, 90))


def test_an_endless_line_is_cut_before_it_can_overflow():
    for image in (labels.render_label("W" * 400, 60), font.render_text("W" * 5000, 2.5)):
        assert 4000 < image.width <= font.WIDEST_LINE_PX


def test_labels_tell_alphabets_apart():
    drawn = set()
    for name in ("Łucja", "Σοφία", "Настя", "Фёдор"):
        surface = pygame.Surface((100, 30))
        labels.draw_label(surface, name, (0, 0), 20)
        drawn.add(pixels(surface))
    assert len(drawn) == 4


def test_wrapping_breaks_at_spaces_and_loses_nothing():
    text = "go left at the second junction and wait for him there"
    lines = labels.wrap_label(text, 20, 150)
    assert len(lines) > 1
    assert " ".join(lines) == text


def test_labels_work_after_pygame_has_been_restarted():
    before = labels.label_size("Ada", 20)
    pygame.quit()
    assert labels.label_size("Ada", 20) == before
