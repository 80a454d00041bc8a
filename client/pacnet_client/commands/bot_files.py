"""Finds the bot that a command line names: a built-in one, or a reader's own file."""

import contextlib
import runpy
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path

from pacnet_shared.bots.brain import Brain, Decision
from pacnet_shared.bots.skills import SKILL_NAMES, built_in
from pacnet_shared.bots.view import OwnBrain
from pacnet_shared.errors import PacnetError
from pacnet_shared.rules.state import State


class BotFailed(Exception):
    """A reader's bot raised. The message is the traceback, for its author."""


def load_brain(bot: str) -> Brain:
    """A file is run afresh each time, so that nothing carries over from one game to the next."""
    if bot in SKILL_NAMES:
        return built_in(bot)
    if not Path(bot).is_file():
        raise PacnetError(f"There is no bot {bot!r}; give {', '.join(SKILL_NAMES)} or a bot file.")
    with _running(bot):
        move = runpy.run_path(bot, run_name="bot").get("move")
    if not callable(move):
        raise PacnetError(f"{bot} has no function move(view); docs/bots.md has an example.")
    brain = OwnBrain(move)

    def decide(state: State, seat: int) -> Decision:
        with _running(bot):
            return brain(state, seat)

    return decide


@contextlib.contextmanager
def _running(bot: str) -> Iterator[None]:
    """What a bot prints goes to standard error, so that it cannot spoil `--json`."""
    try:
        with contextlib.redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        # The author's frames, without ours that led to them.
        frames = error.__traceback__
        while frames is not None and frames.tb_frame.f_code.co_filename != bot:
            frames = frames.tb_next
        raise BotFailed("".join(traceback.format_exception(type(error), error, frames))) from None
