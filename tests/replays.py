"""Recorded games for tests and benchmarks."""

import random

from pacnet_shared.disk.replay_folder import QUOTA_BYTES, ReplayFolder
from pacnet_shared.disk.spool import Spool
from pacnet_shared.geometry import RELEASED, TICKS_PER_S
from pacnet_shared.match import Match
from pacnet_shared.mazes.shipped import classic
from pacnet_shared.replay.recorder import GameRecorder
from pacnet_shared.rules.commands import JOIN, NEW_GAME, STICK, Command
from pacnet_shared.rules.events import GAME_ENDED
from pacnet_shared.rules.seats import SEATS
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.setup import new_state

NAMES = ("one", "two", "three", "four", "five")
NOON_S = 1_767_268_800


class Disk:
    """A spool that writes at once, unless it is `stalled`."""

    def __init__(self, folder, quota_bytes=QUOTA_BYTES, tag=0):
        self.store = ReplayFolder(folder, quota_bytes)
        self.complaints = []
        self.stalled = False
        self.spool = Spool(self.store, lambda: NOON_S, tag, self._wake, self.complaints.append)

    def _wake(self):
        if not self.stalled:
            self.spool.drain()

    def recorder(self):
        return GameRecorder(self.spool)

    def files(self):
        """In the order that they were begun."""
        return sorted(self.store.folder.rglob("*.pacreplay"), key=lambda path: path.name)


class Table:
    """People who waggle their sticks, and a recorder that is called as a room calls it."""

    def __init__(
        self, recorder, seats=SEATS, seed=1, changes_per_s=4, mazes=None, first_id=1, **settings
    ):
        self.match = Match(new_state(Settings(**settings), mazes or (classic(),), seed))
        self.state = self.match.state
        self.recorder = recorder
        self.ids = range(first_id, first_id + len(seats))
        self.events = []
        self._dice = random.Random(seed)
        self._chance = changes_per_s / TICKS_PER_S
        recorder.restart(self.state)
        for player_id, seat in zip(self.ids, seats, strict=True):
            recorder.named(player_id, NAMES[seat])
            self.match.append(Command(JOIN, player_id, seat))
        self.new_game()

    def new_game(self):
        self.match.append(Command(NEW_GAME))
        self.tick()

    def tick(self, recorded=True):
        for player_id in self.ids:
            if self._dice.random() < self._chance:
                self.match.append(Command(STICK, player_id, self._dice.randint(0, RELEASED)))
        events = self.match.advance()
        if recorded and (self.match.applied or events or self.state.tick % TICKS_PER_S == 0):
            self.recorder.stepped(self.state, self.match.applied, events)
        self.events += events
        return events

    def run(self, ticks, recorded=True):
        for _ in range(ticks):
            self.tick(recorded)

    def finish(self):
        while not any(event.kind == GAME_ENDED for event in self.tick()):
            assert self.state.tick < 200_000
