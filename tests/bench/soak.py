"""A long run with people coming and going: any desync, logged fault or growth in memory fails it.

    python -m tests.bench.soak [--bin DIR] [--minutes 20] [--rooms 100]

The first quarter is the warm-up.
"""

import argparse
import random
import sys
import time
from collections import Counter
from multiprocessing import get_context

from pacnet_client.commands.swarm.network import CrowdNetwork
from pacnet_client.commands.swarm.players import Swarm, Unwelcome
from pacnet_client.online.session import Status
from pacnet_shared.rules.seats import SEATS
from tests.bench import rig, web_load

CHANGES_PER_S = 5
BROWSERS_A_ROOM = 2
VISITS_PER_S = 1
SAMPLE_EVERY_S = 5
MOST_GROWTH = 0.05


def leave(swarm, player):
    """Whoever comes in their place joins in mid-game, and checks its checksums from there."""
    swarm.remove(player)
    swarm.add(player.role._replace(follows=True))


def vanish(swarm, player):
    """With no goodbye, so the server keeps the seat for a while."""
    player.connection.hang_up()
    leave(swarm, player)


def drop_and_return(swarm, player):
    player.connection.hang_up()


def end_room(swarm, player):
    for each in [each for each in swarm.players if each.role.room == player.role.room]:
        swarm.remove(each)
    swarm.add_room(spectators=1, browsers=BROWSERS_A_ROOM)


CHANGES = {leave: 12, vanish: 2, drop_and_return: 5, end_room: 1}


def soak(server, swarm, seconds):
    """Returns the samples of the server's memory, and how many of each change were made."""
    dice, made, samples_mib = random.Random(1), Counter(), []
    change_s = began_s = time.monotonic()
    while (now_s := time.monotonic()) < began_s + seconds:
        swarm.turn()
        if now_s >= change_s and swarm.is_ready:
            change_s += 1 / CHANGES_PER_S
            guests = [each for each in swarm.players if not each.role.owns]
            [change] = dice.choices(list(CHANGES), list(CHANGES.values()))
            change(swarm, dice.choice([g for g in guests if g.status is Status.CONNECTED]))
            made[change.__name__] += 1
        if now_s >= began_s + SAMPLE_EVERY_S * len(samples_mib):
            samples_mib.append(rig.resident_mib(server.pid))
            if len(samples_mib) % (60 // SAMPLE_EVERY_S) == 1:
                print(f"{(now_s - began_s) / 60:3.0f} min {samples_mib[-1]:6.1f} MiB", flush=True)
    return samples_mib, made


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    rig.add_program_option(parser)
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--rooms", type=int, default=100)
    options = parser.parse_args()
    rig.enter_own_network()
    rig.take_load_core()
    # A room lingers while it keeps a seat for someone who has vanished.
    flags = ["--max-rooms", options.rooms + 100, "--trust", rig.HOST]
    with rig.serving(options.bin, *flags) as server, get_context("spawn").Pool(1) as pool:
        load = (tuple(server.address), 60 * options.minutes, VISITS_PER_S)
        visiting = pool.apply_async(web_load.keep_visiting, load)
        swarm = Swarm(CrowdNetwork(2 * options.rooms * len(SEATS)), server.address)
        for _ in range(options.rooms):
            swarm.add_room(spectators=1, browsers=BROWSERS_A_ROOM)
        try:
            samples_mib, made = soak(server, swarm, 60 * options.minutes)
        except Unwelcome as why:
            sys.exit("\n".join([f"someone could not get in: {why}", *server.complaints()[-10:]]))
        totals, status = swarm.totals(), server.status()
        swarm.close()
        visits, complaints = visiting.get(), server.complaints()

    warm_mib = samples_mib[len(samples_mib) // 4 :]
    growth = max(warm_mib) / warm_mib[0] - 1
    faults = [line for line in complaints if " WARNING overloaded " not in line]
    print(", ".join(f"{name.replace('_', ' ')}: {count}" for name, count in made.items()))
    print(totals)
    print(f"{visits.pop('bytes') / 1e9:.1f} GB downloaded, by status: {dict(visits)}")
    print(f"In the last minute, {rig.lateness(status)}; {status['skipped_ticks']} skipped in all")
    print(
        f"Memory after warm-up: {warm_mib[0]:.1f} MiB, at most {max(warm_mib):.1f} ({growth:+.1%})"
    )
    print(f"{totals.desyncs} desyncs, {len(faults)} logged faults", *faults[:10], sep="\n")
    met = totals.ticks and not totals.desyncs and not faults and growth <= MOST_GROWTH
    met = met and set(visits) == {200}
    print(f"No desync, no fault, memory within {MOST_GROWTH:.0%}: {rig.verdict(met)}")
    sys.exit(not met)


if __name__ == "__main__":
    main()
