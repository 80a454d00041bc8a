import pygame

from pacnet_client.cli import main
from pacnet_shared.mazes.generator import generate

RING = "colour: #2080ff\n#######\n#P...o#\n#.###.#\n#....G#\n#######"


def check(tmp_path, text, *options):
    path = tmp_path / "ring.txt"
    path.write_text(text, encoding="utf-8")
    return main(["maze", "check", str(path), *map(str, options)])


def test_it_prints_the_size_the_dots_and_what_was_derived(tmp_path, capsys):
    assert check(tmp_path, RING) == 0
    printed = capsys.readouterr().out
    assert printed.startswith("ring: 7x5 tiles, 10 dots (energizers: 1, dead ends: 0)\n")
    assert "\npacman: 1,1 right\n" in printed


def test_an_unplayable_maze_is_one_line_and_exit_1(tmp_path, capsys):
    assert check(tmp_path, RING.replace("G", "X")) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "ring.txt: line 5, column 6: 'X' is not a tile" in line


def test_it_draws_the_maze_in_its_colour(tmp_path):
    assert check(tmp_path, RING, "--png", tmp_path / "out") == 0
    picture = pygame.image.load(tmp_path / "out")
    red, green, blue, _ = pygame.transform.average_color(picture, (0, 0, picture.width, 20))
    assert blue > green > red


def test_a_picture_that_cannot_be_written_says_so(tmp_path, capsys):
    assert check(tmp_path, RING, "--png", tmp_path / "missing" / "out.png") == 1
    assert "choose another place for --png" in capsys.readouterr().err


def test_generate_prints_a_file_that_can_be_checked(tmp_path, capsys):
    assert main(["maze", "generate", "--seed", "7", "--size", "21x25"]) == 0
    text = capsys.readouterr().out
    assert text == generate(7, (21, 25))
    assert check(tmp_path, text) == 0
    assert "21x25 tiles" in capsys.readouterr().out
    assert main(["maze", "generate", "--size", "9x9"]) == 1
    assert "from 19x19" in capsys.readouterr().err
