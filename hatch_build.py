"""The optional parts of a build: compiled modules, and the web page's runtime.

With a C compiler at hand, mypyc compiles the server's hot modules. The source is the same either
way, and stays in the wheel beside what was compiled from it. With npm at hand, Pyodide is fetched,
so that the server can serve it. Set PACNET_COMPILE or PACNET_FETCH_RUNTIME to "never" to skip that
part, or to "always" to fail rather than go without it.
"""

import os
import runpy
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from types import SimpleNamespace

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

COMPILE = "PACNET_COMPILE"
FETCH_RUNTIME = "PACNET_FETCH_RUNTIME"
RUNTIME_SCRIPT = "server/pacnet_server/net/web/runtime.py"
PACKAGES = ("shared/pacnet_shared", "server/pacnet_server")

# What runs for each tick or packet. Every module here adds to the time that installing takes.
HOT_MODULES = (
    "pacnet_shared/bots/[a-z]*.py",
    "pacnet_shared/geometry.py",
    "pacnet_shared/match.py",
    "pacnet_shared/mazes/model.py",
    "pacnet_shared/packing.py",
    "pacnet_shared/protocol/framing.py",
    "pacnet_shared/protocol/packets.py",
    "pacnet_shared/protocol/seal.py",
    "pacnet_shared/protocol/websocket.py",
    "pacnet_shared/rate_limit.py",
    "pacnet_shared/replay/recorder.py",
    "pacnet_shared/rules/[a-z]*.py",
    "pacnet_shared/rules/modes/*.py",
    "pacnet_server/lobby/connection*.py",
    "pacnet_server/lobby/hub.py",
    "pacnet_server/lobby/limits.py",
    "pacnet_server/lobby/rooms.py",
    "pacnet_server/net/ticker.py",
    "pacnet_server/net/tls.py",
    "pacnet_server/net/udp_port.py",
    "pacnet_server/net/wires.py",
    "pacnet_server/room/audience.py",
    "pacnet_server/room/game.py",
    "pacnet_server/room/member.py",
    "pacnet_server/room/room.py",
    "pacnet_server/room/seating.py",
    "pacnet_server/room/starting.py",
    "pacnet_server/stream/[a-z]*.py",
)
# The view is for users' own bots, which may subclass it or set attributes on it.
LEFT_PLAIN = ("pacnet_shared/bots/view.py",)

SETUP = """
import sys

from mypyc.build import mypycify
from setuptools import setup

flags = ["--ignore-missing-imports", "--follow-imports=silent"]
# The group's name keeps the one library that holds all the code inside our package.
group = "pacnet_shared.hot"
extensions = mypycify(flags + {files}, group_name=group, opt_level="3", debug_level="0")
if sys.platform != "win32":
    # Otherwise any function might be replaced by another library's, and none could be inlined.
    for extension in extensions:
        extension.extra_compile_args = [*extension.extra_compile_args, "-fvisibility=hidden"]
setup(name="pacnet", packages=[], ext_modules=extensions)
"""


class BuildHook(BuildHookInterface):
    def dependencies(self) -> list[str]:
        return ["mypy~=2.4.1", "setuptools>=75"] if _should_try() else []

    def initialize(self, version: str, build_data: dict) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="pacnet-")
        scratch = Path(self._scratch.name)
        if _wish(FETCH_RUNTIME) != "never":
            self._add_runtime(None if version == "editable" else scratch / "runtime", build_data)
        # An editable install must follow edits, which a compiled module would hide.
        if version != "editable" and _should_try():
            self._add_compiled(scratch, build_data)

    def _add_runtime(self, folder: Path | None, build_data: dict) -> None:
        """With no `folder`, it goes into the checkout, from which an editable install runs."""
        root = Path(self.root)
        runtime = SimpleNamespace(**runpy.run_path(str(root / RUNTIME_SCRIPT)))
        client = root / "client" / "pacnet_client"
        if folder and runtime.served_files(client / runtime.FOLDER):
            shutil.copytree(client / runtime.FOLDER, folder)
        try:
            runtime.prepare(client, root / "shared" / "pacnet_shared", folder)
        except runtime.Unavailable as why:
            if _wish(FETCH_RUNTIME) == "always":
                raise SystemExit(f"The web page's runtime cannot be fetched, as {why}.") from None
            self.app.display_warning(runtime.FALLBACK.format(why=why))
            return
        if folder:
            for path in (*runtime.served_files(folder).values(), *folder.glob(runtime.BYTECODE)):
                inside = Path(client.name, runtime.FOLDER, path.name)
                build_data["force_include"][str(path)] = inside.as_posix()

    def _add_compiled(self, scratch: Path, build_data: dict) -> None:
        try:
            libraries = _compile(Path(self.root), scratch)
        except subprocess.CalledProcessError as error:
            if _wish(COMPILE) == "always":
                raise SystemExit(f"{error.output}\nCompiling failed.") from None
            self.app.display_warning(f"{error.output}\nCompiling failed; shipping plain Python.")
            return
        build_data.update(pure_python=False, infer_tag=True)
        for library in libraries:
            build_data["force_include"][str(library)] = library.relative_to(scratch).as_posix()


def _wish(variable: str) -> str:
    wish = os.environ.get(variable) or "auto"
    if wish not in ("auto", "always", "never"):
        raise SystemExit(f"{variable} is {wish}: set it to auto, always or never")
    return wish


def _should_try() -> bool:
    if _wish(COMPILE) != "auto":
        return _wish(COMPILE) == "always"
    if sys.implementation.name != "cpython":
        return False
    # Python on Windows names no compiler; setuptools goes looking for one.
    compiler = os.environ.get("CC") or sysconfig.get_config_var("CC")
    return not compiler or shutil.which(compiler.split()[0]) is not None


def _compile(root: Path, scratch: Path) -> list[Path]:
    """Works on a copy, so that nothing is left in the checkout."""
    for package in PACKAGES:
        shutil.copytree(root / package, scratch / Path(package).name)
    found = {path.relative_to(scratch) for each in HOT_MODULES for path in scratch.glob(each)}
    files = sorted({path.as_posix() for path in found}.difference(LEFT_PLAIN))
    subprocess.run(
        [sys.executable, "-c", SETUP.format(files=files), "build_ext", "--inplace", "--parallel=4"],
        cwd=scratch,
        check=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    return sorted(scratch.glob(f"pacnet_*/**/*{EXTENSION_SUFFIXES[0]}"))
