"""Servers and clients on real loopback sockets, for tests that run under pytest-twisted.

Each client has a reactor of its own, turned once a frame, as the game's window does.
"""

import json
import random
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import ClassVar

from twisted.internet import reactor
from twisted.internet.task import LoopingCall, deferLater

from pacnet_client.desktop.network import Network
from pacnet_client.online.address import Address
from pacnet_client.online.connection import Connection
from pacnet_client.online.session import Session, Status
from pacnet_server.lobby.host_options import HostOptions
from pacnet_server.lobby.hub import Hub
from pacnet_server.net.listener import Listener
from pacnet_server.net.sockets import open_sockets
from pacnet_server.net.web.responses import Page
from pacnet_server.net.web.site import WebOptions, WebSite
from pacnet_server.net.web.visitors import VisitorRules
from pacnet_server.room.services import Services
from pacnet_server.storage.certificate import Identity
from pacnet_server.storage.new_certificate import new_pem
from pacnet_shared.errors import PacnetError
from pacnet_shared.limits import DEFAULT_ROOM
from pacnet_shared.mazes.shipped import classic
from pacnet_shared.protocol.messages import AddPlayer
from tests.e2e.proxy import HOST, Proxy

# For what takes a moment, on a machine that is busy with other tests.
PATIENCE_S = 15


def sleep(seconds):
    return deferLater(reactor, max(seconds, 0))


async def until(condition, patience_s=PATIENCE_S):
    """Returns how long it took."""
    began_s = perf_counter()
    while not condition():
        assert perf_counter() - began_s < patience_s, f"not reached in {patience_s} s"
        await sleep(0.005)
    return perf_counter() - began_s


def quiet_port():
    """For a server that will be restarted: below the ports that systems hand out meanwhile."""
    while True:
        port = random.SystemRandom().randrange(20_000, 28_000)
        with suppress(PacnetError):
            for each in open_sockets(HOST, port):
                each.close()
            return port


def new_identity():
    """Quicker than the server's own way, which starts a process."""
    with TemporaryDirectory() as folder:
        Path(folder, "pem").write_bytes(new_pem())
        return Identity(Path(folder, "pem"))


class Server:
    """A hub in the test's own process, where the test can look inside."""

    running: ClassVar[list] = []

    def __init__(self, port=0, identity=None, bind=HOST, services=None, visitors=None, **rules):
        rules.setdefault("mazes", (classic(),))
        self.identity = identity or new_identity()
        tcp, udp = open_sockets(bind, port)
        self.hub = Hub(HostOptions(**rules), services or Services(), udp.sendto)
        page = Page(self.hub.options.name, bool(self.hub.options.password))
        options = WebOptions(page, visitors or VisitorRules())
        self.web = WebSite(reactor, self.hub, options, tcp.getsockname()[1])
        self.listener = Listener(reactor, self.hub, tcp, udp, self.identity.context, web=self.web)
        self.address = Address(bind, self.listener.port)
        self.running.append(self)

    @property
    def room(self):
        return self.hub.rooms.by_name[DEFAULT_ROOM]

    def member(self, name):
        return next(each for each in self.hub.status()["members"] if each["name"] == name)

    def driver(self, seat):
        return self.room.state.actor(seat).driver

    async def stop(self):
        if self in self.running:
            self.running.remove(self)
            await self.listener.close()


class ServerProcess:
    """`pacnet-server` itself. `prelude` is Python that runs in it first."""

    def __init__(self, folder, *flags, port=0, prelude=""):
        folder.mkdir(exist_ok=True)
        self._log = folder / "events.log"
        script = f"{prelude}\nimport sys, pacnet_server.cli as cli\nsys.exit(cli.main())"
        options = ["--bind", HOST, "--port", port, "--data-dir", folder, "--log-format", "json"]
        with self._log.open("wb") as log:
            command = [sys.executable, "-c", script, *map(str, [*options, *flags])]
            self._process = subprocess.Popen(command, stderr=log)

    def events(self):
        whole_lines = self._log.read_text(encoding="utf-8").split("\n")[:-1]
        assert all(line.startswith("{") for line in whole_lines), "\n".join(whole_lines)
        return [json.loads(line) for line in whole_lines]

    async def started(self):
        await until(self.events)
        self.address = Address(HOST, self.events()[0]["port"])
        return self

    async def stop(self, kill=False):
        (self._process.kill if kill else self._process.terminate)()
        await until(lambda: self._process.poll() is not None)
        assert [each for each in self.events() if each["level"].lower() == "error"] == []


class Client:
    """A player who waggles the stick, or a spectator."""

    def __init__(self, address, session, clock=perf_counter, resolver=None, **connection):
        self.session = session
        self.clock = clock
        self.network = Network()
        if resolver is not None:
            self.network.reactor.installNameResolver(resolver)
        self.connection = Connection(self.network.dial, address, session, clock, **connection)
        self.frozen = False
        self.play = Client._waggle
        self.news = []
        # Each frame's time and tick.
        self.drawn = []
        self._random = random.Random(session.name)

    @property
    def player(self):
        return self.session.own_players[0]

    @property
    def seat(self):
        """The one that they are steering, in the game as they have it confirmed."""
        state, own = self.session.state, self.session.own_players
        return next((a.seat for a in state.actors() if a.driver in own), None) if state else None

    @property
    def link(self):
        return self.session.link(self.clock())

    @property
    def checks(self):
        return self.session.game.follower.predictor.checks if self.session.game else 0

    def said(self, words):
        return any(words in getattr(item, "text", "") for item in self.news)

    def turn(self):
        if self.frozen:
            return
        self.network.pump()
        self.connection.poll()
        self.news += self.session.take_news()
        frame = self.session.frame(self.clock())
        if frame is not None:
            self.drawn.append((self.clock(), frame.predicted.tick))
            if self.session.own_players:
                self.play(self, frame.predicted)

    def _waggle(self, state):
        if self._random.random() < 0.1:
            self.session.steer(self.player, self._random.randrange(4), self.clock())

    async def failure(self):
        await until(lambda: self.session.status is Status.FAILED)
        return self.session.failure

    def crash(self):
        """No goodbye, and no sign to the server. Only the locks go, as they do with a process."""
        self.frozen = True
        self.connection._saved_token.release()

    def close(self):
        own = self.network.reactor
        self.connection.close()
        own.disconnectAll()
        own.getThreadPool().stop()
        own.waker.connectionLost(None)


async def in_step(*clients):
    """Wait until each has checked its game against the server's once more, and found it right."""
    before = {client: (client.session.game, client.checks) for client in clients}
    # Rather than wait for the next checksum that is due.
    for server in Server.running:
        for room in server.hub.rooms.by_name.values():
            room.relay.audit()

    def has_checked(client):
        game, checks = before[client]
        return client.checks > (checks if client.session.game is game else 0)

    await until(lambda: all(map(has_checked, clients)))
    for client in clients:
        assert client.session.game.follower.predictor.desynced_at is None
        assert client.session.desyncs == 0


class Rig:
    def __init__(self):
        self.clients = []
        self._servers = []
        self._proxies = []
        self.frames = LoopingCall(self.turn)
        self.frames.start(1 / 60)

    def turn(self):
        for client in self.clients:
            client.turn()

    def server(self, **options):
        self._servers.append(Server(**options))
        return self._servers[-1]

    async def process(self, *flags, **options):
        self._servers.append(ServerProcess(*flags, **options))
        return await self._servers[-1].started()

    def proxy(self, server):
        self._proxies.append(Proxy(server.address))
        return self._proxies[-1]

    def dial(self, address, name="Ann", wish=None, password=None, room=(None, None), **options):
        """With no `wish`, to watch. `room` is a name and a password."""
        session = Session(name, password)
        session.enter_room(room[0], [] if wish is None else [AddPlayer(name, wish)], room[1])
        self.clients.append(Client(address, session, **options))
        return self.clients[-1]

    async def join(self, address, name="Ann", wish=None, **options):
        client = self.dial(address, name, wish, **options)
        session = client.session
        await until(lambda: session.failure or (session.game and wish is None) or _is_in(session))
        assert session.failure is None
        return client

    async def close(self):
        if self.frames.running:
            self.frames.stop()
        for each in [*self.clients, *self._proxies]:
            each.close()
        for server in self._servers:
            await server.stop()
        await sleep(0)


def _is_in(session):
    return session.own_players and session.state.player(session.own_players[0])
