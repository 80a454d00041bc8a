"""Every screen that a guest can reach can be read and used, on a phone and on a laptop."""

import pytest

from tests.client.screens import LAPTOP, SHAPES, SIDEWAYS, UPRIGHT, Screen
from tests.client.tour import NAMES, tour


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_every_screen_fits_and_can_be_read_and_tapped(ui, monkeypatch, shape):
    screen, faults, seen = Screen(ui, monkeypatch, shape._replace(density=1)), [], []
    for name in tour(ui, screen):
        seen.append(name)
        faults += [f"{name}: {fault}" for fault in screen.faults()]
        if shape in (UPRIGHT, SIDEWAYS, LAPTOP):
            cut = [each.text for each in screen.words if each.cut_short and each.text in NAMES]
            faults += [f"{name}: {text!r} is cut short" for text in cut]
    assert faults == []
    assert len(set(seen)) >= 30
