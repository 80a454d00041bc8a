"""What else a person waits for, at the usual size and ten times it: `python -m tests.bench.waits`.

Commands are timed by the wall clock, and the rest by CPU time. Each figure is a median of five.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from pacnet_shared.mazes.reader import read_maze
from pacnet_shared.mazes.shipped import classic
from pacnet_shared.rules.seats import ANY_SEAT
from pacnet_shared.rules.state import PLAY
from tests.bench.netcode import Trial
from tests.simulation import AWFUL, Line, World

NINTH_KEY = Path(__file__).parents[1] / "data" / "traces" / "level21-ninth-key.json"


def timed_ms(call, clock=time.process_time):
    runs_s = []
    for _ in range(5):
        began_s = clock()
        call()
        runs_s.append(clock() - began_s)
    return 1000 * median(runs_s)


def command_ms(*words):
    command = [sys.executable, "-m", *map(str, words)]
    return timed_ms(
        lambda: subprocess.run(command, check=True, capture_output=True), time.perf_counter
    )


def simulate_ms(copies):
    """The ninth key's 3,808 frames, with its inputs followed by as many more that come too late."""
    script = json.loads(NINTH_KEY.read_text())
    script["inputs"] += [[5000 + n, "up"] for n in range((copies - 1) * len(script["inputs"]))]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "script.json")
        path.write_text(json.dumps(script))
        return command_ms("pacnet_client", "simulate", path)


def crowded(count, apart=False):
    world = World(max_rooms=1000)
    for n in range(count):
        room = f"room {n}" if apart else None
        screen = world.join(f"P{n}", room=room, wait=False, address=f"10.1.{n // 200}.{n % 200}")
        screen.frozen = True
        world.run(0.003 if n % 100 == 0 else 0)
    world.run(0.05)
    # From here on, only the messages are timed.
    world.hub.rooms.tick = lambda: None
    world.run(0.05)
    return world


def room_list_ms(rooms):
    world = crowded(rooms, apart=True)
    session = world.screens[0].session

    def ask():
        session.ask.list_rooms()
        world.run(0.004)
        assert len(session.rooms) == rooms + 1

    return timed_ms(ask)


def join_ms(spectators):
    world = crowded(spectators)

    def join():
        session = world.join("New", ANY_SEAT, wait=False).session
        world.run(0.006)
        assert session.own_players

    return timed_ms(join)


def draw_ms(maze):
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    from pacnet_client.render.maze_image import render_maze

    return timed_ms(lambda: render_maze(read_maze(maze.text), 960 // (8 * maze.height) or 1))


def rollback_ms(line):
    trial = Trial([line] * 5)
    trial.world.run(5)
    predictor = trial.screens[0].session.game.follower.predictor
    assert predictor.confirmed.phase == predictor.predicted.phase == PLAY

    def replay():
        for _ in range(100):
            predictor.stale = True
            predictor.advance(predictor.predicted.tick, [])

    return timed_ms(replay) / 100, predictor.predicted.tick - predictor.confirmed.tick


def main():
    pillars = ["." * 64, ".#" * 32] * 32
    largest = read_maze("P" + "\n".join(pillars)[1:])
    print(f"pacnet --help: {command_ms('pacnet_client', '--help'):.0f} ms")
    print(f"pacnet-server --help: {command_ms('pacnet_server', '--help'):.0f} ms")
    for label, measure, sizes in (
        ("pacnet simulate, inputs x1 and x10", simulate_ms, (1, 10)),
        ("Room list of 100 and 1,000, both ends", room_list_ms, (100, 1000)),
        ("Joining 25 and 250 spectators, all ends", join_ms, (25, 250)),
        ("Reading and drawing the classic and a 64x64 maze", draw_ms, (classic(), largest)),
    ):
        print(f"{label}: " + " and ".join(f"{measure(size):.0f} ms" for size in sizes))
    for line in (Line(30), AWFUL):
        cost_ms, ticks = rollback_ms(line)
        print(f"Rollback at {line.rtt_ms} ms, {ticks} ticks: {cost_ms:.2f} ms")


if __name__ == "__main__":
    main()
