"""The web page in Chromium: how soon a visitor steers, what they download, frames and memory.

    python -m tests.bench.page [--runs N] [--seconds S]
    python -m tests.bench.page --minutes 20

A wait runs from opening a link with a name in it until the server has confirmed a key's press.
A frame is all that the page does in an animation frame: input, prediction, drawing and sending.
Frames are those of a ghost with four computer players, who changes direction four times a second.
With --minutes it measures memory instead, over that much play. That needs Linux's /proc.
"""

import argparse
import itertools
import re
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from pacnet_shared.rules.state import PLAY
from tests.browser import rig
from tests.browser.rig import PHONE, Tab
from tests.browser.world import World

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
KEYS = ("ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown")
# In bits a second, with the round trip in milliseconds.
LINES = {"Loopback": (0, 0), "50 Mbit/s, 30 ms": (50e6, 30), "20 Mbit/s, 60 ms": (20e6, 60)}

TIME_FRAMES = """() => {
    const request = window.plainRequest ??= requestAnimationFrame;
    window.frameTimes = [];
    window.requestAnimationFrame = (draw) => request((at) => {
        const began = performance.now();
        draw(at);
        frameTimes.push([at, performance.now() - began]);
    });
}"""


def wait_until_steering_s(device, url, bits_per_s, rtt_ms):
    tab = Tab(device)
    if bits_per_s:
        speeds = dict.fromkeys(("downloadThroughput", "uploadThroughput"), bits_per_s / 8)
        tab.devtools("Network.enable")
        tab.devtools("Network.emulateNetworkConditions", offline=False, latency=rtt_ms, **speeds)
    began_s = time.perf_counter()
    tab.open(url)
    rig.until(lambda: tab.seat is not None)
    tab.page.keyboard.down("ArrowRight")
    rig.until(lambda: tab.ask("session().game.stream.inputs_acknowledged"))
    took_s = time.perf_counter() - began_s
    tab.page.close()
    return took_s


def print_waits(world, server, runs):
    rooms = itertools.count()
    print(
        "| Line | First visit | Second visit | Downloaded | The second time |\n" + "|---" * 5 + "|"
    )
    for name, speed in LINES.items():
        rows = []
        for _ in range(runs):
            # An address each, as the server limits the rooms that one address may make.
            line, device = (
                world.line(server.port, f"127.0.1.{next(rooms) + 1}"),
                world.device(**LAPTOP),
            )
            rows.append([])
            for _ in range(2):
                url = f"http://127.0.0.1:{line.port}/#name=Ann&as=ghost&room=r{next(rooms)}"
                before = line.bytes_down
                rows[-1] += wait_until_steering_s(device, url, *speed), line.bytes_down - before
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


def seated_ghost(world, server, room, **device):
    tab = world.visit(f"{server.url}#name=Ann&as=blinky&room={room}", **device)
    rig.until(lambda: tab.seat is not None and tab.ask("session().state.phase") == PLAY)
    return tab


def print_frames(world, server, seconds):
    print("\n| Screen | CPU | Median | p99 | Worst | Frames a second |\n" + "|---" * 6 + "|")
    for room, (name, device) in enumerate({"1366x768": LAPTOP, "390x844 at 3x": PHONE}.items()):
        tab = seated_ghost(world, server, f"frames{room}", **device)
        for slowdown in (1, 4):
            tab.devtools("Emulation.setCPUThrottlingRate", rate=slowdown)
            tab.page.evaluate(TIME_FRAMES)
            steer(tab, seconds)
            starts_ms, costs_ms = zip(*tab.page.evaluate("frameTimes"), strict=True)
            rate_hz = 1000 * (len(starts_ms) - 1) / (starts_ms[-1] - starts_ms[0])
            figures = median(costs_ms), quantiles(costs_ms, n=100)[-1], max(costs_ms)
            cells = " | ".join(f"{ms:.1f} ms" for ms in figures)
            print(f"| {name} | {slowdown}x slower | {cells} | {rate_hz:.1f} |")
        tab.page.context.close()


def renderer_mib(chromium):
    processes = chromium.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    statuses = (Path(f"/proc/{p['id']}/status") for p in processes if p["type"] == "renderer")
    return max(int(re.search(r"VmRSS:\s+(\d+)", each.read_text())[1]) for each in statuses) / 1024


def print_memory(world, chromium, server, minutes):
    tab = seated_ghost(world, server, "memory", **LAPTOP)
    print(
        "| Minute | Process | JavaScript | Python's blocks | Canvases | Games |\n"
        + "|---" * 6
        + "|"
    )
    for minute in range(1, minutes + 1):
        for _ in range(12):
            steer(tab, 5)
            tab.run("session().ask.set_ready(True)")
        tab.devtools("HeapProfiler.collectGarbage")
        script_mib = tab.devtools("Runtime.getHeapUsage")["usedSize"] / 2**20
        blocks, games = tab.ask("__import__('sys').getallocatedblocks(), session().state.games")
        print(
            f"| {minute} | {renderer_mib(chromium):.0f} MiB | {script_mib:.1f} MiB | {blocks} "
            f"| {tab.canvas_count()} | {games} |",
            flush=True,
        )
    assert tab.ask("session().desyncs") == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=5, help="for each wait")
    parser.add_argument("--seconds", type=int, default=30, help="of play, for each row of frames")
    parser.add_argument("--minutes", type=int, default=0, help="measure memory instead")
    options = parser.parse_args()
    rig.prepare_runtime()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        chromium = rig.launch(playwright)
        with World(chromium, Path(folder)) as world:
            server = world.server()
            if options.minutes:
                print_memory(world, chromium, server, options.minutes)
                return
            if options.runs:
                print_waits(world, server, options.runs)
            if options.seconds:
                print_frames(world, server, options.seconds)


if __name__ == "__main__":
    main()
