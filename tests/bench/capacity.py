"""What a room costs the real server, beside a Pac-Man-shaped room on Colyseus.

    python -m tests.bench.capacity [PEER] [--bin DIR] [--rooms 100 500] [--repeat 3]

PEER is a folder whose `run.js` measures the Colyseus room and prints one line of JSON. The method
is the same for both: the server on core 0 and the load on core 1, a warm-up, then the server's CPU
time from /proc and the wire's bytes from the loopback counters. Their trials alternate, and each
figure is the median of its trials.
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.rules.seats import SEATS
from tests.bench import rig

CPU, WIRE, MEMORY = "cpu_us_per_room_s", "wire_both_ways_Bps", "rss_mib"
MOST_SHARES = {CPU: 0.5, WIRE: 0.4, MEMORY: 0.6}
MOST_LATE_MS = 8
# As far back as the server remembers how late its ticks were.
PUNCTUALITY_S = 60


def main():
    options = parse_options()
    rig.enter_own_network()
    fewest, most = min(options.rooms), max(options.rooms)
    loads = [(rooms, 0) for rooms in options.rooms]
    loads += [(fewest, options.spectators)] if options.spectators else []
    ours, theirs = {}, {}
    for load in loads:
        ours[load], theirs[load] = measure(options, *load)

    print(f"\n{'':44}{'pacnet':>9}{'peer':>9}{'ratio':>7}  target")
    for rooms in options.rooms:
        pair = ours[rooms, 0], theirs[rooms, 0]
        print_row(f"CPU, µs a room-second, {rooms} rooms", CPU, *pair)
        print_row(f"Wire bytes a player-second, {rooms} rooms", WIRE, *pair)
        if rooms == fewest:
            print_row(f"Resident MiB, {rooms} rooms", MEMORY, *pair)
    if options.spectators:
        pair = [one_spectator(each, fewest, options.spectators) for each in (ours, theirs)]
        print_row("CPU, µs a second, one more spectator", CPU, *pair)
    if options.punctuality:
        print_punctuality(options, most)


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("peer", nargs="?", type=Path, help="the peer's folder, after npm install")
    rig.add_program_option(parser)
    parser.add_argument("--rooms", type=int, nargs="+", default=[100, 500])
    parser.add_argument("--spectators", type=int, default=10, help="a room; 0 skips that row")
    parser.add_argument("--repeat", type=int, default=3)
    parser.add_argument("--warmup", type=int, default=5, help="seconds")
    parser.add_argument("--seconds", type=int, default=6, help="measured in each trial")
    parser.add_argument(
        "--punctuality",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="end by timing a minute of ticks with the most rooms",
    )
    return parser.parse_args()


def measure(options, rooms, spectators):
    ours, theirs = [], []
    for _ in range(options.repeat):
        ours.append(trial(options, rooms, spectators, options.seconds)[0])
        if options.peer:
            theirs.append(peer_trial(options, rooms, spectators))
    return medians("pacnet", ours), medians("peer", theirs)


def medians(name, trials):
    if not trials:
        return None
    figures = {
        key: value if isinstance(value, str) else round(median(each[key] for each in trials), 2)
        for key, value in trials[0].items()
        if key not in ("cpu_us_trials", "repeat")
    }
    figures["cpu_us_trials"] = [round(each[CPU]) for each in trials]
    print(name, json.dumps(figures), flush=True)
    return figures


def peer_trial(options, rooms, spectators):
    command = ["node", options.peer / "run.js", f"--rooms={rooms}", f"--spectators={spectators}"]
    command += [f"--warmup={options.warmup}", f"--seconds={options.seconds}", "--repeat=1"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def trial(options, rooms, spectators, seconds):
    """The figures, under the peer's names for them, and the server's status at the end."""
    end_s = options.warmup + seconds
    with (
        rig.serving(options.bin, "--max-rooms", rooms, "--trust", rig.HOST) as server,
        rig.swarming(options.bin, server, rooms, spectators, end_s + 30) as swarm,
    ):
        first, last = sample(server, swarm, options.warmup), sample(server, swarm, end_s)
        memory_mib, status = rig.resident_mib(server.pid), server.status()
        build = "compiled" if server.is_compiled else "plain"
        for line in server.complaints()[:5]:
            print(line, file=sys.stderr)
    rate = {key: (last[key] - first[key]) / (last["at_s"] - first["at_s"]) for key in first}
    if last["desyncs"] or last["reconnects"] or not rate["ticks"]:
        sys.exit(f"clients dropped, desynced or stood still: {last}")
    players, clients = rooms * len(SEATS), rooms * (len(SEATS) + spectators)
    figures = {
        "build": build,
        "rooms": rooms,
        "spectators": spectators,
        CPU: rate["server_cpu_s"] / rooms * 1e6,
        WIRE: rate["bytes"] / clients,
        MEMORY: memory_mib,
        "wire_packets_s": rate["packets"] / clients,
        "server_cpu_pct": rate["server_cpu_s"] * 100,
        "load_cpu_pct": rate["load_cpu_s"] * 100,
        "tick_hz": rate["ticks"] / rooms,
        "in_play_pct": rate["ticks_in_play"] / rate["ticks"] * 100,
        "inputs_s": rate["inputs"] / players,
        "late_inputs_pct": rate["late_inputs"] / rate["inputs"] * 100,
        "load_delayed_pct": rate["delayed_inputs"] / rate["inputs"] * 100,
        "by_udp_pct": sum(each["transport"] == "udp" for each in status["members"]) / clients * 100,
    }
    return figures, status


def sample(server, swarm, seconds):
    totals = swarm.totals_at(seconds)
    wire_bytes, packets = rig.loopback_counters()
    return totals | {
        "at_s": time.monotonic(),
        "server_cpu_s": rig.cpu_s(server.pid),
        "load_cpu_s": rig.cpu_s(swarm.pid),
        "bytes": wire_bytes,
        "packets": packets,
    }


def one_spectator(figures, rooms, spectators):
    without, watched = figures[rooms, 0], figures[rooms, spectators]
    return without and {CPU: (watched[CPU] - without[CPU]) / spectators}


def print_row(label, key, ours, theirs):
    row = f"{label:44}{ours[key]:9.1f}"
    if theirs:
        ratio, most = ours[key] / theirs[key], MOST_SHARES[key]
        row += f"{theirs[key]:9.1f}{ratio:7.2f}  {most} {rig.verdict(0 < ratio <= most)}"
    print(row, flush=True)


def print_punctuality(options, rooms):
    figures, status = trial(options, rooms, 0, PUNCTUALITY_S)
    holds = figures["tick_hz"] > 0.995 * TICKS_PER_S
    began, ended = (
        rig.verdict(holds and status[key]["p99"] <= MOST_LATE_MS)
        for key in ("tick_lateness_ms", "tick_finish_ms")
    )
    print(f"\n{rooms} rooms on one core for {PUNCTUALITY_S} s:")
    medians("pacnet", [figures])
    print(f"{figures['tick_hz']:.2f} Hz; {rig.lateness(status)}")
    print(f"{TICKS_PER_S} Hz and {MOST_LATE_MS} ms: {began} by beginnings, {ended} by ends")


if __name__ == "__main__":
    main()
