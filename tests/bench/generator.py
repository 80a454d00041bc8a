"""Generated mazes: `python -m tests.bench.generator [SEEDS] [WxH]`.

How many are playable, look like the arcade's and differ, what one costs to make, and in how many
the hard bot clears level 1 with its three lives.
"""

import statistics
import sys
import time

from pacnet_client.offline.arena import play_game
from pacnet_shared.bots.pilot import Pilot
from pacnet_shared.mazes.generator import generate
from pacnet_shared.mazes.reader import read_maze
from tests.shared.arcade_look import faults_of_look, grid_of


def main(seeds="1000", size="28x31"):
    seeds, size = range(int(seeds)), tuple(map(int, size.split("x")))
    grids, costs_ms, faulty = set(), [], 0
    for seed in seeds:
        began_s = time.process_time()
        text = generate(seed, size)
        maze = read_maze(text)
        costs_ms.append((time.process_time() - began_s) * 1000)
        grids.add(grid_of(text))
        faulty += bool(faults_of_look(maze))
    print(f"{len(seeds)} playable, {len(grids)} different, {faulty} with a fault of look")
    print(f"made and read in {statistics.median(costs_ms):.1f} ms, at worst {max(costs_ms):.1f} ms")
    sys.stdout.flush()
    lost = [seed for seed in seeds if not is_cleared(read_maze(generate(seed, size)), seed)]
    print(f"the hard bot cleared level 1 in {len(seeds) - len(lost)}; not in {lost}")


def is_cleared(maze, seed):
    return play_game(Pilot.of_skill("hard"), maze, seed, last_level=1).ending == "won"


if __name__ == "__main__":
    main(*sys.argv[1:])
