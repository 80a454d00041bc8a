"""Fingers on a phone: taps, drags, two at once, and the phone's own keyboard."""

import pygame
import pytest

from pacnet_client.scenes.menus.main_menu import MainMenuScene
from pacnet_client.scenes.playback.practice import PracticeScene
from pacnet_client.ui.dialogs import TextPrompt
from pacnet_client.ui.menu import Row
from pacnet_client.ui.page import MenuScene
from pacnet_shared.geometry import DOWN, LEFT, RELEASED, RIGHT, UP
from pacnet_shared.rules.seats import PACMAN
from tests.client.screens import SIDEWAYS, SMALL_SIDEWAYS, SMALL_UPRIGHT, UPRIGHT, Screen
from tests.client.ui_world import arrive, open_world, until_play

DOWN_ON, MOVE, LIFT = pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP


class LongList(MenuScene):
    def __init__(self, app):
        super().__init__(app)
        self.chosen = []

    def rows(self):
        return [Row(f"Row {n}", lambda n=n: self.chosen.append(n)) for n in range(60)]


@pytest.fixture
def screen(ui, monkeypatch):
    return Screen(ui, monkeypatch, UPRIGHT._replace(density=1))


@pytest.fixture
def rows(ui, screen):
    ui.start(LongList(ui.app))
    return ui.top


@pytest.fixture
def steered(ui, screen):
    """Each direction that Ann's stick is put in."""
    open_world(ui)
    room, directions = arrive(ui, wish=PACMAN), []
    until_play(ui)
    room.session.steer = lambda _, direction, __: directions.append(direction)
    return directions


def test_a_tap_acts_as_the_finger_lifts_even_if_it_wobbles(screen, rows):
    x, y = screen.find("Row 2").center
    screen.finger(DOWN_ON, (x, y))
    screen.finger(MOVE, (x + 5, y + 6))
    assert rows.chosen == []
    screen.finger(LIFT, (x + 5, y + 6))
    assert rows.chosen == [2]


def test_sliding_off_a_button_or_losing_the_finger_does_nothing(ui, screen, rows):
    x, y = screen.find("Back").center
    screen.drag((x, y), (x, y - 90))
    screen.finger(DOWN_ON, (x, y))
    screen.finger(LIFT, (x, y), cancelled=True)
    assert ui.top is rows and rows.chosen == []


def test_a_list_follows_the_finger_and_stays_where_it_is_left(ui, screen, rows):
    before = screen.find("Row 9")
    screen.drag(before.center, before.move(0, -200).center)
    ui.wait(1)
    assert screen.find("Row 9").centery == pytest.approx(before.centery - 200, abs=1)
    assert rows.chosen == []
    screen.tap("Row 59")
    assert rows.chosen == [59]


def test_a_flicked_list_glides_until_a_touch_stops_it(ui, screen, rows):
    screen.finger(DOWN_ON, (200, 600))
    for y in (570, 540, 510):
        screen.finger(MOVE, (200, y))
    screen.finger(LIFT, (200, 510))
    let_go = rows.menu.scroll.offset
    ui.frames(6)
    assert rows.menu.scroll.offset > let_go + 30
    screen.tap_at((200, 400))
    stopped = rows.menu.scroll.offset
    ui.wait(1)
    assert rows.menu.scroll.offset == stopped and rows.chosen == []


def test_a_row_that_is_scrolled_out_of_sight_cannot_be_tapped(screen, rows):
    screen.drag((200, 400), (200, 375))
    area = screen.ui.app.canvas.targets.drag_areas[0].rect
    screen.tap_at((200, area.top - 5))
    assert rows.chosen == []


def test_a_finger_that_was_down_before_a_screen_opened_does_not_tap_it(ui, screen, rows):
    place = screen.find("Row 2").center
    screen.finger(DOWN_ON, place)
    ui.app.push(LongList(ui.app))
    ui.frames()
    screen.finger(LIFT, place)
    assert rows.chosen == ui.top.chosen == []


def test_the_d_pad_is_there_before_any_touch_and_a_thumb_slides_across_it(ui, screen, steered):
    pad = ui.top.touch_pad.rect
    screen.finger(DOWN_ON, pad.move(20, 0).midleft)
    screen.finger(MOVE, pad.move(0, 20).midtop)
    screen.finger(LIFT, pad.move(0, 20).midtop)
    assert steered == [LEFT, UP, RELEASED]


def test_steering_holds_while_another_finger_taps(ui, screen, steered):
    screen.finger(DOWN_ON, ui.top.touch_pad.rect.move(-20, 0).midright, finger=1)
    screen.tap_at(ui.top.view.maze_rect.center, finger=2)
    screen.tap("Pause", finger=3)
    ui.until("Paused")
    assert steered == [RIGHT]


def test_a_swipe_overrides_the_d_pad_until_it_lifts(ui, screen, steered):
    screen.finger(DOWN_ON, ui.top.touch_pad.rect.move(-20, 0).midright, finger=1)
    screen.drag((100, 100), (104, 160), finger=2)
    assert steered == [RIGHT, DOWN, RIGHT]


def test_a_thumb_that_lifted_under_a_menu_is_not_still_steering(ui, screen, steered):
    right = ui.top.touch_pad.rect.move(-20, 0).midright
    screen.finger(DOWN_ON, right, finger=1)
    screen.tap("Menu", finger=2)
    screen.finger(LIFT, right, finger=1)
    screen.tap("Resume", finger=3)
    assert steered[-1] == RELEASED
    screen.finger(DOWN_ON, right, finger=4)
    assert steered[-1] == RIGHT


def test_chat_shows_all_of_the_last_message(ui, screen):
    world = open_world(ui)
    arrive(ui)
    world.join("Bo").session.ask.say("on and " * 27 + "stop")
    ui.until("Bo:")
    screen.turn_to(SMALL_UPRIGHT)
    ui.frames()
    assert not any("stop" in each.text and not each.cut_short for each in screen.words)
    screen.tap("Chat")
    assert any("stop" in each.text and not each.cut_short for each in screen.words)


def test_practice_rewinds_for_as_long_as_its_button_is_held(ui, screen):
    ui.start(MainMenuScene(ui.app), practice := PracticeScene(ui.app))
    screen.tap("Play")
    screen.drag((200, 200), (150, 200))
    ui.wait(3)
    button = screen.find("Rewind").center
    screen.finger(DOWN_ON, button)
    ui.wait(0.3)
    assert practice.rewinding
    screen.finger(LIFT, button)
    assert not practice.rewinding


@pytest.mark.parametrize("shape", [UPRIGHT, SIDEWAYS, SMALL_UPRIGHT, SMALL_SIDEWAYS], ids=str)
def test_typing_is_left_to_the_phone_and_stays_above_its_keyboard(ui, screen, rows, shape):
    screen.turn_to(shape)
    answers = []
    ui.app.push(TextPrompt(ui.app, "Password", answers.append, 8, "old", "Some help.", True))
    ui.frames()
    assert screen.text_box[1:4] == ("old", 8, True) and not screen.find("ERASE")
    # A keyboard takes up to two thirds of a phone held sideways.
    for rect in (screen.text_box.rect, screen.find("OK")):
        assert rect.bottom < screen.surface.height / 3
    for so_far in ("teh", "the", "the very end"):
        ui.post(pygame.TEXTINPUT, text=so_far, whole=True)
    screen.tap("OK")
    assert answers == ["the very"] and screen.text_box is None


def test_a_desktop_takes_a_finger_as_the_mouse_and_not_twice(ui):
    ui.start(rows := LongList(ui.app))
    x, y = next(box for words, box in ui.words if words == "ROW 2").center
    for kind in (DOWN_ON, LIFT):
        ui.post(kind, finger_id=1, x=x / ui.surface.width, y=y / ui.surface.height)
    ui.click("ROW 2")
    assert rows.chosen == [2]
