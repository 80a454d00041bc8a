"""Every file that the page is made of, by URL. A request picks from this table, never from a disk.

The client's package is read as files and never imported. URLs hold a hash of their contents, so
browsers keep the files for good and an upgrade still reaches them.
"""

import gzip
import hashlib
import io
import zipfile
from collections.abc import Iterator, Mapping
from importlib.util import find_spec
from pathlib import Path, PurePosixPath
from typing import Final, NamedTuple

from pacnet_server.net.web import runtime

_CLIENT: Final = "pacnet_client"
# What runs in the browser, and the parts of each package that do not.
_PACKAGES: Final = {
    "pacnet_shared": ("disk/",),
    _CLIENT: ("desktop/", "commands/", "cli.py", "__main__.py"),
    "msgpack": (),
    "tomli_w": (),
}
_MODULES: Final = ("qrcodegen",)
_PACKAGE_FILES: Final = (".py", ".txt")
# Ours, since `mimetypes` asks Windows's registry, which can call a script plain text.
_CONTENT_TYPES: Final = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".zip": "application/zip",
}


class Asset(NamedTuple):
    content_type: str
    # The runtime's megabytes stay on disk.
    gzipped: bytes | Path

    def open(self, compressed: bool) -> tuple[io.BufferedIOBase, int]:
        """The contents, and their length."""
        source = self.gzipped
        file = source.open("rb") if isinstance(source, Path) else io.BytesIO(source)
        # A gzip file ends with the length of what it holds.
        length = file.seek(-4, io.SEEK_END) + 4
        plain_length = int.from_bytes(file.read(), "little")
        file.seek(0)
        if compressed:
            return file, length
        if isinstance(source, Path):
            file.close()
            return gzip.GzipFile(source), plain_length
        return gzip.GzipFile(fileobj=file), plain_length


class Bundle(NamedTuple):
    # index.html, with its {{blanks}} still to fill.
    template: str
    build: str
    runtime_url: str
    assets: Mapping[str, Asset]


def _source_of(name: str) -> Path:
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise FileNotFoundError(f"the package {name} is not installed")
    return Path(spec.origin)


def load_bundle(runtime_folder: Path | None = None) -> Bundle:
    """Takes a moment, so call it in a thread. Raises OSError if the install is damaged."""
    client = _source_of(_CLIENT).parent
    runtime_folder = runtime_folder or client / runtime.FOLDER
    page = client / "browser" / "page"
    index = (page / "index.html").read_text(encoding="utf-8")
    files = {
        path.name: path.read_bytes()
        for path in sorted(page.iterdir())
        if path.suffix in _CONTENT_TYPES and not path.name.startswith(".")
    }
    files["game.zip"] = _game_archive(runtime_folder / runtime.BYTECODE)
    runtime_files = runtime.served_files(runtime_folder)
    runtime_url = runtime.CDN
    if runtime_files:
        runtime_url = f"runtime/{_hash(map(_file_digest, runtime_files.values()))}/"
    build = _hash(iter([index.encode(), runtime_url.encode(), *files.values()]))
    sources: dict[str, bytes | Path] = {
        **{f"/{build}/{name}": gzip.compress(data, 6, mtime=0) for name, data in files.items()},
        **{f"/{runtime_url}{name}": path for name, path in runtime_files.items()},
    }
    assets = {
        url: Asset(_CONTENT_TYPES[PurePosixPath(url).suffix], source)
        for url, source in sources.items()
    }
    return Bundle(index, build, runtime_url, assets)


def _game_archive(bytecode_path: Path) -> bytes:
    """Stored, not deflated: gzip over the whole does better, and the browser undoes that itself."""
    bytecode = {}
    if bytecode_path.exists():
        with zipfile.ZipFile(bytecode_path) as compiled:
            bytecode = {name: compiled.read(name) for name in compiled.namelist()}
    entries: dict[str, bytes] = {}
    for name, source in _sources():
        # Bytecode is filed under its source's hash, so an edited file travels as source.
        key = hashlib.sha256(name.encode() + b"\0" + source).hexdigest()
        entries |= {f"{folder}/": b"" for folder in PurePosixPath(name).parents[:-1]}
        entries |= {f"{name}c": bytecode[key]} if key in bytecode else {name: source}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(entries.items()):
            # With no date, the archive and its hash depend on the contents alone.
            archive.writestr(zipfile.ZipInfo(name), data)
    return buffer.getvalue()


def _sources() -> Iterator[tuple[str, bytes]]:
    for module in _MODULES:
        yield f"{module}.py", _source_of(module).read_bytes()
    for package, left_out in _PACKAGES.items():
        folder = _source_of(package).parent
        for path in folder.rglob("[!.]*"):
            name = path.relative_to(folder).as_posix()
            if path.suffix in _PACKAGE_FILES and not name.startswith(left_out):
                yield f"{package}/{name}", path.read_bytes()


def _file_digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _hash(parts: Iterator[bytes]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
    return digest.hexdigest()[:16]
