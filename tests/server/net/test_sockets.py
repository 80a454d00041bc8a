import errno
import sys

import pytest

from pacnet_server.net import sockets
from pacnet_shared.errors import PacnetError


@pytest.fixture
def reserved(monkeypatch):
    """As Hyper-V does: the system's first choice, and thousands around it, are not for UDP."""
    open_udp, ports = sockets.open_udp, set()

    def refusing(family, address):
        if not ports:
            ports.update(range(address[1] - 2000, address[1] + 2000))
        if address[1] in ports:
            raise OSError(errno.EACCES, "forbidden by its access permissions")
        return open_udp(family, address)

    monkeypatch.setattr(sockets, "open_udp", refusing)
    return ports


def test_a_free_port_is_found_outside_a_reserved_block(reserved):
    tcp, udp = sockets.open_sockets("127.0.0.1", 0)
    with tcp:
        udp.close()
        assert reserved and tcp.getsockname()[1] not in reserved


def test_a_chosen_port_that_windows_has_reserved_is_named_as_such(monkeypatch):
    def refusing(bind, port):
        raise OSError(errno.EACCES, "forbidden by its access permissions")

    monkeypatch.setattr(sockets, "_open_pair", refusing)
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(PacnetError, match=r"reserved port 50000.*Hyper-V.*--port"):
        sockets.open_sockets("127.0.0.1", 50000)
