"""The command line, with no server running."""

import json
import re

import platformdirs
import pytest

from pacnet_server.admin.welcome import welcome
from pacnet_server.cli import main, parse_arguments
from pacnet_server.config import Config, load_config
from pacnet_server.net.interfaces import Offer
from pacnet_server.service import host_options
from pacnet_server.storage import score_file
from pacnet_shared.errors import PacnetError
from pacnet_shared.mazes.shipped import shipped_maze, shipped_names


@pytest.fixture
def run(tmp_path, capsys):
    def run(*words):
        code = main([*words, "--data-dir", str(tmp_path)])
        return code, "".join(capsys.readouterr())

    return run


def test_flags_reach_the_default_room():
    words = ["--mode", "versus", "--start-level=5", "--maze", "orbit", "--maze", "classic"]
    rules = host_options(load_config(vars(parse_arguments(words)), {}))
    assert (rules.settings.mode, rules.settings.start_level) == ("versus", 5)
    assert [maze.name for maze in rules.mazes] == ["orbit", "classic"]


def test_a_flag_counts_on_either_side_of_a_command():
    for words in (["--data-dir", "d", "status"], ["status", "--data-dir", "d"]):
        assert parse_arguments(words).data_dir == "d"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--max-roms", "3"], "--max-roms is unknown: did you mean --max-rooms?"),
        (["--password", "wakka"], "use PACNET_PASSWORD"),
        (["--pass=wakka"], "--pass is unknown"),
        (["kick"], "WHO"),
    ],
)
def test_a_misuse_gets_one_line_without_any_password(words, message, capsys):
    with pytest.raises(SystemExit, match="2"):
        parse_arguments(words)
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line and "wakka" not in line


def test_the_operators_mazes_join_the_menu_under_names_of_their_own(tmp_path):
    for file, shipped in (("one", "orbit"), ("two", "compact")):
        text = re.sub(r"(?m)^name.*$", "name: mine", shipped_maze(shipped).text)
        (tmp_path / file).write_text(text, encoding="utf-8")
    rules = host_options(Config(maze=(str(tmp_path / "one"),)))
    assert list(rules.maze_menu) == [*shipped_names(), "mine"]
    assert rules.maze_menu["mine"]() is rules.mazes[0]
    with pytest.raises(PacnetError, match="two mazes are called mine"):
        host_options(Config(maze=(str(tmp_path / "one"), str(tmp_path / "two"))))


def test_the_start_up_lines_say_what_friends_type_and_what_to_open():
    offers = [Offer("example.org:5", False), Offer("10.0.0.2:5", True)]
    lines = welcome(Config(), 5, [], offers, "ab" * 32).splitlines()
    assert lines[1:4] == [
        f"  pacnet join example.org:5 --fingerprint {'ab' * 16}",
        f"  pacnet join 10.0.0.2:5 --fingerprint {'ab' * 16}  # this network only",
        "Open TCP and UDP port 5 in the firewall.",
    ]
    assert "--public-address" in welcome(Config(no_web=True), 5, [], offers[1:], "ab" * 32)


def test_scores_are_listed_without_a_server(run, tmp_path):
    assert run("scores", "--json") == (0, "[]\n")
    assert list(tmp_path.iterdir()) == []
    scores = [score_file.Score("Classic", f"Zoë {n}", n, 2, None, "2027-01-02T") for n in (5, 70)]
    score_file.add(tmp_path / score_file.FILE_NAME, scores, wait_s=1)
    rows = json.loads(run("scores", "--json")[1])
    assert [(row["rank"], row["name"]) for row in rows] == [(1, "Zoë 70"), (2, "Zoë 5")]
    assert run("scores")[1].splitlines()[2].split() == [
        "1",
        "70",
        "2",
        "2027-01-02",
        "-",
        "Zoë",
        "70",
    ]


def test_a_user_with_no_home_needs_only_a_data_dir(run, monkeypatch, capsys):
    def homeless(*args, **options):
        raise RuntimeError

    monkeypatch.setattr(platformdirs, "user_data_path", homeless)
    assert run("scores")[0] == 0
    assert main(["scores"]) == 1 and "--data-dir" in capsys.readouterr().err


def test_listing_a_damaged_score_file_says_so_and_leaves_it(run, tmp_path):
    path = tmp_path / score_file.FILE_NAME
    path.write_bytes(b"junk" * 99)
    code, text = run("scores")
    assert code == 1 and "damaged" in text and path.read_bytes() == b"junk" * 99


def test_addresses_can_be_banned_without_a_server_but_people_cannot(run):
    assert run("ban", "2001:db8::1")[0] == 0
    assert run("ban") == (0, "2001:db8::/64\n")
    assert run("unban", "2001:db8::/64")[0] == 0
    assert run("unban", "2001:db8::/64")[0] == 1
    for words in (["ban", "Zoë"], ["kick", "1"], ["say", "hello"], ["status"]):
        code, text = run(*words)
        assert code == 1 and "no server is running" in text
