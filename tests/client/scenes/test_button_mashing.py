"""Seeded random input on every screen of a busy room. Nothing may raise or draw a blank."""

import random

import pygame
import pytest

from pacnet_client.render import palette
from pacnet_client.scenes.menus.main_menu import MainMenuScene
from pacnet_shared.rules.modes import MODES
from pacnet_shared.rules.seats import ANY_SEAT
from pacnet_shared.rules.settings import Settings
from tests.client.ui_world import arrive, open_world, room_scene

KEYS = "up down down left right return return space escape w s e rshift c n p o f3 backspace"
BUTTONS = "a b x y start back leftshoulder dpad_up dpad_down dpad_left"


def mash(ui, seed, presses):
    dice = random.Random(seed)
    settings = Settings(mode=list(MODES)[seed % len(MODES)], lives=1, target_points=100)
    world = open_world(ui, seed=seed, settings=settings, as_host=True)
    # Leaving is ignored, which keeps the mashing away from real servers and the LAN.
    arrive(ui).leave = lambda: None
    others, seen = [], set()

    def click():
        if spots := ui.app.canvas.targets.hotspots:
            ui.click_at(dice.choice(spots).rect.center)

    def come_or_go():
        if len(others) > dice.randrange(7):
            others.pop(0).session.leave()
        else:
            wishes = [ANY_SEAT] * dice.randrange(2)
            others.append(world.join("Bo", *wishes, room=dice.choice((None, "den"))))

    moves = {
        lambda: ui.tap(dice.choice(KEYS.split())): 10,
        lambda: ui.pad(dice.choice(BUTTONS.split()), pad=dice.randrange(3)): 5,
        click: 4,
        lambda: ui.type(dice.choice(("a", " ", "\u202e", "é\u0301", "😀" * 40))): 1,
        lambda: ui.post(pygame.CONTROLLERDEVICEREMOVED, instance_id=dice.randrange(3)): 0.2,
        lambda: (world.run(2), ui.frames()): 1,
        come_or_go: 0.6,
    }
    for move in dice.choices(list(moves), list(moves.values()), k=presses):
        if isinstance(ui.top, MainMenuScene):
            break
        if room := room_scene(ui):
            room.leave = lambda: None
        move()
        seen.add(type(ui.top))
    assert ui.pixels_of(palette.BLACK) < ui.surface.width * ui.surface.height
    return seen


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_no_sequence_of_presses_breaks_a_room(ui, seed):
    assert len(mash(ui, seed, 200)) >= 5
