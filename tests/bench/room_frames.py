"""What a whole frame of the app costs in a room: input, prediction, sound, the game and the chat.

    python -m tests.bench.room_frames [--seconds S] [--seed N] [--games NAME ...]

Everyone is on a simulated 150 ms line with 5% loss. Bots choose the keys, so levels are cleared and
games end and begin again, someone joins late, and someone chats every three seconds. Each row has a
process of its own, so nothing is in a cache. Times are this thread's CPU time, with the work that
is done ahead after a frame, and without presenting. Arriving is the first 60 frames.
"""

import argparse
import gc
import multiprocessing
import tempfile
import time
from itertools import product
from pathlib import Path
from statistics import median

import pygame
import pytest

from pacnet_client.desktop.platform import PREPARING_S
from pacnet_client.online.session_bot import SessionBot
from pacnet_shared.bots.autoplayer import AutoPlayer
from pacnet_shared.bots.skills import built_in
from pacnet_shared.geometry import DIRECTION_NAMES, RELEASED, TICKS_PER_S
from pacnet_shared.mazes.shipped import shipped_maze, shipped_names
from pacnet_shared.rules.commands import STICK
from pacnet_shared.rules.seats import GHOST_SEATS, PACMAN, SEATS, pacman_seats
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.state import LOBBY
from tests.bench.frames import p99
from tests.client.ui_driver import Driver
from tests.client.ui_world import arrive, open_world
from tests.simulation import BAD

SIZES = ((896, 1152), (1920, 1080))
# The mode, people's seats with the app's first, and the mazes.
GAMES = {
    "classic": ("classic", SEATS, ["classic"]),
    "versus": ("versus", (*GHOST_SEATS, PACMAN), ["classic"]),
    "coop": ("coop", pacman_seats(4), ["classic"]),
    "royale": ("royale", pacman_seats(8), ["classic"]),
    "mazes": ("coop", pacman_seats(4), shipped_names()),
}
CHAT_EVERY_FRAMES = 3 * TICKS_PER_S
LATECOMER_FRAME = 15 * TICKS_PER_S


def tap(position):
    """Both events wait for the next frame."""
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        post_key(kind, position)


def post_key(kind, position):
    scancode = getattr(pygame, f"KSCAN_{position.upper()}")
    pygame.event.post(pygame.Event(kind, scancode=scancode, key=0, mod=0))


def join_bot(world, seat):
    screen = world.join(f"Friend {seat}", seat, line=BAD, wait=False)
    bot = SessionBot(screen.session, built_in("easy"))
    screen.on_frame = lambda _: bot.play(screen.clock())
    return screen


def play(ui, game, seed, frames):
    """Milliseconds for each frame of arriving, and for each after that."""
    mode, (own_seat, *seats, last_seat), mazes = GAMES[game]
    mazes = tuple(map(shipped_maze, mazes))
    world = open_world(ui, seed=seed, settings=Settings(mode=mode), mazes=mazes)
    arriving, times, frame = [], [], ui.shell.frame

    def timed_frame():
        into = arriving if len(arriving) < TICKS_PER_S else times
        began_s = time.thread_time()
        ui.desktop.now_s = lambda: ui.now_s + time.thread_time() - began_s
        frame()
        ui.shell.prepare(PREPARING_S)
        into.append((time.thread_time() - began_s) * 1000)

    ui.shell.frame, ui.desktop.window.present = timed_frame, lambda: None
    friends = [join_bot(world, seat) for seat in seats]
    # As the desktop's loop does.
    gc.freeze()
    room = arrive(ui, wish=own_seat)
    room.stay.connection.line = BAD
    hands, held = AutoPlayer(built_in("normal")), "left"
    while len(times) < frames:
        ui.frames()
        state, (player,) = room.picture.state, room.session.own_players
        if len(times) == LATECOMER_FRAME:
            join_bot(world, last_seat)
        if times and len(times) % CHAT_EVERY_FRAMES == 0:
            friends[0].session.ask.say(f"This is line {len(times)} of the chat")
            if state.phase == LOBBY and not state.player(player).ready:
                tap("space")
        if (command := hands.act(state, player)) and command.kind == STICK:
            post_key(pygame.KEYUP, held)
            if command.value != RELEASED:
                post_key(pygame.KEYDOWN, held := DIRECTION_NAMES[command.value])
    return arriving, times


def measure(size, game, seed, frames):
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setattr("pacnet_client.desktop.window.first_size", lambda *_: size)
        ui = Driver(Path(folder), patch)
        # The driver's notes of what is drawn are no part of a frame.
        patch.undo()
        arriving, times = play(ui, game, seed, frames)
        ui.close()
    return median(times), p99(times), max(times), max(arriving)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=int, default=600, help="of play, for each row")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=GAMES)
    options = parser.parse_args()
    print("| Window | Game | Median | p99 | Worst | Worst on arriving |\n" + "|---" * 6 + "|")
    for size, game in product(SIZES, options.games):
        with multiprocessing.get_context("spawn").Pool(1) as process:
            row = size, game, options.seed, options.seconds * TICKS_PER_S
            cells = " | ".join(f"{ms:.2f} ms" for ms in process.apply(measure, row))
            process.close()
            process.join()
        print(f"| {size[0]}x{size[1]} | {game} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
