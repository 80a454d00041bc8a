"""Play a list of stick changes as the arcade would, and report in the arcade's coordinates."""

from collections.abc import Iterator
from typing import Any, Final

from pacnet_shared.errors import BadData
from pacnet_shared.geometry import DIRECTION_NAMES, RELEASED, TICKS_PER_S, TILE_PX
from pacnet_shared.mazes.shipped import classic
from pacnet_shared.rules.commands import JOIN, STICK, Command
from pacnet_shared.rules.seats import PACMAN, SEAT_TABLE
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.setup import new_state
from pacnet_shared.rules.state import PLAY, State
from pacnet_shared.rules.step import step

# The arcade's screen has three rows of scores above the maze.
SCREEN_ROWS_ABOVE: Final = 3
PIXELS_EVERY_FRAMES: Final = 30
# There are places where the ghosts never find him.
MAX_FRAMES: Final = 3600 * TICKS_PER_S


def read_script(script: object) -> tuple[int, dict[int, int]]:
    """The level, and the stick by frame."""
    if not isinstance(script, dict) or not isinstance(script.get("inputs"), list):
        raise BadData('expected an object such as {"level": 1, "inputs": [[0, "left"]]}')
    level = script.get("level", 1)
    if type(level) is not int or level < 1:
        raise BadData('"level" must be a whole number from 1 up')
    sticks: dict[int, int] = {}
    for number, entry in enumerate(script["inputs"], 1):
        match entry:
            case [int(frame), None] if frame >= 0:
                sticks[frame] = RELEASED
            case [int(frame), str(word)] if frame >= 0 and word.lower() in DIRECTION_NAMES:
                sticks[frame] = DIRECTION_NAMES.index(word.lower())
            case _:
                raise BadData(
                    f"input {number} must be [frame, direction], with a frame from 0 up "
                    'and "up", "left", "down", "right" or null'
                )
    return level, sticks


def frames(level: int, sticks: dict[int, int]) -> Iterator[tuple[int, State]]:
    """The state at the end of each frame of the first life, from frame -1."""
    state = new_state(Settings(start_level=level, turn_buffer_ticks=0), (classic(),), seed=0)
    step(state, [Command(JOIN, 1, PACMAN)])
    while state.phase != PLAY:
        step(state)
    yield -1, state
    for frame in range(MAX_FRAMES):
        step(state, [Command(STICK, 1, sticks[frame])] if frame in sticks else ())
        yield frame, state
        if state.phase != PLAY or not state.dots_left:
            return


def simulate(script: object) -> dict[str, Any]:
    result: dict[str, Any] = {"caught": None, "cleared_frame": None, "score": 0, "pixels": []}
    for frame, state in frames(*read_script(script)):
        result["score"] = state.score
        if state.phase != PLAY:
            col, row = state.maze.cell_of(state.pacman.tile)
            tile = [col, row + SCREEN_ROWS_ABOVE]
            result["caught"] = {"frame": frame, "by": SEAT_TABLE[state.hit_seat].word, "tile": tile}
        elif not state.dots_left:
            result["cleared_frame"] = frame
        if frame > 0 and (frame + 1) % PIXELS_EVERY_FRAMES == 0:
            pixels = [frame]
            for actor in state.actors():
                pixels += [actor.x, actor.y + SCREEN_ROWS_ABOVE * TILE_PX]
            result["pixels"].append(pixels)
    return result
