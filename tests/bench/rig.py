"""What the load benchmarks share: a private network, and processes to watch. Linux only."""

import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

from pacnet_client.online.address import Address
from pacnet_server.admin import channel

HOST = "127.0.0.1"
SERVER_CORE, LOAD_CORE = 0, 1
_INSIDE = "BENCH_HAS_OWN_NETWORK"


def add_program_option(parser, flag="--bin", what="where the pacnet-server and pacnet to run are"):
    parser.add_argument(
        flag,
        type=lambda text: Path(text).absolute(),
        default=Path(sys.executable).parent,
        metavar="DIR",
        help=f"{what} (default: beside this Python)",
    )


def enter_own_network():
    """Start again in a namespace with only a loopback, whose counters are then ours alone."""
    if _INSIDE not in os.environ:
        script = 'ip link set lo up && exec "$@"'
        command = ["unshare", "--net", "--map-root-user", "sh", "-c", script, "sh"]
        os.execvpe(
            "unshare", [*command, sys.executable, *sys.orig_argv[1:]], os.environ | {_INSIDE: "1"}
        )


@contextmanager
def losing(percent):
    """The loopback drops that share of all packets, TCP's too. It needs nftables."""
    if not percent:
        yield
        return
    rule = f"type filter hook input priority 0; numgen random mod 100 < {percent} drop"
    subprocess.run(["nft", f"table inet loss {{ chain in {{ {rule}; }}; }}"], check=True)
    try:
        yield
    finally:
        subprocess.run(["nft", "delete table inet loss"], check=True)


def loopback_counters():
    """Bytes and packets at the IP level, both ways together."""
    fields = Path("/proc/net/dev").read_text().split("lo:")[1].split()
    return int(fields[0]), int(fields[1])


def cpu_s(pid):
    """User and system time, of all threads."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def resident_mib(pid):
    return int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0]) / 1024


def take_load_core():
    os.sched_setaffinity(0, {LOAD_CORE})


@contextmanager
def pinned(core, command, **streams):
    process = subprocess.Popen(["taskset", "-c", str(core), *map(str, command)], **streams)
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.communicate(timeout=20)
        finally:
            process.kill()


class Server:
    def __init__(self, process, card, data, log):
        self.pid = process.pid
        self.address = Address(HOST, card.game_port)
        self._card = card
        self._data = data
        self._log = log

    def status(self):
        """With thousands connected this holds up a tick, so ask outside what is being timed."""
        return channel.ask(self._card, "status")

    def scores_saved(self):
        with closing(sqlite3.connect(self._data / "scores.db")) as scores:
            return scores.execute("SELECT count(*) FROM scores").fetchone()[0]

    def complaints(self):
        """Every line of the log but routine events."""
        return [line for line in self._log.read_text().splitlines() if " INFO " not in line[:32]]

    @property
    def is_compiled(self):
        return "pacnet_shared/hot__mypyc" in Path(f"/proc/{self.pid}/maps").read_text()


@contextmanager
def serving(programs, *flags):
    """The real server on a core of its own, with its defaults but for `flags`."""
    with tempfile.TemporaryDirectory() as scratch:
        data, log = Path(scratch, "data"), Path(scratch, "log")
        command = [programs / "pacnet-server", "--bind", HOST, "--port", 0, "--data-dir", data]
        with (
            log.open("w") as errors,
            pinned(SERVER_CORE, [*command, *flags], stdout=subprocess.DEVNULL, stderr=errors) as it,
        ):
            until_s = time.monotonic() + 60
            while not (cards := channel.running_servers(data)):
                if it.poll() is not None or time.monotonic() > until_s:
                    sys.exit(f"the server did not start:\n{log.read_text()}")
                time.sleep(0.1)
            yield Server(it, cards[0], data, log)


class SwarmProcess:
    def __init__(self, process):
        self.pid = process.pid
        self._lines = process.stdout
        if self._line() != "ready\n":
            sys.exit("the swarm did not say that it was ready")

    def totals_at(self, seconds):
        """Waits until the swarm has been playing for this long."""
        while (totals := json.loads(self._line()))["seconds"] < seconds:
            pass
        return totals

    def _line(self):
        return self._lines.readline() or sys.exit("the swarm has stopped")


@contextmanager
def swarming(programs, server, rooms, most_s, *flags):
    command = [programs / "pacnet", "swarm", server.address, "--rooms", rooms, "--json"]
    command += ["--scores", "--seconds", most_s, *flags]
    with pinned(LOAD_CORE, command, stdout=subprocess.PIPE, text=True) as process:
        yield SwarmProcess(process)


def lateness(status):
    began, ended = status["tick_lateness_ms"], status["tick_finish_ms"]
    return (
        f"99% of ticks began within {began['p99']} ms of their time (worst {began['max']}) "
        f"and ended within {ended['p99']} ms (median {ended['median']}, worst {ended['max']})"
    )


def verdict(met):
    return "met" if met else "MISSED"
