"""The CPU time to read a maze: `python -m tests.bench.mazes`."""

import time
import timeit
from functools import partial
from itertools import pairwise

from pacnet_shared.limits import MAZE_BYTES, MAZE_TILES
from pacnet_shared.mazes.reader import read_in_steps, read_maze
from pacnet_shared.mazes.shipped import classic


def main() -> None:
    open_field = "P" + "\n".join(["." * MAZE_TILES] * MAZE_TILES)[1:]
    texts = {
        "classic": classic().text,
        "64x64, all corridor": open_field,
        "the same, padded to 64 KiB": ";\n" * ((MAZE_BYTES - len(open_field)) // 2) + open_field,
    }
    for name, text in texts.items():
        runs_s = timeit.repeat(partial(read_maze, text), timer=time.process_time, number=1)
        step_s = min(longest_step_s(text) for _ in runs_s)
        print(
            f"{name}: {min(runs_s) * 1000:.1f} ms, in steps of at most {step_s * 1000:.1f} ms; "
            f"{len(read_maze(text).text)} bytes to send"
        )


def longest_step_s(text):
    times_s = [time.process_time()]
    times_s += [time.process_time() for _ in read_in_steps(text)]
    return max(end - start for start, end in pairwise([*times_s, time.process_time()]))


if __name__ == "__main__":
    main()
