"""What a client may ask of its server. A request made while the line is down is dropped."""

import zlib
from collections.abc import Callable, Sequence

from pacnet_client.online.maze_choice import MazeChoice, name_for_server
from pacnet_shared.limits import CHAT_CHARS
from pacnet_shared.protocol import messages as m
from pacnet_shared.protocol.codec import password_bytes
from pacnet_shared.rules import commands
from pacnet_shared.rules.commands import Command, encode_command
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.state import IDLE, PRESENT
from pacnet_shared.text import clean_name, clean_text


class Requests:
    """Those that take a `player` default to this screen's first."""

    def __init__(
        self, send: Callable[[m.ClientMessage], None], own_players: Callable[[], Sequence[int]]
    ) -> None:
        self._send = send
        self._own_players = own_players

    def list_rooms(self) -> None:
        """Fills the session's `rooms`."""
        self._send(m.ListRooms())

    def list_rankings(self, first: int = 0) -> None:
        """Fills the session's `rankings`."""
        self._send(m.ListRankings(first))

    def invitation(self) -> None:
        """Fills the session's `invitation`."""
        self._send(m.AskInvitation())

    def add_player(self, name: str, wish: int, will_wait: bool = False) -> None:
        """They appear at the end of the session's `own_players`, or SeatTaken comes as news."""
        self._send(m.AddPlayer(clean_name(name), wish, will_wait))

    def remove_player(self, player: int) -> None:
        self._send(m.RemovePlayer(player))

    def want_seat(self, wish: int, player: int | None = None) -> None:
        self._command(commands.WANT, player, wish)

    def set_ready(self, ready: bool, player: int | None = None) -> None:
        self._command(commands.SET_READY, player, int(ready))

    def wake(self, player: int | None = None) -> None:
        """An idle player has pressed a key."""
        self._command(commands.PRESENCE, player, PRESENT)

    def step_away(self, player: int | None = None) -> None:
        """The computer plays for them until they are woken."""
        self._command(commands.PRESENCE, player, IDLE)

    def pause(self) -> None:
        self._command(commands.PAUSE)

    def resume(self) -> None:
        self._command(commands.RESUME)

    def new_game(self) -> None:
        """At once for the owner or someone alone; otherwise a vote."""
        self._command(commands.NEW_GAME)

    def configure(self, settings: Settings, mazes: Sequence[MazeChoice]) -> None:
        """For the owner."""
        self.send_own_mazes(mazes)
        self._send(m.Configure(settings, [name_for_server(each) for each in mazes]))

    def send_own_mazes(self, mazes: Sequence[MazeChoice]) -> None:
        for each in mazes:
            if not isinstance(each, str):
                self.send_maze(name_for_server(each), each.text)

    def kick(self, member: int) -> None:
        """At once for the owner; otherwise a vote."""
        self._send(m.Kick(member))

    def unkick(self, tag: int) -> None:
        """For the owner. `tag` is from the room view's `kicked`."""
        self._send(m.Unkick(tag))

    def set_room_password(self, password: str) -> None:
        """For the owner, on a private line. It also voids the invite code."""
        self._send(m.SetPassword(password_bytes(password)))

    def renew_code(self) -> None:
        self._send(m.RenewCode())

    def set_tunnel(self, wanted: bool) -> None:
        """For the host of a game that was started from the menu."""
        self._send(m.SetTunnel(wanted))

    def send_maze(self, name: str, text: str) -> None:
        """Its name may then be used at once, to make or to configure a room."""
        self._send(m.SendMaze(name, zlib.compress(text.encode())))

    def maze(self, name: str) -> None:
        """One of the server's. It comes as news."""
        self._send(m.AskMaze(name))

    def sign_scores(self, name: str) -> None:
        """Our first player takes this name, as do the scores saved for them on this stay."""
        self._send(m.SignScores(clean_name(name)))

    def say(self, text: str) -> None:
        self._send(m.Say(clean_text(text, CHAT_CHARS)))

    def _command(self, kind: int, player: int | None = None, value: int = 0) -> None:
        asker = player or next(iter(self._own_players()), 0)
        self._send(m.Ask(encode_command(Command(kind, asker, value))))
