"""Feeds any bytes to either end of the protocol, for the property tests and the fuzzer.

A script's first byte picks the end. The rest is pieces between separators, each with a first byte
that says who sends it and how. The hub must take anything; a session may raise BadData.
"""

import os
import zlib
from functools import cache
from pathlib import Path

from pacnet_shared.packing import pack
from pacnet_shared.protocol import messages as m
from pacnet_shared.protocol.codec import encode
from pacnet_shared.rules import commands
from pacnet_shared.rules.commands import Command, encode_command
from pacnet_shared.rules.seats import ANY_SEAT, BLINKY, PACMAN
from pacnet_shared.rules.settings import VERSUS, Settings
from tests.peers import Listening, Stage
from tests.replays import Disk

SEPARATOR = b"\xc1\xc1"
TO_HUB, TO_SESSION = 0, 1
_MOST_PIECES = 12
_LONG_GUESS_S = 0.3


def _code(*fields):
    return encode_command(Command(*fields))


REQUESTS = [
    m.Hello(m.PROTOCOL, "1.0", "Zoë", b"sesame", bytes(16), True),
    m.ListRooms(),
    m.EnterRoom("den", b"", [m.AddPlayer("Zoë", PACMAN, True)], None, [], False),
    m.EnterRoom("attic", b"sesame", [], Settings(mode=VERSUS), ["compact"], True),
    m.AddPlayer("Cy", ANY_SEAT),
    m.RemovePlayer(1),
    m.Ask(_code(commands.WANT, 1, BLINKY)),
    m.Ask(_code(commands.PAUSE, 2)),
    m.Ask(_code(commands.NEW_GAME)),
    m.Configure(Settings(lives=1), ["compact"]),
    m.Kick(2),
    m.Unkick(2),
    m.SetPassword(b"sesame"),
    m.RenewCode(),
    m.AskInvitation(),
    m.SetTunnel(True),
    m.SendMaze("mine", zlib.compress(b"#####\n#P..#\n#####\n")),
    m.Configure(Settings(), ["mine", "random:7"]),
    m.AskMaze("compact"),
    m.ListRankings(),
    m.SignScores("Zoë"),
    m.Say("waka"),
    m.LinkReport(150, 5),
    m.Desynced(7),
    m.Tunnel(bytes(20)),
    m.Bye(),
]


def _den():
    stage = Stage()
    peers = [stage.join("Ann", PACMAN, room="den"), stage.join("Bob", BLINKY, room="den")]
    stage.tick(2)
    return stage, peers


@cache
def opening():
    """What a player hears on joining a game that is in play."""
    stage, (_, bob) = _den()
    bob.send(m.Ask(_code(commands.NEW_GAME)))
    for _ in range(20):
        bob.send_packet(0, 0)
        stage.tick(10)
    return stage.join("Cy", ANY_SEAT, room="den").heard


@cache
def answers():
    """One of each message that a server sends."""
    start = next(each for each in opening() if isinstance(each, m.Start))
    link = m.InviteLink("http://[::1]/#code=KXMPTR", "computer")
    return [
        *opening(),
        start.keyframe,
        m.Refusal(m.PUT_OUT, "Out."),
        m.RoomList(0, 1, [m.RoomSummary("den", "classic", "compact", 1, 2, True)]),
        m.SeatTaken(m.AddPlayer("Cy", PACMAN), "Ann has Pac-Man.", [1, 2]),
        m.Chat(1, "Ann", "waka"),
        m.Notice("Bob joined"),
        m.HighScores([m.Score("Ann", 100, 1)]),
        m.ScoreSaved("Ann", 100, 1),
        m.RankingList(0, 1, [m.Ranking("Classic: compact", [m.Score("Ann", 100, 1)])]),
        m.Invitation("den", "KXMPTR", [link], True, True, False, "off", ""),
        m.MazeText("compact", start.mazes[0]),
        m.Pong(),
        m.Tunnel(bytes(20)),
    ]


def script(end, pieces):
    return bytes([end]) + SEPARATOR.join(bytes([how]) + piece for how, piece in pieces)


def _pieces(data):
    return [(each[0], each[1:]) for each in data[1:].split(SEPARATOR)[:_MOST_PIECES] if each]


def _is_for_session(data):
    return data[:1] and data[0] & TO_SESSION


def _recording_client():
    disk = Disk(Path(os.devnull))
    disk.stalled = True
    return Listening(opening(), disk.recorder())


def play_frames(data):
    if _is_for_session(data):
        client = _recording_client()
        for _, frame in _pieces(data):
            client.session.frame_received(frame, client.now_s)
            client.play()
        client.play(_LONG_GUESS_S)
        # It must be able to ask its way back in, too.
        client.session.closed()
        client.session.opened(client, b"", client.now_s)
        client.hear(opening()[0])
        client.session.leave()
        return
    stage, peers = _den()
    for how, frame in _pieces(data):
        peers[how & 1].send_bytes(frame)
        stage.tick(how >> 1 & 3)
    stage.wait(1)


def play_payloads(data):
    """Each is sealed with the right key."""
    client = _recording_client() if _is_for_session(data) else None
    stage, peers = (None, None) if client else _den()
    for how, payload in _pieces(data):
        seal = client.seal if client else peers[how & 1].seal
        datagram = seal.seal_probe(payload) if how & 8 else seal.seal(payload)
        if client:
            client.session.datagram_received(datagram, client.now_s)
            client.play()
        else:
            peers[how & 1].send_datagram(datagram)
            stage.tick(how >> 1 & 3)
    if client:
        client.play(_LONG_GUESS_S)
        client.session.leave()


def frame_examples():
    return [
        script(end, [(2 + at, encode(each)) for at, each in enumerate(messages[first : first + 2])])
        for end, messages in ((TO_HUB, REQUESTS), (TO_SESSION, answers()))
        for first in range(len(messages))
    ]


def payload_examples():
    stream = Listening(opening()).session.game.stream
    tick, entries = stream.confirmed_tick, stream.entries_had
    left, join = _code(commands.STICK, 1, 1), _code(commands.JOIN, 9, ANY_SEAT)
    up = [(8, bytes(8)), (2, [0, 0, 5, left, 6, left + 1]), (7, [3, 0, 40, left + 8])]
    down = [
        (8, [bytes(8), True]),
        (0, [tick + 3, -1, entries, 0, 1, 0, 0, 0, 2, left, 0, join]),
        (0, [tick + 9, 77, entries + 2, 1, 2, 1, 1, 1, 1, _code(commands.NEW_GAME)]),
        (0, [tick + 12, -1, entries + 3, 2, 3, 1, 1, 1]),
    ]
    return [
        script(end, [(how, pack(values)) for how, values in pieces])
        for end, pieces in ((TO_HUB, up), (TO_SESSION, down))
    ]
