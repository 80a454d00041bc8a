"""The desktop as the scenes see it, and the loop that runs them."""

import gc
import signal
import time
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Final

import pygame

from pacnet_client.desktop.child_server import ChildServers
from pacnet_client.desktop.discovery import Search
from pacnet_client.desktop.folders import Folders, user_folders
from pacnet_client.desktop.known_servers import KnownServers
from pacnet_client.desktop.maze_files import MazesOnDisk
from pacnet_client.desktop.replay_files import ReplaysOnDisk
from pacnet_client.desktop.settings_file import SettingsFile
from pacnet_client.desktop.system_fonts import SystemFonts
from pacnet_client.desktop.window import Window
from pacnet_client.online.address import Endpoint
from pacnet_client.online.connection import POLL_S, Connection
from pacnet_client.online.session import Session
from pacnet_client.scenes.menus.dropped import open_dropped
from pacnet_client.ui.app import App
from pacnet_client.ui.maze_files import MazeFiles
from pacnet_client.ui.platform import Hosting, LanSearch, ReplayFiles
from pacnet_client.ui.scene import Scene
from pacnet_client.ui.shell import Shell

if TYPE_CHECKING:
    from pacnet_client.desktop.network import Network

# How often input is looked for while nothing moves.
_IDLE_POLL_HZ: Final = 40
# After each frame, while there is anything to prepare.
PREPARING_S: Final = 0.001


class Desktop:
    opening_frames = 15

    def __init__(self, folders: Folders) -> None:
        self.folders = folders
        self.settings = SettingsFile(folders.config)
        preferences = self.settings.preferences
        self.window = Window(preferences.window, preferences.vsync)
        if preferences.full_screen:
            self.window.set_full_screen(True)
        self.fonts = SystemFonts(folders.data / "fonts.json")
        self.hosting: Hosting | None = ChildServers(folders)
        self.replays: ReplayFiles | None = ReplaysOnDisk(folders)
        self.mazes: MazeFiles | None = MazesOnDisk(folders.mazes)
        self.search_lan: Callable[[], LanSearch] | None = Search
        self.can_quit = True
        self.only_server: Endpoint | None = None
        self._connections: list[Connection] = []

    @cached_property
    def _network(self) -> "Network":
        """Twisted takes longer to load than all the rest, so the title does not wait for it."""
        from pacnet_client.desktop.network import Network

        # It stays too, like all that was loaded before the first frame.
        gc.freeze()
        return Network()

    def now_s(self) -> float:
        return time.perf_counter()

    def copy(self, text: str) -> bool:
        try:
            pygame.scrap.put_text(text)
        except pygame.error:
            return False
        return True

    def paste(self) -> str:
        try:
            return pygame.scrap.get_text()
        except (pygame.error, UnicodeDecodeError):
            return ""

    def connect(
        self, address: Endpoint, session: Session, fingerprint: str | None, remember: bool = True
    ) -> Connection:
        connection = Connection(
            self._network.dial,
            address,
            session,
            self.now_s,
            fingerprint=fingerprint,
            memory=KnownServers(self.folders.data),
            remember=remember,
        )
        self._connections.append(connection)
        return connection

    def disconnect(self, connection: Connection) -> None:
        self._connections.remove(connection)
        self._network.say_goodbye(connection)

    def wait(self, until_s: float) -> None:
        """Meanwhile, serve the network at least once."""
        while self._connections:
            self._network.pump(min(until_s - time.perf_counter(), POLL_S))
            for connection in self._connections:
                connection.poll()
            if time.perf_counter() >= until_s:
                return
        time.sleep(max(0.0, until_s - time.perf_counter()))


def run_window(open_scenes: Callable[[App], Sequence[Scene]]) -> int:
    """Show the scenes, the last on top, until none is left. Returns the exit status."""
    desktop = Desktop(user_folders())
    app = App(desktop)
    shell = Shell(app, open_dropped)
    # An exception from a handler could land inside Twisted, which would log it and go on.
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, _: signals.append(received))
    try:
        # All that is loaded by now stays, and looking through it again would cost a frame.
        gc.freeze()
        shell.start(*open_scenes(app))
        due_s = desktop.now_s()
        while app.scenes and not signals:
            events = pygame.event.get()
            for event in events:
                desktop.window.notice(event)
            shell.frame(events)
            shell.prepare(PREPARING_S)
            due_s += 1 / (desktop.window.frame_rate_hz if shell.is_moving else _IDLE_POLL_HZ)
            # A slow frame is not made up for by hurrying the next ones.
            due_s = max(due_s, desktop.now_s())
            desktop.wait(due_s)
    finally:
        app.quit()
        desktop.window.close()
    if signal.SIGINT in signals:
        raise KeyboardInterrupt
    return 0
