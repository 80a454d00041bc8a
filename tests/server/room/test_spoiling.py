"""What one address cannot do to a room, however many connections and secrets it makes."""

from itertools import count

import pytest

from pacnet_server.room.kicks import BARRED_S
from pacnet_server.room.pauses import HOUSEHOLD_PAUSES
from pacnet_shared import limits
from pacnet_shared.protocol import messages as m
from pacnet_shared.rules.commands import NEW_GAME, PAUSE, RESUME, STICK, Command, encode_command
from pacnet_shared.rules.seats import ANY_PACMAN, ANY_SEAT, BLINKY, PACMAN
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.state import DROPPED
from tests.peers import Stage

MAL, HOME = "10.6.6.6", "10.0.0.1"


def mob(stage, size, *wishes, **entry):
    return [stage.join("Mal", *wishes, address=MAL, **entry) for _ in range(size)]


def sticks(player, how_many=30):
    return [
        n for at in range(how_many) for n in (0, encode_command(Command(STICK, player, at % 4)))
    ]


@pytest.mark.parametrize("ticks_between", [0, 1])
def test_sticks_around_a_join_never_overflow_a_keyframe(ticks_between):
    """A Peer fails on any message that a real client would refuse."""
    stage = Stage(trusted=[MAL], settings=Settings(mode="royale"))
    screens = mob(stage, 8)
    for _ in range(12):
        for each in screens:
            each.send(m.AddPlayer("", ANY_SEAT, True))
        stage.tick(ticks_between)
        for each in screens:
            stream = next(it.stream for it in stage.room().audience.members if it.wire is each)
            each.send_packet(0, stream.inputs_had, *sticks(each.player))
            each.send(m.RemovePlayer(each.player))
    pending = stage.join("Ann", ANY_SEAT).last(m.Start).keyframe.pending
    assert len(pending) > 150


def test_a_tick_full_of_requests_never_overflows_a_keyframe():
    stage = Stage(trusted=[MAL])
    screens = mob(stage, 12)
    for each in screens:
        for _ in range(14):
            each.enter(*[ANY_SEAT] * 5)
            each.enter()
    assert "too busy" in screens[-1].refusal.text
    stage.tick()
    assert stage.join("Ann", ANY_SEAT).is_in


@pytest.mark.parametrize("mode", ["classic", "versus", "coop", "royale"])
def test_the_fullest_room_sends_nothing_that_a_client_refuses(mode):
    stage = Stage(trusted=[HOME], settings=Settings(mode=mode))
    name = "\U0001f47b" * limits.NAME_CHARS
    for _ in range(limits.PLAYERS_PER_ROOM // 4 - 1):
        stage.join(name, *[ANY_SEAT] * 4)
    stage.tick()
    assert stage.join(name, ANY_PACMAN).all(m.SeatTaken)


def test_joining_pausing_and_leaving_does_not_stop_play():
    stage = Stage()
    ann, bob = (stage.join(name, ANY_SEAT, room="den") for name in ("Ann", "Bob"))
    stage.play(3, ann, bob)
    state, paused_ticks = stage.room("den").state, 0
    for _ in range(8):
        (mal,) = mob(stage, 1, ANY_SEAT, room="den")
        mal.ask(PAUSE)
        mal.send(m.Bye())
        for _ in range(10):
            stage.play(0.25, ann, bob)
            paused_ticks += 15 * state.paused
    assert "paused too often" in mal.refusal.text
    assert 0 < paused_ticks <= HOUSEHOLD_PAUSES * 3 * 60
    ann.ask(PAUSE)
    stage.tick()
    assert state.paused


def test_the_pause_allowance_follows_the_person():
    stage = Stage(trusted=[HOME])
    bob, ann = stage.join("Bob", PACMAN), stage.join("Ann", BLINKY, person=b"ann")
    stage.tick(2)
    ann.ask(PAUSE)
    bob.ask(RESUME)
    ann.send(m.Bye())
    stage.play(4, bob)
    again = stage.join("Ann", BLINKY, person=b"ann")
    again.ask(PAUSE)
    assert "You can pause again in" in again.refusal.text


@pytest.mark.parametrize("others", [[5], [1], [1, 1], [1, 1, 1]])
@pytest.mark.parametrize("size", [2, 20])
def test_one_address_outvotes_nobody(others, size):
    stage = Stage()
    screens = mob(stage, size, ANY_SEAT)
    victims = [
        stage.join("Ann", *[ANY_SEAT] * players, address=f"10.0.1.{at}")
        for at, players in enumerate(others)
    ]
    stage.tick(2)
    for each in screens:
        each.send(m.Kick(victims[0].number))
        each.ask(NEW_GAME)
    stage.tick(2)
    assert victims[0].is_in and stage.room().state.games == 1


def test_a_stalled_player_still_counts():
    stage = Stage()
    ann, mal = stage.join("Ann", PACMAN), stage.join("Mal", BLINKY, address=MAL)
    stage.play(1.5, mal)
    assert stage.room().state.player(ann.player).presence == DROPPED
    mal.send(m.Kick(ann.number))
    assert ann.is_in


def test_seven_at_one_address_play_vote_and_kick():
    stage = Stage()
    *family, pest = (stage.join(f"P{n}", ANY_SEAT, person=b"%d" % n) for n in range(7))
    stage.tick(2)
    for each in family[:4]:
        assert pest.is_in and stage.room().state.games == 1
        each.send(m.Kick(pest.number))

    assert not pest.is_in and all(each.is_in for each in family)
    for each in family[:4]:
        each.ask(NEW_GAME)
    stage.tick()
    assert stage.room().state.games == 2
    family[0].send(m.Bye())
    assert stage.join("P0", ANY_SEAT, ANY_SEAT, person=b"0").last(m.Seated).players[1]
    assert not stage.join("P6", ANY_SEAT, person=b"a new secret").is_in


def test_three_strangers_outvote_any_number_at_one_address():
    stage = Stage()
    screens = mob(stage, 20, ANY_SEAT)
    for at in range(3):
        stage.join("Ann", ANY_SEAT, address=f"10.0.1.{at}").send(m.Kick(screens[0].number))
    assert not screens[0].is_in


def test_one_address_leaves_half_the_places():
    stage = Stage()
    screens = mob(stage, 13, *[ANY_SEAT] * 5)
    assert "Your address has 32 players" in screens[-1].refusal.text
    assert stage.join("Ann", ANY_SEAT).last(m.Seated).players


def test_spectators_keep_out_only_spectators():
    stage = Stage()
    stage.join("Bob", PACMAN)
    for n in range(limits.SPECTATORS_PER_ROOM):
        stage.join("W", address=f"10.1.0.{n // 8}").send_frame = lambda data: None
    assert "is full" in stage.join("Eve").refusal.text
    ann = stage.join("Ann", PACMAN)
    ann.send(m.RemovePlayer(ann.player))
    assert "no space left to watch" in ann.refusal.text


def kicked_from_den():
    stage = Stage()
    ann = stage.join("Ann", PACMAN, room="den", person=b"ann")
    mal, second = (
        stage.join("Mal", ANY_SEAT, address=MAL, room="den", person=b"mal") for _ in "12"
    )
    lookout = stage.join("Gran", address=MAL, room="den", person=b"gran")
    ann.send(m.Kick(mal.number))
    assert not mal.is_in and not second.is_in and lookout.is_in
    return stage, ann, lookout


def test_nobody_comes_straight_back_from_a_kick():
    stage, ann, lookout = kicked_from_den()
    for address, person in ((MAL, b"mal"), (MAL, b"new"), (MAL, b""), ("10.7.7.7", b"mal")):
        again = stage.join("Mal", ANY_SEAT, address=address, room="den", person=person)
        assert "removed from this room" in again.refusal.text
    lookout.send(m.AddPlayer("Mal", ANY_SEAT))
    assert not lookout.last(m.Seated).players

    for _ in range(BARRED_S // 50 + 1):
        ann.send_packet(0, 0)
        stage.wait(50)
    assert stage.join("Mal", ANY_SEAT, address=MAL, room="den", person=b"mal").is_in


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("room", ["main", "den"])
def test_a_kick_holds_in_an_empty_room_and_through_a_restart(room, restarts):
    stage = Stage()
    ann = stage.join("Ann", PACMAN, room=room)
    ann.send(m.Kick(stage.join("Mal", address=MAL, room=room, person=b"mal").number))
    stage.restart() if restarts else ann.send(m.Bye())
    assert not stage.hub.rooms.by_name
    assert "were removed" in stage.join("Mal", address=MAL, room=room, person=b"mal").refusal.text
    stage.wait(BARRED_S)
    assert stage.join("Mal", address=MAL, room=room, person=b"mal").is_in


def test_after_a_restart_a_kick_falls_on_nobody_else_at_a_trusted_address():
    stage = Stage(trusted=[HOME])
    stage.join("Ann", PACMAN).send(m.Kick(stage.join("Mal", person=b"mal").number))
    stage.restart()
    assert stage.join("Ann", PACMAN).is_in and stage.join("Bob", person=b"bob").is_in


@pytest.mark.parametrize("addresses", [[HOME], [HOME] * 3, [HOME, "10.0.0.2"], [HOME, MAL]])
def test_the_players_vote_a_watcher_out_of_the_main_room(addresses):
    stage = Stage()
    players = [stage.join("Ann", ANY_SEAT, address=address) for address in addresses]
    (mal,) = mob(stage, 1)
    stage.tick(2)
    for each in players:
        each.send(m.Kick(mal.number))
    assert not mal.is_in


def test_a_second_kick_from_an_address_removes_all_of_it():
    stage = Stage()
    ann, screens = stage.join("Ann", PACMAN, room="den"), mob(stage, 9, ANY_SEAT, room="den")
    for kicks, left in enumerate((8, 0)):
        ann.send(m.Kick(screens[kicks].number))
        assert sum(each.is_in for each in screens) == left


def test_the_owner_undoes_a_kick():
    stage, ann, lookout = kicked_from_den()
    stage.tick(20)
    (kicked,) = ann.last(m.RoomView).kicked
    lookout.send(m.Unkick(kicked.tag))
    assert "Only Ann" in lookout.refusal.text
    ann.send(m.Unkick(kicked.tag))
    again = stage.join("Mal", ANY_SEAT, address=MAL, room="den", person=b"mal")
    assert again.last(m.Seated).players and not again.last(m.RoomView).kicked


def test_an_address_gets_a_twentieth_of_the_time_however_it_redials():
    clock = count()
    stage = Stage(services={"cpu_s": lambda: next(clock) * 0.001})
    housemate = stage.join("Ann", PACMAN, address=MAL)
    began_s, seconds = stage.now_s, 20
    while stage.now_s < began_s + seconds:
        while stage.hub.admits(MAL, stage.now_s):
            mal = stage.greet("Mal", MAL)
            for _ in range(980):
                mal.send(m.ListRooms())
            assert mal.hung_up
        stage.play(0.25, housemate)
    # Each frame that was decoded read the clock twice, and so took a millisecond.
    assert next(clock) / 2 * 0.001 < 0.05 * seconds
    assert housemate.is_in and stage.join("Bob", BLINKY).is_in


def test_a_party_in_browsers_at_one_address_is_never_cut_off():
    stage = Stage()
    party = [stage.join(f"P{n}", ANY_SEAT) for n in range(32)]
    for each in party:
        each.send_frame = lambda data: None
    for _ in range(200):
        for each in party:
            each.send_packet(2**40, 0)
        stage.tick(3)
    assert not any(each.hung_up for each in party)


def test_a_desync_is_answered_whatever_else_is_refused():
    stage = Stage()
    ann = stage.join("Ann", PACMAN)
    for _ in range(40):
        ann.send(m.Say("waka"))
    assert "too many requests" in ann.refusal.text
    for expected in (1, 2):
        for _ in range(20):
            ann.send(m.Desynced(0))
        stage.play(1.25, ann)
        assert len(ann.all(m.Keyframe)) == expected


def test_a_party_at_one_address_can_all_join_a_slow_server_at_once():
    clock = count()
    stage = Stage(services={"cpu_s": lambda: next(clock) * 0.005})
    party = []
    for n in range(32):
        assert stage.hub.admits(HOME, stage.now_s)
        party.append(stage.join(f"P{n}", ANY_SEAT))
    stage.play(1, *party)
    assert all(each.is_in for each in party)
