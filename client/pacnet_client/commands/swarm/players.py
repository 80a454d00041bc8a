"""Many players in one process, to load a server.

Each is a real session on a connection of its own, so the server gets the packets that people would
send. What makes them cheap is that they draw nothing, and only one in each room steps the game.
"""

import random
import secrets
from collections import defaultdict, deque
from dataclasses import dataclass
from itertools import count
from math import floor
from time import perf_counter
from typing import Final, NamedTuple

from pacnet_client.desktop.network import Network
from pacnet_client.online.address import Endpoint
from pacnet_client.online.connection import POLL_S, Connection
from pacnet_client.online.failures import Failure
from pacnet_client.online.session import Session
from pacnet_shared.links import Site
from pacnet_shared.packing import unpack
from pacnet_shared.protocol import messages as m
from pacnet_shared.rules.commands import STICK, Command
from pacnet_shared.rules.seats import ANY_GHOST, ANY_PACMAN, ANY_SEAT
from pacnet_shared.rules.settings import CLASSIC, COOP, ROYALE, VERSUS, Settings
from pacnet_shared.rules.state import LOBBY, OVER, PLAY

STICK_EVERY_S: Final = 0.25
# Handshakes under way at once. Many more would hold up the server's ticks.
JOINING_AT_ONCE: Final = 10
_ASK_AGAIN_S: Final = 1.0
# Only for people to read, and dear to check.
_UNREAD: Final = {kind.__name__ for kind in (m.RoomView, m.Notice, m.HighScores)}


class Unwelcome(Exception):
    """The server could not be reached, or would not have one of the swarm."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.text)
        self.failure = failure


@dataclass
class Totals:
    """Running totals."""

    inputs: int = 0
    late_inputs: int = 0
    # Summed over those who follow their room's game.
    ticks: int = 0
    ticks_in_play: int = 0
    restarts: int = 0
    desyncs: int = 0
    reconnects: int = 0
    # Inputs that the swarm itself was too busy to send on time.
    delayed_inputs: int = 0


class Party(NamedTuple):
    """Who plays in a room, and at what. With no `settings`, it has the server's own."""

    players: int = 5
    wish: int = ANY_SEAT
    settings: Settings | None = None


# The computer has the seats that these leave: three Pac-Men and ten ghosts.
EVENING: Final = (
    Party(3, ANY_GHOST, Settings(mode=CLASSIC)),
    Party(4, ANY_SEAT, Settings(mode=VERSUS)),
    Party(3, ANY_PACMAN, Settings(mode=COOP)),
    Party(2, ANY_PACMAN, Settings(mode=ROYALE)),
)
FULL_ROOM: Final = Party()


class Role(NamedTuple):
    room: str
    party: Party
    plays: bool = True
    # Steps the game, and so checks its checksums.
    follows: bool = False
    # Makes the room, and restarts its games.
    owns: bool = False
    # By WebSocket, with no UDP.
    as_browser: bool = False


class SwarmPlayer(Session):
    """A player who steers at random, or a spectator."""

    def __init__(self, swarm: "Swarm", role: Role) -> None:
        is_bot = not swarm.saves_scores
        super().__init__("swarm", swarm.password, is_bot=is_bot, allow_udp=not role.as_browser)
        self.role = role
        self._counts = swarm.counts
        self._direction = 0
        self._move_at_s = 0.0
        self._asked_s = 0.0
        players = [m.AddPlayer(self.name, role.party.wish)] if role.plays else []
        self.enter_room(role.room, players, settings=role.party.settings if role.owns else None)
        address = swarm.address
        if role.as_browser and not isinstance(address, Site):
            address = Site("http", address.host, address.port)
        self.connection = Connection(swarm.network.dial, address, self, perf_counter)

    @property
    def is_in(self) -> bool:
        return bool(self.own_players) if self.role.plays else self.game is not None

    def frame_received(self, data: bytes, now_s: float) -> None:
        match unpack(data):
            case [str(kind), *_] if kind in _UNREAD:
                pass
            case _:
                super().frame_received(data, now_s)

    def datagram_received(self, datagram: bytes, now_s: float) -> None:
        if self.role.follows:
            super().datagram_received(datagram, now_s)
        elif self.game is not None:
            self.game.stream.receive(datagram, now_s)

    def act(self, now_s: float) -> float:
        """Do what is due, and say when to be called again."""
        if self.game is None or not self.is_in:
            self._look_round()
            return now_s
        stream = self.game.stream
        if now_s < self._move_at_s:
            stream.poll(now_s)
        else:
            if self.role.plays:
                self._direction = (self._direction + random.randint(1, 3)) % 4
                command = Command(STICK, self.own_players[0], self._direction)
                stream.push(command, floor(stream.present(now_s)) + 1, now_s)
                self._counts.inputs += 1
            if self.role.follows:
                self._follow(now_s)
            self._plan_move(now_s)
            self._look_round()
        return min(stream.next_poll_s(), self._move_at_s)

    def _look_round(self) -> None:
        self.connection.poll()
        for news in self.take_news():
            if isinstance(news, m.Refusal) and self.game is None:
                self.fail(Failure(*news))
        if self.failure is not None:
            raise Unwelcome(self.failure)

    def _plan_move(self, now_s: float) -> None:
        if now_s - self._move_at_s > STICK_EVERY_S:
            if self._move_at_s and self.role.plays:
                self._counts.delayed_inputs += 1
            # Or all who joined or were held up together would go on steering together.
            self._move_at_s = now_s - random.random() * STICK_EVERY_S
        self._move_at_s += STICK_EVERY_S

    def _follow(self, now_s: float) -> None:
        assert self.game is not None
        predictor, counts = self.game.follower.predictor, self._counts
        state, first_tick = predictor.confirmed, predictor.confirmed.tick
        predictor.step_confirmed(predictor.server_tick)
        predictor.take_events()
        # The phase is sampled several times a second, and lasts for seconds.
        counts.ticks += state.tick - first_tick
        if state.phase == PLAY:
            counts.ticks_in_play += state.tick - first_tick
        elif state.phase in (OVER, LOBBY) and state.games and self.role.owns:
            self._restart(now_s)

    def _restart(self, now_s: float) -> None:
        if now_s - self._asked_s > _ASK_AGAIN_S:
            self._asked_s = now_s
            self._counts.restarts += 1
            self.ask.new_game()


class Swarm:
    """Add rooms, then call `turn` in a loop. It raises Unwelcome if anyone is refused."""

    def __init__(
        self,
        network: Network,
        address: Endpoint,
        password: str | None = None,
        saves_scores: bool = False,
    ) -> None:
        self.saves_scores = saves_scores
        self.network = network
        self.address = address
        self.password = password
        self.counts = Totals()
        # Those who are in or on their way, oldest first.
        self.players: dict[SwarmPlayer, None] = {}
        self._joining: list[SwarmPlayer] = []
        self._queue: deque[Role] = deque()
        # By room: those who wait for its owner to have made it.
        self._guests: dict[str, list[Role]] = {}
        # Two swarms on one server must not share rooms.
        self._prefix = f"swarm{secrets.token_hex(2)}"
        self._room_numbers = count(1)
        # A timer each would cost more than the packets. Slots are a real client's polls.
        self._slots: defaultdict[int, list[SwarmPlayer]] = defaultdict(list)
        self._slot = int(perf_counter() / POLL_S)

    @property
    def is_ready(self) -> bool:
        return not (self._queue or self._joining)

    def add_room(self, spectators: int = 0, browsers: int = 0, party: Party = FULL_ROOM) -> None:
        """`browsers` of its players connect as a web page does."""
        room = f"{self._prefix}-{next(self._room_numbers)}"
        first, *others = (Role(room, party, as_browser=n < browsers) for n in range(party.players))
        self._guests[room] = others + [Role(room, party, plays=False)] * spectators
        self.add(first._replace(follows=True, owns=True))

    def add(self, role: Role) -> None:
        self._queue.append(role)

    def remove(self, player: SwarmPlayer) -> None:
        """One that is in."""
        self._count(player, self.counts)
        del self.players[player]
        player.connection.close()

    def totals(self) -> Totals:
        totals = Totals(**vars(self.counts))
        for player in self.players:
            self._count(player, totals)
        return totals

    @staticmethod
    def _count(player: SwarmPlayer, counts: Totals) -> None:
        counts.late_inputs += player.late_inputs
        counts.desyncs += player.desyncs
        counts.reconnects += player.reconnects

    def turn(self) -> None:
        """Wait for the next slot, and act for the players that are due by then."""
        first = self._slot + 1
        self.network.pump(first * POLL_S - perf_counter())
        self._slot = max(int(perf_counter() / POLL_S), first)
        due = [each for slot in range(first, self._slot + 1) for each in self._slots.pop(slot, ())]
        for player in due:
            if player in self.players:
                due_s = player.act(perf_counter())
                self._slots[max(int(due_s / POLL_S), self._slot) + 1].append(player)
        if not self.is_ready:
            self._bring_in()

    def _bring_in(self) -> None:
        for player in [each for each in self._joining if each.is_in]:
            self._joining.remove(player)
            self._queue.extendleft(self._guests.pop(player.role.room, ()))
        while self._queue and len(self._joining) < JOINING_AT_ONCE:
            player = SwarmPlayer(self, self._queue.popleft())
            self.players[player] = None
            self._joining.append(player)
            self._slots[self._slot + 1].append(player)

    def close(self) -> None:
        """Everyone says goodbye, or the server would keep their seats and rooms for a minute."""
        self.network.say_goodbye(*(player.connection for player in self.players))
