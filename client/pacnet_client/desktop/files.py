"""What the player's folders of mazes, replays and clips have in common."""

import itertools
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pacnet_shared.errors import PacnetError


@contextmanager
def explained(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PacnetError(f"{what}: {error.strerror}.") from None


def claim_name(folder: Path, stem: str, suffix: str) -> Path:
    """A new, empty file. It gets a number if the name is taken, so nothing is overwritten."""
    with explained(f"Cannot write in {folder}"):
        folder.mkdir(parents=True, exist_ok=True)
        for number in itertools.count(1):
            path = folder / (f"{stem}-{number}{suffix}" if number > 1 else stem + suffix)
            try:
                path.touch(exist_ok=False)
            except FileExistsError:
                continue
            break
    return path


def show_folder(folder: Path) -> None:
    """In the system's file manager."""
    with explained(f"Cannot open {folder} in a file manager"):
        folder.mkdir(parents=True, exist_ok=True)
        if sys.platform == "win32":
            os.startfile(folder)
        else:
            opener = "open" if sys.platform == "darwin" else "xdg-open"
            quiet = subprocess.DEVNULL
            subprocess.Popen([opener, folder.absolute()], stdin=quiet, stdout=quiet, stderr=quiet)
