"""An evening on one server at which friends play and one address does all it can to spoil it.

    python -m tests.rowdy_evening [MINUTES]     one seed after another, for that long

Everything runs in simulated time. `Evening.play` raises AssertionError if a promise is broken.
"""

import logging
import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from pacnet_client.online.session import Status
from pacnet_client.online.session_bot import SessionBot
from pacnet_shared import RELEASE
from pacnet_shared.bots.skills import built_in
from pacnet_shared.disk.reading import open_replay
from pacnet_shared.limits import DEFAULT_ROOM
from pacnet_shared.mazes.shipped import shipped_maze
from pacnet_shared.protocol import messages as m
from pacnet_shared.replay.verify import verify
from pacnet_shared.rules import commands
from pacnet_shared.rules.commands import Command, encode_command
from pacnet_shared.rules.modes import MODES, mode_of
from pacnet_shared.rules.seats import ANY_GHOST, ANY_PACMAN, ANY_SEAT
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.state import OVER
from tests.peers import Peer
from tests.replays import Disk
from tests.simulation import GOOD, LAN, Screen, World

PEST_ADDRESS = "10.0.6.66"
MOST_PESTS = 6
# Longer than a death, a game's end, the most patient lobby and a READY, one after another.
LONGEST_STANDSTILL_S = 40
MOST_PAUSED_SHARE = 0.5
LONGEST_GAME_S = 600


class ScoreBook:
    def __init__(self):
        self.points_by_name = Counter()

    def best(self, board):
        return []

    def rankings(self):
        return {}

    def submit(self, board, name, points, level, replay, saved):
        self.points_by_name[name] += points


class Friend(Screen):
    """Plays as the easy bot would, and now and then does what anyone might."""

    def __init__(self, evening, name, address, plays):
        self.evening, self.dice = evening, evening.dice
        self.is_away = False
        super().__init__(evening.world, name, self.dice.choice([LAN, GOOD]), address)
        self.session.enter_room(evening.room_name, [m.AddPlayer(name, ANY_SEAT, True)] * plays)
        bot = SessionBot(self.session, built_in("easy"))
        self.on_frame = lambda _: bot.play(self.clock())

    def act(self):
        session, roll = self.session, self.dice.random()
        if session.status is not Status.CONNECTED or session.state is None:
            return
        if session.own_players and session.state.paused:
            session.ask.resume()
        elif roll < 0.002:
            self.drop_out()
        elif roll < 0.003 and session.own_players:
            session.ask.pause()
        elif roll < 0.01 and session.own_players:
            session.ask.want_seat(self.dice.choice([ANY_PACMAN, ANY_GHOST, ANY_SEAT]))
        elif roll < 0.02:
            session.ask.say("Good game!")

    def drop_out(self):
        self.drop()
        self.come_back_soon()

    def come_back_soon(self):
        if not self.is_away:
            self.is_away = True
            self.world.at(self.world.now_s + self.dice.uniform(1.1, 3), self._come_back)

    def _come_back(self):
        self.is_away = False
        if self.evening.is_restarting:
            self.come_back_soon()
        else:
            self.connect()

    def check(self):
        session = self.session
        refusals = [each.reason for each in self.news if isinstance(each, m.Refusal)]
        assert set(refusals) <= {m.NOT_ALLOWED, m.SHUTTING_DOWN}, f"{session.name}: {self.news[-1]}"
        assert self.is_away or session.status is not Status.FAILED, f"{session.name} was cut off"
        assert not session.desyncs, f"{session.name} was out of step"
        self.news.clear()


class Pest(Peer):
    """A connection with a secret of its own. `Peer` fails on whatever no client would take."""

    def __init__(self, evening, number):
        super().__init__(evening.world, PEST_ADDRESS)
        self.evening, self.dice = evening, evening.dice
        self.inputs = 0
        hello = m.Hello(m.PROTOCOL, RELEASE, f"Pest {number}", b"", b"", False)
        self.send(hello._replace(person=self.dice.randbytes(16)))
        self.come_in()

    @property
    def players(self):
        seated = self.all(m.Seated)
        return [each.player for each in seated[-1].players] if seated else []

    def act(self):
        self.send_sticks([])
        deeds, weights = zip(*self.DEEDS, strict=True)
        if self.dice.random() < 0.4:
            self.dice.choices(deeds, weights)[0](self)

    def ask(self, kind, value=0):
        self.send(m.Ask(encode_command(Command(kind, next(iter(self.players), 0), value))))

    def send_sticks(self, codes):
        if self.seal is not None:
            stamp = (
                self.evening.room.state.tick + self.dice.randint(-50, 99)
                if self.evening.room
                else 0
            )
            self.send_packet(2**40, self.inputs, *(n for code in codes for n in (stamp, code)))
            self.inputs += len(codes)

    def send_frame(self, data):
        super().send_frame(data)
        if isinstance(self.heard[-1], m.Start):
            self.inputs = 0
        elif isinstance(self.heard[-1], m.Keyframe):
            self.inputs = self.heard[-1].inputs

    def come_in(self):
        wishes = [m.AddPlayer("", self.dice.randint(0, ANY_SEAT), True)] * self.dice.choice(
            [0, 1, 1, 5]
        )
        self.send(m.EnterRoom(self.evening.room_name, b"", wishes, None, [], False))

    def rattle_sticks(self):
        players = self.players * 12
        self.send_sticks(
            [encode_command(Command(0, each, self.dice.randrange(5))) for each in players]
        )

    def churn_players(self):
        for _ in range(self.dice.randint(1, 14)):
            self.send(m.AddPlayer("", ANY_SEAT, True))
            self.rattle_sticks()
            self.send(m.RemovePlayer(self.players[-1] if self.players else 1))

    def pause(self):
        self.ask(commands.PAUSE)

    def vote_to_restart(self):
        self.ask(commands.NEW_GAME)

    def vote_to_kick(self):
        """All together, as one person at several windows would."""
        room, welcome = self.evening.room, self.dice.choice(self.evening.friends).session.welcome
        members = room.audience.members if room else []
        # As the only players, nothing tells them from a family, who may remove a watcher.
        if self.evening.room_name == DEFAULT_ROOM and not any(
            each.is_playing() for each in members if each.household != PEST_ADDRESS
        ):
            return
        for pest in self.evening.pests:
            pest.send(m.Kick(welcome.member if welcome else 0))

    def ask_anything(self):
        self.send(m.Ask(self.dice.randrange(2**16)))

    def nag(self):
        requests = [m.ListRooms(), m.Desynced(0), m.Say("!" * 200), m.RenewCode(), m.Unkick(1)]
        for request in self.dice.choices([*requests, m.Configure(Settings(), [])], k=40):
            self.send(request)

    def talk_nonsense(self):
        self.send_bytes(self.dice.randbytes(9))

    def leave(self):
        self.send(m.Bye())

    def vanish(self):
        self.drop()
        self.hung_up = True

    DEEDS = (
        (rattle_sticks, 8), (pause, 6), (vote_to_kick, 3), (vote_to_restart, 2), (come_in, 2),
        (churn_players, 2), (ask_anything, 1), (nag, 0.5), (leave, 2), (vanish, 1),
        (talk_nonsense, 0.3),
    )  # fmt: skip


class Evening:
    def __init__(self, seed, folder):
        self.dice = dice = random.Random(seed)
        self.mode = list(MODES)[seed % len(MODES)]
        settings = Settings(
            self.mode,
            lives=dice.randint(1, 2),
            levels_to_win=1,
            target_points=1000,
            rounds_to_win=1,
        )
        self.disk, self.scores = Disk(folder), ScoreBook()
        services = {"scores": self.scores, "new_recorder": self.disk.recorder}
        mazes = (shipped_maze(dice.choice(["compact", "classic"])),)
        self.world = World(seed, settings, services, mazes=mazes)
        self.world.on_tick = self.watch
        self.room_name = dice.choice([DEFAULT_ROOM, "party"])
        self.friends, self.pests, self.pests_made = [], [], 0
        self.is_restarting = False
        self.games_ended = self.ticks = self.paused_ticks = 0
        # By match, game and player: their name and their points when last seen.
        self._earned = {}
        self._played, self._played_s = None, self.world.now_s

    @property
    def room(self):
        return self.world.hub.rooms.by_name.get(self.room_name)

    def play(self, least_s):
        """For at least that long, with a restart, and until a game has ended after that."""
        world = self.world
        for name, address, plays in (
            ("Ann", 1, True),
            ("Bob", 2, True),
            ("Cy", 2, self.dice.random() < 0.5),
        ):
            self.friends.append(Friend(self, name, f"10.0.0.{address}", plays))
            world.run(0.5)
        self.carry_on(self.dice.uniform(0.2, 0.8) * least_s)
        self.restart()
        ended, began_s = self.games_ended, world.now_s
        while self.games_ended == ended or self.ticks < least_s * 60:
            assert world.now_s - began_s < LONGEST_GAME_S, "the match does not end"
            self.carry_on(1)
        world.hub.shut_down()
        self.check_what_is_left()

    def carry_on(self, seconds):
        for _ in range(round(seconds * 5)):
            self.pests = [pest for pest in self.pests if not pest.hung_up]
            if len(self.pests) < MOST_PESTS and self.dice.random() < 0.4:
                self.pests_made += 1
                self.pests.append(Pest(self, self.pests_made))
            for each in self.dice.sample(self.friends + self.pests, len(self.friends + self.pests)):
                each.act()
            self.world.run(0.2)
            for friend in self.friends:
                friend.check()
                is_cut_off = not friend.is_away and friend.session.status is Status.RECONNECTING
                assert not is_cut_off or friend._connection.open, (
                    f"{friend.session.name} was dropped"
                )

    def restart(self):
        for friend in self.friends:
            friend.come_back_soon()
        self.is_restarting = True
        self.world.restart()
        self.is_restarting = False
        self.pests.clear()

    def watch(self):
        """After each tick of the server."""
        room, now_s = self.room, self.world.now_s
        assert now_s - self._played_s < LONGEST_STANDSTILL_S, "play stands still"
        if room is None:
            return
        state, mode = room.state, mode_of(room.state.settings)
        self.ticks += 1
        self.paused_ticks += state.paused
        if (state, state.play_tick) != self._played and state.play_tick:
            self._played, self._played_s = (state, state.play_tick), now_s
        names = room.seating.everyone()
        for player in state.players:
            if player.id in names:
                earned = names[player.id].name, mode.ranked_points(state, player), player
                self._earned[id(player), state.games] = earned
        if state.phase == OVER and state.phase_ticks == 0:
            self.games_ended += 1
            self.check_winners(state, mode)

    def check_winners(self, state, mode):
        results = {player.id: (player.wins, player.score) for player in state.players}
        computers = [(each.wins, each.score) for each in state.pacmen if mode.pacman_count > 1]
        best = max([*results.values(), *computers])
        leaders = {
            player for player, result in results.items() if result == best and mode.has_rivals
        }
        assert set(mode.winners(state)) == leaders, "the winner does not have the most points"

    def check_what_is_left(self):
        assert self.paused_ticks < MOST_PAUSED_SHARE * self.ticks, "the room was kept paused"
        earned = Counter()
        for name, points, _ in self._earned.values():
            earned[name] += points
        assert +earned == self.scores.points_by_name, "not every score was saved once"
        files = self.disk.files()
        assert len(files) >= self.games_ended
        for file in files:
            assert verify(open_replay(file)).gaps == 0, "a recording has a gap"


class _Fatal(logging.Handler):
    def emit(self, record):
        raise AssertionError(self.format(record))


def main(minutes=60, first_seed=100):
    logging.getLogger("pacnet_server").addHandler(_Fatal(logging.ERROR))
    until_s, seed, totals = time.monotonic() + 60 * minutes, int(first_seed), Counter()
    while time.monotonic() < until_s:
        with tempfile.TemporaryDirectory() as folder:
            evening = Evening(seed, Path(folder))
            try:
                evening.play(least_s=120)
            except AssertionError as broken:
                totals["failures"] += 1
                print(f"seed {seed}, {evening.mode}: {broken}", flush=True)
        totals.update(
            evenings=1, games=evening.games_ended, ticks=evening.ticks, pests=evening.pests_made
        )
        seed += 1
    print(dict(totals))
    return bool(totals["failures"])


if __name__ == "__main__":
    sys.exit(main(*map(float, sys.argv[1:])))
