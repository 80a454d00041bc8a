"""Whether games stay on time while junk, stalled connections and downloads pour in beside them.

    python -m tests.bench.flood [--bin DIR] [--seconds 30]

It starts its own server, with default settings, in a network of its own.
"""

import argparse
import contextlib
import itertools
import random
import socket
import ssl
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from pacnet_client.commands.swarm.network import CrowdNetwork
from pacnet_client.commands.swarm.players import Swarm
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.limits import DATAGRAM_BYTES
from pacnet_shared.protocol.discovery import MAGIC
from pacnet_shared.protocol.seal import PROBE_BIT, STREAM_ID_BYTES
from pacnet_shared.rules.seats import SEATS
from tests.bench import rig, web_load

ROOMS = 4
BROWSERS_A_ROOM = 2
VISITS_PER_S = 5
DATAGRAMS_PER_S = 20_000
STALLED = 200
# Spread out, or the limits on one address would keep most of them from getting in at all.
STALLED_PER_ADDRESS = 10
# Long enough for the clients' clocks to settle, and for the flood to get going.
SETTLE_S = 4


def junk(stream_prefixes):
    """A third is forged for streams in use, which costs the server a check of the tag."""
    dice = random.Random(1)
    for _ in range(300):
        sequence = dice.randrange(PROBE_BIT // 2, 2 * PROBE_BIT).to_bytes(4)
        forged = dice.choice(stream_prefixes) + sequence
        yield forged + dice.randbytes(dice.randint(9, 40))
        yield forged + dice.randbytes(DATAGRAM_BYTES - len(forged))
        yield dice.randbytes(dice.randint(1, DATAGRAM_BYTES))
        yield dice.randbytes(DATAGRAM_BYTES + 200)
        yield MAGIC + dice.randbytes(dice.randint(0, 300))
        yield b""


def pour_junk(address, stream_prefixes, seconds):
    """Returns how many were sent."""
    datagrams = itertools.cycle(list(junk(stream_prefixes)))
    sent, began_s = 0, time.monotonic()
    with socket.socket(type=socket.SOCK_DGRAM) as sock:
        while (elapsed_s := time.monotonic() - began_s) < seconds:
            for _ in range(int(elapsed_s * DATAGRAMS_PER_S) - sent):
                sock.sendto(next(datagrams), address)
                sent += 1
            time.sleep(0.001)
    return sent


def stall(address, number, context, download):
    """Goes quiet at once, or in a handshake, a hello, a request, a message or a download."""
    source = f"127.0.1.{1 + number // STALLED_PER_ADDRESS}"
    sock = socket.create_connection(address, timeout=10, source_address=(source, 0))
    if number % 6 == 1:
        sock.sendall(b"\x16\x03\x01\x02\x00\x01")
    elif number % 6 == 2:
        sock = context.wrap_socket(sock)
        sock.sendall(b"\x00\x40\x97")
    elif number % 6 == 3:
        sock.sendall(b"GET / HTTP/1.1\r\nHost")
    elif number % 6 == 4:
        sock.sendall(web_load.UPGRADE + web_load.HALF_A_MESSAGE)
    elif number % 6 == 5:
        sock.sendall(download)
    sock.setblocking(False)
    return sock


def is_held(sock):
    try:
        return bool(sock.recv(64))
    except (BlockingIOError, ssl.SSLWantReadError):
        return True
    except OSError:
        return False


def keep_stalling(address, seconds):
    """Each that the server sheds is replaced. Returns how many it shed, and the mean held."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    download = web_load.request_for(web_load.page_urls(address)[-1]) * 3
    until_s, held, shed, counts = time.monotonic() + seconds, {}, 0, []
    while time.monotonic() < until_s:
        for number in set(range(STALLED)).difference(held):
            with contextlib.suppress(OSError):
                held[number] = stall(address, number, context, download)
        time.sleep(0.1)
        for number in [number for number, sock in held.items() if not is_held(sock)]:
            held.pop(number).close()
            shed += 1
        counts.append(len(held))
    for sock in held.values():
        sock.close()
    return shed, sum(counts) / len(counts)


def play(swarm, seconds):
    until_s = time.monotonic() + seconds
    while time.monotonic() < until_s:
        swarm.turn()
    return swarm.totals()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    rig.add_program_option(parser)
    parser.add_argument("--seconds", type=int, default=30)
    options = parser.parse_args()
    rig.enter_own_network()
    rig.take_load_core()
    with rig.serving(options.bin) as server, ProcessPoolExecutor(3, get_context("spawn")) as pool:
        swarm = Swarm(CrowdNetwork(ROOMS * len(SEATS)), server.address)
        for _ in range(ROOMS):
            swarm.add_room(browsers=BROWSERS_A_ROOM)
        while not swarm.is_ready:
            swarm.turn()
        seals = [player.game.stream.seal for player in swarm.players]
        prefixes = [seal.seal_probe(b"")[:STREAM_ID_BYTES] for seal in seals]
        flood_s = SETTLE_S + options.seconds
        pouring = pool.submit(pour_junk, tuple(server.address), prefixes, flood_s)
        stalling = pool.submit(keep_stalling, tuple(server.address), flood_s)
        visiting = pool.submit(web_load.keep_visiting, tuple(server.address), flood_s, VISITS_PER_S)
        before, cpu_before_s = play(swarm, SETTLE_S), rig.cpu_s(server.pid)
        after, cpu_s = play(swarm, options.seconds), rig.cpu_s(server.pid) - cpu_before_s
        swarm.close()
        sent, (shed, mean_held) = pouring.result(), stalling.result()
        visits = visiting.result()
        status, complaints = server.status(), server.complaints()

    hertz = (after.ticks - before.ticks) / ROOMS / options.seconds
    inputs, late = after.inputs - before.inputs, after.late_inputs - before.late_inputs
    print(f"{sent / flood_s:.0f} junk datagrams a second; of {sent}, the server read and dropped")
    print(f"{status['dropped_datagrams']}. {mean_held:.0f} stalled connections held, {shed} shed.")
    print(f"Downloads of {visits.pop('bytes') / flood_s / 1e6:.0f} MB/s, by status: {dict(visits)}")
    print(f"Server CPU {cpu_s / options.seconds:.0%}; {hertz:.1f} Hz; {rig.lateness(status)}")
    print(f"{inputs} inputs in {ROOMS} games, {1 - late / inputs:.2%} on time")
    print(f"{after.desyncs} desyncs, {after.reconnects} reconnections", *complaints, sep="\n")
    flooded = sent / flood_s > 0.99 * DATAGRAMS_PER_S and mean_held > 0.9 * STALLED
    undisturbed = set(visits) == {200} and not (after.desyncs or after.reconnects or complaints)
    met = flooded and undisturbed and hertz > 0.99 * TICKS_PER_S and late <= inputs / 100
    print(f"{TICKS_PER_S} Hz and 99% of inputs on time, under the full flood: {rig.verdict(met)}")
    sys.exit(not met)


if __name__ == "__main__":
    main()
