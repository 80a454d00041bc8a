"""pygame and its stand-in draw the same pictures, so that the two cannot drift apart."""

import base64
import io
from pathlib import Path

import pygame
import pytest

from pacnet_client.render import labels
from tests import games
from tests.browser import pictures
from tests.browser.pictures import PICTURES, SIZE
from tests.browser.test_stand_in import follow_imports

# Edges are smoothed in different ways, so the mean colours of small squares are compared.
SQUARE_PX = 4
MOST_DIFFERENCE = 48
MOST_MEAN_DIFFERENCE = 1.2

SET_UP = """
import sys, types, pygame
from pacnet_client.browser.pygame import batch
for name, source in {sources!r}.items():
    sys.modules[name] = types.ModuleType(name)
    exec(source, vars(sys.modules[name]))
pictures = sys.modules["tests.browser.pictures"]
"""


@pytest.fixture(scope="module")
def tab(module_world):
    world = module_world
    size = {"width": SIZE[0], "height": SIZE[1]}
    tab = world.visit(world.server().url, viewport=size)
    sources = {each.__name__: Path(each.__file__).read_text("utf-8") for each in (games, pictures)}
    tab.run(SET_UP.format(sources=sources))
    return tab


def on_page(tab, code):
    tab.run(f"screen = page.app.platform.window.surface\n{code}\nbatch.flush()")
    url = tab.page.evaluate("document.getElementById('screen').toDataURL()")
    return pygame.image.load(io.BytesIO(base64.b64decode(url.partition(",")[2])))


def with_pygame(name):
    surface = pygame.Surface(SIZE)
    pictures.draw(name, surface)
    return surface


def differences(one, other):
    """The greatest and the mean, over the squares and their three colours."""
    size = SIZE[0] // SQUARE_PX, SIZE[1] // SQUARE_PX
    small = (pygame.transform.smoothscale(each, size) for each in (one, other))
    gaps = [
        abs(a - b) for a, b in zip(*(pygame.image.tobytes(s, "RGB") for s in small), strict=True)
    ]
    return max(gaps), sum(gaps) / len(gaps)


def look_alike(one, other):
    greatest, mean = differences(one, other)
    return greatest <= MOST_DIFFERENCE and mean <= MOST_MEAN_DIFFERENCE


@pytest.mark.parametrize("name", PICTURES)
def test_the_page_draws_what_pygame_does(tab, name, tmp_path):
    expected, drawn = with_pygame(name), on_page(tab, f"pictures.draw({name!r}, screen)")
    pygame.image.save(expected, tmp_path / "pygame.png")
    pygame.image.save(drawn, tmp_path / "page.png")
    assert look_alike(expected, drawn), f"{differences(expected, drawn)}: see {tmp_path}"


def test_the_comparison_notices_one_dot_and_a_shift_of_one_pixel():
    picture = with_pygame("classic as Pac-Man")
    dotted, shifted = picture.copy(), picture.copy()
    pygame.draw.circle(dotted, (255, 200, 170), (4, 4), 3)
    shifted.scroll(1, 0)
    assert not look_alike(picture, dotted)
    assert not look_alike(picture, shifted)


def test_text_in_the_browsers_font_sits_where_pygames_does(tab):
    def ink(surface):
        return pygame.mask.from_threshold(surface, "white", (99, 99, 99)).get_bounding_rects()

    arguments = "Hungry ghosts, jolly Pac-Man", (20, 30), 40
    expected = pygame.Surface(SIZE)
    labels.draw_label(expected, *arguments)
    code = "from pacnet_client.render import labels; screen.fill((0, 0, 0))"
    drawn = on_page(tab, f"{code}; labels.draw_label(screen, *{arguments!r})")
    ours, theirs = (first.unionall(rest) for first, *rest in map(ink, (expected, drawn)))
    assert theirs.width == pytest.approx(ours.width, rel=0.25)
    for edge in ("left", "top", "bottom"):
        assert getattr(theirs, edge) == pytest.approx(getattr(ours, edge), abs=3)


def test_a_canvas_is_freed_with_the_last_surface_that_shows_it(tab):
    def canvases_after(code):
        tab.run(f"{code}\nbatch.flush()")
        return tab.canvas_count()

    before = canvases_after("")
    assert (
        canvases_after("parts = [pygame.Surface((9, 9)).subsurface(1, 1, 2, 2)] * 2") == before + 1
    )
    assert canvases_after("del parts") == before


def test_what_is_imported_late_loads_too_with_all_that_it_needs(tab):
    modules = follow_imports()[0]
    tab.run(f"for name in {modules}: __import__(name)")
    assert set(tab.ask("list(sys.modules)")) >= set(modules)
