import contextlib
import dataclasses
import queue
import random
import sqlite3
import subprocess
import sys
import time

import pytest

from pacnet_server.room.rankings import board_of
from pacnet_server.storage import score_file
from pacnet_server.storage import scores as scores_module
from pacnet_server.storage.scores import Scores
from pacnet_shared.mazes.shipped import classic
from pacnet_shared.rules.settings import Settings


class Table:
    """`Scores`, with a queue in place of the reactor."""

    def __init__(self, folder, **options):
        self.calls = queue.SimpleQueue()
        self.scores = Scores(folder, self.calls.put, **options)
        self.ranks = []

    def submit(self, name, points, board="a"):
        self.scores.submit(board, name, points, 1, None, self.ranks.append)

    def outcome(self):
        self.calls.get(timeout=20)()
        return self.ranks[-1]

    def add(self, name, points, board="a"):
        self.submit(name, points, board)
        return self.outcome()

    def names(self, board="a"):
        return [name for name, _, _ in self.scores.best(board)]


@pytest.fixture
def open_table(tmp_path):
    with contextlib.ExitStack() as stack:

        def open_table(**options):
            table = Table(tmp_path, **options)
            stack.callback(table.scores.close, 5)
            return table

        yield open_table


@pytest.fixture
def path(tmp_path):
    return tmp_path / score_file.FILE_NAME


def database(path):
    return contextlib.closing(sqlite3.connect(path, isolation_level=None))


def test_boards_split_by_what_affects_difficulty_and_nothing_else():
    def board(mazes=None, hunted=False, **settings):
        return board_of(Settings(**settings), mazes or [classic()], hunted)

    edited = dataclasses.replace(classic(), text=classic().text + " ")
    apart = [
        board(),
        board(hunted=True),
        board(hunted=True, ghost_reversing="always"),
        board(mode="versus"),
        board(lives=5),
        board(start_level=2),
        board(turn_buffer_ticks=0),
        board([edited]),
        board([classic(), edited]),
    ]
    assert len(set(apart)) == len(apart)
    assert board(bot_skill="hard", sight="full", ghost_reversing="never") == board()
    assert "lives 5, against people" in board(lives=5, hunted=True)


def test_ranks_count_from_one_and_a_tie_goes_to_the_earlier(open_table):
    table = open_table()
    assert [table.add(*entry) for entry in [("A", 10), ("B", 30), ("C", 10)]] == [1, 1, 3]
    assert table.add("D", 5, board="b") == 1
    assert table.names() == ["B", "A", "C"]


def test_the_top_ten_of_every_board_survive_a_restart(open_table):
    table = open_table()
    for points in range(40):
        table.submit(f"'; DROP é{points}", points, board="ab"[points % 2])
    table.scores.close(5)
    again = open_table()
    assert again.scores.best("a") == [(f"'; DROP é{n}", n, 1) for n in range(38, 18, -2)]
    assert again.names("b") == table.names("b") != []


def test_two_servers_share_one_file(open_table):
    one, other = open_table(), open_table()
    for points in range(10):
        one.submit("one", points)
        other.submit("other", points)
    assert all(table.outcome() for table in (one, other) for _ in range(10))
    assert one.add("last", 0) == 21


def test_a_score_waits_out_a_lock_and_shows_only_once_committed(open_table, path):
    open_table().add("A", 10, board="b")
    with database(path) as db:
        db.execute("BEGIN EXCLUSIVE")
        table = open_table()
        table.submit("B", 20)
        assert table.names() == [] and table.calls.empty()
    assert table.outcome() == 1
    assert (table.names(), table.names("b")) == (["B"], ["A"])


def test_a_lock_that_stays_is_logged_with_the_score(open_table, path, caplog):
    table = open_table(lock_patience_s=0)
    table.add("A", 10)
    with database(path) as db:
        db.execute("BEGIN EXCLUSIVE")
        assert table.add("B", 20) is None
    assert table.names() == ["A"]
    fields = caplog.records[-1].fields
    assert fields["points"] == 20 and "locked" in fields["reason"]


@pytest.mark.parametrize("while_running", [False, True])
@pytest.mark.parametrize("keep_bytes", [0, 100, 4096])
def test_a_damaged_file_is_kept_and_a_new_one_begins(
    open_table, path, caplog, while_running, keep_bytes
):
    table = open_table()
    table.add("A", 10)
    whole = path.read_bytes()
    damaged = whole[:keep_bytes] + random.Random(1).randbytes(len(whole) - keep_bytes)
    path.write_bytes(damaged)
    if not while_running:
        table = open_table()
    assert table.add("B", 5) == 1
    assert [kept.read_bytes() for kept in path.parent.glob("scores-damaged-*")] == [damaged]
    assert "damaged" in caplog.text


def test_a_newer_file_is_left_alone(open_table, path, caplog):
    with database(path) as db:
        db.execute("PRAGMA user_version = 2")
    before = path.read_bytes()
    assert open_table().add("A", 10) is None
    assert path.read_bytes() == before
    assert "newer pacnet" in caplog.records[0].fields["reason"]


def test_rows_edited_by_hand_cannot_reach_a_client_unchecked(open_table, path):
    table = open_table()
    table.add("A", 10)
    table.add("B", 20)
    with database(path) as db:
        db.execute("UPDATE scores SET points = 'many' WHERE name = 'A'")
        db.execute("UPDATE scores SET name = 'B' || char(27) WHERE name = 'B'")
    assert open_table().scores.best("a") == [("B", 20, 1)]


WRITER = """
import itertools, pathlib, queue, sys
from pacnet_server.storage.scores import Scores
scores, ranks = Scores(pathlib.Path(sys.argv[1]), lambda call: call()), queue.SimpleQueue()
for points in itertools.count(int(sys.argv[2])):
    scores.submit("a", "A", points, 1, None, ranks.put)
    print(points if ranks.get() else "failed", flush=True)
"""


def test_a_kill_loses_nothing_that_was_reported_saved(tmp_path, path):
    saved = set()
    for attempt in range(1, 4):
        command = [sys.executable, "-c", WRITER, tmp_path, str(attempt * 10_000)]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as writer:
            saved |= {int(writer.stdout.readline()) for _ in range(attempt * 2)}
            writer.kill()
            saved |= set(map(int, writer.stdout))
    with database(path) as db:
        assert saved <= {points for (points,) in db.execute("SELECT points FROM scores")}
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)


def eventually(holds):
    give_up_s = time.monotonic() + 20
    while not holds():
        assert time.monotonic() < give_up_s
        time.sleep(0.01)


def test_two_servers_on_one_folder_show_each_other_s_scores(open_table, monkeypatch):
    monkeypatch.setattr(scores_module, "_REFRESH_S", 0.01)
    first, second = open_table(), open_table()
    first.add("Ann", 100)
    eventually(lambda: second.names() == ["Ann"])
    assert second.add("Bob", 200) == 1
    eventually(lambda: first.names() == ["Bob", "Ann"])


def test_memory_holds_few_rankings_and_fetches_the_others(open_table, monkeypatch):
    monkeypatch.setattr(scores_module, "_REFRESH_S", 0.01)
    monkeypatch.setattr(scores_module, "BOARDS_IN_MEMORY", 3)
    table = open_table()
    for board in "abcde":
        table.add(f"Ann {board}", 10, board)
    assert list(table.scores.rankings()) == ["c", "d", "e"]
    eventually(lambda: table.names("a") == ["Ann a"])


def test_signing_a_score_renames_only_that_one(open_table):
    table = open_table()
    for points in (200, 100):
        table.add("Player", points)
    table.submit("Player", 100)
    table.scores.rename("a", "Player", 100, "Ann")
    eventually(lambda: table.names() == ["Player", "Player", "Ann"])
