"""The player's settings on disk, in a TOML file that they may also edit."""

import itertools
from dataclasses import asdict
from pathlib import Path
from typing import Final

from pacnet_client.ui.preferences import Preferences, format_preferences, parse_preferences
from pacnet_shared.disk.writing import replace_file
from pacnet_shared.errors import BadData, PacnetError

FILE_NAME: Final = "settings.toml"


class SettingsFile:
    """Loading never fails: `problem` says what went wrong, and the defaults apply."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.preferences = Preferences()
        self.problem = ""
        self._may_write = True
        try:
            self._load()
        except FileNotFoundError:
            pass
        except OSError as error:
            # What could be neither read nor moved must not be replaced either.
            self._may_write = False
            self.problem = (
                f"{self.path} cannot be used: {error.strerror}. The defaults apply, and changes "
                "will not be saved."
            )
        self._saved = asdict(self.preferences)

    def save(self) -> None:
        """Replace the file in one step, if anything has changed."""
        table = asdict(self.preferences)
        if table == self._saved or not self._may_write:
            return
        try:
            replace_file(self.path, format_preferences(self.preferences))
        except OSError as error:
            raise PacnetError(f"Settings were not saved: {error.strerror}.") from None
        self._saved = table

    def _load(self) -> None:
        try:
            self.preferences = parse_preferences(self.path.read_bytes())
        except BadData as error:
            names = (self.path.with_stem(f"settings-damaged-{n}") for n in itertools.count(1))
            aside = next(name for name in names if not name.exists())
            self.path.rename(aside)
            self.problem = (
                f"{FILE_NAME} is damaged ({error}). The defaults apply, and your file is kept "
                f"as {aside}"
            )
