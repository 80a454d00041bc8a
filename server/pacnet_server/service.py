"""Puts a server together from its options, runs it, and takes it apart in time."""

import contextlib
import gc
import logging
import secrets
import signal
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any, Final

from twisted.internet.task import LoopingCall
from twisted.internet.threads import deferToThread

from pacnet_server.admin.channel_listener import ChannelListener
from pacnet_server.admin.handlers import CommandHandlers
from pacnet_server.admin.logs import start_logging
from pacnet_server.config import MIB, Config
from pacnet_server.lobby.addresses import parse_ip
from pacnet_server.lobby.host_options import HostOptions
from pacnet_server.lobby.hub import Hub
from pacnet_server.net.interfaces import Offer, offers, own_interfaces
from pacnet_server.net.lan_replies import LanReplies
from pacnet_server.net.listener import Listener
from pacnet_server.net.sockets import open_sockets
from pacnet_server.room.services import Services
from pacnet_server.storage.bans import Bans
from pacnet_server.storage.certificate import Identity, load_identity
from pacnet_server.storage.kept_replays import KeptReplays
from pacnet_server.storage.scores import Scores
from pacnet_shared import RELEASE
from pacnet_shared.disk.reading import load_maze
from pacnet_shared.disk.replay_folder import ReplayFolder
from pacnet_shared.disk.replay_writer import ReplayWriter
from pacnet_shared.errors import PacnetError
from pacnet_shared.limits import FINGERPRINT_DIGITS, MAZES_PER_ROOM
from pacnet_shared.mazes.model import Maze
from pacnet_shared.mazes.shipped import shipped_maze, shipped_names
from pacnet_shared.protocol.discovery import Listing

log = logging.getLogger(__name__)

_LAST_SCORES_S: Final = 1.5
_TIDY_EVERY_S: Final = 600
_OPEN_FILES: Final = 10_240  # the most that macOS grants


def host(config: Config) -> None:
    """Serve until SIGTERM or Ctrl+C."""
    start_logging(config.log_format)
    service = Service(config, host_options(config), load_identity(config.data_dir))
    # Whatever reads JSON logs would choke on prose; the "started" event has the same facts.
    if config.log_format == "text":
        print(welcome(config, service.port, service.offers, service.fingerprint), flush=True)
    service.run()


def host_options(config: Config) -> HostOptions:
    if not 1 <= len(config.maze) <= MAZES_PER_ROOM:
        raise PacnetError(f"a room takes 1 to {MAZES_PER_ROOM} mazes: change --maze")
    mazes = tuple(map(load_maze, config.maze))
    own: dict[str, Maze] = {}
    for maze in mazes:
        if own.setdefault(maze.name, maze).text != maze.text:
            raise PacnetError(f"two mazes are called {maze.name}: rename one")
    menu: dict[str, Callable[[], Maze]] = {
        name: partial(shipped_maze, name) for name in shipped_names()
    }
    menu |= {name: partial(own.__getitem__, name) for name in own}
    return HostOptions(
        mazes, config.settings, menu, config.name, config.password, config.max_rooms, config.trust
    )


def welcome(config: Config, port: int, ways_in: list[Offer], fingerprint: str) -> str:
    """The start-up lines."""
    bound = parse_ip(config.bind or "::")
    near = "this computer only" if bound.is_loopback else "this network only"
    lines = [f"pacnet-server {RELEASE} is listening on port {port}. Friends join with:"]
    lines += [
        f"  pacnet join {address} --fingerprint {fingerprint[:FINGERPRINT_DIGITS]}"
        + (f"  # {near}" if lan_only else "")
        for address, lan_only in ways_in
    ]
    if not bound.is_loopback:
        lines.append(f"Open TCP and UDP port {port} in the firewall.")
        if all(offer.lan_only for offer in ways_in):
            lines.append(
                "For friends elsewhere, forward both on the router and set --public-address."
            )
    entry = "Joining takes the password." if config.password else "There is no password."
    return "\n".join([*lines, f"{entry} Data is in {config.data_dir}. Ctrl+C stops the server."])


class Service:
    """Listening once it is made; serving during `run`."""

    def __init__(self, config: Config, options: HostOptions, identity: Identity) -> None:
        self._reactor = reactor = _prepared_reactor()
        self._config = config
        self._started_s = time.monotonic()
        self._server_id = secrets.randbits(32)
        self._stopping = False
        self.fingerprint = identity.fingerprint

        self._bans = Bans(config.data_dir)
        self._scores = Scores(config.data_dir, reactor.callFromThread)
        replays = ReplayFolder(config.data_dir / "replays", config.replay_quota_mib * MIB)
        self._recordings = ReplayWriter(replays, _recording_failed)
        kept = KeptReplays(config.data_dir, replays)
        LoopingCall(deferToThread, kept.tidy).start(_TIDY_EVERY_S, now=False)
        services = Services(
            self._scores, self._recordings.recorder, self._bans.holds, kept.has_space
        )
        tcp, udp = open_sockets(config.bind, config.port)
        self._hub = Hub(options, services, udp.sendto)
        interfaces = own_interfaces()
        lan_replies = LanReplies(self._listing, interfaces, time.monotonic)
        self._listener = Listener(
            reactor,
            self._hub,
            tcp,
            udp,
            identity,
            lambda query, sender: lan_replies.answer(query, sender[0]),
        )
        self.port = self._listener.port
        self.offers = offers(config.bind, self.port, config.public_address, interfaces)
        self._channel = self._open_channel()
        for number in _stop_signals():
            signal.signal(number, lambda *_: self.stop())

    def run(self) -> None:
        join = " ".join(offer.address for offer in self.offers)
        fields = {"release": RELEASE, "port": self.port, "fingerprint": self.fingerprint}
        log.info("started", extra={"fields": {**fields, "addresses": join}})
        self._reactor.addSystemEventTrigger("before", "shutdown", self._listener.close)
        if self._channel:
            self._reactor.addSystemEventTrigger("before", "shutdown", self._channel.close)
        # What is loaded by now stays, and a collection that walked it all would delay a tick.
        gc.freeze()
        self._reactor.run(installSignalHandlers=False)
        self._scores.close(_LAST_SCORES_S)
        self._recordings.close()
        log.info("stopped")

    def stop(self) -> None:
        """From any thread or signal handler, any number of times."""
        if not self._stopping:
            self._stopping = True
            self._reactor.callFromThread(self._reactor.stop)

    def _open_channel(self) -> ChannelListener | None:
        """A full disk is no reason to keep the players out."""
        handlers = CommandHandlers(self._hub, self._bans, self._status)
        try:
            return ChannelListener(
                self._reactor, self._config.data_dir, self.port, handlers.by_name
            )
        except PacnetError as error:
            log.warning("the operator's commands are off", extra={"fields": {"reason": str(error)}})
            return None

    def _status(self) -> dict[str, Any]:
        return {
            "name": self._config.name,
            "release": RELEASE,
            "port": self.port,
            "fingerprint": self.fingerprint,
            "uptime_s": int(time.monotonic() - self._started_s),
            "banned": sorted(self._bans.listed),
            **self._listener.status(),
        }

    def _listing(self) -> Listing:
        rooms = [room.summary() for room in self._hub.rooms.by_name.values()]
        players = sum(room.players for room in rooms)
        name, locked = self._config.name, bool(self._config.password)
        return Listing(self._server_id, RELEASE, name, players, len(rooms), locked)


def _recording_failed(cause: str) -> None:
    log.warning("games are not being recorded", extra={"fields": {"cause": cause}})


def _prepared_reactor() -> Any:
    from twisted.internet import reactor

    # Twisted's own is the wall clock, and setting that back would freeze the game.
    reactor.seconds = time.perf_counter  # type: ignore[method-assign]
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        unlimited = hard == resource.RLIM_INFINITY
        with contextlib.suppress(ValueError, OSError):
            wanted = max(soft, _OPEN_FILES) if unlimited else hard
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return reactor


def _stop_signals() -> list[signal.Signals]:
    if sys.platform == "win32":
        return [signal.SIGINT, signal.SIGTERM, signal.SIGBREAK]
    # A closed terminal stops the server too, unless `nohup` has said otherwise.
    hang_up = [] if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN else [signal.SIGHUP]
    return [signal.SIGINT, signal.SIGTERM, *hang_up]
