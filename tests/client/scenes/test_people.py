"""Who someone is, as the screens see it: mutes, kicks, rooms that go, and the ghosts' sight."""

import pytest

from pacnet_client.online.destination import CommandFailed
from pacnet_client.render import palette
from pacnet_client.scenes.room.rooms import RoomListScene
from pacnet_shared.protocol import messages as m
from pacnet_shared.rules.seats import ANY_SEAT, BLINKY, INKY, PACMAN, PINKY
from pacnet_shared.rules.settings import VERSUS, Settings
from tests.client.ui_world import arrive, open_page, open_world, room_scene, until_play


def test_a_mute_follows_the_person_to_a_new_window_and_spares_their_neighbour(ui):
    world = open_world(ui)
    arrive(ui)
    pest = world.join("Pest", BLINKY, person=b"pest", address="10.9.9.9")
    open_page(ui, "People")
    ui.choose("Pest")
    ui.choose("Mute")
    ui.tap("escape", "escape")
    pest.session.leave()
    world.join("Angel", PINKY, person=b"pest", address="10.9.9.9").session.ask.say("nonsense")
    world.join("Sister", INKY, person=b"sister", address="10.9.9.9").session.ask.say("hello")
    ui.until("hello")
    assert not ui.shows("nonsense")


def test_guests_of_a_made_room_can_vote_someone_out(ui):
    world = open_world(ui)
    owner = world.join("Bo", PACMAN, room="den")
    pest = world.join("Pest", BLINKY, room="den")
    friends = [world.join(name, ANY_SEAT, room="den") for name in ("Cy", "Di")]
    arrive(ui, room="den")
    until_play(ui)
    open_page(ui, "People")
    ui.choose("Bo")
    assert not ui.shows("Vote to kick")
    ui.tap("escape")
    ui.choose("Pest")
    ui.choose("Vote to kick")
    ui.wait(0.5)
    assert pest.session.room == "den"
    for friend in friends:
        friend.session.ask.kick(pest.session.welcome.member)
    ui.until(lambda: pest.session.room is None, most_s=2)
    assert owner.session.room == "den"


def test_an_owner_undoes_a_kick(ui):
    world = open_world(ui)
    arrive(ui, room="den")
    pest = world.join("Pest", BLINKY, room="den", person=b"pest")
    open_page(ui, "People")
    ui.choose("Pest")
    ui.choose("Kick")
    ui.until("Let back in")
    assert world.join("Pest", BLINKY, room="den", person=b"pest").session.room is None
    ui.choose("Pest")
    ui.until(lambda: not ui.shows("Let back in"))
    pest.session.enter_room("den")
    ui.until(lambda: pest.session.room == "den", most_s=2)


def test_a_room_of_the_same_name_is_not_entered_unasked(ui):
    world = open_world(ui)
    world.join("Bo", PACMAN, room="den", password="hush")
    screen = arrive(ui, room="den", room_password="hush").stay.connection
    screen.drop()
    stranger = open_world(ui, seed=2)
    stranger.now_s = world.now_s
    spy = stranger.join("Spy", PACMAN, room="den")
    ui.app.scenes.top.stay.connection = ui.desktop.connect(None, screen.session)
    ui.until("Room closed")
    ui.tap("return")
    assert isinstance(ui.top, RoomListScene)
    assert [person.name for person in spy.session.view.people] == ["Spy"]


def test_a_room_password_locks_the_room_that_a_command_makes_and_opens_it_to_the_next(ui):
    world = open_world(ui)
    arrive(ui, room="den", room_password="hush", terminal=print)
    assert world.join("Bo", BLINKY, room="den").session.room is None
    assert world.join("Cy", BLINKY, room="den", password="hush").session.room == "den"
    ui.app.quit()
    with pytest.raises(CommandFailed, match="password"):
        arrive(ui, room="den", room_password="wrong", terminal=print)


def test_an_invite_code_names_its_room_and_stands_for_the_password(ui):
    owner = open_world(ui).join("Bo", PACMAN, room="den", password="hush")
    assert arrive(ui, code=owner.session.view.code).session.room == "den"


def test_a_desync_is_reported_again_until_a_keyframe_comes(ui):
    open_world(ui)
    session = arrive(ui).session
    until_play(ui)
    lost, send = [], session._send

    def lose_the_first(message):
        is_first = isinstance(message, m.Desynced) and not lost
        (lost.append if is_first else send)(message)

    session._send = lose_the_first
    session.state.score += 10
    ui.until(lambda: lost)
    ui.until(lambda: session.game.follower.predictor.desynced_at is None, most_s=4)
    assert session.desyncs == 1


def test_watching_shows_no_more_than_the_ghosts_see(ui):
    world = open_world(ui, settings=Settings(mode=VERSUS))
    world.join("Bo", PACMAN)
    world.join("Cy", BLINKY)
    room = arrive(ui, wish=None)
    ui.tap("o")
    until_play(ui)
    assert ui.pixels_of(palette.YELLOW, room.view.maze_rect) == 0
    world.room().state.settings = room.state.settings = Settings(mode=VERSUS, sight="full")
    ui.wait(0.2)
    assert ui.pixels_of(palette.YELLOW, room_scene(ui).view.maze_rect) > 100
