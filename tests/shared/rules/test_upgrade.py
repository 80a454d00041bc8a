"""Rules version 1, which release 0.1.0 recorded, as today's code reads and plays it."""

import random
import zlib
from pathlib import Path

import pytest

from pacnet_shared.errors import BadData
from pacnet_shared.mazes.shipped import shipped_maze
from pacnet_shared.packing import pack, unpack
from pacnet_shared.replay.reader import read_contents, read_replay
from pacnet_shared.rules import commands as kinds
from pacnet_shared.rules.commands import Command, decode_command
from pacnet_shared.rules.keyframe import decode_keyframe
from pacnet_shared.rules.seats import ANY_GHOST, ANY_SEAT, CLYDE, NO_SEAT
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.setup import new_state
from pacnet_shared.rules.step import step
from pacnet_shared.rules.upgrade import checksum_as_recorded, upgrade_code, upgrade_keyframe

QUEUE = (Path(__file__).parents[2] / "data/release-0.1.0/versus-queue.pacreplay").read_bytes()
WISHES = (0, 1, 2, 3, 4, ANY_GHOST, ANY_SEAT)
RARE = [
    *[(kinds.JOIN, WISHES)] * 3,
    (kinds.LEAVE, [0]),
    (kinds.WANT, WISHES),
    (kinds.PRESENCE, [0, 0, 1, 2]),
    *[(kinds.SET_READY, [1])] * 4,
]


def digest_of_random_play(mode, seed):
    rng, digest = random.Random(seed), 0
    settings = Settings(mode=mode, target_points=400, extra_life_points=200)
    state = new_state(settings, (shipped_maze("compact"),), seed)
    state.rules_version = 1
    for _ in range(8000):
        kind, values = rng.choice(RARE) if rng.random() < 0.03 else (kinds.STICK, range(5))
        events = step(state, [Command(kind, rng.randint(1, 7), rng.choice(values))])
        seen = checksum_as_recorded(state), sorted(map(tuple, events))
        digest = zlib.crc32(repr(seen).encode(), digest)
    return digest


@pytest.mark.parametrize(("mode", "digest"), [("classic", 4222202682), ("versus", 3066967850)])
def test_the_same_log_gives_every_checksum_and_event_that_release_0_1_0_gave(mode, digest):
    assert digest_of_random_play(mode, 1) == digest


def test_an_old_keyframe_keeps_its_numbers_and_says_what_it_is():
    mazes, queued = read_replay(QUEUE).mazes, 0
    for section in read_contents(QUEUE).sections:
        _, *numbers, food = unpack(section.keyframe)
        state = decode_keyframe(upgrade_keyframe(section.keyframe), mazes)
        assert state.rules_version == 1
        written = zlib.crc32(zlib.decompress(food), zlib.crc32(pack(numbers)))
        assert checksum_as_recorded(state) == written
        assert all(player.wish in WISHES for player in state.players)
        queued += sum(player.seat == NO_SEAT for player in state.players)
    assert queued


@pytest.mark.parametrize("part", range(6))
@pytest.mark.parametrize("junk", [None, 7, "text", [], [[]], [[[], []]], {"a": 1}])
def test_a_malformed_old_keyframe_is_refused(part, junk):
    parts = unpack(read_contents(QUEUE).sections[0].keyframe)
    parts[part] = [None] if (part, junk) == (4, []) else junk
    with pytest.raises(BadData):
        decode_keyframe(upgrade_keyframe(pack(parts)), (shipped_maze("classic"),))


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [(kinds.JOIN, 5, ANY_GHOST), (kinds.WANT, 6, ANY_SEAT), (kinds.JOIN, 4, CLYDE), (0, 4, 4)],
)
def test_an_old_command_means_what_it_did(kind, old, new):
    assert decode_command(upgrade_code((kind * 256 + 200) * 8 + old)) == (kind, 200, new)
