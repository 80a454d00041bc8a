"""What a client remembers: its secret, servers' certificates, and the tokens that keep seats."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from pacnet_client.online.address import Endpoint
from pacnet_client.online.person import SECRET_BYTES, new_secret
from pacnet_shared.disk.writing import replace_file
from pacnet_shared.protocol.messages import TOKEN_BYTES

_MOST_CLIENTS = 64
_LOCK_WAIT_S = 2


class KnownServers:
    """One small file for each fact, so that clients on one computer never undo each other's.

    A folder that cannot be written costs only the remembering, so it does not stop play.
    """

    def __init__(self, data_dir: Path) -> None:
        self._folder = data_dir / "servers"

    def secret(self) -> bytes:
        path, secret = self._folder / "secret", new_secret()
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Two windows that start together must end up with the same one.
            with FileLock(path.with_suffix(".lock"), timeout=_LOCK_WAIT_S):
                if len(saved := _read(path)) == SECRET_BYTES:
                    return saved
                replace_file(path, secret)
        return secret

    def known_fingerprint(self, address: Endpoint) -> str | None:
        return _read(self._path(str(address), "fingerprint")).decode("ascii", "replace") or None

    def remember_fingerprint(self, address: Endpoint, fingerprint: str) -> None:
        _write(self._path(str(address), "fingerprint"), fingerprint.encode())

    def claim_seat_token(self, server: str, name: str) -> "SeatFile | None":
        """One that no running client holds. Locks end with their process, crashed or not.

        A client that leaves on purpose deletes its token, so the newest left is the last crash's.
        """
        paths = [self._path(f"{server} {name} {n}", "seat") for n in range(_MOST_CLIENTS)]
        for path in sorted(paths, key=_written_ns, reverse=True):
            lock = FileLock(path.with_suffix(".lock"))
            try:
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                lock.acquire(blocking=False)
            except Timeout:
                continue
            except OSError:
                break
            return SeatFile(path, lock)
        return None

    def _path(self, key: str, suffix: str) -> Path:
        return self._folder / f"{sha256(key.encode()).hexdigest()[:32]}.{suffix}"


class SeatFile:
    def __init__(self, path: Path, lock: BaseFileLock) -> None:
        self._path = path
        self._lock = lock

    def read(self) -> bytes:
        return _read(self._path)[:TOKEN_BYTES]

    def write(self, token: bytes) -> None:
        _write(self._path, token)

    def erase(self) -> None:
        with suppress(OSError):
            self._path.unlink()

    def release(self) -> None:
        self._lock.release()


def _written_ns(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""


def _write(path: Path, data: bytes) -> None:
    with suppress(OSError):
        replace_file(path, data)
