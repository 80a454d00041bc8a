"""One game of the arena: who is in it, and how it went for each of them."""

import random
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from time import time
from typing import Final, NamedTuple

from pacnet_client.commands.bot_files import load_brain
from pacnet_client.desktop.files import claim_name
from pacnet_client.offline.arena import LAST_LEVEL, Contest, Entrant
from pacnet_shared.bots.brain import Brain
from pacnet_shared.bots.pilot import Pilot
from pacnet_shared.bots.skills import SKILL_NAMES
from pacnet_shared.disk.reading import load_maze
from pacnet_shared.errors import PacnetError
from pacnet_shared.limits import NAME_CHARS
from pacnet_shared.mazes.generator import RANDOM
from pacnet_shared.replay.format import SUFFIX
from pacnet_shared.replay.recorder import GameRecorder
from pacnet_shared.rules.modes import MODES
from pacnet_shared.rules.seats import ANY_PACMAN, ANY_SEAT, COMPUTER
from pacnet_shared.rules.settings import CLASSIC, Settings
from pacnet_shared.text import clean_text

FORFEIT: Final = "forfeit"

_load_once = cache(load_maze)


class Fixture(NamedTuple):
    """A game to be played. It has several bots only in a mode where players compete."""

    bots: tuple[str, ...]
    seed: int
    maze: str = "classic"
    mode: str = CLASSIC
    wish: int = ANY_PACMAN
    replays: Path | None = None


class Game(NamedTuple):
    bot: str
    seed: int
    score: int
    level: int
    ticks: int
    # As in `Outcome`, or `FORFEIT`.
    ending: str
    traceback: str | None = None
    pacman_score: int = 0
    replay: str | None = None


def name_of(bot: str) -> str:
    return clean_text(Path(bot).stem, NAME_CHARS) or "Bot"


def set_up(
    fixture: Fixture, recorder: GameRecorder | None, load: Callable[[str], Brain] = load_brain
) -> Contest:
    bots, seed, mode = fixture.bots, fixture.seed, MODES[fixture.mode]
    random.seed(seed)
    maze = (
        load_maze(f"{RANDOM}:{seed}")
        if fixture.maze.lower() == RANDOM
        else _load_once(fixture.maze)
    )
    settings = Settings(mode=mode.name, levels_to_win=LAST_LEVEL)
    alone = mode.pacman_count == 1 and not mode.has_rivals and fixture.wish == ANY_PACMAN
    if alone and bots[0] in SKILL_NAMES:
        # A built-in bot plays as it does on a server. A reader's is asked about the present.
        return Contest(settings, maze, seed, [], recorder, Pilot.of_skill(bots[0]))
    wish = ANY_SEAT if mode.has_rivals else fixture.wish
    entrants = [Entrant(name_of(bot), Pilot(load(bot), lead_ticks=1), wish) for bot in bots]
    return Contest(settings, maze, seed, entrants, recorder)


def results_of(fixture: Fixture, contest: Contest, replay: str | None) -> list[Game]:
    players = zip(fixture.bots, contest.entrants or [COMPUTER], strict=True)
    return [
        Game(bot, fixture.seed, *contest.outcome(player_id), None, contest.state.score, replay)
        for bot, player_id in players
    ]


class ReplayTarget:
    """The recorder's destination: a file named after the game, beside any of that name."""

    def __init__(self, folder: Path, fixture: Fixture) -> None:
        names = "-".join(re.sub(r"\W+", "_", name_of(bot)) for bot in fixture.bots)
        self._folder, self._stem = folder, f"{names[:80]}-seed{fixture.seed}"
        self.name = ""
        self.started_s = int(time())

    def new_file(self) -> "ReplayTarget":
        self.name = str(claim_name(self._folder, self._stem, SUFFIX))
        return self

    def append(self, data: bytes) -> None:
        try:
            with Path(self.name).open("ab") as file:
                file.write(data)
        except OSError as error:
            raise PacnetError(f"cannot write {self.name}: {error.strerror}") from None

    def keep(self, name: str) -> None:
        """Nothing here expires."""
