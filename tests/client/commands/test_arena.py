"""`pacnet arena`, and the bot files that it plays."""

import json
import re
from pathlib import Path

import pytest

from pacnet_client.cli import main
from pacnet_client.commands import arena

GUIDE = Path(__file__).parents[3] / "docs" / "bots.md"
ROOM = "#########\n#P......#\n#.#####.#\n#......G#\n#########\n"


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_bytes(text.encode())
        return str(tmp_path / name)

    return write


def games(capfd, *words):
    assert main(["arena", *words, "--json"]) == 0
    out, err = capfd.readouterr()
    return json.loads(out), err


def test_the_guides_example_is_twenty_lines_and_clears_a_maze(write):
    example = re.search(r"```python\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.S)[1]
    assert len(example.splitlines()) <= 20
    # As Notepad saves it.
    bot = write("mine.py", "\ufeff" + example.replace("\n", "\r\n"))
    game = arena.play(bot, "classic", 1)
    assert (game.ending, game.traceback) == ("caught", None)
    assert game.level >= 2


def test_a_bot_that_raises_forfeits_that_game_and_the_rest_are_played(write, capfd):
    clumsy = write("clumsy.py", "def move(view):\n    print('hm')\n    return view.dots[999]\n")
    played, err = games(capfd, clumsy, "easy", "--seeds", "2", "--maze", write("room.txt", ROOM))
    assert [(game["bot"], game["seed"]) for game in played] == [
        (clumsy, 1), (clumsy, 2), ("easy", 1), ("easy", 2),
    ]  # fmt: skip
    assert [game["ending"] == "forfeit" for game in played] == [True, True, False, False]
    assert [game["score"] > 0 for game in played] == [False, False, True, True]
    assert err.count("IndexError") == 1
    assert 'clumsy.py", line 3, in move' in err
    assert "pacnet_" not in err


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("def move(view)\n", "SyntaxError"),
        ("import sys\ndef move(view):\n    sys.exit()\n", "SystemExit"),
        ("def move(view):\n    return 'north'\n", "not 'north'"),
    ],
)
def test_other_ways_to_forfeit(write, source, fault):
    game = arena.play(write("bot.py", source), "classic", 1)
    assert game.ending == "forfeit"
    assert fault in game.traceback


def test_a_bot_that_kills_its_process_does_not_hang_the_arena(write, capfd):
    assert main(["arena", write("bot.py", "import os\ndef move(view):\n    os._exit(1)\n")]) == 1
    assert "ended its own process" in capfd.readouterr().err


def test_a_missing_bot_or_function_is_one_line(write, capfd):
    assert main(["arena", "easy", "hrad"]) == 1
    assert main(["arena", write("empty.py", "")]) == 1
    first, second = capfd.readouterr().err.splitlines()
    assert "no bot 'hrad'" in first
    assert "has no function move(view)" in second


def test_a_slow_run_shows_progress(write, capfd, monkeypatch):
    monkeypatch.setattr(arena, "PROGRESS_EVERY_S", 0.01)
    slow = write(
        "slow.py", "import time\ndef move(view):\n    time.sleep(0.1)\n    raise OSError\n"
    )
    assert "0 of 1 games played" in games(capfd, slow, "--seeds", "1")[1]


def test_the_ranking_is_by_mean_score():
    table = arena.ranking(
        [
            arena.Game("lucky", 1, 3000, 2, 0, "caught"),
            arena.Game("lucky", 2, 0, 0, 0, "forfeit"),
            arena.Game("steady", 1, 2000, 1, 0, "stalled"),
            arena.Game("steady", 2, 2000, 1, 0, "caught"),
        ]
    )
    assert [line.split() for line in table.splitlines()[1:]] == [
        ["1", "steady", "2,000", "2,000", "1", "1", "0"],
        ["2", "lucky", "1,500", "3,000", "1", "0", "1"],
    ]
