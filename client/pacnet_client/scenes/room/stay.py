"""One stay on one server, from dialling to leaving. Its screens share this."""

from collections.abc import Sequence
from typing import Final

from pacnet_client.online.address import Address, parse_address
from pacnet_client.online.connection import Connection
from pacnet_client.online.destination import Destination
from pacnet_client.online.known_mazes import KnownMazes
from pacnet_client.online.maze_choice import MazeChoice
from pacnet_client.online.own_server import Listening
from pacnet_client.online.session import Session
from pacnet_client.render.palette import Colour
from pacnet_client.scenes.room.chat_log import UNSEATED, ChatEntry, ChatLog
from pacnet_client.scenes.room.couch import Couch, Guest
from pacnet_client.ui.app import App
from pacnet_shared.protocol.messages import AddPlayer, ScoreSaved
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.seats import ANY_SEAT, NO_SEAT, SEAT_TABLE
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.state import Player
from pacnet_shared.text import clean_name

_HIGH_SCORES: Final = 10


class Stay:
    def __init__(self, app: App, destination: Destination, guests: Sequence[Guest] = ()) -> None:
        """`guests` sat at this screen before the page was reloaded."""
        self._app = app
        self._first_guests = guests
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
        self.mazes = KnownMazes(self.session)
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
        # The room last asked for is one that we are opening, with nobody invited yet.
        self.is_opening = False
        self.asked_room = destination.room
        self._wish = destination.wish
        if not (destination.browse or destination.scores_only):
            self.enter(destination.room, destination.room_password, None, destination.mazes, code)

    @property
    def is_alone(self) -> bool:
        """Everyone who is playing sits at this screen."""
        state, own = self.session.state, self.session.own_players
        return state is not None and bool(own) and all(each.id in own for each in state.players)

    @property
    def decides(self) -> bool:
        """Restarting and kicking need no vote."""
        return self.session.is_owner or len(self.session.view.people) <= 1

    def own_players(self) -> list[Player]:
        players = self.session.state.players if self.session.state else []
        return [each for each in players if each.id in self.session.own_players]

    def colour_of(self, player_id: int) -> Colour:
        player = self.session.state.player(player_id) if self.session.state else None
        seated = player is not None and player.seat != NO_SEAT
        return SEAT_TABLE[player.seat].colour if player and seated else UNSEATED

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
        mazes: Sequence[MazeChoice] = (),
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
            guests = () if self.got_in else self._first_guests
            self.couch.begin_with(guests)
            players = [AddPlayer(self.name, self._wish, will_wait=self._wish == ANY_SEAT)]
            players += [AddPlayer(each.name, ANY_SEAT, will_wait=True) for each in guests]
        self.asked_room = room
        new = settings is not None
        wait = new or (self.destination.wait and not self.got_in)
        self.is_opening = wait and not self.destination.solo
        session.enter_room(
            room,
            players,
            password,
            settings=settings,
            mazes=mazes,
            must_be_new=new,
            code=code,
            wait=wait,
        )

    def note(self, text: str) -> None:
        self.chat.note(text, self._app.now_s)

    def chat_in_colour(self) -> list[ChatEntry]:
        firsts = {each.member: each.players[:1] for each in self.session.view.people}
        self.chat.colour_names(
            {who: self.colour_of(own[0].player) if own else UNSEATED for who, own in firsts.items()}
        )
        return self.chat.entries

    def score_saved(self, saved: ScoreSaved) -> None:
        self.saved_scores.append(saved)
        self._keep_replay(saved.rank)

    def has_unsigned_record(self, leaving: bool = False) -> bool:
        """A high score stands, or on `leaving` will stand, in a name that nobody has chosen."""
        ranks = [self._rank_so_far()] if leaving else [each.rank for each in self.saved_scores]
        is_named = self.destination.name or self._app.preferences.name
        return not is_named and any(0 < rank <= _HIGH_SCORES for rank in ranks)

    def sign_scores(self) -> None:
        self.name = self._app.preferences.name
        self.session.ask.sign_scores(self.name)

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
        mode = mode_of(state.settings)
        points = max((mode.ranked_points(state, each) for each in self.own_players()), default=0)
        return 1 + sum(each.points >= points for each in session.high_scores) if points else 0

    def _keep_replay(self, rank: int) -> None:
        """Only on our own server's word: another could fill the disk by praising every game."""
        if self._recorder and self.listening and 0 < rank <= _HIGH_SCORES:
            self._recorder.protect()
