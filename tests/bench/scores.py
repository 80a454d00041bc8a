"""How a large score file slows start-up, saving and `pacnet-server scores`.

Run: python -m tests.bench.scores
"""

import queue
import random
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from pacnet_server.storage import score_file
from pacnet_server.storage.scores import Scores

SCORES = 100_000
RUNS = 5


def median_ms(action):
    times_s = []
    for _ in range(RUNS):
        start_s = time.perf_counter()
        action()
        times_s.append(time.perf_counter() - start_s)
    return statistics.median(times_s) * 1000


def measure(folder, boards):
    rng = random.Random(1)
    path = folder / score_file.FILE_NAME
    rows = [
        score_file.Score(f"board {n % boards}", f"P{n}", rng.randrange(99_999), 1, None, "")
        for n in range(SCORES)
    ]
    # Ranking 100,000 new scores one by one would take longer than all the rest.
    score_file.add(path, rows[:1], wait_s=1)
    with closing(sqlite3.connect(path)) as db, db:
        db.executemany("INSERT INTO scores VALUES (NULL, ?, ?, ?, ?, ?, ?)", rows[1:])

    def open_scores():
        return Scores(folder, lambda call: call())

    scores, ranks = open_scores(), queue.SimpleQueue()

    def save_the_worst_score():
        scores.submit("board 0", "Last", 0, 1, None, ranks.put)
        assert ranks.get()

    command = [sys.executable, "-m", "pacnet_server", "scores", "--data-dir", folder]
    start_ms = median_ms(lambda: open_scores().close(1))
    save_ms = median_ms(save_the_worst_score)
    list_ms = median_ms(lambda: subprocess.run(command, capture_output=True, check=True))
    print(f"{boards:>6} {start_ms:>11.1f} {save_ms:>8.1f} {list_ms:>11.0f}")


def main():
    print(f"{SCORES:,} scores, median of {RUNS}\nboards start-up ms  save ms  command ms")
    for boards in (1, 100, 1000, SCORES):
        with tempfile.TemporaryDirectory() as folder:
            measure(Path(folder), boards)


if __name__ == "__main__":
    main()
