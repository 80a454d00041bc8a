import time
from pathlib import Path

import pygame
import pytest

from pacnet_client.desktop.font_survey import survey
from pacnet_client.desktop.system_fonts import SystemFonts
from pacnet_client.render import labels
from pacnet_client.render.faces import NoFonts
from tests.client.made_fonts import make_font


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "José's fonts"
    (folder / "inner").mkdir(parents=True)
    make_font(folder / "inner" / "han.TTF", dict.fromkeys("小明李", 5))
    return folder


def test_a_script_goes_to_its_best_font_and_the_rest_to_others(folder):
    make_font(folder / "rare.ttf", dict.fromkeys("小龘אבג", 5))
    make_font(folder / "plain.ttf", dict.fromkeys("אב", 5), family="Noto Sans Hebrew")
    make_font(folder / "blank.ttf", dict.fromkeys("小明李华民", 0))
    make_font(folder / "LastResort.otf", dict.fromkeys("小明李华民", 5))
    (folder / "damaged.ttf").write_bytes(b"\0\1\0\0 not a font")
    pygame.font.init()
    faces = survey([folder, folder / "missing"])
    assert {chr(code): (Path(face.path).stem, face.script) for code, face in faces.items()} == {
        **dict.fromkeys("小明李", ("han", "Hani")),
        "龘": ("rare", "Hani"),
        **dict.fromkeys("אב", ("plain", "Hebr")),
        "ג": ("rare", "Hebr"),
    }


def test_emoji_come_in_colour_if_any_font_has_them_so(folder):
    make_font(folder / "plain.ttf", dict.fromkeys("😀😁😂", 5), family="DejaVu Sans")
    make_font(folder / "colour.ttf", {"😀": 9}, red=True)
    labels.use_fonts(SystemFonts(folders=[folder], patient=True))
    image = labels.render_label("😀", 40)
    labels.use_fonts(NoFonts())
    assert image.get_at(image.get_bounding_rect().center)[:3] == pytest.approx((255, 0, 0), abs=9)


def until_revision(fonts, revision):
    while fonts.revision < revision:
        time.sleep(0.01)


def test_asking_never_waits_and_the_next_run_starts_from_what_was_found(folder, tmp_path):
    saved = tmp_path / "fonts.json"
    saved.write_text("[damaged")
    fonts = SystemFonts(saved, [folder])
    assert (fonts.face("小"), fonts.revision) == (None, 0)
    until_revision(fonts, 1)
    assert fonts.face("小").path == str(folder / "inner" / "han.TTF")
    assert [fonts.face(chr(ord("小") + step)) for step in (-1, 1)] == [None, None]

    make_font(folder / "new.ttf", {"א": 5})
    later = SystemFonts(saved, [folder])
    later.face("小")
    until_revision(later, 1)
    assert (later.face("小"), later.face("א")) == (fonts.face("小"), None)
    until_revision(later, 2)
    assert later.face("א").script == "Hebr"
