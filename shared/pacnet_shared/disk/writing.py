"""Saving a whole file."""

import contextlib
import os
import sys
import tempfile
from pathlib import Path


def replace_file(path: Path, data: bytes) -> None:
    """In one step, so a crash or a full disk leaves the old file whole. Only we can read it."""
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
