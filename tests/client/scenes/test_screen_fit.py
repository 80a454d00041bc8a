"""Every screen that a guest can reach can be read and used, on a phone and on a laptop."""

import pygame
import pytest

from pacnet_client.render.game_view import GameView
from pacnet_shared.mazes.shipped import shipped_maze, shipped_names
from pacnet_shared.rules.seats import INKY, PACMAN
from pacnet_shared.rules.settings import Settings
from tests.client.pixels import pixels
from tests.client.screens import LAPTOP, SHAPES, SIDEWAYS, UPRIGHT, Screen
from tests.client.tour import LONG_CHAT, NAMES, extra, play_out, tour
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


@pytest.mark.parametrize(("mode", "people"), [("coop", 8), ("royale", 12)])
def test_a_full_party_fits_as_the_phone_is_turned(ui, monkeypatch, mode, people):
    settings = Settings(mode=mode, lives=1, rounds_to_win=1, time_limit_minutes=1)
    world = open_world(ui, settings=settings)
    screen, faults = Screen(ui, monkeypatch, UPRIGHT), []
    room = arrive(ui)
    for number in range(1, people):
        extra(world, f"{NAMES[number % len(NAMES)][:13]} {number}")

    def look(name):
        for shape in SHAPES:
            screen.turn_to(shape._replace(density=1))
            ui.post(pygame.WINDOWRESIZED)
            faults.extend(f"{name} at {shape}: {fault}" for fault in screen.faults())

    until_play(ui)
    look("game")
    ui.tap("c")
    look("seats")
    ui.tap("escape")
    play_out(ui, world)
    assert room.between_games.results
    look("results")
    ui.tap("space")
    ui.until("Lobby")
    look("lobby")
    assert faults == []


@pytest.mark.parametrize(("height", "shown"), [(664, "Robert"), (560, "Ro")])
def test_between_a_browsers_bars_the_seats_still_say_who_has_them(ui, monkeypatch, height, shown):
    world = open_world(ui)
    screen = Screen(ui, monkeypatch, UPRIGHT._replace(height=height))
    room = arrive(ui)
    extra(world, "Robert", INKY)
    until_play(ui)
    below = [each.text for each in screen.words if each.rect.top > room.view.board_rect.bottom]
    assert any(text.startswith(shown) and "joined" not in text for text in below)
    assert not any(each.cut_short for each in screen.words)


@pytest.mark.parametrize("maze", shipped_names())
def test_nothing_is_printed_over_the_maze(ui, monkeypatch, maze):
    world = open_world(ui, mazes=(shipped_maze(maze),))
    screen = Screen(ui, monkeypatch, LAPTOP)
    room = arrive(ui, wish=INKY)
    talker = extra(world, NAMES[0], PACMAN)
    for name in NAMES[1:]:
        extra(world, name)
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
