"""A code opens one room without a password, and how a client arrived decides what it needs."""

import re

import pytest

from pacnet_shared.protocol import messages as m
from pacnet_shared.rules.seats import BLINKY, PACMAN
from tests.peers import Stage

AWAY, KEY = "10.9.9.9", b"the host's key"
IN_CLEAR = {"transport": "websocket", "encrypted": False}
TUNNELLED = {"transport": "websocket", "tunnelled": True}


class Invites:
    is_open = False

    def links(self, room, code):
        reaches = ["internet", "network"] if self.is_open else ["network"]
        return [m.InviteLink(f"{reach}/{room}/{code}", reach) for reach in reaches]

    def tunnel(self):
        return "open" if self.is_open else "off", ""

    def set_tunnel(self, wanted):
        self.is_open = wanted


def with_den(password="door"):
    stage = Stage(password=password)
    ann = stage.greet(password=(password or "").encode(), person=b"ann")
    ann.enter(PACMAN, room="den", password=b"sesame")
    return stage, ann


def invited(stage, code, room="", **hello):
    guest = stage.greet("Guest", AWAY, code=code, **hello)
    guest.enter(BLINKY, room=room, code=code)
    return guest


@pytest.mark.parametrize("room", ["", "den"])
@pytest.mark.parametrize("via", [{}, IN_CLEAR, TUNNELLED])
def test_a_code_stands_in_for_both_passwords(room, via):
    stage, ann = with_den()
    assert re.fullmatch("[A-Z]{6}", ann.code)
    assert invited(stage, ann.code.lower(), room, via=via).last(m.Start).room == "den"


def test_a_code_opens_only_its_own_room():
    stage, ann = with_den()
    guest = invited(stage, ann.code)
    guest.enter(room="main")
    assert guest.refusal.reason == m.ROOM_CODE
    guest.enter(room="new")
    assert guest.refusal.reason == m.NO_ENTRY
    guest.send(m.ListRooms())
    assert [room.name for room in guest.last(m.RoomList).rooms] == ["den"]


def test_the_default_rooms_code_also_lets_a_guest_make_a_room():
    stage, _ = with_den()
    guest = invited(stage, stage.hub.invite_code())
    guest.enter(room="den", password=b"sesame")
    assert guest.refusal.reason == m.ROOM_CODE
    guest.enter(room="new")
    guest.enter(room="main")
    assert [each.room for each in guest.all(m.Start)] == ["main", "new", "main"]


@pytest.mark.parametrize("password", ["door", None])
def test_guesses_are_rationed_across_connections(password):
    stage, ann = with_den(password)
    for number in range(10):
        assert not invited(stage, f"AAAAA{number}").is_in
    assert "too many wrong tries" in invited(stage, ann.code).refusal.text
    stage.wait(20)
    assert invited(stage, ann.code).is_in


@pytest.mark.parametrize("change", [m.RenewCode(), m.SetPassword(b"other")])
def test_only_the_owner_voids_a_code_and_members_learn_the_new_one(change):
    stage, ann = with_den()
    old = ann.code
    guest = invited(stage, old)
    guest.send(change)
    assert "Only Ann" in guest.refusal.text
    ann.send(change)
    stage.tick(20)
    assert invited(stage, old).refusal.reason == m.WRONG_CODE
    assert guest.code == ann.last(m.Invitation).code != old
    stage.restart()
    assert invited(stage, guest.code).is_in


def test_a_new_code_shuts_out_whoever_was_kicked_and_stayed_connected():
    stage = Stage(host_key=KEY)
    host, code = stage.greet(host_key=KEY), stage.hub.invite_code()
    host.enter(PACMAN)
    pest, friend = invited(stage, code, via=TUNNELLED), stage.greet(code=code, via=TUNNELLED)
    friend.enter()
    host.send(m.Kick(pest.number))
    host.send(m.Unkick(stage.room().moderation.kicked()[0].tag))
    host.send(m.RenewCode())
    for room, reason in (("main", m.ROOM_CODE), ("den", m.NO_ENTRY)):
        pest.enter(room=room)
        assert pest.heard[-1].reason == reason
    friend.enter(room="den")
    friend.enter(room="main")
    assert [each.room for each in friend.all(m.Start)] == ["main", "den", "main"]


def test_codes_last_until_the_servers_password_changes():
    stage, ann = with_den()
    codes = (ann.code, stage.hub.invite_code())
    stage.restart()
    assert all(invited(stage, code).is_in for code in codes)
    for password in ("another", "door", "door"):
        stage.restart(password=password)
        assert not any(invited(stage, code).is_in for code in codes)


def test_no_password_is_taken_in_clear():
    stage, ann = with_den()
    assert stage.greet(password=b"door", via=IN_CLEAR).refusal.reason == m.WRONG_CODE
    assert stage.greet(via=IN_CLEAR).refusal.reason == m.WRONG_CODE

    stage, ann = with_den(password=None)
    guest = stage.greet(via=IN_CLEAR)
    for room, password in (("den", b""), ("den", b"sesame"), ("new", b"sesame")):
        guest.enter(room=room, password=password)
        assert guest.heard[-1].reason == m.ROOM_CODE
    guest.enter(PACMAN, room="new")
    guest.send(m.SetPassword(b"sesame"))
    assert not stage.room("new").record.lock
    assert [each["transport"] for each in stage.hub.status()["members"]] == ["tcp", "websocket"]
    assert ann.is_in


@pytest.mark.parametrize("password", ["door", None])
def test_the_tunnel_always_needs_a_code(password):
    stage, _ = with_den(password)
    for given in (b"", b"door"):
        assert stage.greet(password=given, via=TUNNELLED).refusal.reason == m.WRONG_CODE


def test_only_the_host_opens_the_tunnel_and_its_guests_see_no_home_address():
    stage = Stage({"invites": Invites()}, host_key=KEY)
    code = stage.hub.invite_code()
    ann, guest = stage.greet(host_key=KEY), invited(stage, code, via=TUNNELLED)
    ann.enter(PACMAN)
    guest.send(m.SetTunnel(True))
    assert "Only the host" in guest.refusal.text
    ann.send(m.SetTunnel(True))
    guest.send(m.AskInvitation())
    for_host, for_guest = ann.last(m.Invitation), guest.last(m.Invitation)
    assert [link.url for link in for_host.links] == [
        f"internet/main/{code}",
        f"network/main/{code}",
    ]
    assert for_guest == for_host._replace(
        links=for_host.links[:1], may_renew=False, may_tunnel=False
    )
    assert for_host.tunnel == "open" and for_host.may_renew and for_host.may_tunnel
