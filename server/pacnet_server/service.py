"""Puts a server together from its options, runs it, and takes it apart in time."""

import contextlib
import gc
import logging
import secrets
import socket
import time
from collections.abc import Callable
from functools import partial
from typing import Any, Final

from twisted.internet.task import LoopingCall
from twisted.internet.threads import deferToThread

from pacnet_server.admin.channel_listener import ChannelListener
from pacnet_server.admin.handlers import CommandHandlers
from pacnet_server.admin.logs import start_logging
from pacnet_server.admin.welcome import tunnel_opened, welcome
from pacnet_server.config import MIB, Config
from pacnet_server.lobby.host_options import HostOptions
from pacnet_server.lobby.hub import Hub
from pacnet_server.net.interfaces import offers, own_interfaces, reachable_ips
from pacnet_server.net.invites import Invites, site_of_address
from pacnet_server.net.lan_replies import LanReplies
from pacnet_server.net.listener import Listener
from pacnet_server.net.process import on_stop_request, prepared_reactor
from pacnet_server.net.sockets import open_sockets
from pacnet_server.net.tcp_port import WebServer
from pacnet_server.net.tunnel import Tunnel, find_cloudflared
from pacnet_server.room.services import Services
from pacnet_server.storage.bans import Bans
from pacnet_server.storage.certificate import Identity, load_identity
from pacnet_server.storage.kept_replays import KeptReplays
from pacnet_server.storage.saved_rooms import SavedRooms
from pacnet_server.storage.scores import Scores
from pacnet_shared import RELEASE
from pacnet_shared.disk.reading import load_maze
from pacnet_shared.disk.replay_folder import ReplayFolder
from pacnet_shared.disk.replay_writer import ReplayWriter
from pacnet_shared.errors import PacnetError
from pacnet_shared.limits import DEFAULT_ROOM, MAZES_PER_ROOM
from pacnet_shared.mazes.generator import RANDOM
from pacnet_shared.mazes.model import Maze
from pacnet_shared.mazes.shipped import shipped_maze, shipped_names
from pacnet_shared.protocol.discovery import Listing
from pacnet_shared.protocol.messages import InviteLink

log = logging.getLogger(__name__)

_LAST_SCORES_S: Final = 1.5
_LAST_ROOMS_S: Final = 3.0
_TIDY_EVERY_S: Final = 600


def host(config: Config) -> None:
    """Serve until SIGTERM or Ctrl+C."""
    start_logging(config.log_format)
    if config.share:
        find_cloudflared()
    service = Service(config, host_options(config), load_identity(config.data_dir))
    _print(
        config, welcome(config, service.port, service.links, service.offers, service.fingerprint)
    )
    service.run()


def _print(config: Config, text: str) -> None:
    """Whatever reads JSON logs would choke on prose, and the events have the same facts."""
    if config.log_format == "text":
        with contextlib.suppress(OSError):  # nobody is reading any longer
            print(text, flush=True)


def host_options(config: Config) -> HostOptions:
    if not 1 <= len(config.maze) <= MAZES_PER_ROOM:
        raise PacnetError(f"a room takes 1 to {MAZES_PER_ROOM} mazes: change --maze")
    mazes = tuple(RANDOM if name.lower() == RANDOM else load_maze(name) for name in config.maze)
    own: dict[str, Maze] = {}
    for maze in mazes:
        if isinstance(maze, Maze) and own.setdefault(maze.name, maze).text != maze.text:
            raise PacnetError(f"two mazes are called {maze.name}: rename one")
    menu: dict[str, Callable[[], Maze]] = {
        name: partial(shipped_maze, name) for name in shipped_names()
    }
    menu |= {name: partial(own.__getitem__, name) for name in own}
    return HostOptions(
        mazes, config.settings, menu, config.name, config.password, config.max_rooms, config.trust
    )


class Service:
    """Listening once it is made; serving during `run`."""

    def __init__(
        self, config: Config, options: HostOptions, identity: Identity, may_share: bool = False
    ) -> None:
        self._reactor = reactor = prepared_reactor()
        self._config = config
        self._started_s = time.monotonic()
        self._server_id = secrets.randbits(32)
        self._stopping = False
        self.fingerprint = identity.fingerprint

        self._bans = Bans(config.data_dir)
        self._scores = Scores(config.data_dir, reactor.callFromThread)
        replays = ReplayFolder(config.data_dir / "replays", config.replay_quota_mib * MIB)
        self._recordings = ReplayWriter(replays, _recording_failed)
        self._kept = KeptReplays(config.data_dir, replays)
        LoopingCall(deferToThread, self._kept.tidy).start(_TIDY_EVERY_S)
        self._saved_rooms = SavedRooms(config.data_dir)
        tcp, udp = open_sockets(config.bind, config.port)
        self.port: int = tcp.getsockname()[1]
        interfaces = own_interfaces()
        ips = reachable_ips(config.bind, interfaces)
        self.offers = offers(ips, self.port, config.public_address)
        may_share = config.share or (may_share and not config.no_web)
        self._tunnel = Tunnel(reactor, self._tunnel_changed) if may_share else None
        self._invites = Invites(
            ips,
            self.port,
            config.public_url,
            config.public_address,
            not config.no_web,
            self._tunnel,
        )
        services = Services(
            scores=self._scores,
            new_recorder=self._recordings.recorder,
            is_banned=self._bans.holds,
            keep_replay=self._kept.keep,
            saved_rooms=self._saved_rooms,
            invites=self._invites,
            wall_s=time.time,
            cpu_s=time.thread_time,
        )
        self._hub = Hub(options, services, udp.sendto)
        lan_replies = LanReplies(self._listing, interfaces, time.monotonic)
        self._listener = Listener(
            reactor,
            self._hub,
            tcp,
            udp,
            identity.context,
            lambda query, sender: lan_replies.answer(query, sender[0]),
            None if config.no_web else self._web_server(),
        )
        self._channel = self._open_channel()
        on_stop_request(self.stop)

    @property
    def links(self) -> list[InviteLink]:
        """To the main room."""
        return self._invites.links(DEFAULT_ROOM, self._hub.invite_code())

    def run(self) -> None:
        join = " ".join(offer.address for offer in self.offers)
        fields = {"release": RELEASE, "port": self.port, "fingerprint": self.fingerprint}
        log.info("started", extra={"fields": {**fields, "addresses": join, **self._link_field()}})
        if self._config.share:
            log.info("opening a tunnel, whose traffic passes through Cloudflare")
            self._invites.set_tunnel(True)
        self._reactor.addSystemEventTrigger("before", "shutdown", self._listener.close)
        if self._channel:
            self._reactor.addSystemEventTrigger("before", "shutdown", self._channel.close)
        # What is loaded by now stays, and a collection that walked it all would delay a tick.
        gc.freeze()
        self._reactor.run(installSignalHandlers=False)
        self._invites.set_tunnel(False)
        self._scores.close(_LAST_SCORES_S)
        self._saved_rooms.close(_LAST_ROOMS_S)
        self._recordings.close()
        self._kept.tidy()
        log.info("stopped")

    def stop(self) -> None:
        """From any thread or signal handler, any number of times."""
        if not self._stopping:
            self._stopping = True
            self._reactor.callFromThread(self._reactor.stop)

    def _web_server(self) -> WebServer:
        # Solo play serves no page, and starts sooner without these.
        from pacnet_server.net.web.responses import Page
        from pacnet_server.net.web.site import WebOptions, WebSite
        from pacnet_server.net.web.visitors import VisitorRules

        config = self._config
        address = config.public_address
        hosts = [site_of_address(address, self.port).host] if address else []
        visitors = VisitorRules(config.proxy, config.public_url, hosts, socket.gethostname())
        options = WebOptions(Page(config.name, bool(config.password)), visitors, self._tunnel)
        return WebSite(self._reactor, self._hub, options, self.port)

    def _tunnel_changed(self, was_open: bool) -> None:
        _, problem = self._invites.tunnel()
        if problem:
            log.warning("the tunnel is closed", extra={"fields": {"reason": problem}})
            if was_open:
                self._hub.announce(problem)
            return
        log.info("the tunnel is open", extra={"fields": self._link_field()})
        if self._config.share:
            _print(self._config, tunnel_opened(self.links[0].url))

    def _link_field(self) -> dict[str, str]:
        """A link lets its holder in, so it is logged only where nothing else would show it."""
        return {"link": self.links[0].url} if self._config.log_format == "json" else {}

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
            "links": [link._asdict() for link in self.links],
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
