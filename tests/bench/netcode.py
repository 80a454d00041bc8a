"""How local does the game feel? `python -m tests.bench.netcode [MINUTES]` prints the tables.

The real hub and sessions play in simulated time. Each person picks a way at each junction from
what their own screen shows, and presses it 0-250 ms before getting there, or as their
`Habits` say.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from math import dist
from statistics import median

from pacnet_client.online.smoothing import positions_of
from pacnet_shared.geometry import DIRECTIONS, RELEASED, opposite, px_past_centre
from pacnet_shared.rules.seats import PACMAN, SEATS, is_pacman
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.state import ACTIVE, DYING, LOBBY, PLAY, ROAMING
from tests.simulation import AWFUL, BAD, BURSTY, GOOD, WIFI, World

GOOD_TCP, WIFI_TCP, BAD_TCP = (replace(line, has_udp=False) for line in (GOOD, WIFI, BAD))
LINES = {"Good": GOOD, "Wi-Fi": WIFI, "Bad": BAD, "Awful": AWFUL}
TCP_LINES = {"Good, TCP": GOOD_TCP, "Wi-Fi, TCP": WIFI_TCP, "Bad, TCP": BAD_TCP}
# Of turns, once taken. The rest are held until the next.
RELEASED_SHARE = 0.4
WARM_UP_S = 4


@dataclass(frozen=True)
class Habits:
    # A turn is pressed up to this long before its junction.
    earliest_press_ticks: float = 15
    # Of junctions, where the way is picked at random.
    whim_share: float = 0.25


USUAL = Habits()
LAST_MOMENT = Habits(earliest_press_ticks=5)

# Other lines and other people, to show that nothing rests on the usual ones.
VARIATIONS = {
    "Holds of 60 ms every 0.7 s": ([replace(WIFI, hold_ms=60, hold_every_s=0.7)] * 5, USUAL),
    "Holds of 200 ms every 4 s": ([replace(WIFI, hold_ms=200, hold_every_s=4)] * 5, USUAL),
    "Holds of 120 ms every 8 s": ([replace(WIFI, hold_every_s=8)] * 5, USUAL),
    "Wi-Fi with no loss": ([replace(WIFI, loss=0)] * 5, USUAL),
    "Wi-Fi with no loss, TCP": ([replace(WIFI_TCP, loss=0)] * 5, USUAL),
    "Holds of 200 ms every 4 s, TCP": ([replace(WIFI_TCP, hold_ms=200, hold_every_s=4)] * 5, USUAL),
    "Only Blinky on Wi-Fi": ([GOOD, WIFI, GOOD, GOOD, GOOD], USUAL),
    "Bad, 0-83 ms early, every way at random": ([BAD] * 5, Habits(5, whim_share=1)),
    "Bad, pressing at the junction, half at random": ([BAD] * 5, Habits(-1, whim_share=0.5)),
}


class Person:
    """Ghosts mostly chase; Pac-Man mostly keeps away, and reverses when a ghost is upon him."""

    def __init__(self, random, habits=USUAL):
        self.random = random
        self.habits = habits
        self.turning = None
        self.reversed_tick = 0
        self.will_release = False

    def choose(self, state, seat):
        """A direction to press now, or None."""
        actor, maze = state.actor(seat), state.maze
        if state.phase != PLAY or getattr(actor, "place", ROAMING) != ROAMING or not actor.tile:
            self.turning = None
            return None
        heading = actor.heading
        if self.will_release and actor.stick == heading:
            self.will_release = False
            return RELEASED
        if is_pacman(seat) and self._is_cornered(state, actor):
            self.turning, self.reversed_tick = None, state.tick
            return opposite(heading)
        tile, to_go_px = actor.tile, -px_past_centre(actor.x, actor.y, heading)
        if to_go_px < 0:
            tile, to_go_px = maze.neighbour(tile, heading), to_go_px + 8
        while maze.exits[tile] == 1 << heading | 1 << opposite(heading):
            tile, to_go_px = maze.neighbour(tile, heading), to_go_px + 8
        if self.turning is None or self.turning[:2] != (tile, heading):
            ways = [d for d in DIRECTIONS if maze.exits[tile] >> d & 1 and d != opposite(heading)]
            if not ways:
                return None
            early_ticks = self.random.uniform(0, self.habits.earliest_press_ticks)
            self.turning = (tile, heading, self._pick(state, seat, tile, ways), early_ticks)
        _, _, way, early_ticks = self.turning
        # At about a pixel a tick. Going straight on needs a press only to cancel an older one.
        unwanted = actor.stick != way and maze.exits[tile] >> actor.stick & 1
        needed = way != heading or unwanted
        if not needed or to_go_px > early_ticks + 1 or way == actor.stick:
            return None
        self.will_release = self.random.random() < RELEASED_SHARE
        return way

    def _pick(self, state, seat, tile, ways):
        if self.random.random() < self.habits.whim_share:
            return self.random.choice(ways)
        maze = state.maze
        actor = state.actor(seat)
        prey = [each for each in state.pacmen if each is not actor and each.status == ACTIVE]
        if is_pacman(seat):
            prey = [each for each in prey if actor.power_ticks and not each.power_ticks]
        if prey:
            return min(ways, key=lambda way: _steps_to(state, maze.neighbour(tile, way), prey))
        threats = _threats(state, actor)
        return max(ways, key=lambda way: _steps_to(state, maze.neighbour(tile, way), threats))

    def _is_cornered(self, state, pacman):
        ahead, threats = state.maze.neighbour(pacman.tile, pacman.heading), _threats(state, pacman)
        closing = _steps_to(state, ahead, threats) < _steps_to(state, pacman.tile, threats) <= 3
        # A chance each frame stands for his reaction time.
        return closing and state.tick - self.reversed_tick > 45 and self.random.random() < 0.15


def _threats(state, pacman):
    bigger = [each for each in state.pacmen if each.power_ticks and state.is_prey(pacman)]
    return [ghost for ghost in state.ghosts if not ghost.blue] + bigger


def _steps_to(state, tile, actors):
    steps = state.maze.distances_to(tile)
    return min((steps[actor.tile] for actor in actors), default=99)


class Trial:
    """People play on these lines, Pac-Man first, and their screens are held against the server."""

    def __init__(self, lines, seed=1, mode="classic", seats=SEATS, habits=USUAL):
        self.world = world = World(seed, Settings(mode=mode, lives=9))
        self.counts = Counter()
        # By screen: its frames of other people's actors, and how many were on the true pixel.
        self.seen, self.seen_exact = Counter(), Counter()
        self.leads = {}
        self._truth = {}
        self._guesses = []
        self._catches = {}
        self._freezes = {}
        self._pacman_saw = {}
        self._people = {}
        self._measuring = False
        self.screens = [
            world.join(f"P{seat}", seat, line=line, wait=False)
            for seat, line in zip(seats, lines, strict=False)
        ]
        for screen in self.screens:
            self._people[screen] = Person(world.random, habits)
            self.leads[screen] = []
            screen.on_frame = self._play_frame
        world.on_tick = self._note_truth

    def measure(self, seconds):
        self.world.run(WARM_UP_S)
        before = [(each.session.inputs, each.session.late_inputs) for each in self.screens]
        self._measuring = True
        self.world.run(seconds)
        self._measuring = False
        self.inputs = [
            each.session.inputs - was[0] for each, was in zip(self.screens, before, strict=True)
        ]
        self.late = [
            each.session.late_inputs - was[1]
            for each, was in zip(self.screens, before, strict=True)
        ]
        self._people = dict.fromkeys(self._people)
        self.world.run(2)
        self._judge()
        return self

    def _note_truth(self):
        if not self.world.hub.rooms.by_name:
            return
        state = self.world.room().state
        self._truth[state.tick] = (positions_of(state), state.phase == PLAY)
        if self._measuring:
            self.counts["play ticks"] += state.phase == PLAY
            if state.phase == DYING and state.phase_ticks == 0:
                self._catches[state.tick] = state.hit_seat
        if state.phase == LOBBY and state.games:
            self.screens[0].session.ask.new_game()
            for screen in self.screens:
                screen.session.ask.set_ready(True)

    def _play_frame(self, screen):
        session, now_s = screen.session, screen.clock()
        if not screen.is_connected:
            # As a real client would. On the worst line, TCP stalls that long every few hours.
            screen.connect()
        person, last = self._people[screen], screen.frame
        pressed = None
        if person and last and session.own_players and last.predicted.driven_by(screen.player):
            seat = last.predicted.driven_by(screen.player).seat
            pressed = person.choose(last.predicted, seat)
            if pressed is not None:
                inputs = session.inputs
                screen.steer(pressed)
                pressed = pressed if session.inputs > inputs else None
        frame = screen.frame = session.frame(now_s)
        if frame is None or not session.own_players:
            return
        state = frame.predicted
        lead = session.game.stream.present(now_s) - self.world.now_s * 60
        self.leads[screen].append((self.world.now_s, lead))
        if not self._measuring:
            return
        if pressed in DIRECTIONS and state.actor(seat).driver == screen.player:
            self.counts["presses"] += 1
            self.counts["presses shown"] += state.actor(seat).stick == pressed
        others = [
            (each.seat, bool(each.driver))
            for each in state.actors()
            if each.driver != screen.player and getattr(each, "status", ACTIVE) == ACTIVE
        ]
        self._guesses.append((screen, state.tick, positions_of(state), others))
        if state.pacman.driver == screen.player:
            self._pacman_saw.setdefault(state.tick, frame.positions)
        if state.phase == DYING and frame.confirmed.phase != DYING:
            self._freezes.setdefault(screen, set()).add(state.tick - state.phase_ticks)

    def _judge(self):
        counts = self.counts
        for screen, tick, guessed, others in self._guesses:
            true, in_play = self._truth[tick]
            for seat, is_person in others if in_play else ():
                kind = "person" if is_person else "computer"
                counts[kind] += 1
                counts[f"{kind} exact"] += guessed[seat] == true[seat]
                self.seen[screen] += is_person
                self.seen_exact[screen] += is_person and guessed[seat] == true[seat]
        for tick, seat in self._catches.items():
            # His first frame after that tick. The tick's own are still on their way to it.
            saw = self._pacman_saw.get(tick + 1) or self._pacman_saw.get(tick + 2)
            if saw is not None:
                counts["catches"] += 1
                counts["far catches"] += dist(saw[PACMAN], saw[seat]) > 8 + 1e-9
        # A catch that only moves by a few ticks is still that catch.
        counts["undone freezes"] = max(
            (
                sum(not any(tick + off in self._catches for off in range(-30, 6)) for tick in ticks)
                for ticks in self._freezes.values()
            ),
            default=0,
        )
        counts["inputs"], counts["late"] = sum(self.inputs), sum(self.late)
        served = self.world.room().relay.streams
        streams = [each.session.game.stream for each in self.screens]
        counts["lost"] = sum(s.inputs_acknowledged + len(s.unacknowledged) for s in streams)
        counts["lost"] -= sum(each.inputs_had for each in served)
        counts["desyncs"] = sum(each.session.desyncs for each in self.screens)
        counts["checks"] = sum(each.session.game.follower.predictor.checks for each in self.screens)

    def percent(self, part, whole):
        return 100 * self.counts[part] / self.counts[whole]

    @property
    def on_time(self):
        return 100 - self.percent("late", "inputs")

    @property
    def exact_on_worst_screen(self):
        return min(100 * self.seen_exact[each] / self.seen[each] for each in self.screens)


def settling_s(line, seed):
    """The longest that any of five leads takes to reach the band in which it then stays.

    The band is what the lead covers from 10 s to 20 s later, and a tick either side.
    """
    trial = Trial([line] * 5, seed)
    world = trial.world
    world.run(22)
    doubled_s = world.now_s
    for screen in trial.screens:
        screen.line = replace(line, rtt_ms=2 * line.rtt_ms)
    world.run(20)
    times = [0.0, 0.0]
    for leads in trial.leads.values():
        for index, from_s in enumerate((leads[0][0], doubled_s)):
            steady = [lead for at_s, lead in leads if 10 < at_s - from_s < 20]
            low, high = min(steady) - 1, max(steady) + 1
            inside_s = next(at_s for at_s, lead in leads if at_s >= from_s and low <= lead <= high)
            # It has settled once it has been inside for a second on end.
            for at_s, lead in leads:
                if inside_s < at_s < inside_s + 1 and not low <= lead <= high:
                    inside_s = at_s
            times[index] = max(times[index], inside_s - from_s)
    return times


def column(job):
    line, minutes = job
    five = Trial([line] * 5).measure(60 * minutes)
    three = Trial([line] * 3, seed=2).measure(20 * minutes)
    settled = [settling_s(line, seed) for seed in range(1, 6)]
    counts = five.counts
    percent = five.percent
    datagrams, seconds = median(each.datagrams for each in five.screens), 60 * minutes + WARM_UP_S
    changes_per_s = counts["inputs"] / 5 / (counts["play ticks"] / 60)
    return {
        "Inputs applied on their stamped tick": f"{five.on_time:.2f}%",
        "Another person's actor on its true pixel": f"{percent('person exact', 'person'):.1f}%",
        "The same for computer ghosts": f"{three.percent('computer exact', 'computer'):.2f}%",
        "Ghost over 8 px away, per 100 catches": f"{percent('far catches', 'catches'):.1f}",
        "Freezes undone, per 100 catches": f"{percent('undone freezes', 'catches'):.1f}",
        "Lead settled after joining": f"{max(each[0] for each in settled):.1f} s",
        "Lead settled after the delay doubles": f"{max(each[1] for each in settled):.1f} s",
        "Presses shown in the next frame": f"{five.percent('presses shown', 'presses'):.2f}%",
        "Desyncs / checksums compared": f"{counts['desyncs']} / {counts['checks']}",
        "Catches": str(counts["catches"]),
        "Stick changes per player per second of play": f"{changes_per_s:.1f}",
        "Of those, presses": f"{changes_per_s * counts['presses'] / counts['inputs']:.1f}",
        "Datagrams per player per second, both ways": f"{datagrams / seconds:.0f}",
    }


def variation(job):
    (lines, habits), minutes = job
    trial = Trial(lines, seed=3, habits=habits).measure(60 * minutes)
    return {
        "On time": f"{trial.on_time:.2f}%",
        "True pixel": f"{trial.percent('person exact', 'person'):.1f}%",
        "On the worst screen": f"{trial.exact_on_worst_screen:.1f}%",
    }


def footnotes(minutes):
    hasty = Trial([BAD] * 5, habits=LAST_MOMENT).measure(60 * minutes)
    bursty = Trial([BURSTY] * 5).measure(60 * minutes)
    mixed = Trial([GOOD] * 4 + [AWFUL]).measure(60 * minutes)
    beside_awful = 100 - 100 * sum(mixed.late[:4]) / sum(mixed.inputs[:4])
    return (
        f"Bad, 0-83 ms early: {hasty.percent('person exact', 'person'):.1f}% on the true pixel.\n"
        f"With 200 ms bursts: {bursty.on_time:.1f}% on time, {bursty.counts['lost']} lost.\n"
        f"Four on the good line beside one on the awful: {beside_awful:.2f}% of theirs on time."
    )


def print_table(minutes, headings, rows):
    print(f"| {minutes:g} minutes | {' | '.join(headings)} |\n|---{'|---' * len(headings)}|")
    for name, cells in rows:
        print(f"| {name} | {' | '.join(cells)} |")
    print(flush=True)


def main(minutes):
    with ProcessPoolExecutor() as pool:
        notes = pool.submit(footnotes, minutes / 2)
        for lines in (LINES, TCP_LINES):
            columns = list(pool.map(column, [(line, minutes) for line in lines.values()]))
            rows = [(name, [each[name] for each in columns]) for name in columns[0]]
            print_table(minutes, lines, rows)
        varied = list(pool.map(variation, [(each, minutes / 5) for each in VARIATIONS.values()]))
    print_table(minutes / 5, varied[0], zip(VARIATIONS, map(dict.values, varied), strict=True))
    print(notes.result())


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 60)
