"""One line for each event, as text or JSON, written by a thread so that no tick waits for it.

Log with `log.info("player joined", extra={"fields": {"name": name}})`.
"""

import contextlib
import json
import logging
import os
import queue
import stat
import sys
import threading
import time
from collections.abc import Callable
from typing import Any, Final

from twisted.logger import LogLevel, formatEvent, globalLogBeginner

_MOST_WAITING: Final = 10_000
_LAST_WORDS_S: Final = 0.5


def fields_of(record: logging.LogRecord) -> dict[str, object]:
    fields: dict[str, object] = dict(getattr(record, "fields", {}))
    if record.exc_info:
        fields["traceback"] = logging.Formatter().formatException(record.exc_info)
    return fields


def as_text(record: logging.LogRecord) -> str:
    words = [_time_of(record), record.levelname, record.getMessage()]
    words += [f"{key}={_quoted(str(value))}" for key, value in fields_of(record).items()]
    return _printable(" ".join(words))


def as_json(record: logging.LogRecord) -> str:
    head = {
        "time": _time_of(record),
        "level": record.levelname.lower(),
        "event": record.getMessage(),
    }
    # A game has a level too.
    rest = {f"{key}_" if key in head else key: value for key, value in fields_of(record).items()}
    return json.dumps(head | rest, default=str)


FORMATS: Final = {"text": as_text, "json": as_json}


def _time_of(record: logging.LogRecord) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(record.created)) + (
        f".{int(record.msecs):03}Z"
    )


def _quoted(value: str) -> str:
    """So that a player's name cannot pass for another field."""
    bare = value and not any(char in value for char in ' ="\\')
    return value if bare else json.dumps(value, ensure_ascii=False)


def _printable(line: str) -> str:
    """So that nothing can start a line of its own or steer a terminal."""
    if line.isprintable():
        return line
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)


class LogWriter(logging.Handler):
    """While `write` is blocked, lines wait in memory; past a limit they are dropped and counted."""

    def __init__(
        self,
        write: Callable[[bytes], object],
        line_of: Callable[[logging.LogRecord], str],
        encoding: str = "utf-8",
    ) -> None:
        super().__init__()
        self._write = write
        self._line_of = line_of
        self._encoding = encoding
        self._waiting: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._dropped = 0
        self._thread = threading.Thread(target=self._write_until_closed, daemon=True)
        self._thread.start()

    def emit(self, record: logging.LogRecord) -> None:
        if self._waiting.qsize() >= _MOST_WAITING:
            self._dropped += 1
            return
        if self._dropped:
            gap = logging.makeLogRecord(
                {"levelname": "WARNING", "msg": "log lines lost", "fields": {"n": self._dropped}}
            )
            self._waiting.put(self._line_of(gap))
            self._dropped = 0
        self._waiting.put(self._line_of(record))

    def close(self) -> None:
        """`logging` calls this at exit."""
        self._waiting.put(None)
        self._thread.join(_LAST_WORDS_S)
        super().close()

    def _write_until_closed(self) -> None:
        while (line := self._waiting.get()) is not None:
            # The game matters more than a log that nobody reads.
            with contextlib.suppress(OSError):
                self._write(f"{line}\n".encode(self._encoding, "backslashreplace"))


def start_logging(log_format: str) -> None:
    """Send our events, Python's warnings and Twisted's complaints to standard error."""
    # Not `sys.stderr` itself: a writer stuck on its lock would hang the exit.
    stream = open(sys.stderr.fileno(), "wb", buffering=0, closefd=False)  # noqa: SIM115
    # A file can hold any name, whereas a console or a pipe is read in its own encoding.
    is_file = stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    encoding = "utf-8" if is_file else sys.stderr.encoding
    writer = LogWriter(stream.write, FORMATS[log_format], encoding)
    logging.basicConfig(level=logging.INFO, handlers=[writer])
    globalLogBeginner.beginLoggingTo([_from_twisted], redirectStandardIO=False)  # type: ignore[list-item]


def _from_twisted(event: dict[str, Any]) -> None:
    # Below this, Twisted narrates every port and connection.
    if event.get("log_level", LogLevel.info) >= LogLevel.warn:
        failure = event.get("log_failure")
        logging.getLogger("twisted").log(
            logging.WARNING if event["log_level"] == LogLevel.warn else logging.ERROR,
            formatEvent(event) or "unhandled error",
            extra={"fields": {"traceback": failure.getTraceback()} if failure else {}},
        )
