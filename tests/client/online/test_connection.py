"""The dialling policy and the session, on wires that the test answers by hand."""

from itertools import pairwise

import pytest

from pacnet_client.desktop.known_servers import KnownServers
from pacnet_client.online import failures
from pacnet_client.online.address import Address
from pacnet_client.online.connection import GIVE_UP_S, SLOWEST_RETRY_S, Connection
from pacnet_client.online.session import Session, Status
from pacnet_shared.protocol import messages as m
from pacnet_shared.protocol.codec import decode_from_client, encode

ONE, OTHER = "1" * 64, "2" * 64


class Wire:
    def __init__(self, listener, dialled_s):
        self.listener, self.dialled_s = listener, dialled_s
        self.sent = []

    def send_frame(self, data):
        self.sent.append(decode_from_client(data))

    def abort(self):
        self.aborted = True

    close = abort

    def say(self, message):
        self.listener.frame_received(encode(message))


class Client:
    def __init__(self, folder=None, password=None, host="arcade", **session):
        self.now_s, self.wires = 0.0, []
        self.session = Session("Ann", password, **session)
        memory = KnownServers(folder) if folder else None
        self.connection = Connection(
            self._dial, Address(host), self.session, lambda: self.now_s, memory=memory
        )

    def _dial(self, address, listener):
        self.wires.append(Wire(listener, self.now_s))
        return self.wires[-1]

    def wait(self, seconds):
        for _ in range(round(seconds * 20)):
            self.now_s += 0.05
            self.connection.poll()

    def hello(self, fingerprint=ONE, **line):
        self.wires[-1].listener.opened(fingerprint, **line)
        return self.wires[-1].sent[0]

    def get_in(self, fingerprint=ONE, token=b"t" * 16):
        hello = self.hello(fingerprint)
        self.wires[-1].say(m.Welcome("Den", "1", token, 1, []))
        return hello

    def drop(self):
        self.wires[-1].listener.closed(failures.NOT_PACNET)
        self.wait(0.2)


def test_redialling_slows_down_and_ends():
    client = Client()
    client.get_in()
    while client.session.failure is None:
        client.wires[-1].listener.closed(failures.REFUSED)
        client.wait(0.05)
    gaps = [later.dialled_s - wire.dialled_s for wire, later in pairwise(client.wires)]
    assert gaps[0] < 0.2 and gaps[-1] == pytest.approx(SLOWEST_RETRY_S, abs=0.11)
    assert client.session.failure.reason == failures.LOST
    assert client.now_s == pytest.approx(GIVE_UP_S, abs=3)


def test_a_wire_that_was_given_up_is_not_heard():
    client = Client()
    client.wait(10)
    (wire,) = client.wires
    assert wire.aborted and client.session.failure.reason == failures.TIMED_OUT
    wire.listener.opened(ONE)
    assert wire.sent == []


def test_a_person_is_the_same_on_one_server_and_unknown_to_the_next(tmp_path):
    first = Client(tmp_path / "ann").hello().person
    assert len(first) == m.TOKEN_BYTES
    assert Client(tmp_path / "ann", host="its-other-name").hello().person == first
    others = {
        Client(tmp_path / "ann", host="elsewhere").hello(OTHER).person,
        Client(tmp_path / "ann", host="page").hello("").person,
        Client(tmp_path / "ann", host="another-page").hello("").person,
        Client(tmp_path / "bob").hello().person,
    }
    assert len(others | {first}) == 5
    assert first not in KnownServers(tmp_path / "ann").secret()


def test_a_damaged_secret_is_replaced_and_an_unwritable_folder_does_not_stop_play(tmp_path):
    KnownServers(tmp_path).secret()
    (tmp_path / "servers" / "secret").write_bytes(b"")
    assert Client(tmp_path).hello().person == Client(tmp_path).hello().person
    (tmp_path / "file").touch()
    assert len(Client(tmp_path / "file").hello().person) == m.TOKEN_BYTES


def test_a_second_window_is_the_same_person_but_never_claims_the_first_ones_seat(tmp_path):
    first, second = Client(tmp_path), Client(tmp_path)
    hello = first.get_in(token=b"1" * 16)
    first.drop()
    other = second.get_in(token=b"2" * 16)
    assert (other.person, other.token) == (hello.person, b"")
    assert first.hello().token == b"1" * 16


def test_no_password_goes_over_a_line_that_others_can_read():
    client = Client(password="hush", code="ABCDEF")
    client.session.enter_room("den", password="sesame", code="ABCDEF")
    hello = client.hello("", private=False, has_udp=False)
    client.wires[-1].say(m.Welcome("Den", "1", b"", 1, []))
    entry = client.wires[-1].sent[1]
    assert (hello.password, hello.code, entry.password, entry.code) == (b"", "ABCDEF") * 2
    client.session.enter_room("attic", password="sesame")
    assert client.session.failure.reason == failures.NOT_PRIVATE
    assert len(client.wires[-1].sent) == 2


def test_a_changed_certificate_is_news_and_is_not_shown_the_invite_code(tmp_path):
    client = Client(tmp_path, code="ABCDEF")
    assert client.get_in().code == "ABCDEF"
    client.drop()
    assert client.get_in(OTHER).code == ""
    assert [news.reason for news in client.session.take_news()] == [failures.CERTIFICATE_CHANGED]


def test_nobody_redials_a_host_who_has_left():
    client = Client()
    client.get_in()
    client.wires[-1].say(m.Refusal(m.HOST_LEFT, "The host has ended the game."))
    client.wait(5)
    assert (client.session.status, len(client.wires)) == (Status.FAILED, 1)
