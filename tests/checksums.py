"""Prints the checksums of seeded games, for comparing the compiled build with the plain one.

python -m tests.checksums plain|compiled
"""

import random
import sys
import zlib

from pacnet_shared.geometry import RELEASED
from pacnet_shared.match import Match
from pacnet_shared.mazes.shipped import shipped_maze, shipped_names
from pacnet_shared.rules import step
from pacnet_shared.rules.commands import JOIN, LEAVE, NEW_GAME, STICK, Command
from pacnet_shared.rules.keyframe import checksum
from pacnet_shared.rules.modes import MODES
from pacnet_shared.rules.seats import ANY_SEAT
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.setup import new_state
from pacnet_shared.rules.state import OVER

TICKS = 5000


def play(maze, mode, seed):
    """Every tick's checksum, summed. Players come, go and steer at random; bots fill in."""
    dice = random.Random(seed)
    match = Match(new_state(Settings(mode=mode, start_level=1 + 4 * seed), (maze,), seed))
    summed = 0
    for _ in range(TICKS):
        player, roll = dice.randint(1, 5), dice.random()
        if match.state.phase == OVER:
            match.append(Command(NEW_GAME))
        elif roll < 0.004:
            match.append(Command(JOIN, player, dice.randint(0, ANY_SEAT)))
        elif roll < 0.008:
            match.append(Command(LEAVE, player))
        elif roll < 0.3:
            match.append(Command(STICK, player, dice.randint(0, RELEASED)))
        events = match.advance()
        summed = zlib.crc32(repr((checksum(match.state), events)).encode(), summed)
    return summed


def main(wanted):
    build = "plain" if step.__file__.endswith(".py") else "compiled"
    if build != wanted:
        sys.exit(f"this is the {build} build, not the {wanted} one")
    for name in shipped_names():
        for mode in MODES:
            for seed in range(2):
                print(name, mode, seed, play(shipped_maze(name), mode, seed))


if __name__ == "__main__":
    main(sys.argv[1])
