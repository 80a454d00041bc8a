"""The web page in Chromium: how soon a visitor steers, what they download, frames and memory.

    python -m tests.bench.page [--runs N] [--seconds S] [--modes MODE ...]
    python -m tests.bench.page --minutes 20

A wait runs from opening a link with a name in it until the server has confirmed a key's press.
A frame is all that the page does in an animation frame: input, prediction, drawing and sending.
Between frames, a timer prepares sprites and sounds during the first seconds.
Its player asks for a ghost, and changes direction four times a second.
With --minutes it measures memory instead, over that much play. That needs Linux's /proc.
"""

import argparse
import itertools
import json
import re
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from pacnet_shared.rules.modes import MODES
from pacnet_shared.rules.state import PLAY
from tests.browser import rig
from tests.browser.rig import PHONE, Tab
from tests.browser.world import World

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
SCREENS = {"1366x768": LAPTOP, "390x844 at 3x": PHONE}
KEYS = ("ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown")
# Chromium spends most of a second of CPU on a new window of its own, whatever is then opened in it.
NEW_WINDOW_S = 2
LINES = {
    "Loopback": {},
    "50 Mbit/s, 30 ms": {"bits_per_s": 50e6, "rtt_s": 0.03},
    "20 Mbit/s, 60 ms": {"bits_per_s": 20e6, "rtt_s": 0.06},
}

COUNT_FRAMES = """() => {
    window.frameStarts = [];
    const count = (at) => frameStarts.push(at) && requestAnimationFrame(count);
    requestAnimationFrame(count);
}"""


def wait_until_steering_s(device, url):
    tab = Tab(device)
    time.sleep(NEW_WINDOW_S)
    began_s = time.perf_counter()
    tab.open(url)
    rig.until(lambda: tab.seat is not None)
    tab.page.keyboard.down("ArrowRight")
    rig.until(lambda: tab.ask("session().game.stream.inputs_acknowledged"))
    took_s = time.perf_counter() - began_s
    tab.page.close()
    return took_s


def print_waits(world, runs):
    server, rooms = world.server(), itertools.count()
    print(
        "| Line | First visit | Second visit | Downloaded | The second time |\n" + "|---" * 5 + "|"
    )
    for name, speed in LINES.items():
        rows = []
        for _ in range(runs):
            # An address each, as the server limits the rooms that one address may make.
            line, device = (
                world.line(server.port, f"127.0.1.{next(rooms) + 1}", **speed),
                world.device(**LAPTOP),
            )
            rows.append([])
            for _ in range(2):
                url = f"http://127.0.0.1:{line.port}/#name=Ann&as=ghost&room=r{next(rooms)}"
                before = line.bytes_down
                rows[-1] += wait_until_steering_s(device, url), line.bytes_down - before
            device.close()
        first_s, first_bytes, second_s, second_bytes = map(median, zip(*rows, strict=True))
        print(
            f"| {name} | {first_s:.1f} s | {second_s:.1f} s "
            f"| {first_bytes / 1e6:.2f} MB | {second_bytes / 1e3:.0f} kB |"
        )


def steer(tab, seconds):
    until_s = time.perf_counter() + seconds
    for key in itertools.cycle(KEYS):
        if time.perf_counter() > until_s:
            return
        tab.page.keyboard.press(key, delay=240)


def seated_ghost(world, server, **device):
    tab = world.visit(f"{server.url}#name=Ann&as=ghost", **device)
    rig.until(lambda: tab.seat is not None and tab.ask("session().state.phase") == PLAY)
    return tab


def frame_costs_ms(chromium, tab, seconds):
    """The main thread's CPU time in each animation frame, and in each timer between them."""
    chromium.start_tracing(page=tab.page, categories=["devtools.timeline"])
    steer(tab, seconds)
    events = json.loads(chromium.stop_tracing())["traceEvents"]
    return (
        [e["tdur"] / 1000 for e in events if e["name"] == name and "tdur" in e]
        for name in ("FireAnimationFrame", "TimerFire")
    )


def throttled_rate_hz(tab, seconds):
    tab.devtools("Emulation.setCPUThrottlingRate", rate=4)
    tab.page.evaluate(COUNT_FRAMES)
    steer(tab, seconds)
    starts_ms = tab.page.evaluate("frameStarts")
    return 1000 * (len(starts_ms) - 1) / (starts_ms[-1] - starts_ms[0])


def print_frames(world, chromium, seconds, modes):
    print("\n| Screen | Game | Median | p99 | Worst | Worst between | Rate, CPU 4x slower |")
    print("|---" * 7 + "|")
    for mode, (screen, device) in itertools.product(modes, SCREENS.items()):
        server = world.server("--mode", mode)
        if mode == "versus":
            # It needs a second player, and a ghost's limited sight is the most to draw.
            world.bot(server)
        tab = seated_ghost(world, server, **device)
        costs_ms, between_ms = frame_costs_ms(chromium, tab, seconds)
        figures = median(costs_ms), quantiles(costs_ms, n=100)[-1], max(costs_ms), max(between_ms)
        cells = " | ".join(f"{ms:.1f} ms" for ms in figures)
        print(
            f"| {screen} | {mode} | {cells} | {throttled_rate_hz(tab, seconds):.1f} |", flush=True
        )
        world.close()


def renderer_mib(chromium):
    processes = chromium.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    statuses = (Path(f"/proc/{p['id']}/status") for p in processes if p["type"] == "renderer")
    return max(int(re.search(r"VmRSS:\s+(\d+)", each.read_text())[1]) for each in statuses) / 1024


def print_memory(world, chromium, minutes):
    tab = seated_ghost(world, world.server(), **LAPTOP)
    print(
        "| Minute | Process | JavaScript | Python's heap | Python's objects | Canvases | Games |\n"
        + "|---" * 7
        + "|"
    )
    for minute in range(1, minutes + 1):
        for _ in range(12):
            steer(tab, 5)
            tab.run("session().ask.set_ready(True)")
        tab.devtools("HeapProfiler.collectGarbage")
        script_mib = tab.devtools("Runtime.getHeapUsage")["usedSize"] / 2**20
        tab.run("import gc, pyodide_js")
        heap_mib = tab.ask("pyodide_js._module.HEAPU8.length") / 2**20
        objects, games = tab.ask("len(gc.get_objects()), session().state.games")
        print(
            f"| {minute} | {renderer_mib(chromium):.0f} MiB | {script_mib:.1f} MiB "
            f"| {heap_mib:.0f} MiB | {objects} | {tab.canvas_count()} | {games} |",
            flush=True,
        )
    assert tab.ask("session().desyncs") == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=5, help="for each wait")
    parser.add_argument("--seconds", type=int, default=30, help="of play, for each row of frames")
    parser.add_argument("--minutes", type=int, default=0, help="measure memory instead")
    parser.add_argument("--modes", nargs="+", default=list(MODES), help="for the frames")
    options = parser.parse_args()
    rig.prepare_runtime()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        chromium = rig.launch(playwright)
        with World(chromium, Path(folder)) as world:
            if options.minutes:
                print_memory(world, chromium, options.minutes)
                return
            if options.runs:
                print_waits(world, options.runs)
                world.close()
            if options.seconds:
                print_frames(world, chromium, options.seconds, options.modes)


if __name__ == "__main__":
    main()
