"""Plays games on every core, in processes that are ended if a bot never returns."""

import contextlib
import multiprocessing
import os
import re
import signal
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager
from ctypes import c_int
from functools import partial
from itertools import takewhile
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, Final, NamedTuple

from pacnet_client.commands.arena.games import Fixture, Game, ReplayTarget, results_of, set_up
from pacnet_client.commands.bot_files import LOADING_ALLOWANCE, Guard, load_brain, watchdog
from pacnet_shared.bots.brain import BotFailed, Brain
from pacnet_shared.errors import PacnetError
from pacnet_shared.replay.recorder import GameRecorder

# Windows can wait on no more pipes than this.
_MOST_WORKERS: Final = 61
_SPAWN: Final = multiprocessing.get_context("spawn")
# The calls that lead to a bot's own code.
_CALLERS: Final = re.compile(r"bot_files\.py|runpy")


class Forfeit(NamedTuple):
    bot: str
    traceback: str
    replay: str | None = None


class Workers:
    """Use it in a `with`, which ends the processes even if a bot is stuck in a loop."""

    def __init__(self, timeout_s: float) -> None:
        self._timeout_s = timeout_s
        self._most = min(os.cpu_count() or 1, _MOST_WORKERS)
        self._folder = tempfile.TemporaryDirectory(prefix="pacnet-", ignore_cleanup_errors=True)
        self._idle: list[_Worker] = []
        self._busy: dict[_Worker, Fixture] = {}

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_: object) -> None:
        for worker in (*self._idle, *self._busy):
            worker.end()
        self._folder.cleanup()

    @property
    def has_room(self) -> bool:
        return len(self._busy) < self._most

    @property
    def is_busy(self) -> bool:
        return bool(self._busy)

    def begin(self, fixture: Fixture) -> None:
        worker = self._idle.pop() if self._idle else _Worker(self._folder.name, self._timeout_s)
        self._busy[worker] = fixture
        worker.pipe.send(fixture)

    def finished(self, wait_s: float) -> Iterator[tuple[Fixture, list[Game] | Forfeit]]:
        ready = wait([worker.pipe for worker in self._busy], wait_s)
        for worker in [worker for worker in self._busy if worker.pipe in ready]:
            fixture = self._busy.pop(worker)
            try:
                result = worker.pipe.recv()
                self._idle.append(worker)
            except (EOFError, ConnectionError):
                worker.end()
                result = worker.cause_of_death(fixture)
            if isinstance(result, PacnetError):
                raise result
            yield fixture, result


class _Worker:
    def __init__(self, folder: str, timeout_s: float) -> None:
        self._timeout_s = timeout_s
        handle, self._stack_path = tempfile.mkstemp(dir=folder)
        os.close(handle)
        # Which of the fixture's bots ran last.
        self._turn = _SPAWN.RawValue(c_int, 0)
        self.pipe, far_end = _SPAWN.Pipe()
        # Sets of words then come in the same order in every run, so a seed gives the same game.
        os.environ.setdefault("PYTHONHASHSEED", "0")
        self._process = _SPAWN.Process(
            target=_serve, args=(far_end, self._turn, self._stack_path, timeout_s)
        )
        self._process.start()
        far_end.close()

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()

    def cause_of_death(self, fixture: Fixture) -> Forfeit | PacnetError:
        bot = fixture.bots[self._turn.value]
        stacks = Path(self._stack_path).read_text(encoding="ascii", errors="replace")
        if not stacks:
            return PacnetError(f"{bot} ended its own process; take it out and play again.")
        # The main thread is listed last, with its newest call first.
        calls = re.findall(r"  File .*\n", stacks.rpartition("Thread 0x")[2])
        own = takewhile(lambda call: not _CALLERS.search(call), calls)
        seconds = f"{self._timeout_s:g} s for a move, or {self._timeout_s * LOADING_ALLOWANCE:g} s"
        return Forfeit(
            bot,
            f"Traceback (most recent call last):\n{''.join(reversed(list(own)))}"
            f"TimeoutError: it took over {seconds} to load; --timeout allows longer\n",
        )


def _serve(pipe: Any, turn: c_int, stack_path: str, timeout_s: float) -> None:
    # Ctrl+C is for the parent alone.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with Path(stack_path).open("wb") as stack_file, contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            fixture = pipe.recv()
            try:
                pipe.send(play(fixture, partial(watchdog, stack_file, timeout_s), turn))
            except PacnetError as error:
                pipe.send(PacnetError(str(error)))


def play(fixture: Fixture, guard: Guard, turn: c_int) -> list[Game] | Forfeit:
    """`turn` is kept at the index of the bot that ran last, which is the one to blame."""

    def load(bot: str) -> Brain:
        def on_turn(loading: bool) -> AbstractContextManager[object]:
            turn.value = fixture.bots.index(bot)
            return guard(loading)

        return load_brain(bot, on_turn)

    target = ReplayTarget(fixture.replays, fixture) if fixture.replays else None
    recorder = GameRecorder(target) if target else None
    try:
        contest = set_up(fixture, recorder, load)
        contest.play()
    except BotFailed as failure:
        return Forfeit(
            fixture.bots[turn.value], str(failure), (target.name or None) if target else None
        )
    finally:
        if recorder:
            recorder.close()
    return results_of(fixture, contest, target.name if target else None)
