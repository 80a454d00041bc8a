"""What a client may and may not do to a hub, however it was written."""

import random

import pytest

from pacnet_server.lobby.limits import (
    CONNECTIONS_PER_ADDRESS,
    GREETINGS,
    GREETINGS_PER_ADDRESS,
    ROOMS_PER_ADDRESS,
)
from pacnet_shared import limits
from pacnet_shared.geometry import LEFT
from pacnet_shared.limits import DEFAULT_ROOM
from pacnet_shared.packing import pack, unpack
from pacnet_shared.protocol import messages as m
from pacnet_shared.rules import commands
from pacnet_shared.rules.commands import STICK, Command, encode_command
from pacnet_shared.rules.seats import ANY_SEAT, BLINKY, PACMAN, PINKY
from pacnet_shared.rules.settings import Settings
from tests.peers import Peer, Stage

ELSEWHERE = "10.9.9.9"


def code(*fields):
    return encode_command(Command(*fields))


def refusal(peer):
    return peer.last(m.Refusal)


def token(peer):
    return peer.last(m.Welcome).token


def seats(room):
    return {player.id: player.seat for player in room.state.players}


# Passwords and tokens.


def test_wrong_passwords_are_rationed_by_address():
    stage = Stage(password="sesame")
    inside = stage.greet(password=b"sesame")
    inside.enter(PACMAN)
    tries = [stage.greet(password=b"guess %d" % n) for n in range(12)]
    assert all(each.hung_up and len(each.heard) == 1 for each in tries)
    assert sum("not this server's password" in refusal(each).text for each in tries) == 10
    assert "too many" in refusal(stage.greet(password=b"sesame")).text

    assert not stage.greet(address=ELSEWHERE, password=b"sesame").hung_up
    inside.drop()
    assert not stage.greet(password=b"sesame", token=token(inside)).hung_up
    stage.wait(60)
    assert not stage.greet(password=b"sesame").hung_up


def test_a_made_up_token_is_no_password():
    stage = Stage(password="sesame")
    stage.greet(password=b"sesame")
    for made_up in (b"", bytes(m.TOKEN_BYTES)):
        assert refusal(stage.greet(token=made_up)).reason == m.WRONG_PASSWORD


def test_nothing_is_served_before_the_hello():
    peer = Peer(Stage(password="sesame"))
    peer.send(m.ListRooms())
    peer.enter(PACMAN)
    assert peer.hung_up and [each.reason for each in peer.heard] == [m.TURNED_AWAY]


def test_a_rooms_password_cannot_be_guessed_quickly_from_new_connections():
    stage = Stage()
    stage.join("Ann", PACMAN, room="den", password=b"sesame")
    for number in range(10):
        stage.join("Eve", room="den", password=b"%d" % number, address=ELSEWHERE)
    eve = stage.join("Eve", room="den", password=b"sesame", address=ELSEWHERE)
    assert "too many" in refusal(eve).text and not eve.all(m.Start)


def test_only_its_token_gets_a_kept_seat_back():
    stage = Stage()
    ann = stage.join("Ann", PACMAN)
    stage.tick()
    ann.drop()
    stage.wait(limits.SEAT_KEPT_S - 2)
    for guess in (b"", token(ann)[:-1], bytes(m.TOKEN_BYTES)):
        namesake = stage.greet("Ann", token=guess)
        namesake.enter(PACMAN)
        assert namesake.all(m.SeatTaken) and not namesake.last(m.Seated).players
    back = stage.greet("Ann", ELSEWHERE, token=token(ann))
    back.enter(PACMAN)
    assert back.last(m.Seated) == ann.last(m.Seated)


@pytest.mark.parametrize("back_in_the_room_list", [False, True])
def test_a_seat_is_kept_for_a_minute_and_no_longer(back_in_the_room_list):
    stage = Stage()
    ann = stage.join("Ann", PACMAN)
    ann.drop()
    stage.wait(30)
    if back_in_the_room_list:
        ann = stage.greet(token=token(ann))
    stage.wait(limits.SEAT_KEPT_S - 29)
    assert not stage.hub.rooms.by_name
    assert len(stage.hub.status()["members"]) == back_in_the_room_list


# Other people's seats and rooms.


def test_nobody_steers_or_speaks_for_another():
    stage = Stage()
    ann, eve = stage.join("Ann", PACMAN), stage.join("Eve", BLINKY)
    watcher = stage.join("Cy")
    stage.tick()
    room = stage.room()
    entries = room.relay.entries
    for peer in (eve, watcher):
        for kind in range(commands.NEW_GAME):
            peer.send(m.Ask(code(kind, ann.player)))
            assert refusal(peer).reason == m.NOT_ALLOWED
        peer.send(m.RemovePlayer(ann.player))
        forged = [code(kind, who) for kind in range(9) for who in (0, ann.player)]
        peer.send_packet(0, 0, *[n for each in forged for n in (5, each)])
    for kind in (commands.JOIN, commands.LEAVE, commands.PRESENCE, STICK):
        eve.send(m.Ask(code(kind, eve.player)))
    assert room.relay.entries == entries

    ann.send_packet(0, 0, 5, code(STICK, ann.player, LEFT))
    assert room.relay.entries == entries + 1


def test_nobody_acts_as_the_owner():
    stage = Stage()
    ann = stage.join("Ann", PACMAN, room="den")
    bob = stage.join("Bob", BLINKY, room="den")
    eve = stage.join("Ann", PINKY, room="DEN", address=ELSEWHERE)
    stage.tick(2)
    room = stage.room("den")
    state, games = room.state, room.state.games
    for _ in range(3):
        eve.send(m.Configure(Settings(lives=1), []))
        eve.send(m.Ask(code(commands.NEW_GAME)))
        for target in (ann, bob):
            eve.send(m.Kick(target.last(m.Welcome).member))
    eve.send(m.EnterRoom("den", b"mine", [], Settings(lives=1), [], False))
    stage.tick(2)
    assert room.state is state and state.games == games
    assert [each.name for each in room.moderation.leaders()] == ["Ann"]
    assert (len(room.audience.members), room.record.lock) == (3, b"")


def test_nobody_sees_into_a_room_that_they_are_not_in():
    stage = Stage()
    ann = stage.join("Ann", PACMAN, room="den", password=b"sesame")
    refused = stage.join("Eve", room="den", password=b"guess")
    next_door = stage.join("Bob", PACMAN)
    kicked = stage.join("Cy", room="den", password=b"sesame")
    ann.send(m.Kick(kicked.last(m.Welcome).member))
    for peer in (refused, next_door, kicked):
        peer.heard.clear()
        peer.send(m.Desynced(0))
        peer.send(m.Say("boo"))
    kicked.send_datagram(kicked.seal.seal_probe(pack(bytes(8))))
    kicked.send_packet(0, 0)
    ann.send(m.Say("secret"))
    ann.send_packet(0, 0)
    stage.tick(60)
    assert refused.heard == kicked.heard == stage.datagrams == []
    assert "secret" not in str(next_door.heard) and "Ann" not in str(next_door.heard)
    assert "boo" not in str(ann.heard)


def test_the_stream_goes_only_to_an_address_that_has_answered():
    stage = Stage()
    eve, victim = stage.join("Eve", PACMAN), (ELSEWHERE, 53)
    eve.send_datagram(eve.seal.seal_probe(pack(bytes(8))))
    own_cookie, _ = unpack(eve.seal.open(stage.datagrams.pop()[0]))
    eve.send_datagram(eve.seal.seal_probe(pack(own_cookie)), victim)
    eve.send_datagram(eve.seal.seal(pack([0, 0])), victim)
    stage.tick(60)
    assert [(len(datagram), address) for datagram, address in stage.datagrams] == [(24, victim)] * 2


# Limits.


@pytest.mark.parametrize("address", ["10.0.0.1", "2001:db8::{}"])
def test_a_household_all_get_in_up_to_its_limit(address):
    stage = Stage()
    family = [stage.greet(address=address.format(n)) for n in range(CONNECTIONS_PER_ADDRESS + 1)]
    assert [each.hung_up for each in family] == [False] * CONNECTIONS_PER_ADDRESS + [True]
    assert "--trust" in refusal(family[-1]).text

    abroad = stage.greet(address=ELSEWHERE)
    abroad.enter(PACMAN)
    assert stage.greet(address=address.format(1), token=token(abroad)).hung_up
    assert not stage.greet(address=address.format(1), token=token(family[0])).hung_up


def test_a_dead_connection_does_not_count_against_its_address():
    stage = Stage()
    family = [stage.join(f"P{n}", ANY_SEAT) for n in range(CONNECTIONS_PER_ADDRESS)]
    for _ in range(5):
        for peer in family[1:]:
            peer.send_packet(0, 0)
        stage.wait(1)
    assert not stage.greet().hung_up
    assert [each for each in family if each.hung_up] == family[:1]


def test_a_trusted_address_has_no_limits():
    stage = Stage(trusted=["10.0.0.1"])
    crowd = [stage.join("Ann", PACMAN, room=str(n)) for n in range(CONNECTIONS_PER_ADDRESS + 8)]
    assert all(each.all(m.Start) for each in crowd)
    assert all(stage.hub.admits("10.0.0.1", stage.now_s) for _ in range(500))
    assert sum(stage.hub.admits(ELSEWHERE, stage.now_s) for _ in range(500)) < 100


def test_the_default_room_stays_joinable_at_the_room_limits():
    stage = Stage(max_rooms=ROOMS_PER_ADDRESS + 1)
    makers = [stage.join("Ann", room=str(n)) for n in range(ROOMS_PER_ADDRESS + 1)]
    assert "Your address has made" in refusal(makers[-1]).text
    others = [stage.join("Bob", room=name, address=ELSEWHERE) for name in ("last", "one more")]
    assert others[0].all(m.Start) and "its limit of 9 rooms" in refusal(others[1]).text
    others[1].enter(PACMAN)
    assert others[1].last(m.Start).room == DEFAULT_ROOM


def test_a_mazes_name_is_never_a_path():
    peer = Stage().greet()
    peer.send(m.EnterRoom("den", b"", [], None, ["../files/classic"], False))
    assert "no maze called" in refusal(peer).text


def test_slow_hellos_are_shed_oldest_first():
    stage = Stage()
    one_address = [Peer(stage) for _ in range(GREETINGS_PER_ADDRESS + 5)]
    assert [each.hung_up for each in one_address] == [True] * 5 + [False] * GREETINGS_PER_ADDRESS
    many = [Peer(stage, f"10.1.{n // 256}.{n % 256}") for n in range(GREETINGS + 5)]
    assert sum(not each.hung_up for each in one_address + many) == GREETINGS
    ann = stage.join("Ann", PACMAN)
    stage.wait(limits.HELLO_S - 1)
    assert not many[-1].hung_up
    stage.wait(2)
    assert all(each.hung_up for each in many) and not ann.hung_up


def test_chat_and_requests_are_rationed_and_a_torrent_ends_the_connection():
    stage = Stage()
    ann, eve = stage.join("Ann", PACMAN), stage.join("Eve", BLINKY)
    for _ in range(50):
        eve.send(m.Say("waka"))
    assert len(ann.all(m.Chat)) == 5 and "too many requests" in refusal(eve).text
    for _ in range(1000):
        eve.send(m.LinkReport(0, 0))
    assert eve.hung_up and not ann.hung_up


def test_a_client_with_a_key_cannot_flood_the_stream():
    stage = Stage()
    eve = stage.join("Eve", PACMAN)
    stage.tick()
    entries = stage.room().relay.entries
    for _ in range(500):
        had = stage.room().audience.members[0].stream.inputs_had
        eve.send_datagram(eve.seal.seal(pack([0, had, *[1, code(STICK, eve.player, LEFT)] * 400])))
    assert stage.room().relay.entries - entries <= 30
    assert stage.hub.router.dropped > 450


def test_the_fullest_room_with_every_stick_moving_can_still_be_joined():
    stage = Stage(trusted=["10.0.0.1"])
    name = "\U0001f47b" * limits.NAME_CHARS
    screens = [stage.join(name, *[ANY_SEAT] * 4) for _ in range(limits.PLAYERS_PER_ROOM // 4)]
    stage.tick()
    for screen in screens:
        sticks = [code(STICK, player, LEFT) for player, _ in screen.last(m.Seated).players]
        screen.send_packet(0, 0, *[n for stick in sticks * 30 for n in (1, stick)])
    assert stage.join("Ann").all(m.Start)


# Faults.


def _broken(*_):
    raise KeyError


class _BrokenLog(dict):
    """A compiled class's methods cannot be replaced, but its data can."""

    setdefault = __setitem__ = _broken


@pytest.mark.parametrize("where", ["tick", "request", "packet", "drop", "goodbye"])
def test_an_exception_in_one_room_ends_that_room_alone(faults, where):
    stage = Stage()
    ann, bob = stage.join("Ann", PACMAN, room="den"), stage.join("Bob", BLINKY, room="den")
    stage.join("Cy", PACMAN)
    stage.tick()
    room = stage.room("den")
    room.relay.match.schedule._by_tick = _BrokenLog(room.relay.match.schedule._by_tick)
    {
        "tick": lambda: stage.tick(70),
        "request": lambda: ann.send(m.Ask(code(commands.NEW_GAME))),
        "packet": lambda: ann.send_datagram(ann.seal.seal(pack([0, 0, 5, code(0, ann.player)]))),
        "drop": ann.drop,
        "goodbye": lambda: ann.send(m.Bye()),
    }[where]()
    stage.tick(10)
    (fault,) = faults.take()
    assert "KeyError" in fault
    assert refusal(bob).reason == m.PUT_OUT

    tick = stage.room().state.tick
    bob.enter(BLINKY, room="den")
    stage.tick(5)
    assert stage.room().state.tick == tick + 5
    assert seats(stage.room("den")) == {bob.player: BLINKY}


def test_a_room_that_cannot_be_made_does_not_end_the_one_that_its_maker_is_in(faults):
    stage = Stage()
    stage.hub.options.maze_menu["broken"] = _broken
    ann = stage.join("Ann", PACMAN)
    ann.send(m.EnterRoom("den", b"", [], None, ["broken"], False))
    assert len(faults.take()) == 1
    assert refusal(ann).reason == m.NO_ENTRY and list(stage.hub.rooms.by_name) == [DEFAULT_ROOM]


def senseless_request(dice):
    def player():
        return m.AddPlayer(dice.choice(["", "Ann"]), dice.randrange(7), dice.random() < 0.5)

    kind = dice.choice([0, 1, 2, 3, 3, 3, 4, 5, 5, 6, 7, 8])
    value = dice.randrange(7 if kind == commands.WANT else 2 if kind == commands.SET_READY else 1)
    settings = dice.choice([Settings(lives=1), Settings(mode="versus", target_points=10)])
    room, password = dice.choice(["", "den", "DEN"]), dice.choice([b"", b"", b"", b"x"])
    players = [player() for _ in range(dice.choice([0, 1, 1, 2, 5]))]
    return dice.choice(
        [
            *[m.EnterRoom(room, password, players, settings, [], dice.random() < 0.1)] * 3,
            *[m.Ask(code(kind, dice.randrange(12), value))] * 4,
            player(),
            m.RemovePlayer(dice.randrange(12)),
            m.Configure(settings, dice.choice([[], ["compact"], ["missing"]])),
            m.Kick(dice.randrange(12)),
            m.Say(dice.choice(["", "waka"])),
            m.LinkReport(dice.randrange(10_001), dice.randrange(101)),
            m.Desynced(0),
            m.ListRooms(),
            m.Bye() if dice.random() < 0.3 else m.ListRooms(),
        ]
    )


@pytest.mark.parametrize("seed", range(8))
def test_senseless_requests_break_nothing_and_leave_nothing_behind(seed):
    dice, stage = random.Random(seed), Stage()
    peers = [stage.greet(address=f"10.0.0.{n}") for n in range(5)]
    for _ in range(400):
        at, luck = dice.randrange(len(peers)), dice.random()
        peer = peers[at]
        if peer.hung_up or luck < 0.04:
            if dice.random() < 0.7:
                peer.drop()
            back = stage.greet(address=f"10.0.0.{at}", token=token(dice.choice([peer, *peers])))
            peers[at] = back
        elif luck < 0.25 and peer.seal:
            peer.send_packet(dice.randrange(99), 0, dice.randrange(999), dice.randrange(99))
        elif luck < 0.26:
            stage.wait(25)
        else:
            peer.send(senseless_request(dice))
        stage.tick(dice.choice([0, 0, 1, 9]))
        for room in stage.hub.rooms.by_name.values():
            claimed = sorted(
                player for member in room.audience.members for player in member.players
            )
            assert claimed == sorted(player.id for player in room.seating.upcoming().players)
            assert room.audience.members
            assert room.name != DEFAULT_ROOM or not room.moderation.leaders()
    stage.wait(limits.SEAT_KEPT_S + 1)
    stage.wait(limits.SEAT_KEPT_S + 1)
    assert stage.hub.is_deserted
    assert stage.hub.status()["rooms"] == stage.hub.status()["members"] == []
