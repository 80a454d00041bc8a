import re
from importlib.resources import files
from pathlib import Path

import pytest

from pacnet_shared.disk.reading import load_maze
from pacnet_shared.errors import PacnetError
from pacnet_shared.geometry import DOWN, LEFT, RIGHT, UP
from pacnet_shared.limits import MAZE_BYTES
from pacnet_shared.mazes.header import SETTINGS
from pacnet_shared.mazes.model import ENERGIZER
from pacnet_shared.mazes.reader import read_maze
from pacnet_shared.mazes.shipped import classic, shipped_maze, shipped_names
from tests.shared.odd_mazes import assert_sound, fields_of

MANUAL = (Path(__file__).parents[3] / "docs" / "mazes.md").read_text(encoding="utf-8")


def cells(maze, tiles):
    return {maze.cell_of(tile) for tile, value in enumerate(tiles) if value}


def test_classic_has_the_arcades_measurements():
    maze = classic()
    assert (maze.width, maze.height, maze.dot_count) == (28, 31, 244)
    assert len(cells(maze, maze.exits)) == 300 + 4
    assert maze.pacman_start == (111, 188, LEFT)
    assert maze.ghost_starts == ((111, 92, LEFT), (111, 116, DOWN), (95, 116, UP), (127, 116, UP))
    assert maze.house == (UP, 4)
    assert maze.gates == ((111, 92),) * 4
    assert maze.homes == ((111, 120), (111, 120), (95, 120), (127, 120))
    assert maze.scatter_targets == ((25, -4), (2, -4), (27, 31), (0, 31))
    assert maze.fruit == (111, 140)
    assert cells(maze, maze.slow) == {(col, 14) for col in (*range(5), *range(23, 28))}
    assert cells(maze, maze.no_up) == {(12, 11), (15, 11), (12, 23), (15, 23)}
    assert maze.house_limits == ((0, 0, 30, 60), (0, 0, 0, 50), (0, 0, 0, 0))
    assert (maze.pinky_ahead_tiles, maze.inky_ahead_tiles, maze.clyde_radius_tiles) == (4, 2, 8)


def test_compact_is_scaled_down():
    maze = shipped_maze("compact")
    assert (maze.width, maze.height, maze.dot_count) == (17, 15, 155)
    assert (maze.pinky_ahead_tiles, maze.clyde_radius_tiles) == (3, 5)


@pytest.mark.parametrize("name", shipped_names())
def test_a_shipped_maze_is_symmetric_with_no_dead_end_or_open_area(name):
    maze = shipped_maze(name)
    assert_sound(maze)
    assert maze.name == name
    assert maze.house
    assert maze.food.count(ENERGIZER) == 4
    assert all(row == row[::-1] for row in maze.rows)
    for tile, exits in enumerate(maze.exits):
        assert exits.bit_count() != 1
        if exits >> RIGHT & 1 and exits >> DOWN & 1:
            assert not maze.exits[tile + maze.stride + 1]
    assert f"| `{name}` | {maze.width}x{maze.height} | {maze.dot_count} |" in MANUAL


def test_every_file_is_listed_and_has_its_own_colour():
    folder = files("pacnet_shared.mazes") / "files"
    assert {file.name for file in folder.iterdir()} == {f"{name}.txt" for name in shipped_names()}
    assert len({shipped_maze(name).colour for name in shipped_names()}) == len(shipped_names())


def test_a_name_is_never_a_path():
    assert load_maze("Classic") is shipped_maze("CLASSIC") is classic()
    with pytest.raises(PacnetError, match="choose from classic, compact"):
        shipped_maze("../files/classic")


def test_random_is_a_new_maze_each_time_unless_it_has_a_seed():
    assert len({load_maze("random").rows for _ in range(3)}) > 1
    assert load_maze("Random:5").text == load_maze("random:5").text


def test_a_file_from_notepad_is_the_same_maze(tmp_path):
    path = tmp_path / "classic.txt"
    path.write_text("\n".join(classic().rows), encoding="utf-8-sig", newline="\r\n")
    assert fields_of(load_maze(str(path))) == fields_of(classic())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "one of classic"),
        (b"#P.x#", "line 1, column 4"),
        ("#P.#".encode("utf-16"), "save it as UTF-8"),
        (b"#P.#" + b"\n" * MAZE_BYTES, "64 KiB"),
        (b"\x89PNG" + bytes(MAZE_BYTES), "a picture"),
        (b"PACREPLAY\1\0", "a replay"),
    ],
    ids=["missing", "unplayable", "utf-16", "too long", "picture", "replay"],
)
def test_a_bad_file_is_named(tmp_path, content, cause):
    path = tmp_path / "mine.txt"
    if content:
        path.write_bytes(content)
    with pytest.raises(PacnetError, match=rf"mine\.txt: .*{cause}"):
        load_maze(str(path))


def test_the_manual_has_a_playable_example_and_every_setting():
    assert_sound(read_maze(re.search(r"```text\n(.*?)```", MANUAL, re.DOTALL)[1]))
    for key, setting in SETTINGS.items():
        setting.read(re.search(rf"\| `{key}: (.*?)` \|", MANUAL)[1])
