"""Who owns a room, and when its games start."""

import pytest

from pacnet_server.room.moderation import OWNER_AWAITED_S
from pacnet_server.room.starting import BOT_PATIENCE_TICKS, OWNER_PATIENCE_TICKS
from pacnet_shared.geometry import LEFT
from pacnet_shared.protocol import messages as m
from pacnet_shared.rules.commands import (
    NEW_GAME,
    PRESENCE,
    SET_READY,
    STICK,
    Command,
    encode_command,
)
from pacnet_shared.rules.seats import ANY_SEAT, BLINKY, PACMAN, is_pacman
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.state import DROPPED, IDLE, LOBBY, PRESENT
from tests.peers import Stage

KEY, AWAY = b"the host's key", "10.9.9.9"


def owners(stage, room="den"):
    return [member.name for member in stage.room(room).moderation.leaders()]


def test_the_host_owns_their_game_for_as_long_as_it_runs():
    stage = Stage(host_key=KEY)
    guest = stage.join("Guest", BLINKY, address=AWAY)
    impostor = stage.greet("Eve", AWAY, host_key=b"a guess")
    impostor.enter()
    ann = stage.greet("Ann", host_key=KEY)
    ann.enter(PACMAN)
    ann.enter(PACMAN, room="side")
    stage.play(OWNER_AWAITED_S + 2, ann, guest, impostor)
    assert owners(stage, "main") == []
    ann.enter(PACMAN)
    assert owners(stage, "main") == ["Ann"]

    guest.enter(BLINKY, room="den")
    ann.enter(PACMAN, room="den")
    guest.send(m.Kick(ann.number))
    assert ann.is_in and "cannot be removed" in guest.refusal.text


@pytest.mark.parametrize(("key", "reason"), [(KEY, m.HOST_LEFT), (b"", m.SHUTTING_DOWN)])
def test_guests_are_told_whether_the_server_may_return(key, reason):
    stage = Stage(host_key=key)
    guest = stage.join("Guest", BLINKY)
    stage.hub.shut_down()
    assert guest.hung_up and guest.refusal.reason == reason


def test_a_watching_owner_keeps_the_room_through_a_drop():
    stage = Stage()
    ann, bob = stage.join("Ann", room="den"), stage.join("Bob", PACMAN, room="den")
    ann.drop()
    stage.play(5, bob)
    assert owners(stage) == ["Ann"]
    back = stage.greet(token=ann.token)
    back.enter(room="den")
    assert back.last(m.RoomView).owner == ann.number


def test_a_stand_in_runs_the_room_but_never_owns_it():
    stage = Stage()
    ann = stage.join("Ann", PACMAN, room="den", person=b"ann", password=b"sesame")
    bob = stage.join("Bob", BLINKY, room="den", password=b"sesame")
    ann.send(m.Bye())
    bob.send(m.Configure(Settings(lives=1), []))
    assert stage.room("den").state.lives == 1
    for request in (m.SetPassword(b""), m.RenewCode()):
        bob.send(request)
        assert "Only its owner" in bob.heard[-1].text
    ann = stage.join("Ann", room="den", person=b"ann", address=AWAY)
    assert owners(stage) == ["Ann"]
    stage.restart()
    assert stage.join("Bob", room="den", password=b"sesame").is_in
    assert stage.room("den").state.settings == Settings()


def test_two_windows_are_two_players_and_one_owner():
    stage = Stage()
    windows = [stage.join("Ann", ANY_SEAT, room="den", person=b"ann") for _ in range(2)]
    assert all(each.is_in for each in windows) and windows[0].player != windows[1].player
    first, second = windows[1].last(m.RoomView).people
    assert first.is_owner and second.is_owner and first.tag == second.tag


def test_a_majority_kicks_in_a_made_room():
    stage = Stage()
    _, bob, cy, di, pest = (
        stage.join("P", ANY_SEAT, room="den", address=f"10.0.1.{n}") for n in range(5)
    )
    for voter in (bob, cy, di):
        assert pest.is_in
        voter.send(m.Kick(pest.number))
    assert pest.refusal.text == "A vote of the players removed you from the room."


def party():
    stage = Stage()
    ann = stage.join("Ann", PACMAN, room="den", wait=True)
    stage.play(5, ann)
    bob = stage.join("Bob", BLINKY, room="den")
    stage.tick()
    bob.ask(SET_READY, 1)
    return stage, stage.room("den").state, ann, bob


@pytest.mark.parametrize("signal", [(NEW_GAME,), (SET_READY, 1)])
def test_a_room_from_the_menu_waits_until_its_owner_starts(signal):
    stage, state, ann, bob = party()
    for _ in range(3):
        stage.play(30, ann, bob)
        ann.send(m.Say("One moment"))
    assert state.games == 0 and bob.last(m.RoomView).held
    ann.ask(*signal)
    stage.play(3.5, ann, bob)
    assert state.games == 1 and not bob.last(m.RoomView).held


def test_an_owner_who_has_left_a_screen_open_cannot_hold_a_room_up():
    stage, state, ann, bob = party()
    for refresh in (m.AskInvitation(), m.ListRooms()):
        stage.play(OWNER_PATIENCE_TICKS / 120, ann, bob)
        ann.send(refresh)
    stage.play(16, ann, bob)
    assert state.games == 1


def test_an_owner_who_has_dropped_cannot_hold_a_room_up():
    stage, state, ann, bob = party()
    ann.drop()
    stage.play(1, bob)
    assert state.games == 1


def test_a_room_from_a_command_starts_at_once():
    stage = Stage()
    stage.join("Ann", PACMAN, BLINKY, room="den")
    stage.tick()
    assert stage.room("den").state.games == 1


@pytest.mark.parametrize("person_is_ready", [False, True])
def test_a_bot_does_not_hurry_the_results_away(person_is_ready):
    stage = Stage(settings=Settings(lives=1))
    ann, bot = stage.join("Ann", PACMAN), stage.greet("Bot", is_bot=True)
    bot.enter(BLINKY)
    state = stage.room().state
    while state.phase != LOBBY or not state.games:
        stage.play(0.25, ann, bot)
    bot.ask(SET_READY, 1)
    stage.play(BOT_PATIENCE_TICKS / 60 - 1, ann, bot)
    assert (state.games, state.countdown_ticks) == (1, 0)
    if person_is_ready:
        ann.ask(SET_READY, 1)
    stage.play(3.5 if person_is_ready else 17, ann, bot)
    assert state.games == 2


def test_a_hidden_window_keeps_its_seat_from_the_queue():
    stage = Stage()
    ann, queue = stage.join("Ann", PACMAN), stage.join("Bob", *[ANY_SEAT] * 5)
    stage.tick()
    player = stage.room().state.player(ann.player)
    for said, presence in ((IDLE, DROPPED), (PRESENT, PRESENT)):
        ann.ask(PRESENCE, said)
        stage.play(2, ann, queue)
        assert (player.seat, player.presence) == (PACMAN, presence)


def test_a_press_just_before_a_window_is_hidden_does_not_bring_its_player_back():
    stage = Stage()
    ann = stage.join("Ann", PACMAN)
    stage.tick()
    ann.send_packet(0, 0, 0, encode_command(Command(STICK, ann.player, LEFT)))
    ann.ask(PRESENCE, IDLE)
    stage.play(1, ann)
    assert stage.room().state.player(ann.player).presence == DROPPED


def test_a_mode_with_more_pacmen_deals_the_seats_again():
    stage = Stage()
    ann = stage.join("Ann", ANY_SEAT, ANY_SEAT, ANY_SEAT, room="den")
    for mode, pacmen in (("royale", 3), ("classic", 1), ("coop", 3)):
        ann.send(m.Configure(Settings(mode=mode), []))
        stage.tick()
        assert sum(is_pacman(each.seat) for each in stage.room("den").state.players) == pacmen
