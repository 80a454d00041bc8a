"""What the browser remembers. It keeps each server's apart, and may refuse to keep anything."""

import contextlib
import json
import secrets
from collections.abc import Sequence
from copy import deepcopy
from typing import Final

from pacnet_client.browser import host
from pacnet_client.online.address import Endpoint
from pacnet_client.scenes.room.couch import Guest
from pacnet_client.ui.preferences import (
    Preferences,
    format_preferences,
    parse_preferences,
    with_changes,
)
from pacnet_shared.errors import BadData, PacnetError
from pacnet_shared.limits import NAME_CHARS
from pacnet_shared.text import clean_text

_ALL_TABS: Final = False
_THIS_TAB: Final = True
_SECRET_BYTES: Final = 32


class StoredSettings:
    """The text of a settings file. The name is kept apart, where the page's form can reach it."""

    def __init__(self) -> None:
        self.problem = ""
        self._has_complained = False
        try:
            self.preferences = self._load()
        except BadData as error:
            host.store("settings-damaged", host.read_stored("settings", _ALL_TABS), _ALL_TABS)
            host.store("settings", "", _ALL_TABS)
            self.preferences = Preferences()
            self.problem = f"Your saved settings are damaged ({error}), so the defaults apply."
        self.preferences.name = clean_text(host.read_stored("name", _ALL_TABS), NAME_CHARS)
        # A page may fill the screen only when it is asked to.
        self.preferences.full_screen = False
        self._saved = deepcopy(self.preferences)

    def save(self) -> None:
        """Writes only what has changed here, so that two tabs do not undo each other."""
        before, self._saved = self._saved, deepcopy(self.preferences)
        if self._saved == before:
            return
        if self._saved.name != before.name:
            host.store("name", self._saved.name, _ALL_TABS)
        merged = self._saved
        with contextlib.suppress(BadData):
            merged = with_changes(self._load(), before, self._saved)
        is_kept = host.store("settings", format_preferences(merged).decode(), _ALL_TABS)
        if not is_kept and not self._has_complained:
            self._has_complained = True
            raise PacnetError("This browser will not keep your settings for next time.")

    def _load(self) -> Preferences:
        return parse_preferences(host.read_stored("settings", _ALL_TABS).encode())


class TabToken:
    """The seat token lies in the tab's storage only between two pages.

    Duplicating a tab copies its storage, and the copy must not take this tab's seat.
    """

    def __init__(self) -> None:
        self._token = _read_bytes("token", _THIS_TAB)
        self.take_from_storage()

    def read(self) -> bytes:
        return self._token

    def write(self, token: bytes) -> None:
        self._token = token

    def erase(self) -> None:
        self._token = b""

    def release(self) -> None:
        """No other tab can claim it, so there is no claim to give up."""

    def leave_for_next_page(self) -> None:
        host.store("token", self._token.hex(), _THIS_TAB)

    def take_from_storage(self) -> None:
        host.store("token", "", _THIS_TAB)


def leave_guests_for_next_page(guests: Sequence[Guest]) -> None:
    host.store("guests", json.dumps(guests), _THIS_TAB)


def take_guests() -> list[Guest]:
    """Like the token, they lie in the tab's storage only between two pages."""
    stored = host.read_stored("guests", _THIS_TAB)
    host.store("guests", "", _THIS_TAB)
    return [Guest(*each) for each in json.loads(stored or "[]")]


class StoredMemory:
    """The browser checks certificates itself, so there are no fingerprints to remember."""

    def __init__(self) -> None:
        self.token = TabToken()
        self._secret = _read_bytes("secret", _ALL_TABS)
        if len(self._secret) != _SECRET_BYTES:
            self._secret = secrets.token_bytes(_SECRET_BYTES)
            host.store("secret", self._secret.hex(), _ALL_TABS)

    def secret(self) -> bytes:
        return self._secret

    def known_fingerprint(self, address: Endpoint) -> None:
        return None

    def remember_fingerprint(self, address: Endpoint, fingerprint: str) -> None:
        pass

    def claim_seat_token(self, server: str, name: str) -> TabToken:
        host.store("name", name, _THIS_TAB)
        return self.token

    def name_in_tab(self) -> str:
        """The one that this tab last played under, so that a reload need not ask."""
        return host.read_stored("name", _THIS_TAB)


def _read_bytes(key: str, this_tab_only: bool) -> bytes:
    try:
        return bytes.fromhex(host.read_stored(key, this_tab_only))
    except ValueError:
        return b""
