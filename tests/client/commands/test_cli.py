import os
import subprocess
import sys

import pytest

from pacnet_client.cli import build_parser, main


def test_help_loads_neither_pygame_nor_twisted():
    command = [sys.executable, "-X", "importtime", "-m", "pacnet_client", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "spectate" in result.stdout
    assert "argparse" in result.stderr
    assert "pygame" not in result.stderr
    assert "twisted" not in result.stderr


def test_a_seat_may_be_spelled_as_the_game_spells_it():
    assert build_parser().parse_args(["join", "host", "--as", "Pac-Man"]).seat == "pacman"


@pytest.mark.parametrize(
    "words",
    [
        "join h --as king",
        "bot h --seconds nan",
        "swarm h --rooms 0",
        "arena easy --seeds -1",
        "join h --name seventeen-letters",
    ],
)
def test_a_bad_argument_is_refused_by_name(words, capsys):
    with pytest.raises(SystemExit):
        main(words.split())
    assert f"argument {words.split()[2]}" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "says"),
    [("play --maze no-such-maze", "no-such-maze"), ("join localhost:99999", "port")],
)
def test_an_expected_failure_is_one_line(words, says, capsys):
    assert main(words.split()) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert says in line


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_is_one_line_and_not_a_hang(tmp_path):
    environment = {"HOME": str(tmp_path), "XDG_RUNTIME_DIR": str(tmp_path), "PATH": os.defpath}
    command = [sys.executable, "-m", "pacnet_client"]
    result = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=30)
    assert result.returncode == 1
    assert result.stderr.startswith("pacnet: cannot open a window")
