"""`pacnet play --brain BOT`: one of the arena's games, in a window."""

import argparse
import contextlib
import sys
from functools import partial
from typing import Final

from pacnet_client.commands.arena.games import Fixture, name_of, set_up
from pacnet_client.commands.bot_files import load_brain, watchdog
from pacnet_client.desktop.folders import user_folders
from pacnet_client.desktop.platform import run_window
from pacnet_client.desktop.replay_files import ReplaysOnDisk
from pacnet_client.scenes.playback.bot_game import BotGameScene
from pacnet_client.ui.app import App
from pacnet_shared.bots.brain import BotFailed
from pacnet_shared.rules.seats import WISHES

_STANDARD_ERROR: Final = 2


def watch(args: argparse.Namespace) -> int:
    wish = WISHES[args.seat or "pacman"]
    fixture = Fixture((args.brain,), args.seed or 1, args.maze or "classic", wish=wish)
    load = partial(load_brain, guard=partial(watchdog, _STANDARD_ERROR, args.timeout))
    recording = ReplaysOnDisk(user_folders()).start_recording(_complain)
    with contextlib.closing(recording), contextlib.closing(recording.recorder()) as recorder:
        try:
            contest = set_up(fixture, recorder, load)
        except BotFailed as failure:
            print(f"{failure}pacnet: {args.brain} failed as it loaded.", file=sys.stderr)
            return 1
        scenes: list[BotGameScene] = []

        def open_scenes(app: App) -> list[BotGameScene]:
            scenes.append(BotGameScene(app, contest, name_of(args.brain), _report))
            return scenes

        run_window(open_scenes)
    return int(scenes[0].failure is not None)


def _report(failure: BotFailed) -> None:
    print(failure, end="", file=sys.stderr)


def _complain(cause: str) -> None:
    print(f"pacnet: this game is not being recorded: {cause}", file=sys.stderr)
