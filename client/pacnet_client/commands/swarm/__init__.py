"""`pacnet swarm`: a load test for a host's own server."""

import argparse
import gc
import json
import math
import os
import signal
import sys
from dataclasses import asdict
from itertools import cycle, islice
from time import perf_counter
from typing import Final

from pacnet_client.commands.swarm.network import CrowdNetwork
from pacnet_client.commands.swarm.players import EVENING, FULL_ROOM, Swarm, Totals, Unwelcome
from pacnet_client.online import failures
from pacnet_client.online.address import parse_address
from pacnet_shared.errors import PacnetError
from pacnet_shared.protocol import messages as m

_PROGRESS_EVERY_S: Final = 2.0


def run(args: argparse.Namespace) -> int:
    address = parse_address(args.address)
    parties = list(islice(cycle(EVENING if args.evening else [FULL_ROOM]), args.rooms))
    connections = sum(party.players + args.spectators for party in parties)
    network = CrowdNetwork(connections)
    swarm = Swarm(network, address, os.environ.get("PACNET_PASSWORD"), args.scores)
    for number, party in enumerate(parties):
        # Half of an odd party is rounded down and up in turn.
        half = (party.players + number // len(EVENING) % 2) // 2
        swarm.add_room(args.spectators, half if args.evening else args.browsers, party)
    stopped: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, _: stopped.append(number))
    try:
        _seat_everyone(swarm, connections, stopped)
        if not stopped:
            print("ready", flush=True)
            _play(swarm, args, stopped)
    except Unwelcome as unwelcome:
        raise PacnetError(_explain(unwelcome.failure, swarm, args.rooms)) from None
    finally:
        swarm.close()
    return 0


def _seat_everyone(swarm: Swarm, connections: int, stopped: list[int]) -> None:
    report_s = perf_counter() + _PROGRESS_EVERY_S
    while not (swarm.is_ready or stopped):
        swarm.turn()
        if perf_counter() >= report_s:
            report_s = perf_counter() + _PROGRESS_EVERY_S
            print(f"{len(swarm.players)} of {connections} connections so far", file=sys.stderr)
            # A full collection of thousands of connections would stop them all for a while.
            gc.freeze()
    gc.freeze()


def _play(swarm: Swarm, args: argparse.Namespace, stopped: list[int]) -> None:
    began_s, before = perf_counter(), asdict(swarm.totals())

    def since_ready() -> Totals:
        return Totals(**{key: now - before[key] for key, now in asdict(swarm.totals()).items()})

    def print_json() -> None:
        seconds = round(perf_counter() - began_s, 3)
        print(json.dumps({"seconds": seconds, **asdict(since_ready())}), flush=True)

    report_s = began_s + 1
    while not stopped and perf_counter() - began_s < (args.seconds or math.inf):
        swarm.turn()
        if args.json and perf_counter() >= report_s:
            report_s += 1
            print_json()
    if args.json:
        print_json()
    else:
        print(_summary(since_ready(), args.rooms, perf_counter() - began_s))


def _summary(counts: Totals, rooms: int, seconds: float) -> str:
    lines = [
        f"{rooms} rooms for {seconds:.1f} s: {counts.ticks / rooms / seconds:.1f} ticks a second, "
        f"{counts.ticks_in_play / max(counts.ticks, 1):.0%} of them in play",
        f"{counts.inputs} inputs, {counts.late_inputs} late; {counts.desyncs} desyncs; "
        f"{counts.reconnects} reconnections; {counts.restarts} games restarted",
    ]
    if counts.delayed_inputs > counts.inputs // 100:
        lines.append(
            "The swarm itself fell behind, so these figures are unfair to the server. "
            "Split the rooms among several swarms."
        )
    return "\n".join(lines)


def _explain(failure: failures.Failure, swarm: Swarm, rooms: int) -> str:
    if failure.reason == m.WRONG_PASSWORD:
        return f"{failure.text} Put it in PACNET_PASSWORD."
    got_in = any(player.welcome for player in swarm.players)
    if got_in and failure.reason in (failures.NOT_PACNET, failures.TIMED_OUT):
        return (
            f"the server stopped taking connections at about {len(swarm.players)}. Start it with "
            "--trust and this computer's address. If you did, it or this computer is overloaded: "
            "try fewer rooms."
        )
    if got_in and failure.reason in (m.NO_ENTRY, m.TURNED_AWAY):
        cause = failure.text.partition(". ")[0]
        return (
            f'the server refused part of the swarm: "{cause}". Start it with --trust and this '
            f"computer's address, and --max-rooms {rooms} or more."
        )
    return failure.text
