"""What a whole frame of the app costs in a room: input, prediction, sound, the game and the chat.

    python -m tests.bench.room_frames [--seconds S]

Five people are on a simulated 150 ms line with 5% loss. Each changes their stick four times a
second, and someone chats every three. Times are this thread's CPU time, without presenting.
"""

import argparse
import itertools
import tempfile
import time
from pathlib import Path
from statistics import median

import pytest

from pacnet_shared.geometry import DIRECTION_NAMES, DIRECTIONS, TICKS_PER_S
from pacnet_shared.rules.seats import GHOST_SEATS, PACMAN
from pacnet_shared.rules.settings import Settings
from tests.bench.frames import BUDGETS_MS, p99
from tests.client.ui_driver import Driver
from tests.client.ui_world import arrive, open_world, until_play
from tests.simulation import BAD


def measure(ui, frames):
    world = open_world(ui, settings=Settings(lives=9))
    arrive(ui, wish=PACMAN).stay.connection.line = BAD
    others = [world.join(f"Ghost {seat}", seat, line=BAD) for seat in GHOST_SEATS]
    until_play(ui)
    times, frame = [], ui.shell.frame

    def timed_frame():
        began = time.thread_time()
        frame()
        times.append((time.thread_time() - began) * 1000)

    ui.shell.frame, ui.desktop.window.present = timed_frame, lambda: None
    for turn in itertools.takewhile(lambda _: len(times) < frames, itertools.count()):
        for screen in others:
            screen.steer(world.random.choice(DIRECTIONS))
        if turn % 12 == 0:
            others[0].session.ask.say(f"This is line {turn} of the chat")
        key = world.random.choice(DIRECTION_NAMES)
        ui.hold(key)
        ui.frames(13)
        ui.release(key)
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=int, default=60, help="of play, for each row")
    frames = parser.parse_args().seconds * TICKS_PER_S
    print("| Window | Median | p99 | Budget | Worst |\n|---|---|---|---|---|")
    for size, budget_ms in BUDGETS_MS.items():
        with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
            patch.setattr("pacnet_client.desktop.window.first_size", lambda *_, size=size: size)
            ui = Driver(Path(folder), patch)
            # The driver's notes of what is drawn are no part of a frame.
            patch.undo()
            times = measure(ui, frames)
            ui.close()
        figures = median(times), p99(times), budget_ms, max(times)
        print(f"| {size[0]}x{size[1]} | " + " | ".join(f"{ms:.2f} ms" for ms in figures) + " |")


if __name__ == "__main__":
    main()
