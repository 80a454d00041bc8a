"""Our cutting of WebSocket messages, against wsproto's."""

import random

import pytest
from wsproto.frame_protocol import FrameProtocol, Opcode

from pacnet_shared.errors import BadData
from pacnet_shared.protocol.framing import Closed
from pacnet_shared.protocol.websocket import WebSocketFraming

SIZES = (0, 1, 3, 4, 5, 125, 126, 127, 4000, 65535, 65536)


def receive(framing, data, dice):
    """In pieces that are cut anywhere."""
    heard = []
    while data:
        size = dice.choice((1, 2, 3, 7, 200, 70_000))
        framing.receive(data[:size], 0.0, lambda frame, _: heard.append(frame))
        data = data[size:]
    return heard


@pytest.mark.parametrize("is_client", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_each_end_understands_the_other(is_client, seed):
    dice, written = random.Random(seed), []
    ours = WebSocketFraming(written.append, is_client, max(SIZES))
    theirs = FrameProtocol(not is_client, extensions=[])
    messages = [dice.randbytes(size) for size in dice.sample(SIZES, len(SIZES))]
    data, pings = b"", 0
    for message in messages:
        if dice.random() < 0.5:
            data += theirs.send_data(message[:2], fin=False) + theirs.ping(b"hi")
            data += theirs.send_data(message[2:3], fin=False) + theirs.pong(b"")
            message, pings = message[3:], pings + 1
        data += theirs.send_data(message)
    assert receive(ours, data, dice) == messages

    for message in messages:
        ours.send(message)
    ours.close()
    theirs.receive_bytes(b"".join(written))
    assert [(each.opcode, each.payload) for each in theirs.received_frames()] == [
        *[(Opcode.PONG, b"hi")] * pings,
        *[(Opcode.BINARY, message) for message in messages],
        (Opcode.CLOSE, (1000, "")),
    ]


def test_a_message_just_before_a_goodbye_is_heard():
    heard, framing = [], WebSocketFraming(print, True, 9)
    with pytest.raises(Closed):
        framing.receive(b"\x82\x01x\x88\x00", 0.0, lambda frame, _: heard.append(frame))
    assert heard == [b"x"]


@pytest.mark.parametrize(
    "data",
    [
        b"\xc2\x01x",
        b"\x83\x00",
        b"\x80\x01x",
        b"\x02\x01x\x82\x01y",
        b"\x09\x00",
        b"\x89\x7e\x00\x7e" + bytes(126),
        b"\x82\x81\0\0\0\0x",
        b"\x82\x7f" + b"\xff" * 8,
    ],
    ids=["reserved", "unknown", "no start", "nested", "cut ping", "long ping", "masked", "huge"],
)
def test_what_the_standard_forbids_is_refused(data):
    with pytest.raises(BadData):
        receive(WebSocketFraming(print, True, 200), data, random.Random(1))
