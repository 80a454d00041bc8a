"""What a room tells its players, and where on the screen it does so."""

import pygame
import pytest

from pacnet_client.online.own_server import Invitation, Listening
from pacnet_client.render import labels
from pacnet_client.scenes.menus.play import PlayScene
from pacnet_shared.mazes.reader import read_maze
from pacnet_shared.mazes.shipped import shipped_maze
from pacnet_shared.rules.seats import ANY_SEAT, INKY, PACMAN
from pacnet_shared.rules.settings import VERSUS, Settings
from tests.client.pixels import pixels
from tests.client.ui_world import arrive, open_world, until_play

WIDE = """
####################
#o................o#
#.####.######.####.#
#........G.........#
#.####.######.####.#
#........P.........#
####################
"""


def wide_maze():
    return read_maze(WIDE, "longHall")


def box_of(ui, text):
    return next(box for words, box in ui.words if text in words)


def walk_away(ui, world, player):
    participant = world.room().seating.everyone()[player]
    participant.has_moved, participant.idle = False, True
    world.room().seating.look_round()
    ui.wait(0.5)


def test_a_wide_maze_keeps_signs_in_the_window_and_words_their_size(ui):
    world = open_world(ui, mazes=(wide_maze(),))
    room = arrive(ui, wish=INKY)
    world.join("Bo", PACMAN)
    walk_away(ui, world, room.session.own_players[0])
    assert not room.view.has_column
    for text in ("The computer has taken over", "PRESS ANY KEY", "Bo joined", "Menu"):
        assert ui.surface.get_rect().contains(box_of(ui, text))
        assert box_of(ui, text).height < 1.5 * room.view.unit_px


def test_the_hints_stay_in_their_column(ui):
    open_world(ui, mazes=(shipped_maze("compact"),))
    room = arrive(ui)
    assert box_of(ui, "Chat").right <= room.view.free_rect.right


def test_the_link_figures_hide_neither_the_game_nor_the_notes(ui):
    open_world(ui)
    room = arrive(ui, room="den")
    ui.tap("f3")
    assert room.view.free_rect.contains(box_of(ui, "Worst frame"))
    assert box_of(ui, "Round trip").top >= box_of(ui, "Room: den").bottom


def test_a_mouse_that_lies_still_is_hidden_over_the_game_only(ui):
    open_world(ui)
    arrive(ui)
    assert not pygame.mouse.get_visible()
    ui.post(pygame.MOUSEMOTION, pos=(9, 9), rel=(1, 1), buttons=(0, 0, 0))
    assert pygame.mouse.get_visible()
    ui.wait(2)
    assert not pygame.mouse.get_visible()
    ui.tap("escape")
    assert pygame.mouse.get_visible()


def test_on_a_couch_the_hint_and_the_idle_note_say_whom_they_mean(ui, monkeypatch):
    world = open_world(ui)
    room = arrive(ui)
    drawn, render = [], labels.render_label
    monkeypatch.setattr(labels, "render_label", lambda *a: drawn.append(a[0]) or render(*a))
    ui.tap("e")
    ui.type("Bo")
    ui.tap("return")
    until_play(ui)
    assert any(text.startswith("Bo is Blinky.") for text in drawn)
    walk_away(ui, world, room.session.own_players[1])
    assert ui.shows("Bo: steer to rejoin")
    ui.tap("w")
    ui.until(lambda: not ui.shows("rejoin"), most_s=1)


def test_a_countdown_still_tells_the_unready_what_to_press(ui):
    world = open_world(ui)
    bo = world.join("Bo", ANY_SEAT, room="den")
    arrive(ui, room="den")
    bo.session.ask.configure(Settings(), ["classic"])
    ui.until("Lobby")
    bo.session.ask.set_ready(True)
    ui.until("Starting in")
    assert ui.shows("Press space when ready")
    ui.tap("space")
    ui.until("Starting in 3")
    assert not ui.shows("when ready")


def test_versus_says_who_is_missing_who_is_next_and_how_seats_change(ui):
    world = open_world(ui, settings=Settings(mode=VERSUS))
    room = arrive(ui)
    assert ui.shows("Versus needs a second player")
    for name in ("Bo", "Cy", "Di", "Ed", "Flo"):
        world.join(name, ANY_SEAT)
    ui.until("Next up: Flo")
    assert not ui.shows("second player")
    ui.tap("c")
    assert ui.shows("only a catch")
    ui.tap("return")
    ui.wait(0.3)
    assert ui.top is room and room.picture.own_seats() == [PACMAN]


def test_solo_versus_offers_no_ghost_since_it_would_give_pacman(ui):
    ui.start(PlayScene(ui.app))
    ui.choose("Versus")
    assert ui.shows("As Pac-Man")
    with pytest.raises(AssertionError):
        ui.focus("As a ghost")


def test_game_rules_show_a_maze_from_a_file_and_the_turn_buffer_in_seconds(ui):
    open_world(ui, mazes=(wide_maze(),), as_host=True)
    arrive(ui)
    ui.tap("escape")
    ui.choose("Change game")
    ui.choose("Classic")
    assert "LongHall" in ui.text
    assert any(pixels(ui.surface, ui.app.canvas.rect((253, 55, 112, 150))))
    ui.choose("Advanced")
    assert ui.shows("0.40 s")


def test_a_hosted_game_shows_an_address_that_a_browser_can_open(ui):
    open_world(ui)
    stay = arrive(ui, hosting=True).stay
    stay.listening = Listening(28031, "", (Invitation("192.168.1.20", True),), ())
    until_play(ui)
    assert ui.shows("Join at 192.168.1.20:28031")
