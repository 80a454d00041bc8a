"""Where this computer keeps a player's files."""

from pathlib import Path
from typing import NamedTuple

import platformdirs


class Folders(NamedTuple):
    config: Path
    data: Path

    @property
    def replays(self) -> Path:
        return self.data / "replays"

    @property
    def clips(self) -> Path:
        return self.data / "clips"

    @property
    def mazes(self) -> Path:
        return self.data / "mazes"


def user_folders() -> Folders:
    return Folders(
        platformdirs.user_config_path("pacnet", appauthor=False),
        platformdirs.user_data_path("pacnet", appauthor=False),
    )
