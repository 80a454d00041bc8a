"""`pacnet arena`, and the bot files that it plays."""

import json
import re
from contextlib import nullcontext
from ctypes import c_int
from pathlib import Path

import pytest

from pacnet_client.cli import main
from pacnet_client.commands import arena
from pacnet_client.commands.arena.games import Fixture, Game, set_up
from pacnet_client.commands.arena.ranking import FOR_GHOSTS, ranking
from pacnet_client.commands.arena.workers import play
from pacnet_shared.disk.reading import open_replay
from pacnet_shared.replay.verify import verify

GUIDE = Path(__file__).parents[3] / "docs" / "bots.md"
ROOM = "#########\n#P......#\n#.#####.#\n#......G#\n#########\n"


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_bytes(text.encode())
        return str(tmp_path / name)

    return write


def guides_example():
    return re.search(r"```python\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.S)[1]


def play_here(bot, maze="classic", seed=1):
    return play(Fixture((bot,), seed, maze), nullcontext, c_int())


def games(capfd, *words):
    assert main(["arena", *words, "--json"]) == 0
    out, err = capfd.readouterr()
    return json.loads(out), err


def test_the_guides_example_is_twenty_lines_and_clears_a_maze(write):
    example = guides_example()
    assert len(example.splitlines()) <= 20
    # As Notepad saves it.
    bot = write("mine.py", "\ufeff" + example.replace("\n", "\r\n"))
    (game,) = play_here(bot)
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
    assert fault in play_here(write("bot.py", source)).traceback


def test_a_bot_that_kills_its_process_does_not_hang_the_arena(write, capfd):
    assert main(["arena", write("bot.py", "import os\ndef move(view):\n    os._exit(1)\n")]) == 1
    assert "ended its own process" in capfd.readouterr().err


def test_a_missing_bot_or_function_is_one_line(write, capfd, monkeypatch):
    # A worker that is slow to start would bring a line of progress.
    monkeypatch.setattr(arena, "PROGRESS_EVERY_S", 60)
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
    table = ranking(
        [
            Game("lucky", 1, 3000, 2, 0, "caught"),
            Game("lucky", 2, 0, 0, 0, "forfeit"),
            Game("steady", 1, 2000, 1, 0, "stalled"),
            Game("steady", 2, 2000, 1, 0, "caught"),
        ]
    )
    assert [line.split() for line in table.splitlines()[1:]] == [
        ["1", "steady", "2,000", "2,000", "1", "1", "0"],
        ["2", "lucky", "1,500", "3,000", "1", "0", "1"],
    ]


def test_ghost_bots_are_ranked_by_how_little_pacman_scores():
    table = ranking(
        [
            Game("broken", 1, 0, 0, 0, "forfeit"),
            Game("idle", 1, 2000, 4, 0, "caught", pacman_score=14_000),
            Game("keen", 1, 1000, 1, 0, "caught", pacman_score=3000),
        ],
        FOR_GHOSTS,
    )
    assert [line.split()[1] for line in table.splitlines()[1:]] == ["keen", "idle", "broken"]


def test_each_bot_imports_the_files_beside_it_afresh(tmp_path, write):
    source = (
        "import helper\ndef move(view):\n    from parts import late\n    helper.log(late.WAY)\n"
    )
    helper = "calls = []\ndef log(way):\n    calls.append(way)\n    assert len(calls) < 3, calls\n"
    for way in ("left", "right"):
        (tmp_path / way / "parts").mkdir(parents=True)
        write(f"{way}/helper.py", helper)
        write(f"{way}/parts/late.py", f"WAY = {way!r}")
        bot = write(f"{way}/bot.py", source)
        for _ in range(2):
            assert f"AssertionError: {[way] * 3}" in play_here(bot).traceback


def test_a_seed_also_seeds_a_bots_random(write):
    bot = write(
        "dice.py", "import random\nn = random.random()\ndef move(view):\n    raise OSError(n)"
    )
    first, again, other = (play_here(bot, seed=seed).traceback for seed in (1, 1, 2))
    assert first == again != other


def test_random_is_a_new_maze_for_each_seed():
    mazes = [set_up(Fixture(("easy",), seed, "random"), None).state.maze for seed in (1, 2)]
    assert [maze.name for maze in mazes] == ["random:1", "random:2"]


def test_a_bot_that_never_returns_forfeits_and_its_rivals_play_on(write, capfd):
    stuck = write(
        "stuck.py",
        "def move(view):\n  while True:\n    try: [0 for _ in iter(int, 1) if 0]\n    except: pass",
    )
    quitter = write("quitter.py", "def move(view):\n    assert view.score < 50\n")
    room = write("room.txt", ROOM)
    words = ("--mode", "versus", "--seeds", "1", "--timeout", "0.5", "--maze", room)
    played, err = games(capfd, "easy", stuck, quitter, *words)
    assert [game["ending"] == "forfeit" for game in played] == [False, True, True]
    assert "took over 0.5 s for a move" in played[1]["traceback"]
    assert 'stuck.py", line 3 in move' in err
    assert "pacnet_" not in err


def test_a_ghost_bots_games_are_kept_and_never_overwrite(write, capfd, tmp_path):
    bot = write("ghost.py", "def move(view):\n    assert view.me.name == 'blinky'\n")
    (tmp_path / "kept").mkdir()
    earlier = Path(write("kept/ghost-seed1.pacreplay", "earlier"))
    words = ("--as", "ghost", "--seeds", "1", "--maze", write("room.txt", ROOM))
    (game,), _ = games(capfd, bot, *words, "--replays", str(tmp_path / "kept"))
    replay = open_replay(Path(game["replay"]))
    last = verify(replay).last
    assert (last.score, last.players[0].score) == (game["pacman_score"], game["score"])
    assert replay.contents.names_at(0) == {1: "ghost"}
    assert earlier.read_text() == "earlier"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--mode", "versus", "--as", "ghost"], "leave out --as"),
        (["--maze", "random:x"], "whole number"),
        (["--replays", __file__], "Cannot write in"),
    ],
)
def test_a_bad_command_line_is_one_line(capfd, words, cause):
    assert main(["arena", "easy", *words]) == 1
    assert cause in capfd.readouterr().err.splitlines()[-1]


def test_the_guides_example_plays_royale_against_other_bots(write):
    bot = write("mine.py", guides_example())
    played = play(Fixture(("easy", bot), 1, "compact", "royale"), nullcontext, c_int())
    assert [game.ending in ("won", "lost") and game.score > 0 for game in played] == [True, True]
