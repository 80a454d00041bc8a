"""The server's data folder, and writing files in it that only its user can read."""

import contextlib
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from pacnet_shared.errors import PacnetError


def write_private(path: Path, data: bytes) -> None:
    """Replace `path` in one step: a crash or a full disk leaves the old file whole."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".draft-")
    try:
        with os.fdopen(handle, "wb") as file:
            # After `sudo pacnet-server ban`, the server must still be able to read its file.
            if sys.platform != "win32" and os.geteuid() == 0:
                folder = path.parent.stat()
                with contextlib.suppress(OSError):  # root in a container may lack the right
                    os.fchown(handle, folder.st_uid, folder.st_gid)
            file.write(data)
            file.flush()
            os.fsync(handle)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


@contextlib.contextmanager
def using(path: Path) -> Iterator[None]:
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
