from pathlib import Path

import pytest

from pacnet_client.desktop.settings_file import SettingsFile
from pacnet_client.ui.preferences import Preferences, parse_preferences
from pacnet_shared.errors import PacnetError

TYPED = 'format = 1\nname = "Zoë"\nvolume = 3\n\n[keys]\npause = "B"\n'


def test_what_is_saved_comes_back(tmp_path):
    file = SettingsFile(tmp_path / "new")
    file.preferences.name = 'Ζωή "x"'
    file.preferences.window = [640, 480]
    file.preferences.keys["pause"] = "b"
    file.preferences.remember_server("[::1]:4000")
    file.save()
    again = SettingsFile(tmp_path / "new")
    assert (again.preferences, again.problem) == (file.preferences, "")
    assert {path.name for path in (tmp_path / "new").iterdir()} - {".settings.lock"} == {
        "settings.toml"
    }


def test_two_windows_keep_each_other_s_changes(tmp_path):
    first, second = SettingsFile(tmp_path), SettingsFile(tmp_path)
    second.preferences.name, second.preferences.keys["pause"] = "Ann", "b"
    second.preferences.volume = 2
    second.preferences.remember_server("theirs")
    second.save()
    first.preferences.sound, first.preferences.keys["chat"] = False, "y"
    first.preferences.volume = 9
    first.preferences.remember_server("ours")
    first.save()
    second.preferences.vsync = True
    second.save()
    both = SettingsFile(tmp_path).preferences
    assert (both.name, both.sound, both.volume, both.vsync) == ("Ann", False, 9, True)
    assert (both.keys["pause"], both.keys["chat"]) == ("b", "y")
    assert both.recent_servers == ["ours", "theirs"]


def test_a_file_that_was_spoilt_while_the_window_was_open_is_kept(tmp_path):
    file = SettingsFile(tmp_path)
    file.preferences.name = "Ann"
    file.save()
    file.path.write_text("volume =")
    file.preferences.volume = 1
    file.save()
    assert (tmp_path / "settings-damaged-1.toml").read_text() == "volume ="
    assert SettingsFile(tmp_path).preferences == file.preferences


def test_notepad_s_file_means_the_same():
    clean = parse_preferences(TYPED.encode())
    assert (clean.name, clean.volume, clean.keys["pause"], clean.keys["up"]) == (
        "Zoë",
        3,
        "b",
        "up",
    )
    assert parse_preferences(TYPED.replace("\n", "\r\n").encode("utf-8-sig")) == clean


@pytest.mark.parametrize(
    ("damaged", "says"),
    [
        (b'name = "a"\nvolume = = 3\n', "line 2"),
        (b'volume = 3\nname = "cut sho', "line 2"),
        (b'name = "a"\n# volume = 1\nvolume = 500\n', "line 3: volume must be"),
        (b"volume = true\n", "line 1: volume must be"),
        (b"\nvolme = 3\n", "line 2: there is no setting volme; did you mean volume?"),
        (b'[keys]\nup = "up"\npause = "nonsense"\n', "line 3: pause must be a key"),
        (b"window = [0, 5]\n", "line 1: window"),
        (b"format = 2\n", "line 1: format must be 1"),
        (b'\nname = "Zo\xeb"\n', "line 2 is not UTF-8"),
    ],
)
def test_a_damaged_file_is_reported_and_kept(tmp_path, damaged, says):
    (tmp_path / "settings.toml").write_bytes(damaged)
    (tmp_path / "settings-damaged-1.toml").write_text("from last time")
    file = SettingsFile(tmp_path)
    assert says in file.problem
    assert file.preferences == Preferences()
    file.preferences.volume = 1
    file.save()
    assert (tmp_path / "settings-damaged-2.toml").read_bytes() == damaged
    assert (tmp_path / "settings-damaged-1.toml").read_text() == "from last time"


def test_a_file_that_cannot_be_set_aside_is_never_overwritten(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    (tmp_path / "settings.toml").write_text("volume =")
    monkeypatch.setattr(Path, "rename", refuse)
    file = SettingsFile(tmp_path)
    file.preferences.volume = 1
    file.save()
    assert "will not be saved" in file.problem
    assert (tmp_path / "settings.toml").read_text() == "volume ="


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "settings.toml").write_text(TYPED, encoding="utf-8")
    file = SettingsFile(tmp_path)
    file.preferences.volume = 9
    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(PacnetError, match="No space left"):
        file.save()
    assert SettingsFile(tmp_path).preferences.volume == 3


def test_recent_servers_are_few_and_newest_first():
    preferences = Preferences()
    for address in "abcdefc":
        preferences.remember_server(address)
    assert preferences.recent_servers == list("cfedb")
