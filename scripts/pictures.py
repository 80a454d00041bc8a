"""Makes the README's pictures, docs/images/play.gif and screenshot.png.

    python -m scripts.pictures

The real client watches the real server logic over a simulated 60 ms line. Bots work the sticks of
Pac-Man and of two ghosts. The GIF is `pacnet replay --gif` of the client's recording.
"""

import tempfile
from pathlib import Path

import pygame
import pytest

from pacnet_client.cli import main as pacnet
from pacnet_client.offline.highlights import find_marks
from pacnet_client.online.session_bot import SessionBot
from pacnet_client.render.actors import energizers_are_dim
from pacnet_client.render.palette import YELLOW
from pacnet_shared.bots.skills import built_in
from pacnet_shared.disk.reading import open_replay
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.rules.seats import BLINKY, INKY, PACMAN
from pacnet_shared.steps import finish
from tests.client.ui_driver import Driver
from tests.client.ui_world import arrive, open_world, until_play
from tests.simulation import GOOD

FOLDER = Path(__file__).parent.parent / "docs" / "images"
SEED = 1
WINDOW = (1152, 864)
GIF_S = 12
STILL_AT_S = 12
PLAYED_S = 60


def seat_bot(world, name, seat, skill):
    screen = world.join(name, seat, line=GOOD)
    bot = SessionBot(screen.session, built_in(skill))
    screen.on_frame = lambda _: bot.play(screen.clock())
    return screen


def play(ui):
    """Returns a still of the window."""
    world = open_world(ui, seed=SEED)
    seat_bot(world, "Player 1", PACMAN, "hard")
    ghost = seat_bot(world, "Player 2", BLINKY, "normal")
    seat_bot(world, "Player 3", INKY, "normal")
    room = arrive(ui, wish=None, name="Guest")
    until_play(ui)
    ui.wait(STILL_AT_S)
    # The ghosts are to have their own colours.
    ui.until(lambda: not any(each.blue for each in room.state.ghosts))
    ghost.session.ask.say("Cut him off!")
    ui.wait(0.5)
    stills = {}
    for _ in range(TICKS_PER_S):
        ui.frames()
        if not energizers_are_dim(room.picture):
            # The less yellow, the wider his mouth.
            stills[ui.pixels_of(YELLOW, room.view.maze_rect)] = ui.surface.copy()
    ui.wait(PLAYED_S - STILL_AT_S)
    return stills[min(stills)]


def save_gif(recording):
    """The stretch that leads up to the first ghost that Pac-Man eats."""
    marks = []
    finish(find_marks(open_replay(recording), marks))
    start_s = max(marks[0].position / TICKS_PER_S - GIF_S * 2 / 3, 3)
    times = ["--from", f"{start_s:.1f}", "--to", f"{start_s + GIF_S:.1f}"]
    return pacnet(["replay", str(recording), "--gif", str(FOLDER / "play.gif"), *times])


def main():
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setattr("pacnet_client.desktop.window.first_size", lambda *_: WINDOW)
        ui = Driver(Path(folder), patch)
        pygame.image.save(play(ui), FOLDER / "screenshot.png")
        ui.app.quit()
        recordings = ui.desktop.folders.replays.glob("*.pacreplay")
        raise SystemExit(save_gif(max(recordings, key=lambda path: path.stat().st_size)))


if __name__ == "__main__":
    main()
