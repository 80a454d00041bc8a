import shutil
import subprocess
import sys

import pytest

# A port on all addresses, so it runs in a network of its own that has only loopback.
OWN_NETWORK = ["unshare", "--net", "--map-root-user", "sh", "-c", 'ip link set lo up && "$@"', "-"]
SCRIPT = """
import socket
from pacnet_server.net.sockets import open_sockets

tcp, udp = open_sockets(None, 4000)
for dialled in ("127.0.0.1", "127.0.0.2", "127.0.0.3", "127.0.0.2"):
    with socket.create_connection((dialled, 4000)), socket.socket(type=socket.SOCK_DGRAM) as client:
        accepted, peer = tcp.accept()
        udp.expect(peer, accepted.getsockname())
        client.settimeout(5)
        client.sendto(b"ping", (dialled, 4000))
        while not udp.drain(udp.sendto, None):
            pass
        print(client.recvfrom(9)[1][0])
with socket.socket(type=socket.SOCK_DGRAM) as thief:
    thief.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        thief.bind(("127.0.0.2", 4000))
    except OSError:
        print("ours alone")
"""


def test_each_client_is_answered_from_the_address_that_it_dialled():
    if not shutil.which("unshare") or subprocess.run([*OWN_NETWORK, "true"]).returncode:
        pytest.skip("this system cannot make a private network")
    command = [*OWN_NETWORK, sys.executable, "-c", SCRIPT]
    said = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    assert said.splitlines() == ["127.0.0.1", "127.0.0.2", "127.0.0.3", "127.0.0.2", "ours alone"]
