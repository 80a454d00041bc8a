"""What users stored with release 0.1.0 opens whole. See tests/data/README.md."""

import json
import shutil
from pathlib import Path

import pytest

from pacnet_client import cli as client_cli
from pacnet_client.desktop.known_servers import KnownServers
from pacnet_client.desktop.settings_file import SettingsFile
from pacnet_client.online.address import Address
from pacnet_server import cli as server_cli
from pacnet_server.storage.bans import Bans
from pacnet_shared.disk.reading import open_replay
from tests.old_games import digest_of_play

STORED = Path(__file__).parent / "data" / "release-0.1.0"
EXPECTED = json.loads((STORED / "expected.json").read_bytes())


@pytest.fixture
def stored(tmp_path):
    """A copy, since opening a file may migrate it."""
    return shutil.copytree(STORED, tmp_path / "stored")


@pytest.mark.parametrize("name", EXPECTED["replays"])
def test_a_recording_plays_tick_for_tick_as_it_did_and_verifies(name, capsys):
    expected, replay = EXPECTED["replays"][name], open_replay(STORED / name)
    assert digest_of_play(replay) == expected["digest"]
    assert replay.contents.winner == expected["winner"]
    assert client_cli.main(["replay", str(STORED / name), "--verify"]) == 0
    assert capsys.readouterr().out.splitlines() == expected["verify"]


def test_scores_keep_their_rankings(stored, capsys):
    assert server_cli.main(["scores", "--json", "--data-dir", str(stored / "server")]) == 0
    assert json.loads(capsys.readouterr().out) == EXPECTED["scores"]


def test_bans_still_hold(stored):
    bans = Bans(stored / "server")
    assert bans.holds("203.0.113.7") and bans.holds("2001:db8:1:2::1")
    assert not bans.holds("203.0.113.8")


def test_settings_are_as_they_were_left(stored):
    file = SettingsFile(stored / "client")
    chosen = file.preferences
    assert file.problem == ""
    assert (chosen.name, chosen.volume, chosen.window) == ("Zoë", 3, [800, 600])
    assert chosen.vsync and chosen.colour_blind_marks and chosen.reduced_flashing
    assert not chosen.sound and not chosen.full_screen
    assert chosen.recent_servers == ["[2001:db8::1]:4000", "192.168.1.20"]
    assert (chosen.keys["pause"], chosen.keys["up"]) == ("b", "up")


def test_known_servers_are_still_known(stored):
    known = KnownServers(stored / "client")
    assert known.known_fingerprint(Address("192.168.1.20")) == "ab" * 32
    assert known.known_fingerprint(Address("2001:db8::1", 4000)) == "cd" * 32
