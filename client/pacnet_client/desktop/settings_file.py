"""The player's settings on disk, in a TOML file that they may also edit."""

import itertools
from copy import deepcopy
from pathlib import Path
from typing import Final

from filelock import FileLock

from pacnet_client.ui.preferences import (
    Preferences,
    format_preferences,
    parse_preferences,
    with_changes,
)
from pacnet_shared.disk.writing import replace_file
from pacnet_shared.errors import BadData, PacnetError

FILE_NAME: Final = "settings.toml"
_LOCK_WAIT_S: Final = 2


class SettingsFile:
    """Loading never fails: `problem` says what went wrong, and the defaults apply."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.preferences = Preferences()
        self.problem = ""
        self._may_write = True
        try:
            self.preferences = self._read(Preferences())
        except OSError as error:
            # What could be neither read nor moved must not be replaced either.
            self._may_write = False
            self.problem = (
                f"{self.path} cannot be used: {error.strerror}. The defaults apply, and changes "
                "will not be saved."
            )
        self._saved = deepcopy(self.preferences)

    def save(self) -> None:
        """Write what this window has changed, and leave what other windows have."""
        if self.preferences == self._saved or not self._may_write:
            return
        try:
            with FileLock(self.path.with_name(".settings.lock"), _LOCK_WAIT_S):
                merged = with_changes(self._read(self._saved), self._saved, self.preferences)
                replace_file(self.path, format_preferences(merged))
        except OSError as error:
            cause = error.strerror or "another window is holding the file"
            raise PacnetError(f"Settings were not saved: {cause}.") from None
        self._saved = deepcopy(self.preferences)

    def _read(self, otherwise: Preferences) -> Preferences:
        try:
            return parse_preferences(self.path.read_bytes())
        except FileNotFoundError:
            return otherwise
        except BadData as error:
            names = (self.path.with_stem(f"settings-damaged-{n}") for n in itertools.count(1))
            aside = next(name for name in names if not name.exists())
            self.path.rename(aside)
            self.problem = (
                f"{FILE_NAME} is damaged ({error}). The defaults apply, and your file is kept "
                f"as {aside}"
            )
            return otherwise
