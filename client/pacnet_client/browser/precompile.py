"""Compiles ahead of time what a page would otherwise compile at every start.

`precompile.mjs` runs this on Pyodide, with our packages in /source. It writes two archives:

    library.zip     the standard library, without the parts that a game has no use for
    bytecode.zip    our modules, each named by a hash of its path and source, so none can be stale
"""

import contextlib
import hashlib
import importlib
import importlib.util
import marshal
import re
import sys
from pathlib import Path
from typing import Final
from zipfile import ZipFile, ZipInfo

# Modules and packages of the standard library. A test checks that the page imports none of them.
LEFT_OUT: Final = frozenset(
    """
    _pydatetime _pyio _pyrepl bdb cProfile cmd compileall configparser ctypes doctest email ftplib
    html http imaplib mailbox mimetypes modulefinder multiprocessing optparse pdb pickletools
    plistlib poplib profile pstats pyclbr pydoc shelve smtplib socketserver sqlite3 symtable
    tabnanny tarfile timeit trace tracemalloc unittest wsgiref xml xmlrpc zipapp zoneinfo
    """.split()  # noqa: SIM905
)
_ENCODINGS: Final = re.compile(r"__init__|aliases|ascii|cp437|cp1252|latin_1|idna|punycode|utf_.*")
# What is loaded at the start though no import of ours names it.
_ALSO_LOADED: Final = (
    "datetime",
    "encodings.cp437",
    "encodings.idna",
    "encodings.utf_8_sig",
    "importlib.readers",
    "importlib.resources._adapters",
)
_NOT_ON_THE_PAGE: Final = {"desktop", "commands", "disk", "cli.py", "runtime", "precompile.py"}
_IMPORT: Final = re.compile(rb"^(?:from|import) ([\w.]+)", re.MULTILINE)
# The flags and source hash of a .pyc that is never checked against its source.
_UNCHECKED: Final = (1).to_bytes(4, "little") + bytes(8)


def main() -> None:
    root = Path("/source")
    sources = {
        path.relative_to(root).as_posix(): path.read_bytes()
        for path in sorted(root.rglob("*.py"))
        if _NOT_ON_THE_PAGE.isdisjoint(path.parts)
    }
    imported = {name.decode() for source in sources.values() for name in _IMPORT.findall(source)}
    _write_library({*imported, *_ALSO_LOADED})
    with ZipFile("/tmp/bytecode.zip", "w") as archive:
        for path, source in sources.items():
            name = hashlib.sha256(path.encode() + b"\0" + source).hexdigest()
            archive.writestr(ZipInfo(name), _bytecode(path, source, optimize=0))


def _write_library(wanted: set[str]) -> None:
    """What the start loads goes in as bytecode, and the rest as source, which is smaller."""
    for name in wanted:
        # Our own packages and their dependencies are not to be had here.
        with contextlib.suppress(ImportError):
            importlib.import_module(name)
    loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    whole = next(path for path in sys.path if path.endswith(".zip"))
    with ZipFile(whole) as library, ZipFile("/tmp/library.zip", "w") as archive:
        for path in filter(_is_kept, library.namelist()):
            source = library.read(path)
            if f"{whole}/{path}" in loaded:
                archive.writestr(ZipInfo(path + "c"), _bytecode(path, source, optimize=2))
            else:
                archive.writestr(ZipInfo(path), source)


def _is_kept(path: str) -> bool:
    top, _, rest = path.removesuffix(".py").partition("/")
    if top == "encodings" and rest:
        return _ENCODINGS.fullmatch(rest) is not None
    return top not in LEFT_OUT


def _bytecode(path: str, source: bytes, optimize: int) -> bytes:
    code = compile(source, path, "exec", dont_inherit=True, optimize=optimize)
    return importlib.util.MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)


if __name__ == "__main__":
    main()
