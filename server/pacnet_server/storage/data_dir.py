"""What the operator is told when the data folder cannot be used."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from pacnet_shared.errors import PacnetError


@contextlib.contextmanager
def using(path: Path | str) -> Iterator[None]:
    """Turns the system's refusal into one line for the operator."""
    try:
        yield
    except OSError as error:
        way_out = (
            "run this as the server's own user, or choose another --data-dir"
            if isinstance(error, PermissionError)
            else "check the disk, or choose another --data-dir"
        )
        raise PacnetError(f"cannot use {path} ({error.strerror}): {way_out}") from None
