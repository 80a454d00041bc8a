"""All that the scenes know of the world outside the game. `desktop/` and `browser/` supply it."""

from collections.abc import Callable, Sequence, Set
from pathlib import PurePath
from typing import NamedTuple, Protocol

from pacnet_client.input.devices import Pane
from pacnet_client.online.address import Endpoint, Found
from pacnet_client.online.connection import Connection
from pacnet_client.online.maze_choice import MazeChoice
from pacnet_client.online.own_server import OwnServer
from pacnet_client.online.session import Session
from pacnet_client.render.faces import Fonts
from pacnet_client.render.film import Clip
from pacnet_client.ui.maze_files import MazeFiles
from pacnet_client.ui.preferences import Preferences
from pacnet_client.ui.targets import TextBox
from pacnet_shared.replay.reader import Contents, Replay
from pacnet_shared.replay.recorder import GameRecorder
from pacnet_shared.rules.settings import Settings
from pacnet_shared.steps import Steps


class Window(Pane, Protocol):
    can_fill_screen: bool
    has_vsync_choice: bool

    @property
    def size(self) -> tuple[int, int]:
        """In points."""

    def edit_text(self, box: TextBox | None) -> None:
        """After each frame: the field being typed in, for an input method or a phone's keyboard."""

    def set_full_screen(self, on: bool) -> None: ...
    def present(self) -> None: ...


class SettingsStore(Protocol):
    preferences: Preferences
    # Why the defaults apply, if the saved settings could not be used.
    problem: str

    def save(self) -> None: ...


class Hosting(Protocol):
    def start_solo(self, settings: Settings, mazes: Sequence[MazeChoice]) -> OwnServer: ...
    def start_hosting(
        self, settings: Settings, mazes: Sequence[MazeChoice], password: str, name: str
    ) -> OwnServer: ...
    def start_for_scores(self, hosted: bool) -> OwnServer:
        """A private server that has the scores of solo games, or of hosted ones."""


class LanSearch(Protocol):
    # Nearest first.
    servers: tuple[Found, ...]

    @property
    def finished(self) -> bool: ...


class SavedReplay(NamedTuple):
    path: PurePath
    kept: bool
    # Pacnet named it. Any other file is there because the player put it there.
    automatic: bool


class SavedClip(NamedTuple):
    path: PurePath
    size_bytes: int


class Recording(Protocol):
    def recorder(self) -> GameRecorder: ...
    def close(self) -> None: ...


class ReplayFiles(Protocol):
    quota_bytes: int

    def start_recording(self, complain: Callable[[str], object]) -> Recording: ...
    def newest_first(self) -> list[SavedReplay]: ...
    def uneventful_names(self) -> set[str]:
        """As last remembered: the files that need not be opened to be left out of a list."""

    def remember_uneventful(self, names: Set[str]) -> None: ...
    def contents(self, saved: SavedReplay) -> Contents: ...
    def open(self, saved: SavedReplay) -> Replay: ...
    def toggle_kept(self, saved: SavedReplay) -> SavedReplay: ...
    def delete(self, saved: SavedReplay) -> None: ...
    def open_if_replay(self, path: PurePath) -> Replay | None: ...
    def save_clip(self, clip: Clip, progress: Callable[[float], None]) -> Steps[SavedClip]:
        """Nothing is written until the last step."""

    def show_folder(self) -> None: ...
    def show_clips(self) -> None: ...


class Platform(Protocol):
    """Whatever fails raises `PacnetError`, in words for the player."""

    @property
    def window(self) -> Window: ...
    @property
    def settings(self) -> SettingsStore: ...
    @property
    def fonts(self) -> Fonts: ...

    # What a platform lacks of these is not offered.
    hosting: Hosting | None
    replays: ReplayFiles | None
    mazes: MazeFiles | None
    search_lan: Callable[[], LanSearch] | None
    can_quit: bool
    # A web page can reach only the server that it came from.
    only_server: Endpoint | None
    # A room's first picture may be made over this many frames, and is then drawn ready or not.
    opening_frames: int

    def now_s(self) -> float: ...
    def copy(self, text: str) -> bool: ...
    def paste(self) -> str: ...
    def connect(
        self, address: Endpoint, session: Session, fingerprint: str | None, remember: bool = True
    ) -> Connection:
        """The platform polls it, every `POLL_S`, until `disconnect`.

        Without `remember`, nothing about the server is kept for the next run.
        """

    def disconnect(self, connection: Connection) -> None: ...
