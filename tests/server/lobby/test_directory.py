"""Rooms outlive their members and the server, and nobody else can have them meanwhile."""

from pacnet_server.lobby import directory
from pacnet_server.lobby.directory import KEPT_EMPTY_S, RECORDS_PER_ADDRESS
from pacnet_server.room.moderation import OWNER_AWAITED_S
from pacnet_shared.protocol import messages as m
from pacnet_shared.rules.seats import BLINKY, PACMAN
from pacnet_shared.rules.settings import Settings
from tests.peers import Stage
from tests.simulation import World

DAY_S, MAL = 24 * 3600, "10.6.6.6"
VERSUS = Settings(mode="versus")


def make_den(stage, **entry):
    ann = stage.join("Ann", PACMAN, room="Den", person=b"ann", settings=VERSUS, **entry)
    ann.send(m.Bye())
    return ann


def test_a_locked_room_is_the_same_after_a_restart():
    world = World()
    ann = world.join("Ann", PACMAN, room="den", password="sesame", settings=VERSUS)
    bob = world.join("Bob", BLINKY, room="den", password="sesame")
    code = ann.session.view.code
    world.restart()
    mal = world.join("Mal", room="den")
    assert mal.said("needs a password") and mal.session.room is None
    bob.connect()
    world.run(1)
    assert bob.session.own_players and not bob.session.is_owner
    ann.connect()
    world.run(1)
    assert ann.session.is_owner and ann.session.view.code == code
    assert ann.session.state.settings == VERSUS


def test_nobody_is_taken_back_into_another_room_of_the_same_name():
    world = World()
    ann = world.join("Ann", PACMAN, room="den", password="sesame")
    world.hub.shut_down()
    world._services.saved_rooms.records.clear()
    world.restart()
    world.join("Mal", room="den")
    ann.connect()
    world.run(1)
    assert ann.said("has closed") and ann.session.room is None


def test_an_empty_room_lasts_a_day_and_then_frees_its_name():
    stage = Stage()
    first = make_den(stage, password=b"sesame")
    stage.wait(DAY_S)
    assert stage.join("Mal", room="den").refusal.reason == m.ROOM_PASSWORD
    bob = stage.join("Bob", room="DEN", password=b"sesame", settings=Settings(lives=1))
    assert bob.last(m.Start).room_id == first.last(m.Start).room_id
    assert (bob.last(m.RoomView).owner, stage.room("den").state.settings) == (0, VERSUS)
    stage.play(OWNER_AWAITED_S + 2, bob)
    assert bob.last(m.RoomView).owner == bob.number

    bob.send(m.Bye())
    stage.wait(KEPT_EMPTY_S + 1)
    assert list(stage.services.saved_rooms.records) == ["main"]
    assert stage.join("Bob", room="den", code=first.code).refusal.reason == m.ROOM_GONE
    assert stage.join("Mal", room="den").is_in


def test_a_room_in_use_for_days_survives_a_crash():
    stage = Stage()
    ann = stage.join("Ann", PACMAN, room="den")
    for _ in range(30):
        ann.send_packet(0, 0)
        stage.wait(3600)
    assert stage.now_s - stage.services.saved_rooms.records["den"].used_at_s < 2 * 3600


def test_the_owner_may_open_their_empty_room_with_other_rules():
    stage = Stage()
    make_den(stage, password=b"sesame")
    ann = stage.join("Ann", room="den", person=b"ann", settings=Settings(lives=1))
    assert ann.is_in and stage.room("den").state.settings == Settings(lives=1)
    assert not stage.join("Mal", room="den").is_in


def test_nobody_who_means_to_make_a_room_lands_in_a_strangers():
    stage = Stage()
    make_den(stage)
    for entry in ({"must_be_new": True}, {"password": b"mine"}):
        assert "Choose another name" in stage.join("Bob", room="den", **entry).refusal.text
    assert stage.join("Ann", room="den", person=b"ann", must_be_new=True).is_in
    assert stage.room("den").state.settings == Settings()


def test_empty_rooms_stop_nobody_and_push_out_only_their_makers_own(monkeypatch):
    monkeypatch.setattr(directory, "RECORDS", RECORDS_PER_ADDRESS + 10)
    stage = Stage(max_rooms=2)
    make_den(stage, password=b"sesame")
    for n in range(2 * RECORDS_PER_ADDRESS):
        address = MAL if n < RECORDS_PER_ADDRESS + 20 else f"10.1.0.{n}"
        maker = stage.join("Mal", room=str(n), address=address)
        assert maker.is_in
        maker.send(m.Bye())
        stage.wait(1)
    assert len(stage.services.saved_rooms.records) == directory.RECORDS + 1
    assert stage.join("Mal", room="den").refusal.reason == m.ROOM_PASSWORD
