"""What a frame costs: predicting and drawing, without presenting.

    python -m tests.bench.frames [--seconds S]

The computer plays Pac-Man against four people (one, with the overlay) who each change their stick
four times a second. The screen is one of theirs, 8 ticks ahead of the server, as at a 120 ms round
trip. Times are this thread's CPU time, over every frame but the first. What is prepared between
frames is left out: `room_frames` counts that.
"""

import argparse
import os
import random
import time
from dataclasses import replace
from statistics import median, quantiles

import pygame

from pacnet_client.online.predictor import Predictor
from pacnet_client.online.smoothing import interpolate, positions_of
from pacnet_client.render.game_view import GameView
from pacnet_client.render.picture import Picture
from pacnet_shared.geometry import DIRECTIONS, TICKS_PER_S
from pacnet_shared.match import Match
from pacnet_shared.rules.commands import NEW_GAME, STICK, Command
from pacnet_shared.rules.seats import GHOST_SEATS
from pacnet_shared.rules.settings import CLASSIC, VERSUS
from pacnet_shared.rules.state import LOBBY
from tests.games import playing

LEAD_TICKS = 8
HEARTBEAT_TICKS = 6
BUDGETS_MS = {(896, 1152): 2, (1920, 1080): 4, (3024, 1890): 8}
# Mode, people's seats, overlay.
CASES = {
    "Classic": (CLASSIC, GHOST_SEATS, False),
    "Classic, overlay": (CLASSIC, GHOST_SEATS[1:2], True),
    "Versus, limited sight": (VERSUS, GHOST_SEATS, False),
}


def measure(size, mode, seats, overlay, frames):
    """Milliseconds for each frame: to predict, and in all."""
    dice = random.Random(1)
    match = Match(playing(seats, mode=mode))
    predictor = Predictor(match.state.copy())

    def enter(command):
        predictor.learn(match.append(command), command)

    people = [player.id for player in match.state.players]
    surface, view = pygame.display.set_mode(size), GameView()
    blank = Picture(match.state, match.state, (), overlay=overlay, high_score=10_000)
    predicting, whole = [], []
    for frame in range(frames):
        for player_id in people:
            if dice.random() < 4 / TICKS_PER_S:
                enter(Command(STICK, player_id, dice.choice(DIRECTIONS)))
        if match.state.phase == LOBBY:
            enter(Command(NEW_GAME))
        match.advance()
        for entry in match.planned:
            predictor.learn(*entry)
        if predictor.stale or frame % HEARTBEAT_TICKS == 0:
            predictor.confirm(match.state.tick, None)
        # In Versus the screen stays with whoever has a ghost, as limited sight costs the most.
        own = next(ghost.driver for ghost in predictor.confirmed.ghosts if ghost.driver)
        pings_ms = {player_id: 100 + (frame // 60 + player_id) % 40 for player_id in people}

        began = time.thread_time()
        predictor.advance(match.state.tick + LEAD_TICKS, ())
        predictor.take_events()
        positions = interpolate(predictor.before, positions_of(predictor.predicted), 0.5)
        predicted = time.thread_time()
        picture = replace(
            blank,
            state=predictor.predicted,
            confirmed=predictor.confirmed,
            positions=positions,
            now_s=frame / TICKS_PER_S,
            pings_ms=pings_ms,
            own_players=(own,),
        )
        view.draw(surface, picture)
        whole.append((time.thread_time() - began) * 1000)
        predicting.append((predicted - began) * 1000)
        while view.prepare():
            pass
    return predicting, whole


def p99(times):
    return quantiles(times, n=100)[-1]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=int, default=60, help="of play, for each row")
    frames = parser.parse_args().seconds * TICKS_PER_S
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.display.init()
    print("| Window | Game | Median | p99 | Budget | Worst | Prediction p99 | First frame |")
    print("|---|---|---|---|---|---|---|---|")
    for size, budget_ms in BUDGETS_MS.items():
        for name, case in CASES.items():
            predicting, (first, *rest) = measure(size, *case, frames)
            figures = median(rest), p99(rest), budget_ms, max(rest), p99(predicting), first
            cells = " | ".join(f"{ms:.2f} ms" for ms in figures)
            print(f"| {size[0]}x{size[1]} | {name} | {cells} |")


if __name__ == "__main__":
    main()
