import pygame
import pytest

from pacnet_client.online.destination import Destination
from pacnet_client.scenes.room.connecting import ServerScene
from pacnet_shared.geometry import DOWN, LEFT, RIGHT, UP
from pacnet_shared.rules.seats import BLINKY, PACMAN, PINKY
from tests.client.ui_world import arrive, open_world, room_scene, until_play


@pytest.fixture
def world(ui):
    world = open_world(ui)
    arrive(ui)
    return world


def join_by_keys(ui, key, name):
    ui.tap(key)
    ui.type(name)
    ui.tap("return")
    ui.wait(0.3)


def push(ui, pad, direction):
    button = getattr(pygame, f"CONTROLLER_BUTTON_DPAD_{direction}")
    ui.post(pygame.CONTROLLERBUTTONDOWN, instance_id=pad, button=button)


def sticks(ui, room):
    """By name, as the server has them."""
    ui.wait(0.3)
    drivers = [actor for actor in room.state.actors() if actor.driver]
    return {room.seating.name_of(actor.driver): (actor.seat, actor.stick) for actor in drivers}


def test_each_half_and_each_pad_steers_its_own_named_seat(ui, world):
    join_by_keys(ui, "e", "Bo")
    ui.pad("y", "start", pad=4)
    until_play(ui)
    ui.hold("up")
    ui.hold("s")
    push(ui, 4, "RIGHT")
    expected = {"Ann": (PACMAN, UP), "Bo": (BLINKY, DOWN), "Player 3": (PINKY, RIGHT)}
    assert sticks(ui, world.room()) == expected
    assert ui.app.preferences.sound


def test_the_first_player_keeps_their_own_half(ui, world):
    ui.tap("w", "e")
    assert ui.shows("Ann's")
    assert ui.top is room_scene(ui)


def test_two_people_who_both_press_their_button_get_two_seats(ui, world):
    join_by_keys(ui, "e", "Bo")
    ui.tap("rshift")
    ui.hold("left")
    ui.hold("d")
    assert sticks(ui, world.room()) == {"Ann": (PACMAN, LEFT), "Bo": (BLINKY, RIGHT)}


def test_a_pad_that_is_plugged_in_again_gets_its_player_back(ui, world):
    ui.pad("y", "start", pad=1)
    ui.wait(0.3)
    ui.post(pygame.CONTROLLERDEVICEREMOVED, instance_id=1)
    ui.pad("y", pad=2)
    push(ui, 2, "UP")
    assert sticks(ui, world.room())["Player 2"] == (BLINKY, UP)


def test_guests_come_along_to_another_room_and_can_stop(ui, world):
    world.join("Cy", PACMAN, room="den")
    join_by_keys(ui, "e", "Bo")
    ui.pad("y", "start", pad=1)
    ui.tap("escape")
    ui.choose("Rooms")
    ui.until("den")
    ui.choose("den")
    ui.wait(0.5)
    ui.tap("c")
    ui.focus("Stop playing")
    ui.tap("down", "return")
    push(ui, 1, "DOWN")
    steered = sticks(ui, world.room("den"))
    assert set(steered) == {"Cy", "Ann", "Player 3"}
    assert steered["Player 3"][1] == DOWN


def test_guests_keep_their_players_and_devices_in_a_page_that_is_loaded_again(ui, world):
    join_by_keys(ui, "e", "Bo")
    ui.pad("y", "start", pad=1)
    ui.wait(0.3)
    guests = room_scene(ui).stay.couch.guests()
    ui.app.remove(list(ui.app.scenes)[1])
    ui.app.push(ServerScene(ui.app, Destination("arcade", name="Ann"), guests))
    ui.wait(0.5)
    ui.hold("up")
    ui.hold("s")
    push(ui, 1, "RIGHT")
    expected = {"Ann": (PACMAN, UP), "Bo": (BLINKY, DOWN), "Player 3": (PINKY, RIGHT)}
    assert sticks(ui, world.room()) == expected
