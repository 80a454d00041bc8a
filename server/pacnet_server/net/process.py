"""Fits the process to its operating system: clocks, open files, and the ways of being stopped."""

import contextlib
import signal
import sys
import time
from collections.abc import Callable
from typing import Any, Final

from twisted.internet.selectreactor import SelectReactor

_OPEN_FILES: Final = 10_240
# Twisted uses `select` on Windows, where it takes 512 sockets, and on macOS, where it takes file
# numbers below 1,024. One too many stops all TCP, so these leave room for the rest.
_SELECT_CONNECTIONS: Final = 480 if sys.platform == "win32" else 900
_SELECT_FILES: Final = 1024

# Windows: the console was closed, the user is logging off, the computer is shutting down.
_CONSOLE_ENDINGS: Final = (2, 5, 6)
_CONSOLE_GRACE_S: Final = 5
# The system holds only pointers to these.
_console_handlers: list[object] = []


def prepared_reactor() -> Any:
    from twisted.internet import reactor

    # Twisted's own is the wall clock, and setting that back would freeze the game.
    reactor.seconds = time.perf_counter  # type: ignore[method-assign]
    if sys.platform == "win32":
        _sharpen_timers()
    else:
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = max(soft, _OPEN_FILES) if hard == resource.RLIM_INFINITY else hard
        if isinstance(reactor, SelectReactor):
            wanted = min(wanted, _SELECT_FILES)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return reactor


def most_connections(reactor: Any) -> int:
    return _SELECT_CONNECTIONS if isinstance(reactor, SelectReactor) else sys.maxsize


def on_stop_request(stop: Callable[[], None]) -> None:
    """`stop` may be called from a signal handler or another thread, more than once."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    if sys.platform == "win32":
        numbers.append(signal.SIGBREAK)
        _stop_with_console(stop)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        # A closed terminal stops the server too, unless `nohup` has said otherwise.
        numbers.append(signal.SIGHUP)
    for number in numbers:
        signal.signal(number, lambda *_: stop())


if sys.platform == "win32":
    import ctypes

    def _sharpen_timers() -> None:
        """Otherwise every wait is rounded up to 15.6 ms, nearly a whole tick."""
        ctypes.windll.winmm.timeBeginPeriod(1)
        # Windows 11 ignores that for a process whose window is hidden, unless told not to. These
        # are ProcessPowerThrottling, with IGNORE_TIMER_RESOLUTION under our control and off.
        kernel, state = ctypes.windll.kernel32, (ctypes.c_ulong * 3)(1, 4, 0)
        this_process = ctypes.c_void_p(-1)
        with contextlib.suppress(AttributeError):
            kernel.SetProcessInformation(this_process, 4, state, ctypes.sizeof(state))

    def _stop_with_console(stop: Callable[[], None]) -> None:
        """Windows ends the process as soon as its handler returns, so ours waits to be ended."""

        def handle(event: int) -> bool:
            if event in _CONSOLE_ENDINGS:
                stop()
                time.sleep(_CONSOLE_GRACE_S)
            return event in _CONSOLE_ENDINGS

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle)
        _console_handlers.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
