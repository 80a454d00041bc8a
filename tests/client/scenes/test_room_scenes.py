"""The real scenes against the real server logic, in simulated time."""

import pygame
import pytest

from pacnet_client.render import palette
from pacnet_client.scenes.menus.main_menu import MainMenuScene
from pacnet_client.scenes.room.rooms import RoomListScene
from pacnet_server.lobby.directory import unlocks
from pacnet_shared.geometry import LEFT, RELEASED, RIGHT
from pacnet_shared.rules.seats import ANY_SEAT, BLINKY, CLYDE, INKY, NO_SEAT, PACMAN, PINKY, SEATS
from pacnet_shared.rules.settings import VERSUS, Settings
from pacnet_shared.rules.state import READY
from tests.client.ui_world import (
    arrive,
    open_page,
    open_world,
    room_scene,
    skip_to_the_lobby,
    until_play,
)
from tests.simulation import BAD, Line


def seat(room):
    return room.state.player(room.session.own_players[0]).seat


def test_a_turn_shows_in_the_next_frame_even_on_a_bad_line(ui):
    world = open_world(ui)
    room = arrive(ui)
    room.stay.connection.line = BAD
    until_play(ui)
    assert room.picture.state.pacman.heading == LEFT
    ui.hold("right")
    assert room.picture.state.pacman.heading == RIGHT
    assert world.room().state.pacman.heading == LEFT
    ui.wait(0.8)
    assert world.room().state.pacman.heading == RIGHT
    x, y = room.picture.positions[PACMAN]
    maze = room.view.maze_rect
    around = pygame.Rect(0, 0, maze.width // 10, maze.width // 10)
    around.center = maze.x + x * maze.width / 224, maze.y + y * maze.height / 248
    assert ui.pixels_of(palette.YELLOW, around) > 200


def test_a_taken_seat_names_its_holder_and_offers_the_rest(ui):
    open_world(ui).join("Bo", PACMAN)
    room = arrive(ui, wish=PACMAN)
    assert ui.shows("Bo has Pac-Man") and ui.shows("Watch")
    ui.choose("Play as Inky")
    ui.wait(0.5)
    assert seat(room) == INKY


def test_a_spectator_sees_plans_and_queues_for_a_full_room(ui):
    world = open_world(ui)
    first, *_ = [world.join(f"P{each}", each) for each in SEATS]
    room = arrive(ui, wish=None)
    ui.until("You are watching")
    ui.tap("o")
    assert room.picture.overlay
    ui.tap("c")
    ui.choose("Any seat")
    ui.until("No. 1 in the queue")
    assert seat(room) == NO_SEAT
    assert not room.picture.overlay
    first.session.leave()
    ui.until(lambda: seat(room) == PACMAN)


def test_pause_counts_back_in(ui):
    world = open_world(ui)
    arrive(ui)
    until_play(ui)
    ui.tap("p")
    ui.until("Paused")
    ui.click("Resume")
    for count in "321":
        ui.until(lambda count=count: ui.words[-1][0] == count)
        assert world.room().state.paused
    ui.until(lambda: not world.room().state.paused, most_s=1.2)


def test_a_menu_stops_the_game_only_for_someone_alone(ui):
    world = open_world(ui)
    arrive(ui)
    until_play(ui)
    ui.hold("left")
    ui.tap("escape")
    ui.wait(0.3)
    assert world.room().state.paused
    ui.release("left")
    ui.tap("escape")
    until_play(ui)
    ui.wait(0.6)
    assert world.room().state.pacman.stick == RELEASED
    world.join("Bo", BLINKY)
    ui.tap("escape")
    ui.wait(0.5)
    assert not world.room().state.paused


def test_a_new_game_is_asked_about_and_then_voted_on(ui):
    world = open_world(ui)
    bo = world.join("Bo", BLINKY)
    arrive(ui)
    ui.tap("n", "return")
    ui.wait(0.3)
    assert not bo.said("voted")
    ui.tap("n")
    ui.choose("Vote for it")
    ui.until("1 of 2")
    assert world.room().state.games == 1
    bo.session.ask.new_game()
    ui.until(lambda: world.room().state.games == 2)


def test_results_then_lobby_then_the_next_game(ui):
    world = open_world(ui, settings=Settings(lives=1))
    room = arrive(ui, wish=PACMAN)
    bo = world.join("Bo", ANY_SEAT)
    skip_to_the_lobby(ui, world)
    assert ui.shows(f"Pac-Man scored {world.room().state.score} ") and ui.shows("Catches")
    ui.tap("space")
    ui.until("Starting in 15")
    assert ui.shows("Lobby") and ui.shows("not ready") and ui.pixels_of(palette.GREEN) > 200
    assert seat(room) == BLINKY
    ui.tap("right")
    ui.until(lambda: seat(room) == PINKY)
    ui.click("CLYDE")
    ui.until(lambda: seat(room) == CLYDE)
    bo.session.ask.set_ready(True)
    ui.until(lambda: room.state.phase == READY, most_s=4)


def test_versus_ends_on_a_podium_with_the_tally(ui):
    world = open_world(ui, settings=Settings(mode=VERSUS, target_points=50))
    arrive(ui, wish=PACMAN)
    world.join("Bo", ANY_SEAT)
    skip_to_the_lobby(ui, world)
    ui.until("1 win")
    assert ui.shows("Ann wins!") and ui.shows("Rematch") and ui.shows("Bo")


def test_chat_takes_hotkeys_as_text_and_a_pad_has_phrases(ui):
    world = open_world(ui)
    bo = world.join("Bo", PACMAN)
    arrive(ui)
    ui.tap("return", "p", "m", "n", "space")
    ui.type("pmn Привет")
    ui.tap("return")
    ui.until("Ann:")
    assert ui.shows("pmn Привет")
    ui.until(lambda: bo.said("pmn Привет"), most_s=1)
    assert ui.app.preferences.sound and not world.room().state.paused
    ui.pad("x", "a")
    ui.until(lambda: bo.said("Good game!"))


def test_a_name_nobody_can_type_is_muted_and_kicked_from_a_list(ui):
    world = open_world(ui, as_host=True)
    arrive(ui)
    pest = world.join("\u202e\0𒐫﷽\u0301😀", BLINKY)
    pest.session.ask.say("nonsense")
    ui.until("nonsense")
    open_page(ui, "People")
    ui.tap("return")
    ui.choose("Mute")
    ui.tap("escape", "escape")
    pest.session.ask.say("more nonsense")
    ui.wait(0.5)
    assert not ui.shows("nonsense")
    open_page(ui, "People")
    ui.tap("return")
    ui.choose("Kick")
    ui.until(lambda: pest.session.room is None)


def test_being_kicked_says_so_over_the_room_list(ui):
    world = open_world(ui)
    owner = world.join("Bo", PACMAN, room="den")
    room = arrive(ui, room="den")
    owner.session.ask.kick(room.session.welcome.member)
    ui.until("Bo removed you from the room")
    ui.tap("return")
    assert isinstance(ui.top, RoomListScene)
    ui.tap("escape")
    assert isinstance(ui.top, MainMenuScene)


def test_making_a_room_and_changing_its_rules(ui):
    world = open_world(ui)
    arrive(ui)
    open_page(ui, "Rooms")
    ui.choose("Make a room")
    ui.choose("Classic")
    for label, text in (("Name", "den"), ("Password", "hush")):
        ui.choose(label)
        ui.type(text)
        ui.tap("return")
    assert not ui.shows("hush")
    ui.choose("Maze")
    ui.choose("Compact")
    ui.choose("Open the room")
    ui.until("Go to the lobby")
    ui.choose("Go to the lobby")
    ui.until(lambda: ui.top is room_scene(ui) and ui.top.session.is_owner)
    assert world.room("den").state.maze.name == "compact"
    assert unlocks(world.room("den").record.lock, b"hush")
    open_page(ui, "Change game")
    for label in ("Classic", "Advanced", "Lives"):
        ui.choose(label)
    ui.tap("escape")
    ui.choose("Apply")
    ui.until(lambda: room_scene(ui).state.settings.lives == 4)
    assert room_scene(ui).state.maze.name == "compact"
    ui.until("Ann not ready")
    ui.tap("space")
    until_play(ui)


def test_a_locked_room_asks_until_the_password_is_right(ui):
    open_world(ui).join("Bo", PACMAN, room="den", password="hush")
    arrive(ui, browse=True)
    assert ui.shows("1 player, locked")
    ui.choose("den")
    for attempt in ("wrong", "hush"):
        ui.until("Password")
        assert room_scene(ui) is None
        ui.type(attempt)
        ui.tap("return")
    ui.until(lambda: room_scene(ui))
    assert room_scene(ui).session.room == "den"


def test_someone_who_walked_away_is_told_and_any_key_brings_them_back(ui):
    world = open_world(ui, settings=Settings(lives=9))
    world.join("Bo", PACMAN)
    room = arrive(ui, wish=INKY)
    for _ in range(300):
        world.run(0.4)
        ui.frames()
        if ui.shows("The computer has taken over"):
            break
    assert seat(room) == NO_SEAT
    ui.tap("j")
    ui.until(lambda: seat(room) == INKY, most_s=1)


def test_a_dropped_connection_says_so_and_comes_back(ui):
    open_world(ui)
    room = arrive(ui, wish=PINKY)
    room.stay.connection.drop()
    ui.until("Your seat is kept")
    room.stay.connection.connect()
    ui.wait(0.5)
    assert not ui.shows("Reconnecting")
    assert ui.top is room and seat(room) == PINKY


def test_a_server_that_stops_says_so(ui):
    world = open_world(ui)
    arrive(ui)
    world.hub.shut_down()
    ui.until("The server has stopped")
    assert ui.shows("Reconnecting")


def test_a_paused_game_is_drawn_only_a_few_times_a_second(ui):
    open_world(ui)
    arrive(ui)
    presented = []
    ui.desktop.window.present = lambda: presented.append(ui.now_s)
    ui.frames(60)
    assert len(presented) == 60
    ui.tap("escape")
    ui.wait(0.5)
    presented.clear()
    ui.frames(60)
    assert 4 <= len(presented) <= 8


def test_blocked_udp_is_named_and_f3_shows_the_link(ui):
    open_world(ui)
    room = arrive(ui)
    room.stay.connection.line = Line(loss=1)
    ui.until("UDP blocked", most_s=3)
    ui.tap("f3")
    for words in ("Round trip", "Loss", "Lead", "Transport TCP", "Corrections", "Frame"):
        assert ui.shows(words)


def test_a_dragged_window_stops_nobody_and_keeps_its_seat(ui):
    world = open_world(ui)
    room = arrive(ui, wish=CLYDE)
    until_play(ui)
    room.stay.connection.frozen, before = True, world.room().state.tick
    world.run(5)
    room.stay.connection.frozen = False
    ui.wait(1)
    assert room.state.tick > before + 340
    assert room.state.ghosts[CLYDE - 1].driver == room.session.own_players[0]
    assert room.session.reconnects == 0


@pytest.mark.parametrize("size", [(288, 216), (448, 576), (1600, 400)])
def test_hints_chat_and_d_pad_stay_in_a_window_of_any_shape(ui, size):
    world = open_world(ui)
    room = arrive(ui)
    ui.desktop.window._window.size = size
    world.join("Bo", BLINKY).session.ask.say("hello")
    ui.click_at((size[0] // 2, size[1] // 2))
    ui.wait(0.2)
    window = ui.surface.get_rect()
    assert window.size == size and window.contains(room.touch_pad.rect) and room.touch_pad.rect
    assert ui.shows("hello") and ui.shows("Menu")
    assert all(window.contains(box) for words, box in ui.words if words in ("ESC", "Chat", "hello"))
