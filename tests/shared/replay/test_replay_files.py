import random
import zlib

import pytest

from pacnet_shared.errors import BadData, PacnetError
from pacnet_shared.replay import format as fmt
from pacnet_shared.replay import playhead as playhead_module
from pacnet_shared.replay.playhead import Playhead
from pacnet_shared.replay.reader import Ending, read_contents, read_replay
from pacnet_shared.replay.verify import Mismatch, clock_text, verify
from pacnet_shared.rules.commands import NEW_GAME, Command, encode_command
from pacnet_shared.rules.keyframe import checksum, decode_keyframe, encode_keyframe
from pacnet_shared.rules.step import step
from tests.games import playing
from tests.replays import Disk, Table
from tests.shared.odd_replays import (
    blocks_of,
    example_replays,
    example_states,
    file_of,
    play_keyframe,
    play_replay,
    reframed,
)


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """A file of several sections, and the checksum of the game at each position in it."""
    disk = Disk(tmp_path_factory.mktemp("replays"))
    table = Table(disk.recorder(), lives=6)
    checksums = [checksum(table.state)]
    while table.state.lives:
        table.tick()
        checksums.append(checksum(table.state))
    data = disk.files()[0].read_bytes()
    assert len(read_contents(data).sections) >= 3
    return data, checksums


def index_of(blocks, kind, nth=0):
    return [index for index, block in enumerate(blocks) if block[0] == kind][nth]


def test_playing_gives_every_tick_of_the_game_and_then_stops(game):
    data, checksums = game
    playhead = Playhead(read_replay(data))
    for expected in checksums:
        assert checksum(playhead.state) == expected
        playhead.advance()
    assert (playhead.position, checksum(playhead.state)) == (len(checksums) - 1, checksums[-1])


def test_a_seek_from_anywhere_to_anywhere_gives_that_tick(game):
    data, checksums = game
    replay = read_replay(data)
    playhead, dice = Playhead(replay), random.Random(1)
    edges = [section.start + off for section in replay.contents.sections[1:] for off in (1, 0, -1)]
    for position in [*edges, *dice.sample(range(len(checksums)), 20), 0, playhead.length]:
        playhead.seek(position)
        assert checksum(playhead.state) == checksums[position]
    playhead.seek(-5)
    assert playhead.position == 0
    playhead.seek(10**9)
    assert playhead.at_end


def test_a_seek_steps_one_section_at_most_and_rewinding_a_second_at_most(game, monkeypatch):
    steps = []
    monkeypatch.setattr(playhead_module, "step", lambda *args: steps.append(1) or step(*args))
    replay = read_replay(game[0])
    playhead = Playhead(replay)
    playhead.seek(replay.contents.sections[2].start - 1)
    assert 1000 < len(steps) < 2000
    for _ in range(100):
        steps.clear()
        playhead.seek(playhead.position - 2)
        assert len(steps) < 60


def test_a_file_cut_at_any_byte_plays_up_to_the_cut(game):
    data, checksums = game
    lengths = []
    for size in range(0, len(data), 7):
        try:
            contents = read_contents(data[:size])
        except BadData:
            assert not lengths
            continue
        assert contents.ending is Ending.CUT
        lengths.append(contents.ticks)
    assert lengths == sorted(lengths)
    assert (lengths[0], lengths[-1]) == (0, len(checksums) - 1)
    replay = read_replay(data[: len(data) // 2])
    assert checksum(verify(replay).last) == checksums[replay.contents.ticks]


def test_a_changed_byte_is_never_missed():
    data = example_replays()[0]
    for at in range(len(data)):
        changed = data[:at] + bytes([data[at] ^ 0x40]) + data[at + 1 :]
        with pytest.raises(PacnetError):
            verify(read_replay(changed))


def test_a_damaged_file_plays_up_to_the_damage(game):
    data, checksums = game
    replay = read_replay(data[: len(data) // 2] + bytes(4096))
    playhead = Playhead(replay)
    playhead.seek(playhead.length)
    assert replay.contents.ending is Ending.DAMAGED
    assert playhead.length > 1000
    assert checksum(playhead.state) == checksums[playhead.length]


def raise_the_score(blocks):
    blocks[index_of(blocks, fmt.CHUNK, -1)][2] += 10


def raise_a_keyframes_score(blocks):
    block = blocks[index_of(blocks, fmt.KEYFRAME, 1)]
    state = decode_keyframe(block[2], read_replay(file_of(blocks)).mazes)
    state.players[0].score += 10
    block[2] = encode_keyframe(state)


def drop_the_sticks(blocks):
    blocks[index_of(blocks, fmt.CHUNK, 1)][4:6] = b"", b""


def hide_a_catch(blocks):
    next(block for block in blocks if block[0] == fmt.CHUNK and block[6])[6] = []


def name_a_winner(blocks):
    blocks[-1][2] = 3


def change_the_end(blocks):
    blocks[-1][1] ^= 1


@pytest.mark.parametrize(
    "forge",
    [
        raise_the_score,
        raise_a_keyframes_score,
        drop_the_sticks,
        hide_a_catch,
        name_a_winner,
        change_the_end,
    ],
)
def test_verifying_finds_a_forgery_whose_crcs_are_right(game, forge):
    blocks = blocks_of(game[0])
    verify(read_replay(file_of(blocks)))
    forge(blocks)
    with pytest.raises(Mismatch):
        verify(read_replay(file_of(blocks)))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not a pacnet replay"),
        (b"\x89PNG\r\n\x1a\n" * 4, "not a pacnet replay"),
        (fmt.PREAMBLE, "nothing to play"),
        (b"PACREPLAY\xff\x00\x01\x00", "format version 255 .* upgrade"),
        (fmt.PREAMBLE[:-2] + b"\x00\x00", "rules version 0 .* the release that recorded it"),
        (fmt.PREAMBLE + bytes(fmt.FILE_BYTES), "at most 16 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_played_says_why(data, message):
    with pytest.raises(BadData, match=message):
        read_replay(data)


def chunk(commands=0, code=0, ticks=255, names=()):
    return [fmt.CHUNK, ticks, 0, 1, b"\1" * commands, fmt.pack_codes([code] * commands), [], names]


@pytest.mark.parametrize(
    "more",
    [
        lambda blocks: [chunk()] * (fmt.SECTION_CHUNKS + 1),
        lambda blocks: [chunk(ticks=2**40)],
        lambda blocks: [chunk(fmt.SECTION_COMMANDS + 1, encode_command(Command(NEW_GAME)))],
        lambda blocks: [chunk(1, 0xFFFF)],
        lambda blocks: [blocks[2]] * fmt.FILE_SECTIONS,
        lambda blocks: [[fmt.KEYFRAME, True, b"\x90"]],
        lambda blocks: [blocks[1]],
        lambda blocks: [[fmt.END, None, 0], chunk()],
    ],
)
def test_a_file_that_would_take_too_long_or_fail_later_is_refused_at_once(game, more):
    start = blocks_of(game[0])[:3]
    read_replay(file_of([*start, chunk(1)]))
    with pytest.raises(BadData):
        read_replay(file_of(start + more(start)))


def test_a_maze_that_inflates_without_end_is_refused(game):
    blocks = blocks_of(game[0])
    blocks[1][1] = zlib.compress(b"#" * 20_000_000)
    with pytest.raises(BadData, match="at most 64 KiB"):
        read_replay(file_of(blocks))


def test_names_in_a_file_are_cleaned(game):
    blocks = [*blocks_of(game[0])[:3], chunk(names=[[1, "a\0\x1b[2J\u202e" + "b" * 99]])]
    assert read_contents(file_of(blocks)).names_at(0) == {1: "a[2J" + "b" * 12}


def outcomes_of_mutating(examples, play, count):
    dice, taken = random.Random(1), 0
    for _ in range(count):
        data = bytearray(dice.choice(examples))
        data[dice.randrange(len(data))] = dice.choice((0, 1, 4, 127, 0xC3, dice.randrange(256)))
        try:
            play(bytes(data))
            taken += 1
        except BadData:
            pass
    return taken, count - taken


def test_a_mutated_replay_plays_or_is_refused():
    outcomes = outcomes_of_mutating(
        example_replays(), lambda data: play_replay(reframed(data)), 150
    )
    assert min(outcomes) > 20


def test_a_mutated_keyframe_plays_or_is_refused():
    examples = [encode_keyframe(state) for state in example_states()]
    assert min(outcomes_of_mutating(examples, play_keyframe, 300)) > 50


def test_a_keyframe_cannot_have_more_dots_left_than_its_maze_holds():
    state = playing()
    decode_keyframe(encode_keyframe(state), state.mazes)
    state.dots_left += 1
    with pytest.raises(BadData, match="more dots"):
        decode_keyframe(encode_keyframe(state), state.mazes)


@pytest.mark.parametrize(("ticks", "text"), [(59, "0:00"), (3660, "1:01"), (216_060, "1:00:01")])
def test_clock_text(ticks, text):
    assert clock_text(ticks) == text
