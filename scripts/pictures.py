"""Makes the README's pictures, docs/images/play.gif and screenshot.png. Needs Pillow.

    python -m scripts.pictures

The real client joins the real server logic over a simulated 60 ms line. Bots work the sticks of
Pac-Man and of two ghosts.
"""

import tempfile
from collections import deque
from pathlib import Path

import pygame
import pytest
from PIL import Image

from pacnet_client.online.session_bot import SessionBot
from pacnet_client.render.actors import energizers_are_dim
from pacnet_client.render.palette import YELLOW
from pacnet_shared.bots.skills import built_in
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.rules.seats import BLINKY, INKY, PACMAN
from tests.client.ui_driver import Driver
from tests.client.ui_world import arrive, open_world, until_play
from tests.simulation import GOOD

FOLDER = Path(__file__).parent.parent / "docs" / "images"
SEED = 1
WINDOW = (1152, 864)
GIF_SIZE = (768, 576)
GIF_S = 12
STILL_AT_S = 12
MOST_S = 60
# GIF counts in hundredths of a second, so this is the rate that divides both it and the ticks.
GIF_FRAMES_PER_S = 20
GIF_COLOURS = 255
GIF_BYTES = 1_500_000


def seat_bot(world, name, seat, skill):
    screen = world.join(name, seat, line=GOOD)
    bot = SessionBot(screen.session, built_in(skill))
    screen.on_frame = lambda _: bot.play(screen.clock())
    return screen


def film(ui):
    """The frames around the first ghost that Pac-Man eats, and one at full size."""
    world = open_world(ui, seed=SEED)
    seat_bot(world, "Player 1", PACMAN, "hard")
    ghost = seat_bot(world, "Player 2", BLINKY, "normal")
    seat_bot(world, "Player 3", INKY, "normal")
    room = arrive(ui, wish=None, name="Guest")
    until_play(ui)
    ghost.session.ask.say("Cut him off!")
    frames, stills = deque(maxlen=GIF_S * GIF_FRAMES_PER_S), {}
    bite = None
    for number in range(MOST_S * GIF_FRAMES_PER_S):
        ui.frames(TICKS_PER_S // GIF_FRAMES_PER_S)
        frame = Image.frombytes("RGB", WINDOW, pygame.image.tobytes(ui.surface, "RGB"))
        frames.append(frame.resize(GIF_SIZE, Image.Resampling.BOX))
        if number // GIF_FRAMES_PER_S == STILL_AT_S and not energizers_are_dim(room.picture):
            # The less yellow, the wider his mouth.
            stills[ui.pixels_of(YELLOW, room.view.maze_rect)] = frame
        if bite is None and room.picture.state.score_pause_ticks:
            bite = number
        if bite is not None and number > max(
            frames.maxlen + GIF_FRAMES_PER_S, bite + frames.maxlen // 3
        ):
            break
    return list(frames), stills[min(stills)]


def save_gif(frames, path):
    # One palette for all, so that what stands still stays the same and costs no bytes.
    samples = frames[:: len(frames) // 12]
    sheet = Image.new("RGB", (GIF_SIZE[0], GIF_SIZE[1] * len(samples)))
    for row, sample in enumerate(samples):
        sheet.paste(sample, (0, row * GIF_SIZE[1]))
    palette = sheet.quantize(GIF_COLOURS, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=1000 // GIF_FRAMES_PER_S, loop=0)
    if path.stat().st_size > GIF_BYTES:
        raise SystemExit(f"{path} is over {GIF_BYTES} bytes: shorten GIF_S")


def main():
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setattr("pacnet_client.desktop.window.first_size", lambda *_: WINDOW)
        ui = Driver(Path(folder), patch)
        frames, still = film(ui)
        ui.close()
    still.save(FOLDER / "screenshot.png", optimize=True)
    save_gif(frames, FOLDER / "play.gif")


if __name__ == "__main__":
    main()
