"""The server's end of the operator's channel; `channel` describes it."""

import hmac
import json
import logging
import os
import secrets
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Final

from twisted.internet.defer import maybeDeferred
from twisted.internet.error import CannotListenError
from twisted.internet.protocol import Factory
from twisted.protocols.basic import LineOnlyReceiver
from twisted.protocols.policies import TimeoutMixin
from twisted.python.failure import Failure

from pacnet_server.admin.channel import ANSWER_S, FOLDER, RunningServer, running_servers
from pacnet_server.storage.data_dir import using
from pacnet_shared.disk.writing import replace_file
from pacnet_shared.errors import PacnetError

log = logging.getLogger(__name__)

# macOS allows the fewest.
_SOCKET_PATH_BYTES: Final = 103

# Each returns something that JSON can hold, or a Deferred of it.
Commands = Mapping[str, Callable[..., object]]


class _Request(LineOnlyReceiver, TimeoutMixin):
    delimiter = b"\n"

    def __init__(self, secret: str, commands: Commands) -> None:
        self._secret = secret
        self._commands = commands

    def connectionMade(self) -> None:
        self.setTimeout(ANSWER_S)  # type: ignore[no-untyped-call]

    def connectionLost(self, reason: Failure | None = None) -> None:
        self.setTimeout(None)  # type: ignore[no-untyped-call]

    def lineReceived(self, line: bytes) -> None:
        try:
            request = json.loads(line)
            trusted = hmac.compare_digest(request["secret"], self._secret)
        except (ValueError, KeyError, TypeError, RecursionError):
            trusted = False
        if trusted:
            answer = maybeDeferred(self._carry_out, request)
            answer.addCallback(lambda result: self._finish({"result": result}))
            answer.addErrback(self._failed)
        else:
            self._finish({"error": "the secret is wrong"})

    def _carry_out(self, request: Any) -> Any:
        return self._commands[request["command"]](**request["arguments"])

    def _failed(self, failure: Failure) -> None:
        if isinstance(failure.value, PacnetError):
            self._finish({"error": str(failure.value)})
        else:
            log.error("an operator's command failed", exc_info=failure.value)
            self._finish({"error": "the command failed: look at the server's log"})

    def _finish(self, answer: dict[str, object]) -> None:
        assert self.transport
        self.transport.write(json.dumps(answer).encode() + b"\n")
        self.transport.loseConnection()


class ChannelListener:
    def __init__(self, reactor: Any, data_dir: Path, game_port: int, commands: Commands) -> None:
        folder = data_dir.absolute() / FOLDER
        secret = secrets.token_hex(32)
        server = RunningServer(folder / f"{secrets.token_hex(4)}.json", game_port, secret, None)
        factory = Factory.forProtocol(lambda: _Request(secret, commands))
        running_servers(data_dir)
        with using(folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._port = _unix_port(reactor, server.socket_path, factory)
            if self._port is None:
                self._port = reactor.listenTCP(0, factory, interface="127.0.0.1")
                server = server._replace(loopback_port=self._port.getHost().port)
            self.server = server
            try:
                replace_file(server.path, server.to_json())
            except OSError:
                self._port.stopListening()
                raise

    def close(self) -> object:
        """Twisted removes the socket."""
        self.server.path.unlink(missing_ok=True)
        return self._port.stopListening()


def _unix_port(reactor: Any, path: Path, factory: object) -> Any:
    if sys.platform == "win32" or len(os.fsencode(path)) > _SOCKET_PATH_BYTES:
        return None
    try:
        return reactor.listenUNIX(str(path), factory, mode=0o600)
    except CannotListenError:  # some shared and removable drives cannot hold a socket
        return None
