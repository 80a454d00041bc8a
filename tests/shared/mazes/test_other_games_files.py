import pytest

from pacnet_shared.mazes.reader import read_maze
from pacnet_shared.mazes.source import BadMaze
from tests.shared.odd_mazes import assert_sound

JSON = '{\n  "class": "pacai.pacman.board.Board",\n  "search_target": {"row": 1, "col": 1}\n}\n'


def boxed(*rows):
    edge = "%" * (len(rows[0]) + 2)
    return "\n".join([edge, *(f"%{row}%" for row in rows), edge])


@pytest.mark.parametrize(
    ("text", "first_row"),
    [
        (boxed("G%P..", "%%..."), " #P.."),
        (boxed("G%P.G", "%%..."), " #P.G"),
        (boxed("135F..F246"), "P   .. GGG"),
        (boxed("531....642").replace("%", "#"), "  P....GGG"),
        (boxed("P1..2"), "PG..G"),
        (boxed("P.P.G.G"), "P. .G.G"),
        (f"{JSON}---\n{boxed('0..o1')}", "P..oG"),
        (f"{JSON}---\n{boxed('02....13')}", "P ....GG"),
        (f"{JSON}-----\n\n{boxed('0....123')}", "P....GGG"),
        (f"\ufeff{JSON}---\n{boxed('0.%1')}".replace("\n", "\r\n"), "P.# "),
        (f"---\n{boxed('.0.')}", ".P."),
        (boxed(".0."), ".P."),
    ],
)
def test_berkeley_and_pacai_files_load(text, first_row):
    maze = read_maze(text)
    assert maze.rows[1] == f"#{first_row}#"
    assert_sound(maze)


def test_a_fault_below_a_json_header_is_on_the_files_own_line():
    with pytest.raises(BadMaze, match="line 7, column 5: Pac-Man cannot reach"):
        read_maze(f"{JSON}---\n{boxed('0.%.')}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 1 1 1\n1 9 2 1\n1 1 1 1", "table of numbers"),
        ("1111\n1201\n1111", "table of numbers"),
        ("1,1,1\r\n1,0,1\r\n1,1,1\r\n", "table of numbers"),
        ("board = [\n[1, 1, 1],\n[1, 0, 1],\n[1, 1, 1]\n]", "table of numbers"),
        ("XXXXX\nX.P.X\nXXXXX", "walls are drawn with 'X'"),
        ("name: mine\nWWWWW\nW.P.W\nWWWWW", "walls are drawn with 'W'"),
        ("+--+--+\n|  .  |\n+--+--+", r"walls are drawn with '\+' and '\|'"),
        ("█████\n█.P.█\n█████", "walls are drawn with '█'"),
        ('{"width": 3, "tiles": [1, 1, 1]}', "JSON"),
        ('MAZE = [\n  "#####",\n  "#.P.#",\n  "#####",\n]', "without their quotes"),
        ('<?xml version="1.0"?>\n<map></map>', "web page or XML"),
        ("<!DOCTYPE html>\n<html>", "web page or XML"),
        ("{\\rtf1\\ansi\n#####\\\n#.P.#}", "rich text"),
        ("```\n#####\n#.P.#\n#####\n```", "Markdown fence"),
        ("<<<<<<< HEAD\n#####\n#.P.#\n#####", "merge conflict"),
        ("5 3\n#####\n#.P.#\n#####", "begin with its size"),
        ("#,#,#,#\n#,P,.,#\n#,#,#,#", "commas, tabs or spaces"),
        ("#\t#\t#\t#\n#\tP\t.\t#\n#\t#\t#\t#", "commas, tabs or spaces"),
        ("Dear all,\nthe maze is attached.", "no grid in this file"),
        ('{\n"class": "pacai.gridworld.board.Board"\n}\n---\n%,%,%\n%,0,%', "gridworld"),
        ("#####\n#.S.#\n#####", "'S' is not a tile"),
        ("#####\n#0P.#\n#####", "'0' is not a tile"),
        ("#####\n#0.0#\n#####", "'0' is not a tile"),
    ],
)
def test_any_other_format_is_named(text, cause):
    with pytest.raises(BadMaze, match=cause):
        read_maze(text)


@pytest.mark.parametrize("run", [" ", ",", "\t", "1 ", '"', "[", "-"])
def test_a_long_run_of_one_character_is_refused_like_any_other(run):
    with pytest.raises(BadMaze):
        read_maze(f"x{run * 2000}yz\nx{run * 2000}yz")
