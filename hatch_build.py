"""Compiles the server's hot modules with mypyc, when a wheel is built and a C compiler is at hand.

The source is the same either way, and stays in the wheel beside what was compiled from it.
PACNET_COMPILE=never skips this; PACNET_COMPILE=always fails rather than ship plain Python.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGES = ("shared/pacnet_shared", "server/pacnet_server")

# What runs for each tick or packet. Every module here adds to the time that installing takes.
HOT_MODULES = (
    "pacnet_shared/geometry.py",
    "pacnet_shared/match.py",
    "pacnet_shared/mazes/model.py",
    "pacnet_shared/packing.py",
    "pacnet_shared/protocol/packets.py",
    "pacnet_shared/protocol/seal.py",
    "pacnet_shared/rate_limit.py",
    "pacnet_shared/rate_limit.py",
    "pacnet_shared/replay/recorder.py",
    "pacnet_shared/rules/[a-z]*.py",
    "pacnet_shared/rules/modes/*.py",
    "pacnet_server/lobby/rooms.py",
    "pacnet_server/room/audience.py",
    "pacnet_server/room/member.py",
    "pacnet_server/room/room.py",
    "pacnet_server/room/seating.py",
    "pacnet_server/stream/[a-z]*.py",
)
# A compiled class has no `vars`, and flags, menus and score boards are made from this one's.
LEFT_PLAIN = ("pacnet_shared/rules/settings.py",)

SETUP = """
from mypyc.build import mypycify
from setuptools import setup

flags = ["--ignore-missing-imports", "--follow-imports=silent"]
# The group's name keeps the one library that holds all the code inside our package.
group = "pacnet_shared.hot"
extensions = mypycify(flags + {files}, group_name=group, opt_level="2", debug_level="0")
setup(name="pacnet", packages=[], ext_modules=extensions)
"""


class CompileHook(BuildHookInterface):
    def dependencies(self) -> list[str]:
        return ["mypy~=2.4.1", "setuptools>=75"] if _should_try() else []

    def initialize(self, version: str, build_data: dict) -> None:
        # An editable install must follow edits, which a compiled module would hide.
        if version == "editable" or not _should_try():
            return
        self._scratch = tempfile.TemporaryDirectory(prefix="pacnet-")
        scratch = Path(self._scratch.name)
        try:
            libraries = _compile(Path(self.root), scratch)
        except subprocess.CalledProcessError as error:
            if _wish() == "always":
                raise SystemExit(f"{error.output}\nCompiling failed.") from None
            self.app.display_warning(f"{error.output}\nCompiling failed; shipping plain Python.")
            return
        build_data.update(pure_python=False, infer_tag=True)
        for library in libraries:
            build_data["force_include"][str(library)] = library.relative_to(scratch).as_posix()


def _wish() -> str:
    wish = os.environ.get("PACNET_COMPILE") or "auto"
    if wish not in ("auto", "always", "never"):
        raise SystemExit(f"PACNET_COMPILE is {wish}: set it to auto, always or never")
    return wish


def _should_try() -> bool:
    if _wish() != "auto":
        return _wish() == "always"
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
