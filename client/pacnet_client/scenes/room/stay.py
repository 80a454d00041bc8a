"""One stay on one server, from dialling to leaving. Its screens share this."""

from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING, Final, NamedTuple

from pacnet_client.desktop.child_server import Listening
from pacnet_client.desktop.known_servers import Keyring
from pacnet_client.online.address import Address, parse_address
from pacnet_client.online.destination import Plan
from pacnet_client.online.session import Session
from pacnet_client.scenes.room.couch import Couch
from pacnet_shared.disk.replay_folder import ReplayFolder
from pacnet_shared.disk.replay_writer import ReplayWriter
from pacnet_shared.protocol.messages import AddPlayer, Chat, ScoreSaved
from pacnet_shared.rules.seats import ANY_SEAT
from pacnet_shared.rules.settings import VERSUS, Settings
from pacnet_shared.text import clean_name

if TYPE_CHECKING:
    from pacnet_client.desktop.connection import Connection
    from pacnet_client.ui.app import App

_FEED_LINES: Final = 100
_HIGH_SCORES: Final = 10


class FeedLine(NamedTuple):
    at_s: float
    text: str
    # Who said it. A notice has neither.
    member: int = 0
    name: str = ""


class Visit:
    def __init__(self, app: "App", plan: Plan) -> None:
        self._app = app
        self.plan = plan
        self.name = clean_name(plan.name or app.preferences.name)
        self.recordings = ReplayWriter(ReplayFolder(app.folders.replays), self._recording_failed)
        password = plan.child.password if plan.child else plan.password
        recorder = self._recorder = self.recordings.recorder()
        self.session = Session(self.name, password, allow_udp=not plan.tcp, recorder=recorder)
        self.couch = Couch(self.session, app.devices.latest)
        self.connection: Connection | None = None
        # What a server of our own said when it was ready.
        self.listening: Listening | None = None
        self.feed: deque[FeedLine] = deque(maxlen=_FEED_LINES)
        self.muted: set[int] = set()
        # Of the game under way or just ended.
        self.saved_scores: list[ScoreSaved] = []
        # What the server said as it stopped, until it is back.
        self.farewell = ""
        self.asked_room = plan.room
        self._wish = plan.wish
        if not plan.browse:
            self.enter(plan.room)

    @property
    def is_alone(self) -> bool:
        """Everyone who is playing sits at this screen."""
        state, own = self.session.state, self.session.own_players
        return state is not None and bool(own) and all(each.id in own for each in state.players)

    @property
    def decides(self) -> bool:
        """Restarting and kicking need no vote."""
        return self.session.is_owner or len(self.session.view.people) <= 1

    def poll(self) -> None:
        """Dial as soon as there is something to dial. Raises `PacnetError` if our server stops."""
        app, plan, child = self._app, self.plan, self.plan.child
        if self.connection is not None:
            if child is not None:
                child.check_running()
        elif child is None:
            address, keyring = parse_address(plan.address), Keyring(app.folders.data)
            self.connection = app.dial(address, self.session, plan.fingerprint, keyring)
        else:
            # Twisted loads here, while the child is loading its own.
            app.go_online()
            if listening := child.poll():
                self.listening = listening
                address = Address(child.host, listening.port)
                self.connection = app.dial(address, self.session, listening.fingerprint, None)

    def enter(
        self,
        room: str | None,
        password: str = "",
        settings: Settings | None = None,
        mazes: Sequence[str] = (),
    ) -> None:
        """With `settings`, make it. Everyone at this screen comes along."""
        session = self.session
        if session.room is not None:
            names = [session.names[each] for each in self.couch.players]
            players = [AddPlayer(name, ANY_SEAT, will_wait=True) for name in names]
        elif self._wish is None:
            players = []
        else:
            players = [AddPlayer(self.name, self._wish, will_wait=self._wish == ANY_SEAT)]
        self.asked_room = room
        new = settings is not None
        session.enter_room(room, players, password, settings=settings, mazes=mazes, must_be_new=new)

    def note(self, text: str) -> None:
        self.feed.append(FeedLine(self._app.now_s, text))

    def withdraw(self, text: str) -> None:
        """Take back a notice that is no longer true."""
        self.feed = deque((each for each in self.feed if each.text != text), _FEED_LINES)

    def hear(self, chat: Chat) -> None:
        if chat.member not in self.muted:
            self.feed.append(FeedLine(self._app.now_s, chat.text, chat.member, chat.name))

    def toggle_mute(self, member: int) -> None:
        self.muted ^= {member}
        self.feed = deque((each for each in self.feed if each.member != member), _FEED_LINES)

    def score_saved(self, saved: ScoreSaved) -> None:
        self.saved_scores.append(saved)
        self._keep_replay(saved.rank)

    def close(self) -> None:
        if self.connection is not None:
            self._app.hang_up(self.connection)
        # The score of a game that is left is saved too, but we are gone before word of it comes.
        self._keep_replay(self._rank_so_far())
        self.recordings.close()
        if self.plan.child is not None:
            self.plan.child.stop()

    def _recording_failed(self, cause: str) -> None:
        self.session.tell(f"Games are not being recorded: {cause}.")

    def _rank_so_far(self) -> int:
        """Of the best score at this screen, or 0 if there is none."""
        session, state = self.session, self.session.state
        if state is None:
            return 0
        own = [each for each in state.players if each.id in session.own_players]
        versus = state.settings.mode == VERSUS
        points = max((each.score if versus else each.pacman_score for each in own), default=0)
        return 1 + sum(each.points >= points for each in session.high_scores) if points else 0

    def _keep_replay(self, rank: int) -> None:
        """Only on our own server's word: another could fill the disk by praising every game."""
        if self.listening is not None and 0 < rank <= _HIGH_SCORES:
            self._recorder.protect()
