"""A client's dealings with one server, across reconnections. No I/O: bytes and time come in."""

import enum
from collections import deque
from collections.abc import Sequence
from typing import Final, NamedTuple, Protocol

from pacnet_client.online.failures import Failure
from pacnet_client.online.follower import Frame
from pacnet_client.online.line_watch import LineWatch
from pacnet_client.online.maze_choice import MazeChoice, name_for_server
from pacnet_client.online.remote_game import Link, RemoteGame
from pacnet_client.online.requests import Requests
from pacnet_client.online.room_entries import RoomEntries
from pacnet_client.online.route import Route
from pacnet_client.online.speed_limit import SpeedLimit
from pacnet_shared import RELEASE
from pacnet_shared.errors import BadData
from pacnet_shared.limits import DEFAULT_ROOM
from pacnet_shared.protocol import messages as m
from pacnet_shared.protocol.codec import decode_from_server, encode, password_bytes
from pacnet_shared.replay.recorder import GameRecorder
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.state import State
from pacnet_shared.text import clean_name

_MOST_ROOMS: Final = 100_000
_MOST_RANKINGS: Final = 1000
_FINAL_REFUSALS: Final = (
    m.WRONG_VERSION,
    m.WRONG_PASSWORD,
    m.WRONG_CODE,
    m.TURNED_AWAY,
    m.HOST_LEFT,
)

_KEEPS_ITS_MAZE: Final = "This room was there already, so it keeps its own maze."

# What `take_news` gives. A Refusal or a Failure here left the connection open.
News = m.Chat | m.Notice | m.Refusal | m.SeatTaken | m.ScoreSaved | m.MazeText | Failure


class Status(enum.Enum):
    CONNECTING = enum.auto()
    CONNECTED = enum.auto()
    RECONNECTING = enum.auto()
    # See `failure`.
    FAILED = enum.auto()


class Channel(Protocol):
    """An open connection to the server."""

    def send_frame(self, data: bytes) -> None: ...
    def send_datagram(self, data: bytes) -> None: ...
    def hang_up(self) -> None: ...
    def may_send_secret(self) -> bool: ...


class Line(NamedTuple):
    """What is known of a channel as it opens."""

    # Who we are to the server at its other end.
    person: bytes = b""
    # Encrypted, and so fit for a password.
    is_private: bool = True
    has_udp: bool = True
    transport: str = "tcp"


_USUAL_LINE: Final = Line()


class Session:
    """Read its attributes, make requests through `ask`, and take a `frame` to draw."""

    def __init__(
        self,
        name: str,
        password: str | None = None,
        *,
        code: str = "",
        host_key: bytes = b"",
        is_bot: bool = False,
        allow_udp: bool = True,
        recorder: GameRecorder | None = None,
    ) -> None:
        self.name = clean_name(name)
        self.ask = Requests(self._send, lambda: self.own_players)
        self.status = Status.CONNECTING
        self.failure: Failure | None = None
        self.welcome: m.Welcome | None = None
        self.line = _USUAL_LINE
        # None until they have been asked for, and have come.
        self.rooms: list[m.RoomSummary] | None = None
        self.rankings: list[m.Ranking] | None = None

        # Of the room that we are in. `names` and `pings_ms` are by player id.
        self.room: str | None = None
        self.game: RemoteGame | None = None
        self.view = m.RoomView(0, [], [])
        self.own_players: tuple[int, ...] = ()
        self.names: dict[int, str] = {}
        self.pings_ms: dict[int, int] = {}
        self.high_scores: list[m.Score] = []
        self.ranking_title = ""
        self.invitation: m.Invitation | None = None

        self.inputs = self.desyncs = self.reconnects = 0
        self._earlier_late_inputs = 0

        self._password = password_bytes(password)
        self._host_key = host_key
        self._is_bot = is_bot
        self._allow_udp = allow_udp
        self._recorder = recorder
        self._channel: Channel | None = None
        self._news: deque[News] = deque(maxlen=200)
        self._entries = RoomEntries(code)
        self._held: dict[int, int] = {}
        # The game on show is this connection's, and not one left over from before a drop.
        self._live = False
        self._hello_s = self._hello_rtt_s = 0.0
        self._watch = LineWatch(0.0)
        self._limit = SpeedLimit()

    # For the game.

    @property
    def state(self) -> State | None:
        """The confirmed state, as of the last `frame`."""
        return self.game.follower.predictor.confirmed if self.game else None

    @property
    def us(self) -> m.Person | None:
        """As the others in the room see us."""
        member = self.welcome.member if self.welcome else None
        return next((each for each in self.view.people if each.member == member), None)

    @property
    def is_owner(self) -> bool:
        return self.us is not None and self.us.is_owner

    @property
    def invite_code(self) -> str:
        return self._entries.code

    @property
    def late_inputs(self) -> int:
        return self._earlier_late_inputs + (self.game.stream.late_inputs if self.game else 0)

    def frame(self, now_s: float) -> Frame | None:
        """None outside a room. While reconnecting, the picture comes to a stop."""
        return self.game.frame(self._held, now_s) if self.game else None

    def take_news(self) -> list[News]:
        news = list(self._news)
        self._news.clear()
        return news

    def link(self, now_s: float) -> Link | None:
        return self.game.link(self.line.transport, now_s) if self.game else None

    def steer(self, player: int, direction: int, now_s: float) -> None:
        """The direction now held, or RELEASED. This also brings back an idle player."""
        if self._held.get(player) != direction:
            self._held[player] = direction
            if self.game is not None and self._live and player in self.own_players:
                self.inputs += 1
                self.game.follower.steer(player, direction, now_s)

    def enter_room(
        self,
        room: str | None = None,
        players: Sequence[m.AddPlayer] = (),
        password: str | None = None,
        *,
        settings: Settings | None = None,
        mazes: Sequence[MazeChoice] = (),
        must_be_new: bool = False,
        code: str = "",
        wait: bool = False,
    ) -> None:
        """Join or switch, making the room if it is missing. With no players, watch.

        An invite `code` stands for a password, and with no `room` for a name too. With `wait`, a
        room that this opens stays in its lobby. Unlike other requests, this one is kept until the
        line is up.
        """
        entry = m.EnterRoom(
            clean_name(room or "", "" if code else DEFAULT_ROOM),
            password_bytes(password),
            [player._replace(name=clean_name(player.name)) for player in players],
            settings,
            [name_for_server(each) for each in mazes],
            must_be_new,
            code=code,
            wait=wait,
        )
        self._entries.ask(entry, mazes)
        if self.status is Status.CONNECTED:
            self._send_entry(entry)

    def set_password(self, password: str) -> None:
        self._password = password_bytes(password)

    def set_code(self, code: str) -> None:
        """For the next attempt, after the server has asked for an invite code."""
        self._entries.replace_code(code)

    def leave(self) -> None:
        """Give up the seats at once."""
        self._send(m.Bye())
        if self._recorder is not None:
            if self.game is not None:
                predictor = self.game.follower.predictor
                predictor.step_confirmed(predictor.server_tick)
            self._recorder.close()

    # For the connection.

    def opened(
        self, channel: Channel, token: bytes, now_s: float, line: Line = _USUAL_LINE
    ) -> None:
        # On a line that others can read, the server asks for an invite code instead.
        password = self._password if line.is_private else b""
        if password and not channel.may_send_secret():
            return
        self._channel, self.line, self._hello_s = channel, line, now_s
        hello = m.Hello(m.PROTOCOL, RELEASE, self.name, password, token, self._is_bot)
        hello = hello._replace(person=line.person, code=self._entries.code, host_key=self._host_key)
        channel.send_frame(encode(hello))

    def closed(self) -> None:
        self._channel = None
        self._live = False
        if self.status is Status.CONNECTED:
            self.status = Status.RECONNECTING

    def fail(self, failure: Failure) -> None:
        self.status = Status.FAILED
        self.failure = failure

    def retry(self) -> None:
        self.status = Status.CONNECTING if self.welcome is None else Status.RECONNECTING
        self.failure = None

    def tell(self, text: str) -> None:
        self._news.append(m.Notice(text))

    def distrust(self, warning: Failure) -> None:
        """The server may be an impostor, who must not learn the room's code."""
        self._entries.replace_code("")
        self._news.append(warning)

    def poll(self, now_s: float) -> None:
        if self._channel is None or self.status is not Status.CONNECTED:
            return
        game = self.game if self._live else None
        stream = game.stream if game else None
        if self._watch.is_dead(stream, now_s):
            self._channel.hang_up()
            return
        if game is not None:
            game.stream.poll(now_s)
            if (tick := game.take_desync(now_s)) is not None:
                self.desyncs += game.keyframe_requests == 1
                self._send(m.Desynced(tick))
        report = self._watch.take_report(stream, now_s)
        if report is not None:
            self._send(report)

    def datagram_received(self, datagram: bytes, now_s: float) -> None:
        """Raises BadData only for what the server itself sealed."""
        if self.game is not None and self._live:
            self.game.receive(datagram, self._limit, now_s)

    def frame_received(self, data: bytes, now_s: float) -> None:
        message = decode_from_server(data)
        self._watch.answered()
        match message:
            case m.Refusal():
                self._refused(message)
            case m.Welcome():
                if self.status is Status.CONNECTED:
                    raise BadData("the server welcomed us twice")
                self._welcomed(message, now_s)
            case _ if self.status is not Status.CONNECTED:
                raise BadData("the server spoke before its welcome")
            case m.Tunnel(datagram):
                self.datagram_received(datagram, now_s)
            case m.Start():
                self._started(message, now_s)
            case m.Keyframe():
                if self.game is not None:
                    self.game.load(message)
            case m.Seated(players):
                self.own_players = tuple(player.player for player in players)
                self._learn_names(players)
                if self.game is not None:
                    self.game.set_own_players(self.own_players)
            case m.RoomView(people=people):
                self.view = message
                self._entries.learn_code(message.code)
                if self._entries.lost_mazes(message.mazes):
                    self._news.append(Failure(m.NOT_ALLOWED, _KEEPS_ITS_MAZE))
                self._learn_names([player for person in people for player in person.players])
                self.pings_ms = {
                    player.player: person.ping_ms for person in people for player in person.players
                }
            case m.RoomList(first, _, rooms):
                self.rooms = ((self.rooms or [])[:first] + rooms)[:_MOST_ROOMS]
            case m.RankingList(first, total, rankings):
                self.rankings = (self.rankings or [])[:first] + rankings
                if rankings and len(self.rankings) < min(total, _MOST_RANKINGS):
                    self.ask.list_rankings(len(self.rankings))
            case m.Invitation():
                self.invitation = message
            case m.HighScores(scores, title):
                self.high_scores, self.ranking_title = scores, title
            case m.Pong():
                pass
            case _:
                self._news.append(message)

    def _refused(self, refusal: m.Refusal) -> None:
        if refusal.reason in _FINAL_REFUSALS:
            self.fail(Failure(*refusal))
            return
        if refusal.reason in (m.ROOM_PASSWORD, m.ROOM_CODE, m.NO_ENTRY):
            self._entries.refused()
        if refusal.reason == m.PUT_OUT or (refusal.reason != m.SHUTTING_DOWN and not self._live):
            self.room = self.game = None
            self._entries.left()
            self.own_players, self._live = (), False
        self._news.append(refusal)

    def _welcomed(self, welcome: m.Welcome, now_s: float) -> None:
        self.reconnects += self.welcome is not None
        self.welcome = welcome
        self.status = Status.CONNECTED
        self._hello_rtt_s = now_s - self._hello_s
        self._watch, self._limit = LineWatch(now_s), SpeedLimit()
        own_names = {player: self.names[player] for player in self.own_players}
        entry = self._entries.asked or self._entries.way_back(self.state, own_names)
        if entry is not None:
            self._send_entry(entry)

    def _started(self, start: m.Start, now_s: float) -> None:
        self._earlier_late_inputs = self.late_inputs
        rtt_s = self.game.stream.rtt_s if self.game and self._live else self._hello_rtt_s
        route = Route(now_s, self._allow_udp and self.line.has_udp)
        self.game = RemoteGame(start, route, self._send_sealed, self._recorder, rtt_s, now_s)
        if start.room != self.room:
            self.own_players, self.names, self.view = (), {}, m.RoomView(0, [], [])
            self.invitation = None
        self.game.set_own_players(self.own_players)
        self.room = start.room
        self._entries.started(start.room, start.room_id)
        self._live = True

    def _learn_names(self, players: Sequence[m.PlayerName]) -> None:
        for player, name in players:
            if self.names.get(player) != name:
                self.names[player] = name
                if self._recorder is not None:
                    self._recorder.named(player, name)

    def _send_entry(self, entry: m.EnterRoom) -> None:
        if entry.code and not self.line.is_private:
            entry = entry._replace(password=b"")
        if self._channel is not None and (not entry.password or self._channel.may_send_secret()):
            self.ask.send_own_mazes(self._entries.mazes)
            self._send(entry)
            self._watch.expect_answer()

    def _send(self, message: m.ClientMessage) -> None:
        if self._channel is not None and self.status is Status.CONNECTED:
            self._channel.send_frame(encode(message))

    def _send_sealed(self, datagram: bytes, by_udp: bool) -> None:
        if self._channel is not None and self._live:
            if by_udp:
                self._channel.send_datagram(datagram)
            else:
                self._send(m.Tunnel(datagram))
