"""The browser as the scenes see it."""

import time
from collections.abc import Callable

from pacnet_client.browser import host
from pacnet_client.browser.fonts import BrowserFonts
from pacnet_client.browser.sockets import Sockets
from pacnet_client.browser.storage import StoredMemory, StoredSettings
from pacnet_client.browser.window import CanvasWindow
from pacnet_client.online.address import Endpoint
from pacnet_client.online.connection import Connection
from pacnet_client.online.session import Session
from pacnet_client.ui.maze_files import MazeFiles
from pacnet_client.ui.platform import Hosting, LanSearch, ReplayFiles
from pacnet_shared.errors import PacnetError
from pacnet_shared.links import Site


class Browser:
    def __init__(self, site: Site) -> None:
        self.window = CanvasWindow()
        self.settings = StoredSettings()
        self.fonts = BrowserFonts()
        self.hosting: Hosting | None = None
        self.replays: ReplayFiles | None = None
        self.mazes: MazeFiles | None = None
        self.search_lan: Callable[[], LanSearch] | None = None
        self.can_quit = False
        self.only_server: Endpoint | None = site
        # Python is so much slower here that the guest would notice the wait.
        self.opening_frames = 0
        self.memory = StoredMemory()
        self.sockets = Sockets(encrypted=site.scheme == "https")
        # A page is on one server at a time.
        self.connection: Connection | None = None

    def now_s(self) -> float:
        return time.perf_counter()

    def copy(self, text: str) -> bool:
        return host.copy(text)

    def paste(self) -> str:
        pasted = host.take_pasted()
        if pasted is None and not host.ask_for_clipboard():
            raise PacnetError(
                "this browser lets the page paste only with Ctrl+V, or Cmd+V on a Mac"
            )
        return pasted or ""

    def connect(
        self, address: Endpoint, session: Session, fingerprint: str | None, remember: bool = True
    ) -> Connection:
        dial, memory = self.sockets.dial, self.memory if remember else None
        self.connection = Connection(dial, address, session, self.now_s, memory=memory)
        return self.connection

    def disconnect(self, connection: Connection) -> None:
        connection.close()
        self.connection = None
