"""How the operator's commands find and reach a running server.

Each server leaves a file in the private folder `DATA_DIR/running`: where it listens, and a secret.
It listens on a Unix socket beside the file or, where the system has none or the path is too long
for one, on a loopback port. A request is one line of JSON with the secret; so is the answer.
"""

import json
import socket
import sys
from pathlib import Path
from typing import Any, Final, NamedTuple

from pacnet_server.storage.data_dir import using
from pacnet_shared.errors import PacnetError

FOLDER: Final = "running"
VERSION: Final = 1
ANSWER_S: Final = 5


class RunningServer(NamedTuple):
    path: Path
    game_port: int
    secret: str
    # None means the Unix socket.
    loopback_port: int | None

    @property
    def socket_path(self) -> Path:
        return self.path.with_suffix(".sock")

    def to_json(self) -> bytes:
        return json.dumps({"version": VERSION, "server": self[1:]}).encode()

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)
        self.socket_path.unlink(missing_ok=True)


def running_servers(data_dir: Path) -> list[RunningServer]:
    """Also clears away the files of servers that were killed."""
    folder = data_dir / FOLDER
    with using(folder):
        paths = sorted(folder.iterdir()) if folder.exists() else []
        servers = [_read_entry(path) for path in paths if path.suffix == ".json"]
        return [server for server in servers if server and _still_there(server)]


def ask(server: RunningServer, command: str, **arguments: object) -> Any:
    request = {"secret": server.secret, "command": command, "arguments": arguments}
    try:
        with _connect(server) as sock, sock.makefile("rb") as answers:
            sock.sendall(json.dumps(request).encode() + b"\n")
            answer = json.loads(answers.readline())
    except (OSError, ValueError):
        raise PacnetError(
            f"the server on port {server.game_port} does not answer: look at its log"
        ) from None
    if "error" in answer:
        raise PacnetError(answer["error"])
    return answer["result"]


def _read_entry(path: Path) -> RunningServer | None:
    try:
        stored = json.loads(path.read_bytes())
        return RunningServer(path, *stored["server"]) if stored["version"] == VERSION else None
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return None


def _still_there(server: RunningServer) -> bool:
    try:
        _connect(server).close()
    except (ConnectionRefusedError, FileNotFoundError):
        server.remove()
        return False
    except (TimeoutError, BlockingIOError):  # alive, but too busy to accept
        pass
    return True


def _connect(server: RunningServer) -> socket.socket:
    if sys.platform != "win32" and server.loopback_port is None:
        sock = socket.socket(socket.AF_UNIX)
        sock.settimeout(ANSWER_S)
        try:
            sock.connect(str(server.socket_path))
        except OSError:
            sock.close()
            raise
        return sock
    return socket.create_connection(("127.0.0.1", server.loopback_port), ANSWER_S)
