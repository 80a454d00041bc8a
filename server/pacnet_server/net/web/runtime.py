"""Fetches Pyodide, the Python that runs in browsers, and keeps it ready to serve.

The build and `run.py` use this file before anything is installed, so it needs only the standard
library. Run as a script, it prepares the checkout that it is in.
"""

import base64
import gzip
import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import Final

VERSION: Final = "314.0.8"
# As npm states it for that version's archive.
_SHA512: Final = (
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
CDN: Final = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
_STDLIB: Final = "python_stdlib.zip"
FILES: Final = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", _STDLIB)
# Within the client package.
FOLDER: Final = Path("browser", "runtime", VERSION)
# What precompile.mjs makes: the standard library, and our own modules, as the runtime's bytecode.
_COMPILED_STDLIB: Final = "library.zip"
BYTECODE: Final = "bytecode.zip"
_PATIENCE_S: Final = 120
FALLBACK: Final = "Browsers will load the web page's runtime from the internet, as {why}."


class Unavailable(Exception):
    """Its message says why."""


def served_files(folder: Path) -> dict[str, Path]:
    """The gzipped file for each name that the page asks for. Empty unless all are there."""
    files = {name: folder / f"{name}.gz" for name in FILES}
    if (compiled := folder / f"{_COMPILED_STDLIB}.gz").exists():
        files[_STDLIB] = compiled
    return files if all(path.exists() for path in files.values()) else {}


def prepare(client: Path, shared: Path, folder: Path | None = None) -> Path:
    """Takes the two packages' folders, and does only what is not done yet. Raises Unavailable."""
    folder = folder or client / FOLDER
    try:
        if not served_files(folder):
            _fetch(folder)
        if _is_stale(folder / BYTECODE, client, shared):
            _precompile(folder, client, shared)
    except OSError as error:
        raise Unavailable(f"{error.filename or folder}: {error.strerror}") from None
    return folder


def _fetch(folder: Path) -> None:
    with tempfile.TemporaryDirectory(prefix="pacnet-") as scratch:
        # With no retries, a computer that is offline is told so at once.
        flags = ["--ignore-scripts", "--fetch-retries=0", "--fetch-timeout=20000"]
        _run("npm", ["pack", f"pyodide@{VERSION}", *flags], scratch)
        archive = Path(scratch, f"pyodide-{VERSION}.tgz")
        if base64.b64encode(hashlib.sha512(archive.read_bytes()).digest()).decode() != _SHA512:
            raise Unavailable(f"what npm fetched is not Pyodide {VERSION}")
        with tarfile.open(archive) as files:
            for name in FILES:
                file = files.extractfile(f"package/{name}")
                assert file is not None
                _save(folder / f"{name}.gz", gzip.compress(file.read(), 6, mtime=0))


def _is_stale(bytecode: Path, *packages: Path) -> bool:
    sources = (path for package in packages for path in package.rglob("*.py"))
    newest_s = max(path.stat().st_mtime for path in sources)
    return not bytecode.exists() or bytecode.stat().st_mtime < newest_s


def _precompile(folder: Path, client: Path, shared: Path) -> None:
    """The page starts sooner with bytecode, but works without."""
    with tempfile.TemporaryDirectory(prefix="pacnet-") as scratch:
        for name in FILES:
            Path(scratch, name).write_bytes(gzip.decompress((folder / f"{name}.gz").read_bytes()))
        paths = (client / "browser" / "precompile.mjs", Path(scratch), shared, client)
        try:
            _run("node", [str(path.absolute()) for path in paths], scratch)
        except Unavailable as why:
            print(f"The web page will start more slowly, as {why}.", file=sys.stderr)
            return
        library = Path(scratch, _COMPILED_STDLIB).read_bytes()
        _save(folder / f"{_COMPILED_STDLIB}.gz", gzip.compress(library, 9, mtime=0))
        _save(folder / BYTECODE, Path(scratch, BYTECODE).read_bytes())


def _run(program: str, arguments: list[str], folder: str) -> None:
    path = shutil.which(program)
    if path is None:
        raise Unavailable(f"{program} is not installed")
    try:
        result = subprocess.run(
            [path, *arguments],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_PATIENCE_S,
        )
    except subprocess.TimeoutExpired:
        raise Unavailable(f"{program} took over {_PATIENCE_S} s") from None
    if result.returncode:
        first_line = result.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise Unavailable(f"{program} failed ({first_line.strip()})")


def _save(path: Path, data: bytes) -> None:
    """In one step, as a running server may be reading the folder."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        draft.write_bytes(data)
        draft.replace(path)


def main() -> None:
    root = Path(__file__).resolve().parents[4]
    client = root / "client" / "pacnet_client"
    if shutil.which("npm") and not served_files(client / FOLDER):
        print("Fetching the web page's runtime with npm. This happens once.", file=sys.stderr)
    try:
        prepare(client, root / "shared" / "pacnet_shared")
    except Unavailable as why:
        sys.exit(FALLBACK.format(why=why))


if __name__ == "__main__":
    main()
