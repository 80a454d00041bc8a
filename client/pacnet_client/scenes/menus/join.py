"""Choosing a server: by its address, from the recent ones, or from a search of the LAN."""

from collections.abc import Sequence
from functools import partial

from pacnet_client.online.address import Found
from pacnet_client.online.destination import Destination
from pacnet_client.online.pasted import destination_from_text
from pacnet_client.render import palette
from pacnet_client.scenes.common.settings import name_row, once_named
from pacnet_client.scenes.room.connecting import ServerScene
from pacnet_client.ui.app import App
from pacnet_client.ui.dialogs import Dialog, TextPrompt
from pacnet_client.ui.menu import Row, cycle
from pacnet_client.ui.page import MenuScene
from pacnet_client.ui.platform import LanSearch
from pacnet_client.ui.preferences import ADDRESS_CHARS
from pacnet_client.ui.words import counted, sentence
from pacnet_shared import RELEASE
from pacnet_shared.errors import PacnetError
from pacnet_shared.rules.seats import ANY_GHOST, ANY_PACMAN, ANY_SEAT, GHOST_SEATS, wish_name


class JoinScene(MenuScene):
    title = "Join"
    menu_width = 320

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._wish: int | None = ANY_SEAT
        self._browse = False
        self._typed = ""
        self._search: LanSearch | None = None

    def rows(self) -> Sequence[Row]:
        return [
            *self._server_rows(),
            Row("Options", colour=palette.PINK),
            name_row(self.app),
            Row(
                "Play as",
                value="Just watch" if self._wish is None else wish_name(self._wish),
                adjust=self._next_wish,
                help="You can change seats once you are in.",
            ),
            Row(
                "Room",
                value="Show the list" if self._browse else "The main one",
                adjust=self._flip_browse,
                help="Friends who change nothing all land in the main room.",
            ),
        ]

    def _server_rows(self) -> list[Row]:
        platform = self.app.platform
        if platform.only_server:
            join = partial(self._join, str(platform.only_server))
            return [Row("Join the game", join, colour=palette.GREEN)]
        rows = [Row("Type an address", self._ask_address, help="Type or paste what the host sent.")]
        if platform.search_lan:
            help = "Find games on your own Wi-Fi."
            rows += [Row("Search this network", self._start_search, help=help), *self._found_rows()]
        if recent := self.app.preferences.recent_servers:
            rows.append(Row("Recent", colour=palette.PINK))
            rows += [Row(each, partial(self._join, each), typed=True) for each in recent]
        return rows

    def _found_rows(self) -> list[Row]:
        search = self._search
        if search is None:
            return []
        nothing = (
            "Nothing answered. Ask the host for the address." if search.finished else "Searching…"
        )
        return [self._found_row(found) for found in search.servers] or [Row(nothing, typed=True)]

    def _found_row(self, found: Found) -> Row:
        listing = found.listing
        notes = [found.address] + [counted(listing.rooms, "room")] * (listing.rooms > 1)
        notes += ["needs a password"] * listing.locked
        notes += [f"runs release {listing.release}"] * (listing.release != RELEASE)
        return Row(
            listing.name,
            partial(self._join, found.address),
            f"{counted(listing.players, 'player')}, {found.ping_ms:.0f} ms",
            help=", ".join(notes),
            typed=True,
            colour=palette.GREEN,
        )

    def _start_search(self) -> None:
        search_lan = self.app.platform.search_lan
        if search_lan and (self._search is None or self._search.finished):
            self._search = search_lan()

    def _next_wish(self, step: int) -> None:
        self._wish = cycle((ANY_SEAT, ANY_GHOST, ANY_PACMAN, *GHOST_SEATS, None), self._wish, step)

    def _flip_browse(self, _: int) -> None:
        self._browse = not self._browse

    def _ask_address(self) -> None:
        help = "A link, or such as 192.168.1.20. Ctrl+V pastes."
        self.app.push(TextPrompt(self.app, "Address", self._join, ADDRESS_CHARS, self._typed, help))

    def _join(self, text: str) -> None:
        self._typed = text
        try:
            destination = destination_from_text(
                text, Destination(wish=self._wish, browse=self._browse)
            )
        except PacnetError as error:
            answers = [("Correct it", self._ask_address), ("Back", None)]
            self.app.push(
                Dialog(self.app, "Address", sentence(str(error)), answers, colour=palette.ORANGE)
            )
        else:
            once_named(self.app, lambda: self.app.push(ServerScene(self.app, destination)))
