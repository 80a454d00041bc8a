"""Accepts TCP connections, a few at a time, on a socket that is listening already."""

import errno
import socket
from collections.abc import Callable
from typing import Any, Final

from twisted.internet.abstract import FileDescriptor
from twisted.internet.protocol import Factory, Protocol

# Twisted's own port takes ever more at once, and each may cost a handshake before the next tick.
_ACCEPTS_AT_ONCE: Final = 4
_OUT_OF_FILES_WAIT_S: Final = 0.1

# Takes the peer's socket address and ours, and gives the connection's protocol or refuses it.
Admit = Callable[[Any, Any], Protocol | None]


class Acceptor(FileDescriptor):
    def __init__(self, reactor: Any, listening: socket.socket, admit: Admit) -> None:
        super().__init__(reactor)
        self._reactor = reactor
        self._socket = listening
        self._admit = admit
        self._listen()

    def fileno(self) -> int:
        return self._socket.fileno()

    def doRead(self) -> None:
        try:
            for _ in range(_ACCEPTS_AT_ONCE):
                self._accept()
        except OSError as error:  # usually: nobody else is waiting, or the peer has gone
            if error.errno in (errno.EMFILE, errno.ENFILE):
                self._reactor.removeReader(self)
                self._reactor.callLater(_OUT_OF_FILES_WAIT_S, self._listen)

    def close(self) -> None:
        self._reactor.removeReader(self)
        self._socket.close()

    def _accept(self) -> None:
        peer, address = self._socket.accept()
        with peer:  # Twisted adopts a copy
            if (protocol := self._admit(address, peer.getsockname())) is not None:
                factory = Factory.forProtocol(lambda: protocol)
                self._reactor.adoptStreamConnection(peer.fileno(), peer.family, factory)

    def _listen(self) -> None:
        if self.fileno() >= 0:
            self._reactor.addReader(self)
