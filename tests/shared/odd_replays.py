"""Keyframes and replays as a stranger might send them, for the tests and the fuzzer."""

import contextlib
import struct
import tempfile
from pathlib import Path

from pacnet_shared.errors import BadData, PacnetError
from pacnet_shared.mazes.reader import read_maze
from pacnet_shared.mazes.shipped import classic, shipped_maze
from pacnet_shared.packing import unpack
from pacnet_shared.replay import format as fmt
from pacnet_shared.replay.playhead import Playhead
from pacnet_shared.replay.reader import read_replay
from pacnet_shared.replay.verify import verify
from pacnet_shared.rules.commands import JOIN, LEAVE, STICK, Command
from pacnet_shared.rules.keyframe import checksum, decode_keyframe
from pacnet_shared.rules.seats import ANY_SEAT, BLINKY, PACMAN
from pacnet_shared.rules.step import step
from tests.replays import Disk, Table

HOUSELESS = read_maze("#######\n#P..o.#\n#.#.#.#\n ....G \n#######")
MAZES = (classic(), HOUSELESS, shipped_maze("crossroads"))


def example_states():
    with tempfile.TemporaryDirectory() as folder:
        for first, mode in enumerate(("classic", "versus", "classic")):
            table = Table(Disk(Path(folder), tag=first << 8).recorder(), mazes=MAZES, mode=mode)
            for _ in range(8):
                table.run(170)
                yield table.state.copy()
                if table.state.level <= first:
                    table.state.dots_left = 0


def example_replays():
    with tempfile.TemporaryDirectory() as folder:
        disk = Disk(Path(folder))
        for mode in ("classic", "versus"):
            table = Table(disk.recorder(), (PACMAN, BLINKY), mazes=(HOUSELESS,), mode=mode, lives=1)
            table.run(130)
            table.recorder.restart(table.state)
            table.run(400)
            table.recorder.close()
        return [file.read_bytes() for file in disk.files()]


def play_keyframe(data):
    """Raises BadData if the keyframe is refused. One that is taken has to play."""
    state = decode_keyframe(data, MAZES)
    for tick in range(200):
        commands = [Command(STICK, tick % 6, tick // 6 % 5)]
        if tick % 70 == 69:
            commands += [Command(LEAVE, tick % 6), Command(JOIN, 9, ANY_SEAT)]
        step(state, commands)
        assert all(0 <= actor.tile < len(state.maze.exits) for actor in state.actors())
    checksum(state)


def play_replay(data):
    """Raises BadData if the file is refused. One that is taken has to play."""
    replay = read_replay(data)
    try:
        playhead = Playhead(replay)
        playhead.seek(playhead.length)
        playhead.seek(playhead.length // 8)
    except BadData as error:
        raise AssertionError("it was refused after it had been taken") from error
    with contextlib.suppress(PacnetError):
        verify(replay)


def reframed(data):
    """With every block's complement and CRC made to fit its size and contents."""
    at, parts = len(fmt.PREAMBLE), [fmt.PREAMBLE]
    while at + 8 < len(data):
        (size,) = struct.unpack_from("<H", data, at)
        parts.append(fmt.frame(data[at + 8 : at + 8 + size]))
        at += 8 + size
    return b"".join(parts)


def blocks_of(data):
    return [unpack(payload) for payload in fmt.payloads(data)]


def file_of(blocks, preamble=fmt.PREAMBLE):
    return preamble + b"".join(fmt.block(*block) for block in blocks)
