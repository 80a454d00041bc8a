"""A patch is painted only when it changes, and never shows anything stale."""

import random

import pygame
import pytest

from pacnet_client.render.patches import Patches
from pacnet_shared.rules.modes import MODES
from pacnet_shared.rules.seats import ANY_SEAT
from pacnet_shared.rules.settings import Settings
from tests.client.pixels import pixels
from tests.client.screens import LAPTOP, UPRIGHT, Screen
from tests.client.ui_driver import paint_afresh
from tests.client.ui_world import arrive, open_world

KEEPING = Patches.show


def test_a_patch_is_painted_once_for_each_change():
    surface, patches, painted = pygame.Surface((9, 9)), Patches(), []

    def paint(image, colour):
        painted.append(colour)
        image.set_at((0, 0), colour)
        return colour

    for colour in ("red", "red", "blue", "blue"):
        surface.fill("white")
        assert patches.show(surface, pygame.Rect(2, 3, 4, 4), paint, colour) == colour
        assert surface.get_at((2, 3)) == pygame.Color(colour)
        assert surface.get_at((3, 3)) == pygame.Color("black")
    assert painted == ["red", "blue"]


@pytest.mark.parametrize("mode", MODES)
def test_a_busy_room_looks_as_it_would_if_nothing_were_kept(ui, monkeypatch, mode):
    world, dice = open_world(ui, settings=Settings(mode=mode)), random.Random(mode)
    shape = UPRIGHT._replace(density=1) if list(MODES).index(mode) % 2 else LAPTOP
    screen, room, bo = Screen(ui, monkeypatch, shape), arrive(ui), world.join("Bo", ANY_SEAT)
    monkeypatch.setattr(Patches, "show", KEEPING)
    changes = (
        lambda: world.run(7),
        lambda: bo.session.ask.say(f"Line {dice.random()}"),
        lambda: world.join("Cy", ANY_SEAT),
        lambda: ui.tap("m"),
        lambda: ui.pad("dpad_left"),
        lambda: ui.click_at((0, 0)),
        lambda: setattr(ui.app.preferences, "colour_blind_marks", dice.random() < 0.5),
    )

    def shot(show):
        monkeypatch.setattr(Patches, "show", show)
        canvas = ui.app.canvas
        canvas.targets.clear()
        room.draw(canvas)
        return pixels(screen.surface), [spot.rect for spot in canvas.targets.hotspots]

    for change in dice.sample(changes * 2, 2 * len(changes)):
        change()
        ui.wait(0.2)
        afresh = shot(paint_afresh)
        same = shot(KEEPING) == afresh
        assert same
