"""The codec, the seal, and both ends under bytes and messages that no honest peer would send."""

import random
import re
import tracemalloc
from contextlib import suppress
from pathlib import Path
from typing import get_args

import pytest

from pacnet_client.online.line_watch import (
    ANSWER_WITHIN_S,
    LATEST_REPORT_S,
    LONGEST_QUIET_S,
    LineWatch,
)
from pacnet_shared import limits
from pacnet_shared.errors import BadData, PacnetError
from pacnet_shared.packing import pack, unpack
from pacnet_shared.protocol import bounds, packets
from pacnet_shared.protocol import messages as m
from pacnet_shared.protocol.codec import (
    OtherProtocol,
    decode_from_client,
    decode_from_server,
    encode,
    password_bytes,
)
from pacnet_shared.protocol.seal import Seal
from pacnet_shared.rules import state
from pacnet_shared.rules.seats import PACMAN
from pacnet_shared.rules.settings import CHOICES
from pacnet_shared.rules.state import RULES_VERSION
from tests.odd_traffic import (
    REQUESTS,
    SEPARATOR,
    TO_SESSION,
    answers,
    frame_examples,
    opening,
    payload_examples,
    play_frames,
    play_payloads,
    script,
)
from tests.peers import Listening

ODD_NUMBERS = [-1, 0, 1, 2, 5, 7, 31, 127, 128, 255, 256, 2**31, 2**48 - 1, -(2**47), 2**64 - 1]
ODD_VALUES = [None, True, 0.5, float("nan"), "", "\x1b[2J\u202e", "x" * 400, b"", bytes(40), []]


def with_odd_bytes(data, dice):
    changed = bytearray(data)
    for _ in range(dice.randint(1, 3)):
        at = dice.randrange(len(changed) + 1)
        changed[at : at + dice.randrange(3)] = dice.randbytes(dice.randrange(3))
    return bytes(changed)


def with_odd_value(value, dice):
    """Still msgpack, so that it gets past the unpacking."""
    if type(value) is list and value and dice.random() < 0.95:
        at = dice.randrange(len(value))
        return [*value[:at], with_odd_value(value[at], dice), *value[at + 1 :]]
    if type(value) is int and dice.random() < 0.9:
        return dice.choice([*ODD_NUMBERS, value - 1, value + 1, value + 100, dice.randrange(20000)])
    return dice.choice([*ODD_VALUES, [value] * 3])


def mutated(example, dice):
    pieces = [(each[0], each[1:]) for each in example[1:].split(SEPARATOR)]
    at = dice.randrange(len(pieces))
    how, piece = pieces[at]
    if dice.random() < 0.3:
        pieces[at] = how, with_odd_bytes(piece, dice)
    else:
        pieces[at] = how, pack(with_odd_value(unpack(piece), dice))
    return script(example[0], pieces)


def test_every_message_comes_back_as_it_was_sent():
    for decode, examples, kinds in (
        (decode_from_client, REQUESTS, m.ClientMessage),
        (decode_from_server, answers(), m.ServerMessage),
    ):
        assert {type(each) for each in examples} == set(get_args(kinds))
        for message in examples:
            decoded = decode(encode(message))
            assert (type(decoded), decoded) == (type(message), message)


@pytest.mark.parametrize(
    "values",
    [
        [],
        [[]],
        "Bye",
        ["Notice", "only a server says this"],
        ["Bye", 1],
        ["Kick"],
        ["Kick", True],
        ["Kick", 1.0],
        ["Kick", -1],
        ["Say", b"bytes"],
        ["Say", "x" * (limits.CHAT_CHARS + 1)],
        ["Tunnel", bytes(limits.DATAGRAM_BYTES + 1)],
        ["EnterRoom", "", b"", [["", 0, False]] * 6, None, [], False, "", b"", False],
        ["Configure", None, []],
        {"Bye": 1},
    ],
    ids=lambda values: str(values)[:30],
)
def test_what_is_out_of_bounds_is_refused(values):
    with pytest.raises(BadData):
        decode_from_client(pack(values))


def test_the_protocol_rises_with_the_rules():
    """The hello checks only the first, and two sets of rules would desync without end."""
    assert (m.PROTOCOL, RULES_VERSION) == (2, 2)


def test_the_manual_lists_every_field_in_order():
    manual = (Path(__file__).parents[3] / "docs" / "protocol.md").read_text(encoding="utf-8")
    rows = dict(re.findall(r"^\| `?(\w+)`? \|([^|]*)\|", manual, re.MULTILINE))
    layouts = {name: kind._fields for name, kind in vars(m).items() if hasattr(kind, "_fields")}
    layouts = {name: fields for name, fields in layouts.items() if name not in vars(bounds)}
    layouts |= {
        "settings": [choice.name for choice in CHOICES],
        "game": state.STATE_FIELDS.bounds,
        "pacmen": state.PACMAN_FIELDS.bounds,
        "ghosts": state.GHOST_FIELDS.bounds,
        "players": state.PLAYER_FIELDS.bounds,
    }
    for name, fields in layouts.items():
        assert re.findall(r"`([a-z_]+)`", rows[name]) == list(fields), name
    assert Seal(1, bytes(range(16)), False).seal(pack([0, 0, 120, 9])).hex(" ") in manual


def test_text_is_cleaned_by_whoever_reads_it():
    chat = decode_from_server(encode(m.Chat(1, "A\u202enn\0", "hi\x1b[2J\nthere")))
    assert chat == (1, "Ann", "hi[2J there", 0)


def test_a_hello_of_another_protocol_needs_only_its_first_two_fields():
    with pytest.raises(OtherProtocol, match=r"9\.0 speaks protocol 99"):
        decode_from_client(pack(["Hello", 99, "9.0\x1b", ["who knows"]]))


def test_a_password_is_measured_as_it_will_be_sent():
    assert len(password_bytes("\U0001f47b" * limits.PASSWORD_CHARS)) == 4 * limits.PASSWORD_CHARS
    # Normalising turns this letter into two.
    with pytest.raises(PacnetError, match="at most 128"):
        password_bytes("\u0958" * limits.PASSWORD_CHARS)


@pytest.mark.parametrize("unit", [b"\x91", b"\xdc\x04\x00", b"\xdd\xff\xff\xff\xff", b"\x81"])
def test_a_frame_of_nested_headers_takes_little_memory(unit):
    tracemalloc.start()
    try:
        with pytest.raises(BadData):
            decode_from_server(unit * (limits.FRAME_BYTES // len(unit)))
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


def test_a_seal_opens_only_what_the_other_end_sealed_and_only_once():
    client, server = (Seal(7, b"key", at_server) for at_server in (False, True))
    overtaken, datagram = client.seal(b"first"), client.seal(b"second")
    flipped = [
        (int.from_bytes(datagram) ^ 1 << bit).to_bytes(len(datagram))
        for bit in range(8 * len(datagram))
    ]
    cut = [datagram[:length] for length in range(len(datagram))]
    others = [Seal(7, b"yek", False).seal(b"forged"), client.seal(bytes(limits.DATAGRAM_BYTES))]
    assert not any(map(server.open, [*flipped, *cut, *others]))
    assert client.open(datagram[4:]) is None
    assert server.open(datagram) == b"second"
    assert server.open(datagram) is server.open(overtaken) is None


@pytest.mark.parametrize(
    ("play", "examples"), [(play_frames, frame_examples), (play_payloads, payload_examples)]
)
def test_the_hub_takes_any_traffic_and_a_session_raises_only_bad_data(play, examples):
    dice, scripts = random.Random(1), examples()
    refused = 0
    for _ in range(600):
        data = mutated(dice.choice(scripts), dice)
        try:
            play(data)
        except BadData:
            assert data[0] == TO_SESSION
            refused += 1
    assert 30 < refused < 300


def test_a_session_takes_a_servers_messages_in_any_order():
    dice = random.Random(2)
    for _ in range(150):
        client = Listening(opening()[: dice.randrange(len(opening()))])
        with suppress(BadData):
            for message in dice.choices(answers(), k=12):
                client.hear(message)
                frame = client.play()
                assert (frame is None) == (client.session.room is None)


def test_a_server_cannot_make_a_client_step_without_end():
    client = Listening(opening())
    stream = client.session.game.stream
    with pytest.raises(BadData, match="faster than it can be played"):
        for _ in range(5):
            client.hear_packet(stream.confirmed_tick + 1000, -1, stream.entries_had, 0, 0, 0, 0, 0)


def test_a_server_cannot_pile_up_commands_without_end():
    client = Listening(opening())
    stream = client.session.game.stream
    with pytest.raises(BadData, match="faster than it can be played"):
        for _ in range(20):
            head = (stream.confirmed_tick, -1, stream.entries_had, 0, 0, 0, 0, 0)
            client.hear_packet(*head, *[0, 1] * 499, -30, 1)
            client.now_s += 10


def test_a_packet_that_outruns_its_keyframe_after_a_long_freeze_is_ignored():
    client = Listening(opening())
    stream = client.session.game.stream
    tick = stream.confirmed_tick
    client.hear_packet(tick + 40 * 60, -1, stream.entries_had, 0, 0, 0, 0, 0)
    assert client.play().confirmed.tick == stream.confirmed_tick == tick


def test_a_second_welcome_is_refused():
    with pytest.raises(BadData, match="twice"):
        Listening([*opening(), opening()[0]])


@pytest.mark.parametrize("answering", [True, False])
def test_outside_a_room_a_dead_connection_is_noticed(answering):
    client = Listening(opening()[:1])
    for _ in range(round(4 * (LATEST_REPORT_S + ANSWER_WITHIN_S + 1))):
        client.play(0.25)
        if answering and isinstance(client.sent[-1], m.LinkReport):
            client.sent.append(client.hear(m.Pong()))
    assert client.hung_up != answering


def test_in_a_room_only_a_quiet_connection_is_asked_whether_it_lives():
    stream, watch, asked_s = Listening(opening()).session.game.stream, LineWatch(0.0), []
    for quarters in range(4 * 100):
        now_s = quarters / 4
        stream.waiting_since_s = None
        if watch.is_dead(stream, now_s):
            break
        if now_s == 20:
            watch.answered()
        if watch.take_report(stream, now_s):
            asked_s.append(now_s)
    assert asked_s == [20 + LONGEST_QUIET_S]
    assert now_s == asked_s[0] + ANSWER_WITHIN_S + 0.25


def test_a_refused_switch_does_not_change_the_way_back_in():
    client = Listening(opening())
    client.session.enter_room("attic", [m.AddPlayer("Ann", PACMAN)], "wrong")
    # Meanwhile, the room that we are in changes its settings.
    client.hear(opening()[1])
    client.hear(m.Refusal(m.ROOM_PASSWORD, "No."))
    client.session.closed()
    client.session.opened(client, b"", client.now_s)
    client.hear(opening()[0])
    assert client.sent[-1][:2] == ("den", b"")


@pytest.mark.parametrize("size", [1, 30, 255, 256])
def test_the_quick_way_to_tunnel_a_datagram_agrees_with_the_codec(size):
    datagram = bytes(range(256))[:size]
    frame = encode(m.Tunnel(datagram))
    assert packets.as_frame(datagram) == frame
    assert packets.datagram_in(frame) == (datagram if size < 256 else None)
    assert packets.datagram_in(frame + b"x") is packets.datagram_in(frame[:-1]) is None
