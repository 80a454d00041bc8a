"""Every screen that a guest can reach can be read and used, on a phone and on a laptop."""

import pytest

from pacnet_client.render.game_view import GameView
from pacnet_shared.mazes.shipped import shipped_maze, shipped_names
from pacnet_shared.rules.seats import ANY_SEAT, INKY, PACMAN
from tests.client.pixels import pixels
from tests.client.screens import LAPTOP, SHAPES, SIDEWAYS, UPRIGHT, Screen
from tests.client.tour import LONG_CHAT, NAMES, tour
from tests.client.ui_world import arrive, open_world, until_play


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


@pytest.mark.parametrize("maze", shipped_names())
def test_nothing_is_printed_over_the_maze(ui, monkeypatch, maze):
    world = open_world(ui, mazes=(shipped_maze(maze),))
    screen = Screen(ui, monkeypatch, LAPTOP)
    room = arrive(ui, wish=INKY)
    talker = world.join(NAMES[0], PACMAN)
    for name in NAMES[1:]:
        world.join(name, ANY_SEAT)
    world.run(3)
    until_play(ui)
    talker.session.ask.say(LONG_CHAT)
    ui.until(f"{NAMES[0]}:")
    # What a room adds to the game's own picture lies on the maze if it changes any pixel there.
    bare, draw = [], GameView.draw

    def draw_and_note(view, surface, *args):
        draw(view, surface, *args)
        bare[:] = [pixels(surface, view.maze_rect)]

    def assert_clear():
        assert pixels(screen.surface, room.view.maze_rect) == bare[0], shape

    monkeypatch.setattr(GameView, "draw", draw_and_note)
    for shape in (*SHAPES, LAPTOP._replace(width=1152, height=864)):
        screen.turn_to(shape._replace(density=1))
        ui.click_at((0, 0))
        assert room.touch_pad.rect and screen.find(f"{NAMES[0]}:") and screen.find("Menu")
        assert_clear()
        beside = [each for each in screen.words if not each.rect.colliderect(room.view.maze_rect)]
        assert {each.text for each in screen.words} == {each.text for each in beside}
        if shape in (UPRIGHT, SIDEWAYS, LAPTOP):
            assert [each.text for each in beside if each.cut_short and each.text in NAMES] == []
        ui.tap("f3", "m")
        assert ui.shows("Round trip") and ui.shows("Sound o")
        assert_clear()
        ui.tap("f3")
        ui.app.toast_until_s = 0
        if not shape.touch:
            ui.tap("return")
            assert ui.shows("Say something")
            assert_clear()
            ui.tap("escape")
