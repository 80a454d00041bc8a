"""Each end of the protocol with nothing on the other side, so that a test can say anything."""

import random
from dataclasses import replace

from pacnet_client.online.session import Session
from pacnet_server.lobby.connection import Arrival
from pacnet_server.lobby.host_options import HostOptions
from pacnet_server.lobby.hub import Hub
from pacnet_server.room.services import Services
from pacnet_shared import RELEASE
from pacnet_shared.errors import BadData
from pacnet_shared.limits import DATAGRAM_BYTES, DEFAULT_ROOM, FRAME_BYTES
from pacnet_shared.mazes.shipped import shipped_maze
from pacnet_shared.packing import pack
from pacnet_shared.protocol import messages as m
from pacnet_shared.protocol.codec import decode_from_client, decode_from_server, encode
from pacnet_shared.protocol.seal import Seal
from pacnet_shared.rules.commands import Command, encode_command
from pacnet_shared.text import fold

TICK_S = 1 / 60


class Ledger:
    """Keeps scores in memory, and commits when told to."""

    def __init__(self):
        self.rows, self.waiting = [], []

    def best(self, board):
        return sorted((row[1:] for row in self.rows if row[0] == board), key=lambda row: -row[1])

    def rankings(self):
        return {row[0]: self.best(row[0]) for row in self.rows}

    def rename(self, board, name, points, new_name):
        self.rows = [
            (board, new_name, *row[2:]) if row[:3] == (board, name, points) else row
            for row in self.rows
        ]

    def submit(self, board, name, points, level, replay, saved):
        self.waiting.append(((board, name, points, level), saved))

    def commit(self):
        for row, saved in self.waiting:
            self.rows.append(row)
            saved(1)
        self.waiting.clear()


class RoomsInMemory:
    def __init__(self):
        self.records = {}

    def load(self):
        return [replace(each, code="") for each in self.records.values()]

    def save(self, record):
        self.records[fold(record.name)] = replace(record)

    def delete(self, record):
        del self.records[fold(record.name)]


class Stage:
    """A hub and its clock. A fault in a room is logged, which fails a test or the fuzzer."""

    def __init__(self, services=None, **options):
        self.now_s = 100.0
        self.datagrams = []
        menu = {"compact": lambda: shipped_maze("compact")}
        options.setdefault("mazes", (shipped_maze("compact"),))
        self._options = HostOptions(maze_menu=menu, **options)
        lent = {"saved_rooms": RoomsInMemory(), "wall_s": lambda: self.now_s, **(services or {})}
        self.services = Services(random_bytes=random.Random(1).randbytes, **lent)
        self.hub = Hub(self._options, self.services, self._sent)

    def restart(self, **options):
        self.hub.shut_down()
        self.hub = Hub(replace(self._options, **options), self.services, self._sent)

    def _sent(self, datagram, address):
        assert len(datagram) <= DATAGRAM_BYTES
        self.datagrams.append((datagram, address))

    def tick(self, ticks=1):
        for _ in range(ticks):
            self.now_s += TICK_S
            self.hub.tick(self.now_s)

    def wait(self, seconds):
        """Time passes with only one tick."""
        self.now_s += seconds
        self.tick()

    def play(self, seconds, *peers):
        """Time passes tick by tick, and these peers show signs of life."""
        for _ in range(round(seconds * 4)):
            for peer in peers:
                peer.send_packet(2**40, 0)
            self.tick(15)

    def room(self, name=DEFAULT_ROOM):
        return self.hub.rooms.by_name[name]

    def greet(self, name="Ann", address="10.0.0.1", password=b"", token=b"", via=None, **hello):
        peer = Peer(self, address, **(via or {}))
        peer.send(m.Hello(m.PROTOCOL, RELEASE, name, password, token, False)._replace(**hello))
        return peer

    def join(self, name, *wishes, address="10.0.0.1", person=b"", **entry):
        peer = self.greet(name, address, person=person)
        peer.enter(*wishes, **entry)
        return peer


class Peer:
    """A connection to a hub. Whatever the hub sends must be fit for a real client."""

    def __init__(self, stage, address="10.0.0.1", **arrival):
        self.stage = stage
        self.heard = []
        self.hung_up = False
        self.seal = None
        self.udp_address = (address, 5000)
        self.connection = stage.hub.connection_made(self, Arrival(address, **arrival), stage.now_s)

    def send_frame(self, data):
        assert len(data) <= FRAME_BYTES
        try:
            message = decode_from_server(data)
        except BadData as fault:
            raise AssertionError("the hub sent what no client would take") from fault
        self.heard.append(message)
        if isinstance(message, m.Start):
            self.seal = Seal(message.stream_id, message.key, at_server=False)

    def hang_up(self):
        self.hung_up = True

    def all(self, kind):
        return [each for each in self.heard if type(each) is kind]

    def last(self, kind):
        return self.all(kind)[-1]

    @property
    def player(self):
        return self.last(m.Seated).players[0].player

    @property
    def refusal(self):
        return self.last(m.Refusal)

    @property
    def code(self):
        return self.last(m.RoomView).code

    @property
    def is_in(self):
        """As far as it has been told."""
        news = [each for each in self.heard if type(each) in (m.Start, m.Refusal)]
        news = [each for each in news if type(each) is m.Start or each.reason == m.PUT_OUT]
        return bool(news) and type(news[-1]) is m.Start and not self.hung_up

    @property
    def number(self):
        return self.last(m.Welcome).member

    @property
    def token(self):
        return self.last(m.Welcome).token

    def send(self, message):
        self.send_bytes(encode(message))

    def send_bytes(self, data):
        self.stage.hub.frame_received(self.connection, data, self.stage.now_s)

    def enter(self, *wishes, room="", password=b"", **entry):
        players = [m.AddPlayer("", wish) for wish in wishes]
        self.send(m.EnterRoom(room, password, players, None, [], False)._replace(**entry))

    def ask(self, kind, value=0):
        self.send(m.Ask(encode_command(Command(kind, self.player, value))))

    def send_packet(self, *numbers):
        self.send(m.Tunnel(self.seal.seal(pack(numbers))))

    def send_datagram(self, datagram, address=None):
        self.stage.hub.router.receive(datagram, address or self.udp_address)

    def drop(self):
        self.stage.hub.connection_lost(self.connection)


class Listening:
    """A session that has been told `opening`. What it sends must be fit for a real server."""

    def __init__(self, opening, recorder=None):
        self.now_s = 100.0
        self.sent = []
        self.hung_up = False
        self.session = Session("Ann", recorder=recorder)
        self.session.opened(self, b"", self.now_s)
        for message in opening:
            self.hear(message)

    def hear(self, message):
        if isinstance(message, m.Start):
            self.seal = Seal(message.stream_id, message.key, at_server=True)
        self.session.frame_received(encode(message), self.now_s)

    def hear_packet(self, *numbers):
        self.session.datagram_received(self.seal.seal(pack(numbers)), self.now_s)

    def play(self, seconds=3 * TICK_S):
        """All that a window does with a session in one frame."""
        self.now_s += seconds
        session = self.session
        session.poll(self.now_s)
        for player in session.own_players:
            session.steer(player, int(self.now_s * 20) % 4, self.now_s)
        session.link(self.now_s)
        return session.frame(self.now_s)

    def send_frame(self, data):
        self.sent.append(decode_from_client(data))

    def send_datagram(self, data):
        assert len(data) <= DATAGRAM_BYTES

    def hang_up(self):
        self.hung_up = True
        self.session.closed()

    def may_send_secret(self):
        return True
