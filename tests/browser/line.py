"""A visitor's line to the server: it has an address of its own, counts bytes, and can be cut."""

import contextlib
import math
import socket
import threading
import time
from queue import SimpleQueue

from tests.e2e.proxy import HOST

# How far a sender may get ahead of the line.
_BUFFER_S = 0.02


class Line:
    """All its connections share `bits_per_s` on the way down."""

    def __init__(self, port, source=HOST, bits_per_s=math.inf, rtt_s=0.0):
        self._bits_per_s, self._rtt_s = bits_per_s, rtt_s
        self._busy_until_s = 0.0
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
                # TCP's handshake.
                time.sleep(self._rtt_s)
                with socket.create_connection(self._to, source_address=self._source) as far:
                    for each in (near, far):
                        each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    self._sockets += near, far
                    _in_background(self._copy, near, far, False)
                    self._copy(far, near, True)

    def _copy(self, source, sink, is_down):
        on_the_way = SimpleQueue()
        delivery = _in_background(_deliver, on_the_way, sink)
        with contextlib.suppress(OSError):
            while data := source.recv(1 << 15):
                sent_s = time.perf_counter()
                if is_down:
                    self.bytes_down += len(data)
                    sent_s = max(sent_s, self._busy_until_s) + 8 * len(data) / self._bits_per_s
                    self._busy_until_s = sent_s
                    _sleep_until(sent_s - _BUFFER_S)
                on_the_way.put((sent_s + self._rtt_s / 2, data))
        on_the_way.put(None)
        delivery.join()


def _deliver(on_the_way, sink):
    with contextlib.suppress(OSError):
        for due_s, data in iter(on_the_way.get, None):
            _sleep_until(due_s)
            sink.sendall(data)
    _hang_up(sink)


def _sleep_until(due_s):
    time.sleep(max(0.0, due_s - time.perf_counter()))


def _in_background(work, *arguments):
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def _hang_up(each):
    with contextlib.suppress(OSError):
        each.shutdown(socket.SHUT_RDWR)
    each.close()
