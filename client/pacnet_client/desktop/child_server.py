"""The real server as a child process, for solo play and "Host a game".

It gets its password by pipe, so that no process list shows it, and it ends when that pipe closes,
so that it cannot outlive us. This module needs neither pygame nor Twisted, which lets `pacnet play`
start the server before loading them.
"""

import contextlib
import importlib
import json
import os
import secrets
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Final

from pacnet_client.desktop.folders import Folders
from pacnet_client.online.maze_choice import MazeChoice
from pacnet_client.online.own_server import Invitation, Listening
from pacnet_shared.errors import PacnetError
from pacnet_shared.protocol.messages import TOKEN_BYTES
from pacnet_shared.rules.settings import CHOICES, Settings

_LOOPBACK: Final = "127.0.0.1"
_STOP_S: Final = 6
# The server's other variables are for a server that was started by hand.
_PASSED_ON: Final = ("PACNET_BIND", "PACNET_PORT", "PACNET_PUBLIC_ADDRESS")


class ChildServer:
    def __init__(
        self,
        data_dir: Path,
        settings: Settings,
        mazes: Sequence[MazeChoice],
        password: str,
        flags: Sequence[str],
        host: str = _LOOPBACK,
    ) -> None:
        self.host = host
        self.password = password
        self.host_key = secrets.token_bytes(TOKEN_BYTES)
        self._log = data_dir / "server.log"
        self._line = b""
        command = [sys.executable, "-P", "-m", "pacnet_server", "--child", f"--data-dir={data_dir}"]
        command += flags
        command += [f"--{c.name.replace('_', '-')}={getattr(settings, c.name)}" for c in CHOICES]
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("PACNET_") or name in _PASSED_ON
        }
        try:
            data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._scratch = tempfile.TemporaryDirectory(prefix="pacnet-")
            command += [f"--maze={self._word_for(*each)}" for each in enumerate(mazes)]
            with self._log.open("wb") as log:
                pipe = subprocess.PIPE
                self.process = subprocess.Popen(
                    command, bufsize=0, stdin=pipe, stdout=pipe, stderr=log, env=environment
                )
        except OSError as error:
            raise PacnetError(
                f"The server cannot start ({error.strerror}). Check that {data_dir} is writable."
            ) from None
        # Windows cannot poll a pipe, so a thread waits for the one line.
        self._reader = threading.Thread(target=self._exchange_lines, daemon=True)
        self._reader.start()

    def poll(self) -> Listening | None:
        # We need Twisted next, and it loads best now, while the child is loading its own.
        importlib.import_module("pacnet_client.desktop.network")
        if self._reader.is_alive():
            return None
        if not self._line:
            raise PacnetError(f"The server stopped as it started. {self._log} says why.")
        reply = json.loads(self._line)
        if "error" in reply:
            raise PacnetError(reply["error"])
        invitations = (Invitation(each["address"], each["lan_only"]) for each in reply["addresses"])
        return Listening(
            reply["port"], reply["fingerprint"], tuple(invitations), tuple(reply["notices"])
        )

    def check_running(self) -> None:
        if self.process.poll() is not None:
            raise PacnetError(f"The server has stopped. {self._log} says why.")

    def stop(self) -> None:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.close()
        try:
            self.process.wait(_STOP_S)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
        self._reader.join()
        self.process.stdout.close()
        self._scratch.cleanup()

    def _word_for(self, number: int, maze: MazeChoice) -> str:
        """The server reads a player's own maze from a file, as it does an operator's."""
        if isinstance(maze, str):
            return maze
        path = Path(self._scratch.name, f"{number}.txt")
        path.write_bytes(maze.text.encode())
        return str(path)

    def _exchange_lines(self) -> None:
        assert self.process.stdin and self.process.stdout
        opening = {"password": self.password or None, "host_key": self.host_key.hex()}
        # It may have stopped already, or been stopped; `poll` reports that.
        with contextlib.suppress(OSError, ValueError):
            self.process.stdin.write(json.dumps(opening).encode() + b"\n")
        self._line = self.process.stdout.readline()


class ChildServers:
    def __init__(self, folders: Folders) -> None:
        self._data = folders.data

    def start_solo(self, settings: Settings, mazes: Sequence[MazeChoice]) -> ChildServer:
        return self._start_private("solo", settings, mazes)

    def start_for_scores(self, hosted: bool) -> ChildServer:
        return self._start_private("hosted" if hosted else "solo", Settings(), ())

    def start_hosting(
        self, settings: Settings, mazes: Sequence[MazeChoice], password: str, name: str
    ) -> ChildServer:
        """On every address, unless PACNET_BIND names one."""
        bind = os.environ.get("PACNET_BIND", "").strip("[] ")
        host = _LOOPBACK if bind in ("", "0.0.0.0", "::") else bind
        flags = [f"--name={name}"]
        return ChildServer(self._data / "hosted", settings, mazes, password, flags, host)

    def _start_private(
        self, folder: str, settings: Settings, mazes: Sequence[MazeChoice]
    ) -> ChildServer:
        """On a free loopback port, behind a secret that nobody else is told."""
        flags = [f"--bind={_LOOPBACK}", "--port=0", "--no-web"]
        return ChildServer(self._data / folder, settings, mazes, secrets.token_urlsafe(), flags)
