"""How long a player waits for the window, and what it costs while they do nothing.

    python -m tests.bench.startup [--runs N]

Needs Xvfb, xdotool and Linux's /proc. A wait runs from starting the process until the pixels are on
the display. Each run has a fresh settings and data folder, so solo play also makes its certificate.
CPU time includes the solo server's, and is the figure to go by on a busy machine.
"""

import argparse
import os
import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

from pacnet_client.render import palette
from tests.e2e.desktop import Desktop

IDLE_S = 10


def cpu_s(pid):
    """What the process and its running children have used so far."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    own_s = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    return own_s + sum(map(cpu_s, children))


def wait_s(desktop, *words):
    """Until the maze's dots are showing, which they do on the title and in play."""
    desktop.until(lambda: not desktop.pixels_of(palette.DOT))
    shutil.rmtree(desktop.folder / "data", ignore_errors=True)
    began = time.perf_counter()
    desktop.start(*words)
    desktop.until(lambda: desktop.pixels_of(palette.DOT) > 1500, every_s=0.02)
    took_s = time.perf_counter() - began, cpu_s(desktop.game.pid)
    desktop.stop()
    return took_s


def core_share(pid):
    before = cpu_s(pid)
    time.sleep(IDLE_S)
    return (cpu_s(pid) - before) / IDLE_S


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=7)
    runs = range(parser.parse_args().runs)
    print("| Wait | Median | Worst | CPU time | Budget |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, Desktop(Path(folder), (1280, 1024)) as desktop:
        for name, budget, results in (
            ("`pacnet` to the title", "0.7 s", [wait_s(desktop) for _ in runs]),
            ("`pacnet play` to the maze", "1.5 s", [wait_s(desktop, "play") for _ in runs]),
        ):
            times, cpu = zip(*results, strict=True)
            cells = " | ".join(f"{each:.2f} s" for each in (median(times), max(times), median(cpu)))
            print(f"| {name} | {cells} | {budget} |")

        print("\n| Left alone, at 1152x864 | Share of a core | Budget |\n|---|---|---|")
        desktop.start()
        desktop.focus()
        time.sleep(1)
        print(f"| Title, with its bot playing | {core_share(desktop.game.pid):.1%} | |")
        desktop.keys("Return")
        time.sleep(1)
        print(f"| Main menu | {core_share(desktop.game.pid):.1%} | 5% |")


if __name__ == "__main__":
    main()
