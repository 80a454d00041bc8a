"""Every message on the TLS connection, each declared once with its bounds.

On the wire a message is a msgpack array: its class's name, then its fields in order. `Hello` begins
with `protocol` and `release`, and `Refusal` never changes, so any two releases can part politely.
"""

from typing import Annotated, Final, NamedTuple

from pacnet_shared import limits
from pacnet_shared.protocol.bounds import AtMost, Between, Shown
from pacnet_shared.rules.seats import ANY_SEAT, LAST_PLAYER_ID, LAST_SEAT
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.state import BIG

PROTOCOL: Final = 2
TOKEN_BYTES: Final = 16
ROOMS_PER_PAGE: Final = 200
RANKINGS_PER_PAGE: Final = 20
KICKS_PER_ROOM: Final = 32
INVITE_LINKS: Final = 8
LINE_CHARS: Final = 300
PACKED_MAZE_BYTES: Final = 3900

Count = Annotated[int, Between(0, BIG)]
PlayerId = Annotated[int, Between(0, LAST_PLAYER_ID)]
Name = Annotated[str, Shown(limits.NAME_CHARS)]
Title = Annotated[str, Shown(limits.MAZE_NAME_CHARS)]
Line = Annotated[str, Shown(LINE_CHARS)]
Secret = Annotated[bytes, AtMost(4 * limits.PASSWORD_CHARS)]
Token = Annotated[bytes, AtMost(TOKEN_BYTES)]
# Longer than an invite code, so that a mistyped one is wrong rather than malformed.
Code = Annotated[str, Shown(16)]
MazeFile = Annotated[str, AtMost(limits.MAZE_BYTES)]
MazeNames = Annotated[list[Title], AtMost(limits.MAZES_PER_ROOM)]


# From the client.


class Hello(NamedTuple):
    protocol: Count
    release: Title
    name: Name
    password: Secret
    # From an earlier Welcome, to get that connection's seats back; or empty.
    token: Token
    # A program's points stay out of the high scores.
    is_bot: bool
    # The same for all of one user's windows, and known to no other server. Empty for a stranger.
    person: Token = b""
    code: Code = ""
    # What the window that started this server gave it.
    host_key: Token = b""


class ListRooms(NamedTuple):
    pass


class ListRankings(NamedTuple):
    first: Count = 0


class AddPlayer(NamedTuple):
    name: Name
    wish: Annotated[int, Between(0, ANY_SEAT)]
    # If the wish cannot be granted: join the queue, rather than get SeatTaken.
    will_wait: bool = False


class EnterRoom(NamedTuple):
    """Makes the room if it is missing, with this password and, if given, settings and mazes."""

    room: Name
    password: Secret
    # Empty to watch.
    players: Annotated[list[AddPlayer], AtMost(limits.PLAYERS_PER_CONNECTION)]
    settings: Settings | None
    mazes: MazeNames
    must_be_new: bool
    # With no `room`, this also says which.
    code: Code = ""
    # From an earlier Start: that very room, or none.
    room_id: Token = b""
    # If nobody is there yet, begin in the lobby.
    wait: bool = False


class RemovePlayer(NamedTuple):
    player: PlayerId


class Ask(NamedTuple):
    """For one of the sender's players: WANT, SET_READY, PAUSE, RESUME or NEW_GAME, encoded."""

    command: Count


class Configure(NamedTuple):
    settings: Settings
    mazes: MazeNames


class Kick(NamedTuple):
    member: Count


class Unkick(NamedTuple):
    tag: Count


class SetPassword(NamedTuple):
    """The room's; empty for none. It also renews the invite code."""

    password: Secret


class RenewCode(NamedTuple):
    pass


class AskInvitation(NamedTuple):
    pass


class SetTunnel(NamedTuple):
    """Opens or closes the way in from the internet. For the host of a game from the menu."""

    wanted: bool


class SendMaze(NamedTuple):
    """From now on, this is the maze that the sender means by `name`."""

    name: Title
    # The maze file's UTF-8, through zlib.
    packed: Annotated[bytes, AtMost(PACKED_MAZE_BYTES)]


class AskMaze(NamedTuple):
    name: Title


class SignScores(NamedTuple):
    """The sender's first player takes this name, and so do the scores just saved for them."""

    name: Name


class Say(NamedTuple):
    text: Annotated[str, Shown(limits.CHAT_CHARS)]


class LinkReport(NamedTuple):
    """Sent when the line changes, and as a sign of life. The answer is Pong."""

    rtt_ms: Annotated[int, Between(0, 10_000)]
    loss_pct: Annotated[int, Between(0, 100)]
    # How much further ahead the client runs than its round trip explains. It needs news sooner.
    extra_lead_ticks: Annotated[int, Between(0, 30)] = 0


class Desynced(NamedTuple):
    """Asks for a keyframe."""

    tick: Count


class Bye(NamedTuple):
    """Leaving on purpose, so the seats are not kept."""


# Both ways.


class Tunnel(NamedTuple):
    """A sealed datagram, when UDP does not get through."""

    datagram: Annotated[bytes, AtMost(limits.DATAGRAM_BYTES)]


# From the server.


class Welcome(NamedTuple):
    server_name: Title
    release: Title
    token: Token
    # The sender's number in RoomView and Chat.
    member: Count
    mazes: Annotated[list[Title], AtMost(1024)]


class Pong(NamedTuple):
    """Shows that TCP is alive, which a game that flows by UDP does not."""


class Refusal(NamedTuple):
    reason: Title
    text: Line


# After these the server hangs up.
WRONG_VERSION: Final = "version"
WRONG_PASSWORD: Final = "password"
WRONG_CODE: Final = "code"
HOST_LEFT: Final = "host-left"
TURNED_AWAY: Final = "turned-away"
SHUTTING_DOWN: Final = "shutdown"
# After these the connection stays, where it was.
ROOM_PASSWORD: Final = "room-password"
ROOM_CODE: Final = "room-code"
ROOM_GONE: Final = "room-gone"
NO_ENTRY: Final = "no-entry"
NOT_ALLOWED: Final = "not-allowed"
# After this the connection stays, in no room.
PUT_OUT: Final = "put-out"


class RoomSummary(NamedTuple):
    name: Name
    mode: Title
    maze: Title
    players: Count
    spectators: Count
    locked: bool


class RoomList(NamedTuple):
    """One page. `first` is the place of its first room among `total`."""

    first: Count
    total: Count
    rooms: Annotated[list[RoomSummary], AtMost(ROOMS_PER_PAGE)]


class Entry(NamedTuple):
    tick: Count
    command: Count


class Keyframe(NamedTuple):
    state: Annotated[bytes, AtMost(8192)]
    # The log's length and the receiver's inputs so far, and the entries whose ticks are to come.
    entries: Count
    inputs: Count
    pending: Annotated[list[Entry], AtMost(1024)]


class Start(NamedTuple):
    """A new game stream: on entering a room, on reconnecting, and when the settings change."""

    room: Name
    stream_id: Annotated[int, Between(1, 2**32 - 1)]
    key: Annotated[bytes, AtMost(32)]
    mazes: Annotated[list[MazeFile], AtMost(limits.MAZES_PER_ROOM)]
    keyframe: Keyframe
    # Tells this room from a later one of the same name.
    room_id: Token = b""


class PlayerName(NamedTuple):
    player: PlayerId
    name: Name


Players = Annotated[list[PlayerName], AtMost(limits.PLAYERS_PER_CONNECTION)]


class Seated(NamedTuple):
    """The receiver's own players, oldest first."""

    players: Players


class SeatTaken(NamedTuple):
    """The player was not added."""

    asked: AddPlayer
    text: Line
    free_seats: Annotated[list[Annotated[int, Between(0, LAST_SEAT)]], AtMost(LAST_SEAT + 1)]


class Person(NamedTuple):
    member: Count
    name: Name
    # Empty for a spectator.
    players: Players
    ping_ms: Count
    is_bot: bool
    # Stands for the person, in every window and on every visit.
    tag: Count = 0
    is_owner: bool = False


class Kicked(NamedTuple):
    tag: Count
    name: Name


class Wins(NamedTuple):
    name: Name
    wins: Count


class RoomView(NamedTuple):
    # The first of the members who may configure, start and kick; or 0.
    owner: Count
    people: Annotated[list[Person], AtMost(limits.PLAYERS_PER_ROOM + limits.SPECTATORS_PER_ROOM)]
    # Games won in this room, most first.
    tally: Annotated[list[Wins], AtMost(limits.PLAYERS_PER_ROOM)]
    code: Code = ""
    kicked: Annotated[list[Kicked], AtMost(KICKS_PER_ROOM)] = []  # noqa: RUF012 (never changed)
    # The lobby waits for the owner to start the game.
    held: bool = False
    # As they were chosen, so `random` stays `random`.
    mazes: MazeNames = []  # noqa: RUF012 (never changed)


class InviteLink(NamedTuple):
    url: Annotated[str, Shown(400)]
    # Who can use it: "computer", "network", "internet", or "desktop" for no browser.
    reach: Title


class Invitation(NamedTuple):
    room: Name
    code: Code
    # Best first.
    links: Annotated[list[InviteLink], AtMost(INVITE_LINKS)]
    # Without the code, a friend would need a password or could not come at all.
    needs_code: bool
    may_renew: bool
    may_tunnel: bool
    # "off", "opening", "open" or "failed", and what to tell the user of it.
    tunnel: Title
    tunnel_text: Line


class MazeText(NamedTuple):
    name: Title
    text: MazeFile


class Chat(NamedTuple):
    member: Count
    name: Name
    text: Annotated[str, Shown(limits.CHAT_CHARS)]
    tag: Count = 0


class Notice(NamedTuple):
    """A line beside the chat: who joined, left or voted, or the operator's words."""

    text: Line


class Score(NamedTuple):
    name: Name
    points: Count
    level: Count


class HighScores(NamedTuple):
    """The best for the room's mode, mazes and settings."""

    scores: Annotated[list[Score], AtMost(10)]
    title: Line = ""


class Ranking(NamedTuple):
    title: Line
    scores: Annotated[list[Score], AtMost(10)]


class RankingList(NamedTuple):
    """One page, as for rooms."""

    first: Count
    total: Count
    rankings: Annotated[list[Ranking], AtMost(RANKINGS_PER_PAGE)]


class ScoreSaved(NamedTuple):
    """Sent to its player once a score is safe on disk. `rank` is 0 if it could not be saved."""

    name: Name
    points: Count
    rank: Count


ClientMessage = (
    Hello | ListRooms | EnterRoom | AddPlayer | RemovePlayer | Ask | Configure | Kick | Say
    | Unkick | SetPassword | RenewCode | AskInvitation | SetTunnel | SendMaze | AskMaze
    | ListRankings | SignScores | LinkReport | Desynced | Bye | Tunnel
)  # fmt: skip
ServerMessage = (
    Welcome | Refusal | RoomList | Start | Keyframe | Seated | SeatTaken | RoomView | Chat | Notice
    | HighScores | ScoreSaved | RankingList | Invitation | MazeText | Pong | Tunnel
)  # fmt: skip
