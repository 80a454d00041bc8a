import random
from itertools import combinations

import pygame
import pytest

from pacnet_client.input.actions import (
    BUTTON_NAMES,
    DEFAULT_BUTTONS,
    DEFAULT_KEYS,
    PAD_CONTROLS,
    Action,
)
from pacnet_client.input.pads import rebind_button
from pacnet_client.scenes.common.settings import SettingsScene
from pacnet_client.ui.preferences import format_preferences, parse_preferences
from pacnet_shared.errors import BadData

CONTROL = {each.name: each for each in PAD_CONTROLS}


def test_only_what_would_clash_gives_way():
    buttons = dict(DEFAULT_BUTTONS)
    rebind_button(buttons, CONTROL["chat"], "rb")
    assert dict(buttons.items() - DEFAULT_BUTTONS.items()) == {"chat": "rb", "new_game": "x"}


def test_no_rebinding_leaves_two_actions_of_one_screen_on_one_button():
    dice, buttons = random.Random(1), dict(DEFAULT_BUTTONS)
    for _ in range(300):
        control, button = dice.choice(PAD_CONTROLS), dice.choice(sorted(BUTTON_NAMES))
        rebind_button(buttons, control, button)
        assert buttons[control.name] == button
        for one, other in combinations(PAD_CONTROLS, 2):
            assert buttons[one.name] != buttons[other.name] or not one.screens & other.screens


def test_buttons_are_kept_in_the_settings_and_any_may_be_left_out():
    preferences = parse_preferences(b'[buttons]\npause = "LT"\n')
    assert preferences.buttons == DEFAULT_BUTTONS | {"pause": "lt"}
    assert parse_preferences(format_preferences(preferences)) == preferences


def test_a_bad_button_is_found_on_its_own_line_and_not_the_keys():
    with pytest.raises(BadData, match="line 4: pause must be one of a, b, down"):
        parse_preferences(b'[keys]\npause = "p"\n[buttons]\npause = "p"\n')


@pytest.fixture
def buttons(ui):
    ui.start(SettingsScene(ui.app))
    ui.choose("Pad buttons", pad=True)
    return ui.app.preferences.buttons


def test_a_pad_rebinds_itself_and_the_hints_and_the_file_follow(ui, buttons):
    ui.choose("Sound", pad=True)
    ui.post(
        pygame.CONTROLLERAXISMOTION, instance_id=0, axis=pygame.CONTROLLER_AXIS_LEFTX, value=32767
    )
    ui.pad("back")
    assert (buttons["sound"], buttons["pause"]) == ("select", "l3")
    assert parse_preferences(ui.desktop.settings.path.read_bytes()).buttons == buttons
    assert ui.app.devices.label(Action.PAUSE) == "L3"
    ui.pad("leftstick")
    assert ui.app.preferences.sound
    ui.pad("back")
    assert not ui.app.preferences.sound


def test_b_or_a_key_cancels(ui, buttons):
    for cancel in (lambda: ui.pad("b"), lambda: ui.tap("x")):
        ui.choose("Pause", pad=True)
        cancel()
        assert (ui.top.title, buttons) == ("Pad buttons", DEFAULT_BUTTONS)
    assert ui.app.preferences.keys == DEFAULT_KEYS


def test_no_rebinding_locks_a_pad_out_of_the_menus(ui, buttons):
    for label, button in (("Sound", "a"), ("Full screen", "dpad_down")):
        ui.choose(label, pad=True)
        ui.pad(button)
    while ui.top.menu.focused().label != "Reset all buttons":
        for tilt in (32767, 0):
            axis = pygame.CONTROLLER_AXIS_LEFTY
            ui.post(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=axis, value=tilt)
    ui.pad("a")
    ui.click("RESET")
    assert buttons == DEFAULT_BUTTONS
