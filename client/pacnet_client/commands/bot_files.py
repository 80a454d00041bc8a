"""Finds the bot that a command line names: a built-in one, or a reader's own file."""

import contextlib
import faulthandler
import runpy
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from types import ModuleType
from typing import IO, Final

from pacnet_shared.bots.brain import BotFailed, Brain, Decision
from pacnet_shared.bots.skills import SKILL_NAMES, built_in
from pacnet_shared.bots.view import OwnBrain, View
from pacnet_shared.errors import BadData, PacnetError
from pacnet_shared.rules.state import State
from pacnet_shared.typed_text import decode_text

# Loading may import a large library, so it gets this many times as long as a move.
LOADING_ALLOWANCE: Final = 3

# Gives what is entered whenever a bot's own code runs. It is told whether that is to load it.
Guard = Callable[[bool], AbstractContextManager[object]]


@contextlib.contextmanager
def watchdog(stack_file: IO[bytes] | int, timeout_s: float, loading: bool) -> Iterator[None]:
    """A `Guard` that writes the stack and ends the process when time is up.

    It runs outside Python, so it ends a bot that sleeps or catches everything, on any system.
    """
    allowed_s = timeout_s * (LOADING_ALLOWANCE if loading else 1)
    faulthandler.dump_traceback_later(allowed_s, file=stack_file, exit=True)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


def check_exists(bot: str) -> None:
    if bot not in SKILL_NAMES and not Path(bot).is_file():
        raise PacnetError(f"There is no bot {bot!r}; give {', '.join(SKILL_NAMES)} or a bot file.")


def load_brain(bot: str, guard: Guard = contextlib.nullcontext) -> Brain:
    """A file is run afresh each time, so that nothing carries over from one game to the next."""
    check_exists(bot)
    if bot in SKILL_NAMES:
        return built_in(bot)
    home = _Home(Path(bot).resolve().parent)
    try:
        with _blamed_on(bot), guard(True), home.entered():
            move = runpy.run_path(bot, run_name="bot").get("move")
    except BotFailed as failure:
        if isinstance(failure.__context__, SyntaxError | ValueError):
            _check_is_text(bot)
        raise
    if not callable(move):
        raise PacnetError(f"{bot} has no function move(view); docs/bots.md has an example.")

    def ask(view: View) -> object:
        with guard(False), home.entered():
            return move(view)

    brain = OwnBrain(ask)

    def decide(state: State, seat: int) -> Decision:
        with _blamed_on(bot):
            return brain(state, seat)

    return decide


def _check_is_text(bot: str) -> None:
    """Python's own complaint about a file in UTF-16 or rich text points elsewhere."""
    try:
        decode_text(Path(bot).read_bytes())
    except BadData as error:
        raise PacnetError(f"{bot}: {error}.") from None


class _Home:
    """A bot's folder. Each bot has its own modules from there, as two may have a `helper.py`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._modules: dict[str, ModuleType] = {}

    @contextlib.contextmanager
    def entered(self) -> Iterator[None]:
        sys.path.insert(0, str(self._folder))
        sys.modules.update(self._modules)
        known = len(sys.modules)
        try:
            # What a bot prints goes to standard error, so that it cannot spoil `--json`.
            with contextlib.redirect_stdout(sys.stderr):
                yield
        finally:
            if len(sys.modules) != known:
                added = list(sys.modules)[known:]
                self._modules |= {name: sys.modules[name] for name in added if self._has(name)}
            for name in self._modules:
                sys.modules.pop(name, None)
            with contextlib.suppress(ValueError):
                sys.path.remove(str(self._folder))

    def _has(self, name: str) -> bool:
        top = sys.modules.get(name.partition(".")[0])
        places = getattr(top, "__path__", None) or [getattr(top, "__file__", None) or ""]
        return any(Path(place).parent == self._folder for place in places)


@contextlib.contextmanager
def _blamed_on(bot: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        # The author's frames, without ours that led to them.
        frames = error.__traceback__
        while frames is not None and frames.tb_frame.f_code.co_filename != bot:
            frames = frames.tb_next
        raise BotFailed("".join(traceback.format_exception(type(error), error, frames))) from None
