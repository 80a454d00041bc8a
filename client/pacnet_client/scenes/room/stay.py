"""One stay on one server, from dialling to leaving. Its screens share this."""

from collections.abc import Sequence
from typing import Final

from pacnet_client.online.address import Address, parse_address
from pacnet_client.online.connection import Connection
from pacnet_client.online.destination import Destination
from pacnet_client.online.own_server import Listening
from pacnet_client.online.session import Session
from pacnet_client.scenes.room.chat_log import ChatLog
from pacnet_client.scenes.room.couch import Couch
from pacnet_client.ui.app import App
from pacnet_shared.protocol.messages import AddPlayer, ScoreSaved
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.seats import ANY_SEAT
from pacnet_shared.rules.settings import Settings
from pacnet_shared.text import clean_name

_HIGH_SCORES: Final = 10


class Stay:
    def __init__(self, app: App, destination: Destination) -> None:
        self._app = app
        self.destination = destination
        self.name = clean_name(destination.name or app.preferences.name)
        replays = app.platform.replays
        self.recording = replays.start_recording(self._recording_failed) if replays else None
        recorder = self._recorder = self.recording.recorder() if self.recording else None
        child, code = destination.child, destination.code or app.invite_code
        self.session = Session(
            self.name,
            child.password if child else destination.password,
            code=code,
            host_key=child.host_key if child else b"",
            allow_udp=not destination.tcp,
            recorder=recorder,
        )
        self.couch = Couch(self.session, app.devices.latest)
        self.connection: Connection | None = None
        # What a server of our own said when it was ready.
        self.listening: Listening | None = None
        self.chat = ChatLog()
        # Of the game under way or just ended.
        self.saved_scores: list[ScoreSaved] = []
        # What the server said as it stopped, until it is back.
        self.farewell = ""
        self.got_in = False
        self.asked_room = destination.room
        self._wish = destination.wish
        if not destination.browse:
            self.enter(destination.room, destination.room_password, code=code)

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
        connect, child = self._app.platform.connect, self.destination.child
        if self.connection is not None:
            if child is not None:
                child.check_running()
        elif child is None:
            address = parse_address(self.destination.address)
            self.connection = connect(address, self.session, self.destination.fingerprint)
        elif listening := child.poll():
            self.listening, address = listening, Address(child.host, listening.port)
            self.connection = connect(address, self.session, listening.fingerprint, remember=False)

    def enter(
        self,
        room: str | None,
        password: str = "",
        settings: Settings | None = None,
        mazes: Sequence[str] = (),
        code: str = "",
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
        session.enter_room(
            room, players, password, settings=settings, mazes=mazes, must_be_new=new, code=code
        )

    def note(self, text: str) -> None:
        self.chat.note(text, self._app.now_s)

    def score_saved(self, saved: ScoreSaved) -> None:
        self.saved_scores.append(saved)
        self._keep_replay(saved.rank)

    def close(self) -> None:
        if self._app.platform.only_server and self.got_in:
            self._app.invite_code = self.session.invite_code
        if self.connection is not None:
            self._app.platform.disconnect(self.connection)
        # The score of a game that is left is saved too, but we are gone before word of it comes.
        self._keep_replay(self._rank_so_far())
        if self.recording is not None:
            self.recording.close()
        if self.destination.child is not None:
            self.destination.child.stop()

    def _recording_failed(self, cause: str) -> None:
        self.session.tell(f"Games are not being recorded: {cause}.")

    def _rank_so_far(self) -> int:
        """Of the best score at this screen, or 0 if there is none."""
        session, state = self.session, self.session.state
        if state is None:
            return 0
        own = [each for each in state.players if each.id in session.own_players]
        points = max(
            (mode_of(state.settings).ranked_points(state, each) for each in own), default=0
        )
        return 1 + sum(each.points >= points for each in session.high_scores) if points else 0

    def _keep_replay(self, rank: int) -> None:
        """Only on our own server's word: another could fill the disk by praising every game."""
        if self._recorder and self.listening and 0 < rank <= _HIGH_SCORES:
            self._recorder.protect()
