import pygame
import pytest

from pacnet_client.input.actions import Action
from pacnet_client.input.events import Pointer, Press
from pacnet_client.input.stick import Stick
from pacnet_client.ui.dialogs import TextPrompt
from pacnet_client.ui.scene import Scene
from pacnet_client.ui.touch_pad import TouchPad
from pacnet_shared.geometry import DOWN, LEFT, RELEASED, RIGHT, UP


class Steering(Scene):
    steering = animated = True

    def __init__(self, app):
        self.app = app
        self.stick = Stick()
        self.touch = TouchPad()
        self.last = Press(frozenset(), "")

    def handle(self, event):
        self.last = event
        for each in self.touch.handle(event, 2) if isinstance(event, Pointer) else [event]:
            self.stick.handle(each)

    def draw(self, canvas):
        self.touch.draw(canvas.surface, canvas.rect((310, 210, 60, 60)))


@pytest.fixture
def stick(ui):
    ui.start(Steering(ui.app))
    return ui.top.stick


def tilt(ui, x, y):
    for axis, value in ((pygame.CONTROLLER_AXIS_LEFTX, x), (pygame.CONTROLLER_AXIS_LEFTY, y)):
        ui.post(pygame.CONTROLLERAXISMOTION, instance_id=3, axis=axis, value=int(value * 32767))


def test_the_last_key_wins_and_releasing_it_falls_back(ui, stick):
    ui.hold("left")
    ui.hold("w")
    assert stick.direction == UP
    ui.release("w")
    assert stick.direction == LEFT
    ui.release("left")
    assert stick.direction == RELEASED


def test_azerty_steers_by_position_and_mutes_by_letter(ui, stick):
    ui.hold("w", letter="z")
    assert stick.direction == UP
    ui.hold("a", letter="q")
    assert stick.direction == LEFT
    ui.hold("m", letter=",")
    assert ui.app.preferences.sound
    ui.hold("semicolon", letter="m")
    assert not ui.app.preferences.sound


def test_a_cyrillic_layout_has_the_hotkeys_where_a_us_one_does(ui, stick):
    ui.hold("m", letter="ь")
    assert not ui.app.preferences.sound


def test_s_only_steers_until_it_is_bound_to_sound_too(ui, stick):
    ui.hold("s")
    assert (stick.direction, ui.app.preferences.sound) == (DOWN, True)
    ui.release("s")
    ui.app.preferences.keys["sound"] = "s"
    ui.hold("s")
    assert (stick.direction, ui.app.preferences.sound) == (DOWN, False)


def test_full_screen_and_link_figures_need_no_function_key(ui, stick):
    ui.key_event(pygame.KEYDOWN, "return", mod=pygame.KMOD_LALT)
    assert ui.app.preferences.full_screen
    assert not ui.top.last.means(Action.CHAT, Action.CONFIRM)
    ui.hold("i")
    assert ui.top.last.actions == {Action.STATS}
    ui.app.preferences.keys["up_2"] = "i"
    ui.hold("i")
    assert ui.top.last.actions == {Action.UP}


def test_keys_that_an_input_method_has_used_do_not_edit_the_field_too(ui, stick):
    accepted = []
    ui.app.push(TextPrompt(ui.app, "Name", accepted.append, 16))
    ui.type("A")
    ui.post(pygame.TEXTEDITING, text="xiaoo")
    ui.tap("backspace", "left", "escape", "return")
    ui.type("小")
    assert accepted == []
    ui.tap("return")
    assert accepted == ["A小"]


def test_closing_a_field_in_mid_word_leaves_the_keys_working(ui, stick):
    ui.app.push(TextPrompt(ui.app, "Name", print, 16))
    ui.post(pygame.TEXTEDITING, text="xiao")
    ui.click("Cancel")
    ui.hold("up")
    assert stick.direction == UP


def test_losing_focus_releases_held_keys(ui, stick):
    ui.hold("right")
    ui.post(pygame.WINDOWFOCUSLOST)
    assert stick.direction == RELEASED


def test_an_analogue_stick_does_not_chatter_on_a_diagonal(ui, stick):
    tilt(ui, 0.3, 0)
    assert stick.direction == RELEASED
    tilt(ui, 0.7, -0.75)
    assert stick.direction == RIGHT
    tilt(ui, 0.4, -0.9)
    assert stick.direction == UP
    tilt(ui, 0, -0.1)
    assert stick.direction == RELEASED


def test_unplugging_a_pad_lets_go_of_its_stick_only(ui, stick):
    ui.hold("down")
    tilt(ui, -1, 0)
    assert stick.direction == LEFT
    ui.post(pygame.CONTROLLERDEVICEREMOVED, instance_id=3)
    assert stick.direction == DOWN


def test_a_pad_that_is_gone_before_it_is_opened_is_ignored(ui, stick):
    ui.post(pygame.CONTROLLERDEVICEADDED, device_index=7)
    ui.hold("up")
    assert stick.direction == UP


def test_one_swipe_can_turn_several_corners(ui, stick):
    ui.post(pygame.MOUSEBUTTONDOWN, pos=(100, 100), button=1)
    for pos, direction in (((104, 101), RELEASED), ((160, 105), RIGHT), ((162, 80), UP)):
        ui.post(pygame.MOUSEMOTION, pos=pos, buttons=(1, 0, 0))
        assert stick.direction == direction
    ui.post(pygame.MOUSEBUTTONUP, pos=(162, 80), button=1)
    assert stick.direction == RELEASED


def test_the_on_screen_pad_is_held_and_slid_across(ui, stick):
    pad = ui.top.touch.rect
    ui.post(pygame.MOUSEBUTTONDOWN, pos=(pad.left + 5, pad.centery), button=1)
    assert stick.direction == LEFT
    ui.post(pygame.MOUSEMOTION, pos=(pad.centerx, pad.bottom - 5), buttons=(1, 0, 0))
    assert stick.direction == DOWN
