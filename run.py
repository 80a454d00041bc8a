# No "#!" line: Windows' `py` obeys one, and can then find the Store's stub in place of Python.
"""Runs pacnet from this folder, first installing what it needs in a virtual environment here.

python3 run.py [ARGUMENTS]          pacnet: the game
python3 run.py server [ARGUMENTS]   pacnet-server
python3 run.py test [ARGUMENTS]     the tests; the arguments go to pytest
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
SOURCES = (ROOT / "shared", ROOT / "server", ROOT / "client")
RUNTIME_SCRIPT = ROOT / "server" / "pacnet_server" / "net" / "web" / "runtime.py"
OLDEST_PYTHON = (3, 11)
ON_WINDOWS = os.name == "nt"


def main(arguments):
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("pacnet needs Python 3.11 or newer: get it from https://www.python.org/downloads/")
    # Python skips a .pth file that is marked hidden, and iCloud marks all in a folder like ours.
    paths = [*map(str, SOURCES), os.environ.get("PYTHONPATH", "")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    if arguments[:1] == ["test"]:
        python = prepared(ROOT / ".venv-test", ".[test]")
        os.chdir(ROOT)
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        # pytest sends its workers this folder's name in UTF-8, and Windows would misread it.
        os.environ["PYTHONIOENCODING"] = "utf-8"
        become([python, "-m", "pytest", "-n", "4", *arguments[1:]])
    else:
        hosts = arguments[:1] == ["server"]
        program = ["pacnet_server", *arguments[1:]] if hosts else ["pacnet_client", *arguments]
        python = prepared(ROOT / ".venv-play", ".")
        if not arguments or (hosts and serves_page(arguments[1:])):
            fetch_runtime(python, wait=hosts)
        # -P: a player's own random.py, in the current folder, must not stand in for Python's.
        become([python, "-P", "-m", *program])


def serves_page(arguments):
    """Not for the operator's commands, such as `status`."""
    is_command = arguments and not arguments[0].startswith("-")
    return not (is_command or {"-h", "--help", "--version", "--no-web"} & set(arguments))


def fetch_runtime(python, wait):
    """The menu does not wait for it, as most who open the menu will not host."""
    if os.environ.get("PACNET_FETCH_RUNTIME") == "never":
        return
    command = [python, "-I", RUNTIME_SCRIPT]
    if wait:
        subprocess.run(command, stdout=sys.stderr)
    else:
        nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.Popen(command, **nowhere)


def prepared(folder, requirement):
    """The environment's Python. The install is editable, so changed source needs no other."""
    python = folder / ("Scripts/python.exe" if ON_WINDOWS else "bin/python")
    # Written last, so that an install that was cut short is done again.
    receipt = folder / "installed"
    inputs = repr((sys.version, ROOT, (ROOT / "pyproject.toml").read_bytes()))
    wanted = hashlib.sha256(inputs.encode()).hexdigest()
    if not (python.exists() and receipt.exists() and receipt.read_text() == wanted):
        print(f"Installing pacnet in {folder}. This happens once.", file=sys.stderr)
        create(folder)
        install(python, requirement)
        make_paths_relative(folder)
        receipt.write_text(wanted)
    return python


def create(folder):
    try:
        venv.create(folder, clear=True, with_pip=True, symlinks=not ON_WINDOWS)
    except OSError as error:
        sys.exit(f"cannot make {folder} ({error.strerror}): copy pacnet to a folder of your own")
    except subprocess.CalledProcessError:
        sys.exit("this Python cannot install pip: on Debian and Ubuntu, apt install python3-venv")


def install(python, requirement):
    flags = ["--quiet", "--disable-pip-version-check"]
    # Compiling the libraries as they are used is quicker, unless Python may not keep the result.
    flags += [] if sys.dont_write_bytecode else ["--no-compile"]
    # Where a library's newest release has no wheel, building it would need a compiler.
    flags += ["--prefer-binary", "--editable"]
    result = subprocess.run(
        [python, "-m", "pip", "install", *flags, requirement],
        cwd=ROOT,
        # An editable install is never compiled, and only a host needs the web page's runtime.
        env={**os.environ, "PACNET_COMPILE": "never", "PACNET_FETCH_RUNTIME": "never"},
        # Standard output belongs to the command, which may be printing JSON.
        stdout=sys.stderr,
    )
    if result.returncode:
        sys.exit("installing failed: check pip's message above and your connection, then try again")


def make_paths_relative(folder):
    """pip writes this file in UTF-8, which Python 3.11 on Windows misreads or even dies of."""
    for file in folder.glob("**/site-packages/*pacnet.pth"):
        lines = (os.path.relpath(source, file.parent) for source in SOURCES)
        file.write_text("\n".join(lines), encoding="ascii")


def become(command):
    """Signals and the exit status are then the command's own."""
    if not ON_WINDOWS:
        os.execv(command[0], command)
    # Windows has no true exec. Ctrl+C reaches the child too, which decides what to do about it.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
