"""The real hub and real sessions, joined by seeded links in simulated time."""

import heapq
import random
from bisect import bisect
from dataclasses import dataclass
from itertools import count

from pacnet_client.online.session import Line as OpenedLine
from pacnet_client.online.session import Session, Status
from pacnet_server.lobby.connection import Arrival
from pacnet_server.lobby.host_options import HostOptions
from pacnet_server.lobby.hub import Hub
from pacnet_server.room.services import Services
from pacnet_shared.limits import DEFAULT_ROOM
from pacnet_shared.mazes.shipped import classic, shipped_maze, shipped_names
from pacnet_shared.protocol.messages import AddPlayer
from pacnet_shared.rules.settings import Settings
from tests.peers import RoomsInMemory
from tests.tcp_model import TcpWay

TICK_S = 1 / 60


@dataclass(frozen=True)
class Line:
    """Jitter, loss and duplication are each way. Jitter is what reorders datagrams."""

    rtt_ms: float = 2
    jitter_ms: float = 0
    loss: float = 0
    duplication: float = 0
    # Everything is lost for `burst_ms`, about this often.
    burst_ms: float = 0
    burst_every_s: float = 4
    # Everything waits for `hold_ms`, about this often, as when Wi-Fi looks at other channels.
    hold_ms: float = 0
    hold_every_s: float = 2
    # Without it the game goes by TCP, as it does in a browser.
    has_udp: bool = True


LAN = Line()
GOOD = Line(60, 5, 0.01, 0.005)
BAD = Line(150, 20, 0.05, 0.005)
AWFUL = Line(300, 50, 0.15, 0.005)
BURSTY = Line(60, 5, 0.01, 0.005, burst_ms=200)
WIFI = Line(60, 5, 0.01, 0.005, hold_ms=120)


class World:
    def __init__(self, seed=1, settings=None, services=None, **rules):
        self.random = random.Random(seed)
        self.now_s = 100.0
        self.screens = []
        self.on_tick = None
        rules.setdefault("mazes", (classic(),))
        menu = {name: lambda name=name: shipped_maze(name) for name in shipped_names()}
        self._options = HostOptions(settings=settings or Settings(), maze_menu=menu, **rules)
        lent = {"saved_rooms": RoomsInMemory(), "wall_s": lambda: self.now_s, **(services or {})}
        self._services = Services(random_bytes=self.random.randbytes, **lent)
        self.hub = Hub(self._options, self._services, self._send_down)
        self._agenda = []
        self._order = count()
        self._by_address = {}
        self._inbox = []
        self.at(self.now_s, self._tick)

    def at(self, when_s, call, *args):
        heapq.heappush(self._agenda, (when_s, next(self._order), call, args))

    def run(self, seconds):
        until_s = self.now_s + seconds
        while self._agenda[0][0] <= until_s:
            self.now_s, _, call, args = heapq.heappop(self._agenda)
            call(*args)
        self.now_s = until_s

    def run_until(self, done, most_s=30):
        """Returns how long it took."""
        began_s = self.now_s
        while not done():
            assert self.now_s - began_s < most_s, f"not reached in {most_s} s"
            self.run(TICK_S)
        return self.now_s - began_s

    def restart(self):
        """A new server on the old one's data. Each screen is cut off until its `connect`."""
        self.hub.shut_down()
        self.run(1)
        self.hub = Hub(self._options, self._services, self._send_down)

    def room(self, name=DEFAULT_ROOM):
        return self.hub.rooms.by_name[name]

    def join(
        self, name, *wishes, line=LAN, room=None, wait=True, address=None, person=None, **entry
    ):
        """A screen with a player for each wish; with none, a spectator."""
        screen = Screen(self, name, line, address, person)
        players = [AddPlayer(name, wish) for wish in wishes]
        screen.session.enter_room(room, players, **entry)
        if wait:
            self.run(0.4 + 3 * line.rtt_ms / 1000)
        return screen

    def _tick(self):
        # As the listener does, datagrams are read once a tick.
        inbox, self._inbox = self._inbox, []
        for datagram, address in inbox:
            self.hub.router.receive(datagram, address)
        self.hub.tick(self.now_s)
        if self.on_tick:
            self.on_tick()
        self.at(self.now_s + TICK_S, self._tick)

    def _send_down(self, datagram, address):
        screen = self._by_address[address]
        screen.carry(
            "down", datagram, lambda: screen.session.datagram_received(datagram, screen.clock())
        )


class Screen:
    """A client: its session, its connection, and a frame every sixtieth of a second."""

    def __init__(self, world, name, line=LAN, address=None, person=None, **session):
        self.world = world
        self.person = person or b"screen %d" % len(world.screens)
        self.line = line
        self.session = Session(name, **{"allow_udp": line.has_udp, **session})
        self.address = (address or f"10.0.0.{len(world.screens) + 1}", 5000 + len(world.screens))
        # Against the server's clock.
        self.clock_rate = 1.0
        self.frozen = False
        self.frame = None
        self.on_frame = None
        self.news = []
        self.datagrams = self.datagram_bytes = 0
        self._clock_s, self._clock_read_s = world.random.uniform(0, 1000), world.now_s
        self._burst_s = world.now_s + world.random.uniform(1, line.burst_every_s)
        self._holds_s = []
        self._connection = None
        world.screens.append(self)
        world._by_address[self.address] = self
        self.connect()
        world.at(world.now_s + world.random.random() * TICK_S, self._draw)

    @property
    def player(self):
        return self.session.own_players[0]

    @property
    def seat(self):
        return self.session.state.player(self.player).seat

    @property
    def is_connected(self):
        return self._connection.open

    def clock(self):
        self._clock_s += (self.world.now_s - self._clock_read_s) * self.clock_rate
        self._clock_read_s = self.world.now_s
        return self._clock_s

    def steer(self, direction, player=None):
        self.session.steer(player or self.player, direction, self.clock())

    def said(self, words):
        return any(words in getattr(item, "text", "") for item in self.news)

    def connect(self):
        self._connection = _Connection(self)
        token = self.session.welcome.token if self.session.welcome else b""
        self.session.opened(self._connection, token, self.clock(), OpenedLine(self.person))

    def drop(self):
        """The connection breaks, and both ends notice."""
        self._connection.hang_up()

    def _draw(self):
        # A real display's frames neither keep step with the ticks nor come exactly evenly.
        self.world.at(self.world.now_s + self.world.random.uniform(0.96, 1.04) * TICK_S, self._draw)
        if self.frozen or self.session.status is Status.FAILED:
            return
        self.session.poll(self.clock())
        self.news += self.session.take_news()
        if self.on_frame:
            self.on_frame(self)
        else:
            self.frame = self.session.frame(self.clock())

    def arrival_s(self, way):
        """Of what is sent now. Holds are at the screen's end of the line."""
        line, now_s = self.line, self.world.now_s
        delay_s = (line.rtt_ms / 2 + self.world.random.uniform(-1, 1) * line.jitter_ms) / 1000
        if way == "up":
            return self._after_hold_s(now_s) + delay_s
        return self._after_hold_s(now_s + delay_s)

    def _after_hold_s(self, at_s):
        line, starts_s = self.line, self._holds_s
        if not line.hold_ms:
            return at_s
        if not starts_s:
            starts_s.append(self.world.now_s - line.hold_ms / 1000)
        while starts_s[-1] <= at_s:
            starts_s.append(starts_s[-1] + self.world.random.uniform(0.5, 1.5) * line.hold_every_s)
        return max(at_s, starts_s[bisect(starts_s, at_s) - 1] + line.hold_ms / 1000)

    def carry(self, way, datagram, arrive):
        world, line = self.world, self.line
        self.datagrams += 1
        self.datagram_bytes += len(datagram)
        while world.now_s > self._burst_s + line.burst_ms / 1000:
            self._burst_s += world.random.uniform(0.5, 1.5) * line.burst_every_s
        if world.now_s > self._burst_s or world.random.random() < line.loss:
            return
        for _ in range(1 + (world.random.random() < line.duplication)):
            world.at(self.arrival_s(way), arrive)


class _Connection:
    """TCP. This is the session's wire."""

    def __init__(self, screen):
        self.screen, self.world = screen, screen.world
        self.open = True
        self._ways = {way: TcpWay(screen, way) for way in ("up", "down")}
        self._hub = self.world.hub
        self.at_hub = self._hub.connection_made(
            _ServerEnd(self), Arrival(screen.address[0]), self.world.now_s
        )

    def carry(self, way, arrive):
        self._ways[way].send(lambda: self.open and arrive())

    def send_frame(self, data):
        self.carry("up", lambda: self._hub.frame_received(self.at_hub, data, self.world.now_s))

    def send_datagram(self, data):
        address = self.screen.address
        self.screen.carry("up", data, lambda: self.world._inbox.append((data, address)))

    def hang_up(self):
        if self.open:
            self.open = False
            self._hub.connection_lost(self.at_hub)
            self.screen.session.closed()

    def may_send_secret(self):
        return True


class _ServerEnd:
    def __init__(self, connection):
        self._connection = connection

    def send_frame(self, data):
        screen = self._connection.screen
        self._connection.carry("down", lambda: screen.session.frame_received(data, screen.clock()))

    def hang_up(self):
        self._connection.carry("down", self._connection.hang_up)
