"""run.py, in a copy of its own, with pip left out so that nothing is fetched."""

import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

LAUNCHER = Path(__file__).parent.parent / "run.py"

# Stands in for pip, the game, the server and pytest alike.
ECHO = """
import os, sys
print(os.path.basename(__file__), os.path.basename(sys.prefix), *sys.argv[1:])
sys.exit(int(os.environ.get(os.path.basename(__file__)[:-3].upper() + "_STATUS", 0)))
"""
EDITABLE_INSTALL = """
import pathlib, sysconfig
file = pathlib.Path(sysconfig.get_path("purelib"), "_pacnet.pth")
file.write_text(str(pathlib.Path.cwd()), "utf-8")
"""
WITHOUT_PIP = """
import runpy, sys, venv
venv.EnvBuilder._setup_pip = lambda *_: None
sys.argv.pop(0)
runpy.run_path(sys.argv[0], run_name="__main__")
"""


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    folder = tmp_path / "my games"
    folder.mkdir()
    shutil.copy(LAUNCHER, folder)
    (folder / "pyproject.toml").write_text("# first")
    for module in ("pip", "pytest", "pacnet_client", "pacnet_server"):
        (tmp_path / f"{module}.py").write_text(ECHO)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return folder


def launch(checkout, *words):
    """Its exit status and output, and whether it installed."""
    command = [sys.executable, "-c", WITHOUT_PIP, checkout / "run.py", *words]
    done = subprocess.run(command, capture_output=True, errors="replace", cwd=checkout.anchor)
    assert "Traceback" not in done.stderr
    return done.returncode, done.stdout.strip(), "pip.py" in done.stderr


def test_each_purpose_installs_once_and_gets_its_arguments(checkout, monkeypatch):
    monkeypatch.setenv("PYTEST_STATUS", "5")
    assert launch(checkout, "join", "x") == (0, "pacnet_client.py .venv-play join x", True)
    assert launch(checkout, "server", "-h") == (0, "pacnet_server.py .venv-play -h", False)
    assert launch(checkout, "test", "-q") == (5, "pytest.py .venv-test -n 4 -q", True)


def test_only_hosting_waits_for_the_web_pages_runtime(checkout, monkeypatch):
    monkeypatch.delenv("PACNET_FETCH_RUNTIME", raising=False)
    script = checkout / "server/pacnet_server/net/web/runtime.py"
    script.parent.mkdir(parents=True)
    script.write_text("open(__file__ + '.ran', 'a').write('x'); raise SystemExit('no npm')")
    for words in (["play"], ["server", "status"], ["server", "--no-web"], ["server", "--share"]):
        assert launch(checkout, *words)[0] == 0
    assert script.with_suffix(".py.ran").read_text() == "x"


def test_it_installs_again_after_a_failure_a_change_or_a_move(checkout, monkeypatch):
    played = (0, "pacnet_client.py .venv-play", True)
    monkeypatch.setenv("PIP_STATUS", "1")
    assert launch(checkout) == (1, "", True)
    monkeypatch.delenv("PIP_STATUS")
    assert launch(checkout) == played
    (checkout / "pyproject.toml").write_text("# second")
    assert launch(checkout) == played
    assert launch(checkout.rename(checkout.with_name("moved"))) == played


def test_the_source_is_found_with_no_pth_file(checkout, tmp_path):
    (checkout / "client").mkdir()
    (tmp_path / "pacnet_client.py").rename(checkout / "client" / "pacnet_client.py")
    assert launch(checkout) == (0, "pacnet_client.py .venv-play", True)


def test_the_pth_file_is_the_same_in_any_encoding(checkout, tmp_path):
    (tmp_path / "pip.py").write_text(EDITABLE_INSTALL)
    checkout = checkout.rename(checkout.with_name("Álvaro y José"))
    assert launch(checkout)[0] == 0
    [file] = checkout.glob(".venv-play/**/_pacnet.pth")
    found = [(file.parent / line).resolve() for line in file.read_text("ascii").splitlines()]
    assert found == [checkout.resolve() / name for name in ("shared", "server", "client")]


def test_the_py_launcher_is_not_sent_looking_for_another_python():
    assert not LAUNCHER.read_bytes().startswith(b"#!")


def test_an_old_python_is_told_where_to_get_another(monkeypatch):
    main = runpy.run_path(str(LAUNCHER))["main"]
    monkeypatch.setattr(sys, "version_info", (3, 9, 6))
    with pytest.raises(SystemExit, match=r"3\.11 or newer"):
        main([])
