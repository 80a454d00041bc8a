"""`--child`: the server behind solo play and "Host a game". Each way goes one line of JSON.

    in    {"password": text or null, "host_key": hex, by which the host's window is known}
    out   {"port", "fingerprint", "addresses": [{"address", "lan_only"}], "notices": [text]}
          or {"error": text}

It stops when its standard input closes, which happens however the parent ends.
"""

import contextlib
import dataclasses
import json
import logging
import os
import sys
import threading
from collections.abc import Callable, Mapping
from typing import Any

from pacnet_server.admin.logs import fields_of, start_logging
from pacnet_server.config import Config, load_config
from pacnet_server.service import Service, host_options
from pacnet_server.storage.certificate import Identity, load_identity, temporary_identity
from pacnet_shared.errors import PacnetError

log = logging.getLogger(__name__)


class _Notices(logging.Handler):
    """The player reads no log, so warnings at start-up go to their screen."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.lines: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        details = "; ".join(f"{key}: {value}" for key, value in fields_of(record).items())
        self.lines.append(f"{record.getMessage().capitalize()} ({details})")


def host_for_parent(flags: Mapping[str, Any]) -> int:
    # Not `sys.stdin` itself: a thread that waits on its lock would abort the exit.
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as pipe:
        line = pipe.readline()
    notices = _Notices()
    try:
        password, host_key = _secrets_in(line)
        config = dataclasses.replace(load_config(flags, os.environ), password=password)
        start_logging(config.log_format)
        logging.root.addHandler(notices)
        options = dataclasses.replace(host_options(config), host_key=host_key)
        service = Service(config, options, _identity(config), may_share=True)
    except PacnetError as error:
        print(json.dumps({"error": str(error)}), flush=True)
        return 1
    logging.root.removeHandler(notices)
    reply = {
        "port": service.port,
        "fingerprint": service.fingerprint,
        "addresses": [offer._asdict() for offer in service.offers],
        "notices": notices.lines,
    }
    threading.Thread(target=_attend_parent, args=(reply, service.stop), daemon=True).start()
    service.run()
    return 0


def _secrets_in(line: bytes) -> tuple[str | None, bytes]:
    try:
        given = json.loads(line)
        password = given["password"]
        if password is None or isinstance(password, str):
            return password, bytes.fromhex(given.get("host_key", ""))
    except (ValueError, KeyError, TypeError):
        pass
    raise PacnetError('--child needs a line such as {"password": null} on standard input')


def _identity(config: Config) -> Identity:
    """A read-only folder or a damaged key must not come between a player and their game."""
    try:
        return load_identity(config.data_dir)
    except PacnetError as error:
        log.warning("the server's key is a temporary one", extra={"fields": {"reason": str(error)}})
        return temporary_identity()


def _attend_parent(reply: object, stop: Callable[[], None]) -> None:
    with contextlib.suppress(OSError):  # the parent has gone already
        os.write(sys.stdout.fileno(), json.dumps(reply).encode() + b"\n")
        while os.read(sys.stdin.fileno(), 1024):
            pass
    stop()
