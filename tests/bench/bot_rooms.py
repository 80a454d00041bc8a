"""What a room costs the server when the computer plays in it. Times are CPU time.

python -m tests.bench.bot_rooms [--rooms N] [--seconds S] [--maze NAME|FILE] [--seed N] [ROW...]

The real hub runs the rooms and records their games, in simulated time, so the kernel's share is
left out. Each room has one real session. Only the hub's calls are timed.
"""

import argparse
import tempfile
from pathlib import Path
from time import thread_time

from pacnet_shared.bots.pilot import Pilot
from pacnet_shared.disk.reading import load_maze
from pacnet_shared.rules import step
from pacnet_shared.rules.seats import ANY_GHOST, COMPUTER, PACMAN
from pacnet_shared.rules.settings import CLASSIC, COOP, ROYALE, VERSUS, Settings
from pacnet_shared.rules.state import ACTIVE, LOBBY, PLAY
from tests.bench.netcode import Person
from tests.replays import Disk
from tests.simulation import TICK_S, World

WARM_UP_S = 4
# The mode, the computer's skill, and the person's seat if they have one.
ROWS = {
    "no-bot": (CLASSIC, "normal", [PACMAN]),
    "normal": (CLASSIC, "normal", [ANY_GHOST]),
    "hard": (CLASSIC, "hard", [ANY_GHOST]),
    "hard-watched": (CLASSIC, "hard", []),
    "versus": (VERSUS, "normal", [PACMAN]),
    "coop": (COOP, "normal", [PACMAN]),
    "royale": (ROYALE, "normal", [PACMAN]),
    "royale-hard": (ROYALE, "hard", [PACMAN]),
}


class TimedWorld(World):
    """The hub's datagrams are carried once its tick is over, as the links are no part of it."""

    def __init__(self, *args, **kwargs):
        self.hub_s = 0.0
        self._outbox = []
        super().__init__(*args, **kwargs)

    def _tick(self):
        inbox, self._inbox = self._inbox, []
        began_s = thread_time()
        for datagram, address in inbox:
            self.hub.router.receive(datagram, address)
        self.hub.tick(self.now_s)
        self.hub_s += thread_time() - began_s
        outbox, self._outbox = self._outbox, []
        for datagram, address in outbox:
            super()._send_down(datagram, address)
        self.at(self.now_s + TICK_S, self._tick)

    def _send_down(self, datagram, address):
        self._outbox.append((datagram, address))


class Understudies:
    """A compiled room cannot be timed from within, so other pilots repeat its bots' thinking."""

    def __init__(self, world):
        self.cost_s = self.ticks = self.play_ticks = 0
        self._world = world
        self._pilots = {}
        world.at(world.now_s + TICK_S / 2, self._think)

    def _think(self):
        due = []
        for room in self._world.hub.rooms.by_name.values():
            match = room.relay.match
            self.ticks += 1
            self.play_ticks += match.state.phase == PLAY
            for pacman in match.state.pacmen:
                if pacman.driver == COMPUTER and pacman.status == ACTIVE:
                    key = match, pacman.seat
                    if key not in self._pilots:
                        self._pilots[key] = Pilot.of_skill(match.state.settings.bot_skill)
                    due.append((self._pilots[key].steer, match.state, match.schedule, pacman.seat))
        began_s = thread_time()
        for steer, state, schedule, seat in due:
            steer(state, schedule, seat)
        self.cost_s += thread_time() - began_s
        self._world.at(self._world.now_s + TICK_S, self._think)


def play(screen, person):
    """One frame of someone who steers what they see, and is always ready for another game."""
    session = screen.session
    frame = session.frame(screen.clock())
    if frame is None or not session.own_players:
        return
    player, actor = frame.confirmed.player(screen.player), frame.predicted.driven_by(screen.player)
    if frame.confirmed.phase == LOBBY and player and not player.ready:
        session.ask.set_ready(True)
    elif actor and (pressed := person.choose(frame.predicted, actor.seat)) is not None:
        screen.steer(pressed)


def measure(row, args, folder):
    mode, skill, wishes = ROWS[row]
    settings = Settings(mode=mode, bot_skill=skill)
    disk = Disk(folder)
    # The server writes from another thread.
    disk.stalled = True
    maze = load_maze(args.maze)
    services = {"new_recorder": disk.recorder}
    world = TimedWorld(args.seed, settings, services, mazes=(maze,), max_rooms=args.rooms)
    for number in range(args.rooms):
        screen = world.join("One", *wishes, room=f"room {number}", wait=False)
        screen.on_frame = lambda screen, person=Person(world.random): play(screen, person)  # noqa: B008
        world.run(0.1)
    world.run(WARM_UP_S)
    rooms = world.hub.rooms.by_name.values()
    assert [(room.state.settings, room.state.maze) for room in rooms] == [
        (settings, maze)
    ] * args.rooms
    world.hub_s, bots = 0.0, Understudies(world)
    world.run(args.seconds)
    room_s = args.rooms * args.seconds
    print(
        f"| {row} | {world.hub_s * 1e6 / room_s:,.0f} | {bots.cost_s * 1e6 / room_s:,.0f}"
        f" | {bots.play_ticks / bots.ticks:.0%} |",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", default=ROWS, help=", ".join(ROWS))
    parser.add_argument("--rooms", type=int, default=20)
    parser.add_argument("--seconds", type=int, default=90)
    parser.add_argument("--maze", default="classic")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    print("Plain Python" if step.__file__.endswith(".py") else "Compiled")
    print("| Room | µs per room-second | The bots' part | Ticks in play |\n|---|---|---|---|")
    for row in args.rows:
        with tempfile.TemporaryDirectory() as folder:
            measure(row, args, Path(folder))


if __name__ == "__main__":
    main()
