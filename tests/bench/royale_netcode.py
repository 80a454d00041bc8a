"""Royale under lag. `python -m tests.bench.royale_netcode [MINUTES]` prints the table.

Eight of the netcode benchmark's people play, and every knock-out is judged on every screen.
"""

import sys
from math import dist

from pacnet_shared.rules.events import FELL
from pacnet_shared.rules.seats import pacman_seats
from pacnet_shared.rules.state import ACTIVE, OUT, PLAY, ROUND_OVER
from pacnet_shared.rules.timing import BITE_TICKS
from tests.bench.netcode import Trial
from tests.simulation import BAD

# Longer than an energizer holds him up, so he is in a catcher's grip or has a catch in his own.
GRIP_PASSES = 8


class RoyaleTrial(Trial):
    def __init__(self, line=BAD, people=8, seed=1):
        super().__init__([line] * people, seed, "royale", pacman_seats(people))
        self._last_shown = {}
        self._gripped = {}

    def _play_frame(self, screen):
        super()._play_frame(screen)
        frame = screen.frame
        if frame is None or not self._measuring:
            return
        state = frame.predicted
        shown = [_as_shown(pacman) for pacman in state.pacmen]
        level, before = self._last_shown.get(screen, (None, shown))
        self._last_shown[screen] = (state.games, state.level), shown
        if level != (state.games, state.level) or state.phase not in (PLAY, ROUND_OVER):
            return
        catchers = {event.seat: event.value for event in frame.events if event.kind == FELL}
        for pacman, was, now in zip(state.pacmen, before, shown, strict=True):
            self._compare(screen, pacman, was, now, catchers)

    def _compare(self, screen, pacman, was, now, catchers):
        counts, positions = self.counts, screen.frame.positions
        (was_status, was_big, _), (status, is_big, is_held) = was, now
        if (was_status, status) == (ACTIVE, OUT):
            counts["knock-outs"] += 1
            # With no word from the server there is no catcher to look at, which counts against us.
            catcher = catchers.get(pacman.seat)
            is_far = catcher is None or dist(positions[pacman.seat], positions[catcher]) > 8
            counts["far"] += is_far
            if pacman.seat == screen.seat:
                counts["own knock-outs"] += 1
                counts["own far"] += is_far
                held_tick = self._gripped.get(screen, 0)
                counts["grips fatal"] += screen.frame.predicted.tick <= held_tick + BITE_TICKS
        counts["undone"] += (was_status, status) == (OUT, ACTIVE)
        if pacman.seat == screen.seat and status == ACTIVE:
            counts["powers"] += is_big and not was_big
            counts["powers undone"] += was_big > 30 and not is_big
            # A grip that only moves by a few ticks is still that grip.
            tick = screen.frame.predicted.tick
            if is_held and tick > self._gripped.get(screen, 0) + BITE_TICKS:
                counts["grips"] += 1
            if is_held:
                self._gripped[screen] = tick


def _as_shown(pacman):
    is_held = pacman.stall_passes > GRIP_PASSES and not pacman.power_ticks
    return pacman.status, pacman.power_ticks, is_held


def main(minutes):
    trial = RoyaleTrial().measure(60 * minutes)
    counts, percent = trial.counts, trial.percent
    let_go = counts["grips"] - counts["grips fatal"]
    rows = {
        "Inputs applied on their stamped tick": f"{trial.on_time:.2f}%",
        "Another person's actor on its true pixel": f"{percent('person exact', 'person'):.1f}%",
        "Shown knock-outs undone, per 100": f"{percent('undone', 'knock-outs'):.1f}",
        "Catcher over 8 px away, per 100 shown": f"{percent('far', 'knock-outs'):.1f}",
        "The same on the victim's own screen": f"{percent('own far', 'own knock-outs'):.1f}",
        "Own Pac-Man held by a catcher and let go": f"{let_go} of {counts['grips']}",
        "Own energizers taken back": f"{counts['powers undone']} of {counts['powers']}",
        "Desyncs / checksums compared": f"{counts['desyncs']} / {counts['checks']}",
        "Knock-outs": str(counts["own knock-outs"]),
    }
    print(f"| {minutes:g} minutes | Eight people, 150 ms, 5% loss |\n|---|---|")
    for row, value in rows.items():
        print(f"| {row} | {value} |")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 30)
