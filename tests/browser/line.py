"""A visitor's line to the server: it has an address of its own, counts bytes, and can be cut."""

import contextlib
import socket
import threading

from tests.e2e.proxy import HOST


class Line:
    def __init__(self, port, source=HOST):
        self._to, self._source = (HOST, port), (source, 0)
        self._listener = socket.create_server((HOST, 0))
        self._sockets = []
        self.port = self._listener.getsockname()[1]
        self.bytes_down = 0
        self.is_up = True
        _in_background(self._accept)

    def cut(self):
        self.is_up = False
        while self._sockets:
            _hang_up(self._sockets.pop())

    def mend(self):
        self.is_up = True

    def close(self):
        _hang_up(self._listener)
        self.cut()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                _in_background(self._serve, self._listener.accept()[0])

    def _serve(self, near):
        with contextlib.suppress(OSError), near:
            if self.is_up:
                with socket.create_connection(self._to, source_address=self._source) as far:
                    for each in (near, far):
                        each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    self._sockets += near, far
                    _in_background(self._copy, near, far, False)
                    self._copy(far, near, True)

    def _copy(self, source, sink, is_down):
        with contextlib.suppress(OSError):
            while data := source.recv(1 << 16):
                self.bytes_down += len(data) * is_down
                sink.sendall(data)
        _hang_up(sink)


def _in_background(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()


def _hang_up(each):
    with contextlib.suppress(OSError):
        each.shutdown(socket.SHUT_RDWR)
    each.close()
