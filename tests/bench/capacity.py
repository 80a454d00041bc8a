"""What a room costs the real server, beside a Pac-Man-shaped room on Colyseus.

    python -m tests.bench.capacity [PEER] [--bin DIR] [--plain-bin DIR] [--only NAME ...]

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
from typing import NamedTuple

from tests.bench import rig

CPU, WIRE, MEMORY = "cpu_us_per_room_s", "wire_both_ways_Bps", "rss_mib"
# Random players' games take about this long, so a trial has its share of scores and restarts.
# It is also as far back as the server remembers how late its ticks were.
GAME_S = 60
# The peer's games never end.
PEER_S = 10


class Load(NamedTuple):
    title: str
    rooms: int
    # For each figure: the most that it may be, as a share of the peer's.
    targets: dict
    spectators: int = 0
    swarm_flags: tuple = ()
    is_plain: bool = False
    loss_pct: int = 0


EVENING = Load("100 rooms of an evening", 100, {CPU: None}, 0, ("--evening",), loss_pct=2)
LOADS = {
    "100": Load("100 rooms", 100, {CPU: 0.33, WIRE: 0.23, MEMORY: 0.6}),
    "plain": Load("100 rooms, plain Python", 100, {CPU: 0.9}, is_plain=True),
    "websockets": Load("100 rooms, WebSockets", 100, {CPU: 0.7, WIRE: None}, 0, ("--browsers", 5)),
    "evening": EVENING,
    "watched": Load("100 rooms, 10 spectators each", 100, {CPU: None}, spectators=10),
    "300": Load("300 rooms", 300, {CPU: 0.33, WIRE: 0.23}),
    "full-evening": EVENING._replace(title="300 rooms of an evening", rooms=300),
}
LABELS = {CPU: "CPU, µs a room-second", WIRE: "wire bytes a player-second", MEMORY: "resident MiB"}


def main():
    options = parse_options()
    rig.enter_own_network()
    loads = [load for name, load in LOADS.items() if name in options.only]
    ours, theirs = measure(options, loads)
    print(f"\n{'':58}{'pacnet':>9}{'peer':>9}{'ratio':>7}  target")
    for load, figures in zip(loads, ours, strict=True):
        # The peer has nothing like an evening.
        peers = None if load.loss_pct else theirs.get((load.rooms, load.spectators))
        for key in load.targets:
            print_row(load, key, figures, peers)


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("peer", nargs="?", type=Path, help="the peer's folder, after npm install")
    rig.add_program_option(parser)
    rig.add_program_option(parser, "--plain-bin", "the same for the row in plain Python")
    names = list(LOADS)
    parser.add_argument("--only", nargs="+", choices=names, default=names, metavar="NAME")
    parser.add_argument("--repeat", type=int, default=3)
    parser.add_argument("--warmup", type=int, default=5, help="seconds")
    parser.add_argument("--seconds", type=int, default=GAME_S, help="measured in each trial")
    return parser.parse_args()


def measure(options, loads):
    """Our figures for each load, and the peer's by rooms and spectators."""
    ours, theirs = [[] for _ in loads], {}
    for turn in range(options.repeat):
        for load, trials in zip(loads, ours, strict=True):
            trials.append(trial(options, load))
            size = load.rooms, load.spectators
            if options.peer and not load.loss_pct and len(theirs.setdefault(size, [])) == turn:
                theirs[size].append(peer_trial(options, *size))
    return (
        [medians(load.title, trials) for load, trials in zip(loads, ours, strict=True)],
        {size: medians("peer", trials) for size, trials in theirs.items()},
    )


def medians(name, trials):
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
    command += [f"--warmup={options.warmup}", f"--seconds={PEER_S}", "--repeat=1"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def trial(options, load):
    """The figures, under the peer's names for them."""
    end_s, rooms = options.warmup + options.seconds, load.rooms
    programs = options.plain_bin if load.is_plain else options.bin
    flags = ["--spectators", load.spectators, *load.swarm_flags]
    with (
        rig.serving(programs, "--max-rooms", rooms, "--trust", rig.HOST) as server,
        rig.swarming(options.bin, server, rooms, end_s + 30, *flags) as swarm,
        rig.losing(load.loss_pct),
    ):
        first, last = sample(server, swarm, options.warmup), sample(server, swarm, end_s)
        memory_mib, status = rig.resident_mib(server.pid), server.status()
        build = "compiled" if server.is_compiled else "plain"
        scores_saved = server.scores_saved()
        for line in server.complaints()[:5]:
            print(line, file=sys.stderr)
    rate = {key: (last[key] - first[key]) / (last["at_s"] - first["at_s"]) for key in first}
    if last["desyncs"] or last["reconnects"] or not rate["ticks"]:
        sys.exit(f"clients dropped, desynced or stood still: {last}")
    if rate["delayed_inputs"] > rate["inputs"] / 100:
        print(f"{load.title}: the swarm fell behind, so this trial is unsound", file=sys.stderr)
    clients = len(status["members"])
    players = clients - rooms * load.spectators
    return {
        "build": build,
        "rooms": rooms,
        "scores_saved": scores_saved,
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
        "tick_begins_p99_ms": status["tick_lateness_ms"]["p99"],
        "tick_ends_p99_ms": status["tick_finish_ms"]["p99"],
    }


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


def print_row(load, key, ours, theirs):
    row = f"{f'{load.title}: {LABELS[key]}':58}{ours[key]:9.1f}"
    if theirs:
        ratio, most = round(ours[key] / theirs[key], 2), load.targets[key]
        row += f"{theirs[key]:9.1f}{ratio:7.2f}"
        row += f"  {most} {rig.verdict(0 < ratio <= most)}" if most else ""
    print(row, flush=True)


if __name__ == "__main__":
    main()
