"""What the lobby's larger jobs cost: saved rooms, a maze sent to a room, and a greedy address.

python -m tests.bench.lobby [--bin DIR]
"""

import argparse
import random
import socket
import ssl
import tempfile
import time
import zlib
from contextlib import suppress
from pathlib import Path

from pacnet_server.storage.saved_rooms import SavedRooms
from pacnet_shared import RELEASE
from pacnet_shared.mazes.generator import generate
from pacnet_shared.protocol import messages as m
from pacnet_shared.protocol.codec import encode
from pacnet_shared.rules.seats import ANY_SEAT, PACMAN
from pacnet_shared.rules.settings import Settings
from tests.bench import rig
from tests.peers import Stage

CONNECTIONS = 31
WARM_UP_S, MEASURED_S = 10, 20
# As costly to decode as a request can be.
LONGEST_REQUEST = m.EnterRoom(
    "é" * 16, b"", [m.AddPlayer("é" * 16, ANY_SEAT)] * 5, Settings(), ["é" * 32] * 8, False
)


def cpu_ms(call, *arguments, **options):
    began = time.thread_time()
    call(*arguments, **options)
    return (time.thread_time() - began) * 1000


def saved_rooms(count):
    with tempfile.TemporaryDirectory() as folder:
        store = SavedRooms(Path(folder))
        stage = Stage({"saved_rooms": store})
        for n in range(count):
            stage.join("Ann", room=str(n), address=f"10.1.{n // 256}.{n % 256}").send(m.Bye())
        # This forgets the makers' addresses, which would not really all have come at once.
        stage.wait(30)
        make_ms = cpu_ms(stage.join, "Ann", room="last", password=b"sesame")
        sweep_ms = cpu_ms(stage.wait, 61)
        store.close(600)
        start_ms = cpu_ms(stage.restart)
    print(
        f"{count} saved rooms: start-up {start_ms:.0f} ms, making one more {make_ms:.1f} ms, "
        f"the tick that sweeps them {sweep_ms:.1f} ms"
    )


def open_field():
    """The most tiles and the most ways out of each."""
    dice = random.Random(1)
    rows = ["#" + "".join(dice.choices(".#", (9, 1), k=62)) + "#" for _ in range(61)]
    return "\n".join(["#" * 64, "#P" + "." * 60 + "G#", *rows, "#" * 64])


def sent_maze(label, text):
    stage = Stage()
    ann = stage.join("Ann", PACMAN, room="den")
    ann.send(m.SendMaze("mine", zlib.compress(text.encode())))
    steps_ms = [cpu_ms(ann.send, m.Configure(Settings(), ["mine"]))]
    while len(ann.all(m.Start)) < 2:
        assert not ann.all(m.Refusal), ann.refusal
        steps_ms.append(cpu_ms(stage.tick))
    total = f"{sum(steps_ms):.0f} ms over {len(steps_ms) - 1} ticks"
    print(f"{label} sent to a room: {total}, at most {max(steps_ms):.1f} ms in one")


def frames(*messages):
    return b"".join(len(data).to_bytes(2) + data for data in map(encode, messages))


def floods(number):
    return frames(LONGEST_REQUEST) * 980 + frames(m.Bye())


def keeps_asking(number):
    return frames(LONGEST_REQUEST) * 3


def keeps_making_rooms(number):
    packed = zlib.compress(generate(1, (64, 64)).encode())
    entry = m.EnterRoom(f"room {number}", b"sesame", [], None, ["mine"], False)
    return frames(m.SendMaze("mine", packed), entry)


def rests(number):
    return frames(m.LinkReport(0, 0))


def dial(server, context, opening):
    """None if the server will not have us just now."""
    with suppress(OSError):
        raw = socket.create_connection((rig.HOST, server.address.port), timeout=2)
        sock = context.wrap_socket(raw)
        sock.sendall(frames(m.Hello(m.PROTOCOL, RELEASE, "Mal", b"", b"", False)) + opening)
        return sock


def share_of_core(programs, habit, opening=lambda number: b""):
    """Each connection sends once a second, and is dialled again whenever it is cut off."""
    context = ssl.create_default_context()
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    loads = [habit(number) for number in range(CONNECTIONS)]
    socks = [None] * CONNECTIONS

    def press(seconds):
        until_s = time.monotonic() + seconds
        while time.monotonic() < until_s:
            for at in range(CONNECTIONS):
                if sock := socks[at] or dial(server, context, opening(at)):
                    socks[at] = sock
                    try:
                        sock.sendall(random.choice(loads))
                    except OSError:
                        socks[at] = sock.close()
                time.sleep(1 / CONNECTIONS)

    with rig.serving(programs) as server:
        press(WARM_UP_S)
        began_s, used_s = time.monotonic(), rig.cpu_s(server.pid)
        press(MEASURED_S)
        return (rig.cpu_s(server.pid) - used_s) / (time.monotonic() - began_s)


def report(habit, share):
    print(f"requests of an address that {habit}: {share:.1%}, {rig.verdict(share <= 0.05)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    rig.add_program_option(parser)
    options = parser.parse_args()
    rig.enter_own_network()
    for count in (100, 1000, 4096):
        saved_rooms(count)
    sent_maze("a 28x31 maze", generate(1))
    sent_maze("a 64x64 maze", generate(1, (64, 64)))
    sent_maze("a 64x64 open field", open_field())
    report("floods", share_of_core(options.bin, floods))
    report("keeps asking", share_of_core(options.bin, keeps_asking))
    games = share_of_core(options.bin, rests, lambda number: keeps_making_rooms(number % 8))
    print(f"the games in one address's eight rooms, with its connections at rest: {games:.1%}")
    report("keeps making rooms", share_of_core(options.bin, keeps_making_rooms) - games)


if __name__ == "__main__":
    main()
