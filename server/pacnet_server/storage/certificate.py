"""The server's identity: a key and a self-signed certificate, made on first start.

No authority vouches for it. Clients remember its fingerprint, so it must outlive every restart.
"""

import re
import shutil
import ssl
import subprocess
import sys
import tempfile
from hashlib import sha256
from pathlib import Path

from pacnet_server.storage.data_dir import using
from pacnet_shared.disk.writing import replace_file
from pacnet_shared.errors import PacnetError

_CERTIFICATE = re.compile(f"{ssl.PEM_HEADER}.*?{ssl.PEM_FOOTER}", re.DOTALL)


class Identity:
    def __init__(self, path: Path) -> None:
        found = _CERTIFICATE.search(path.read_text("latin-1"))
        self.fingerprint = sha256(ssl.PEM_cert_to_DER_cert(found[0] if found else "")).hexdigest()
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.context.minimum_version = ssl.TLSVersion.TLSv1_3
        # No client resumes a session.
        self.context.num_tickets = 0
        # With no password given, OpenSSL would ask the terminal for an encrypted key's.
        self.context.load_cert_chain(path, password="")


def temporary_identity() -> Identity:
    with using("a temporary folder"), tempfile.TemporaryDirectory() as folder:
        return load_identity(Path(folder))


def load_identity(data_dir: Path) -> Identity:
    path = data_dir / "identity" / "server.pem"
    with using(path):
        if not path.exists():
            _create(path)
        # A copy from a backup may have come back readable by all.
        if path.stat().st_mode & 0o077:
            path.chmod(0o600)
        try:
            return Identity(path)
        except (ValueError, ssl.SSLError):
            raise PacnetError(
                f"{path} is damaged: restore a copy, or delete its folder to get a new fingerprint"
            ) from None


def _create(path: Path) -> None:
    """Of servers that start together, one wins: no system renames a folder onto a full one."""
    data_dir = path.parent.parent
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(dir=data_dir, prefix=".draft-"))
    try:
        replace_file(draft / path.name, _new_pem())
        draft.rename(path.parent)
    except OSError:
        if not path.exists():
            raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _new_pem() -> bytes:
    """In a process of its own, as the library that makes it would hold 10 MiB for good."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("new_certificate.py"))]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.returncode:
        lines = done.stderr.decode(errors="replace").splitlines()
        cause = lines[-1] if lines else f"exit status {done.returncode}"
        raise PacnetError(f"cannot make the server's key ({cause}): install pacnet again")
    return done.stdout
