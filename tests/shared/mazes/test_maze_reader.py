import random
import tracemalloc

import pytest

from pacnet_shared.geometry import DOWN, LEFT, RIGHT, UP
from pacnet_shared.limits import FRAME_BYTES, MAZE_BYTES, MAZES_PER_ROOM
from pacnet_shared.mazes import derive, reader
from pacnet_shared.mazes.header import MAX_NO_UP_TILES, MAX_SLOW_AREAS
from pacnet_shared.mazes.model import DISTANCE_CACHE_BYTES
from pacnet_shared.mazes.reader import read_in_steps, read_maze
from pacnet_shared.mazes.shipped import classic
from pacnet_shared.mazes.source import BadMaze
from tests.shared.odd_mazes import SAMPLES, assert_sound, fields_of, odd_maze_text

RING = "#######\n#P...o#\n#.###.#\n#....G#\n#######"
HOUSED = "#########\n#.......#\n#.##-##.#\n#.#   #.#\n#.#####.#\n#...P...#\n#########"
TEXTS = {path.name: path.read_text(encoding="utf-8") for path in SAMPLES}


def marked(maze, tiles):
    return {maze.cell_of(tile) for tile, value in enumerate(tiles) if value}


def test_the_bare_classic_grid_derives_every_arcade_value():
    assert fields_of(read_maze("\n".join(classic().rows), "classic")) == fields_of(classic())


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: f"\n \n{text}\n\t\n\n",
        lambda text: text.replace("\n", "  \t\n"),
        lambda text: "    " + text.replace("\n", "\n    "),
        lambda text: text.replace(" ", "\xa0"),
        lambda text: text.swapcase().replace("sIDE DOOR", "Side door"),
        lambda text: text.replace("#", "%"),
        lambda text: f"# My maze: the first\n# Go on, try it\n// so far\n{text}",
    ],
    ids=["notepad", "cr", "blanks", "trailing", "indent", "nbsp", "case", "percent", "comments"],
)
def test_a_file_is_the_same_maze_however_it_was_saved(name, resave):
    assert fields_of(read_maze(resave(TEXTS[name]))) == fields_of(read_maze(TEXTS[name]))


def test_settings_are_read_in_any_reasonable_spelling():
    maze = read_maze(
        "Name = Tiny: the ring\nCOLOR:\t#FF8000\npinky_ahead: 3\nInky-Ahead : 1\n"
        f"clyde  radius=5\nhouse limits: 1 2 3, 4 5 6\n\n{RING}"
    )
    assert (maze.name, maze.colour) == ("Tiny: the ring", (255, 128, 0))
    assert (maze.pinky_ahead_tiles, maze.inky_ahead_tiles, maze.clyde_radius_tiles) == (3, 1, 5)
    assert maze.house_limits == ((0, 1, 2, 3), (0, 4, 5, 6), (0, 4, 5, 6))


def test_names_are_cleaned_wherever_they_come_from():
    assert read_maze(f"name: \u202eevil\x1b\n{RING}").name == "evil"
    assert read_maze(f"name:\n{RING}", "a\nslow: 1,1").name == "a slow: 1,1"
    assert read_maze(RING, "\x00").name == "custom"


def test_house_limits_scale_with_the_dots():
    maze = read_maze("P" + "." * 61)
    assert maze.house_limits == ((0, 0, 8, 15), (0, 0, 0, 13), (0, 0, 0, 0))


def test_without_a_house_ghosts_share_the_gs():
    maze = read_maze("#######\n#P..G.#\n#.###.#\n#..2..#\n#######")
    assert maze.house is None
    assert maze.gates == maze.homes == ((35, 12), (27, 28)) * 2
    assert [start.heading for start in maze.ghost_starts] == [LEFT, LEFT, RIGHT, RIGHT]


def test_without_a_g_ghosts_start_farthest_from_pacman():
    assert read_maze(RING.replace("G", ".")).homes == ((43, 28),) * 4


def test_a_side_door_and_a_vertical_tunnel():
    maze = read_maze(TEXTS["side-door.txt"])
    assert maze.house == (RIGHT, 4)
    assert maze.ghost_starts == ((59, 40, UP), (35, 40, LEFT), (35, 28, RIGHT), (35, 52, RIGHT))
    assert maze.homes[0] == (31, 40)
    assert maze.exits[maze.tile_of(9, -2)] == 1 << UP | 1 << DOWN
    assert maze.distances_to(maze.tile_of(9, 0))[maze.tile_of(9, 9)] == 5
    assert marked(maze, maze.slow) == {(9, 0), (9, 9)}


def test_an_opening_that_faces_a_wall_is_a_dead_end():
    maze = read_maze("#####\n..P.#\n#####")
    assert maze.exits[maze.tile_of(0, 1)] == 1 << RIGHT


def test_the_header_chooses_the_tunnels():
    maze = read_maze("tunnels: Row 1, column 2\n" + TEXTS["no-walls.txt"])
    unseen = {(c, r) for c, r in marked(maze, maze.exits) if not (0 <= c < 6 and 0 <= r < 4)}
    assert unseen == {(-2, 1), (-1, 1), (6, 1), (7, 1), (2, -2), (2, -1), (2, 4), (2, 5)}


def test_no_up_tiles_are_not_derived_where_they_would_hide_pacman():
    grid = HOUSED.replace("#########\n", "#########\n{}\n###.#.###\n", 1)
    pocket, through = grid.format("###...###"), grid.format("#.......#").replace("###.#.", "#.#.#.")
    assert not any(read_maze(pocket).no_up)
    assert marked(read_maze(through), read_maze(through).no_up) == {(3, 3), (5, 3)}


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        ("", 1, 1, "no grid"),
        ("name: x\n\n", 1, 1, "no grid"),
        ("%%%%\n%G.%\n%%%%", 1, 1, "no Pac-Man start"),
        ("\n\n  ####\n  #Px#\n  ####", 4, 5, "'x' is not a tile"),
        ("#P\t.#", 1, 3, "a tab"),
        (f"{RING}\nname: late", 6, 1, "settings above"),
        (f"colour: red\npinky ahead 3\n{RING}", 2, 1, "write key: value"),
        ("#P.P#", 1, 4, "a start already"),
        ("###\n#P#.\n###", 2, 2, "walled in"),
        ("#P  #", 1, 1, "nothing to eat"),
        ("#P.#.#", 1, 5, "cannot reach this dot"),
        ("#P.#G#", 1, 5, "ghost is walled in"),
        ("P" + "." * 64, 1, 65, "64 columns"),
        ("P\n" + ".\n" * 64, 65, 1, "64 rows"),
        pytest.param(RING + " " * MAZE_BYTES, 1, 1, "64 KiB", id="too long"),
        (HOUSED.replace("#.#####.#", "#.## ##.#"), 3, 5, "gap in the house"),
        (HOUSED.replace("#.#####.#", "#.##-##.#"), 5, 5, "one door"),
        (f"pacman: 4,1 left\n{HOUSED}", 3, 5, "starts on Pac-Man"),
        (f" clyde radios: 5\n{RING}", 1, 2, "did you mean 'clyde radius'"),
        (f"author: me\n{RING}", 1, 1, "there are format, name"),
        (f"colour: red\ncolor: blue\n{RING}", 2, 1, "already set on line 1"),
        (f"colour: #12\n{RING}", 1, 9, "such as #2121ff"),
        (f"format: 2\n{RING}", 1, 9, "a later pacnet"),
        (f"pinky ahead: -1\n{RING}", 1, 14, "from 0 to 64"),
        (f"pacman: 0,0 left\n{RING}", 1, 9, "not start in a corridor"),
        (f"pacman: 1,1 left\n{RING}", 1, 9, "faces a wall; try right"),
        (f"fruit: 1.5,1.5\n{RING}", 1, 8, "not in a corridor"),
        (f"slow: 0-7,1\n{RING}", 1, 7, "ends at 6,4"),
        (f"no up: 1,3\n{RING}", 1, 8, "to its left and to its right"),
        (f"tunnels: row 1\n{RING}", 1, 10, "row 1 needs a corridor at both ends"),
        (f"house: up 4\n{RING}", 1, 8, "no door"),
        (f"house: up 8\n{HOUSED}", 1, 8, "Pinky needs room"),
        (f"ghosts: 4,1 left; 4,3 up; 3,3 up; 7,3 up\n{HOUSED}", 1, 9, "Clyde needs room"),
        (f"ghosts: 3,1 left; 4,3 up; 3,3 up; 5,3 up\n{HOUSED}", 1, 9, "way out to Blinky's"),
    ],
)
def test_a_refusal_gives_line_column_and_cause(text, line, column, cause):
    with pytest.raises(BadMaze, match=cause) as refusal:
        read_maze(text)
    assert (refusal.value.line, refusal.value.column) == (line, column)


def test_odd_mazes_are_accepted_and_sound():
    mazes = [read_maze(odd_maze_text(seed)) for seed in range(150)]
    for maze in mazes:
        assert_sound(maze)
    assert {maze.house and maze.house.outward for maze in mazes} == {None, UP, LEFT, DOWN, RIGHT}


def test_damaged_files_are_refused_or_sound():
    dice = random.Random(1)
    originals = [*TEXTS.values(), *(read_maze(text).text for text in TEXTS.values())]
    refused = 0
    for _ in range(1500):
        chars = list(dice.choice(originals))
        for _ in range(dice.randint(1, 3)):
            at = dice.randrange(len(chars))
            chars[at : at + dice.randint(0, 1)] = dice.choice(
                [*"#.-PG 0159,:\n\0é\ud800", ".5", ""]
            )
        try:
            maze = read_maze("".join(chars))
        except BadMaze as error:
            assert str(error).isprintable()
            refused += 1
        else:
            assert_sound(maze)
    assert 100 < refused < 1400


def test_the_canonical_text_needs_no_derivation(monkeypatch):
    mazes = [classic(), *map(read_maze, TEXTS.values())]
    monkeypatch.setattr(reader, "find_house", None)
    for name, value in list(vars(derive).items()):
        if getattr(value, "__module__", None) == derive.__name__:
            monkeypatch.setattr(derive, name, None)
    for maze in mazes:
        assert fields_of(read_maze(maze.text)) == fields_of(maze)


def test_a_room_of_the_wordiest_mazes_fits_one_frame():
    maze = read_maze(
        f"name: {chr(0x1F47B) * 32}\nslow: {'10-60,10-60;' * MAX_SLOW_AREAS}\n"
        f"no up: {'10,10;' * MAX_NO_UP_TILES}\nP{'.' * 63}" + ("\n" + "." * 64) * 63
    )
    assert len(maze.text.encode()) * MAZES_PER_ROOM < FRAME_BYTES * 3 // 4


def test_a_fault_names_every_tile_to_blame():
    with pytest.raises(BadMaze) as refusal:
        read_maze("name: x\n\n  #P.#.#o#")
    assert list(refusal.value.cells) == [(4, 0), (6, 0)]


def test_a_large_maze_is_read_in_many_steps():
    assert len(list(read_in_steps("P" + "." * 63 + ("\n" + "." * 64) * 63))) > 12


def test_remembered_distances_stay_within_their_bound():
    maze = read_maze("P" + "." * 63 + ("\n" + "#" * 64) * 63)
    tracemalloc.start()
    for tile in range(400):
        maze.distances_to(tile)
    held_bytes, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert DISTANCE_CACHE_BYTES * 0.9 < held_bytes <= DISTANCE_CACHE_BYTES
