import json
import threading
from dataclasses import asdict

import pytest

from pacnet_server.room.record import Kick, MazeChoice, RoomRecord
from pacnet_server.storage import saved_rooms
from pacnet_server.storage.saved_rooms import SavedRooms
from pacnet_shared.protocol.messages import Kicked
from pacnet_shared.rules.settings import Settings
from tests.peers import Stage


def record(name="../Déjà vu"):
    mazes = (MazeChoice("random"), MazeChoice("../mine", "#P.#"))
    settings = Settings(mode="royale")
    made = RoomRecord(b"id", name, b"ann", "10.0.0.1", settings, mazes, b"lock", b"seed", "", 7.5)
    made.kicks = (Kick(Kicked(6, "Mal"), b"mal", "10.6.6.6", {b"gran": 1}, True, 7.0),)
    made.server_lock = b"server's lock"
    return made


def save(folder, *records):
    store = SavedRooms(folder)
    for each in records:
        store.save(each)
    store.close(10)
    return store


def test_a_room_comes_back_whole_and_its_name_forms_no_path(tmp_path):
    (loaded,) = save(tmp_path, record()).load()
    assert asdict(loaded) == asdict(record())
    (file,) = (path for path in tmp_path.rglob("*") if path.is_file())
    assert file.parent == tmp_path / "rooms" and file.stem.isalnum()

    store = SavedRooms(tmp_path)
    store.delete(loaded)
    store.close(10)
    assert not file.exists()


def test_a_file_with_no_kicks_and_no_servers_lock_opens(tmp_path):
    store = save(tmp_path, record("den"))
    (file,) = (tmp_path / "rooms").iterdir()
    stored = json.loads(file.read_text())
    del stored["kicks"], stored["server_lock"]
    file.write_text(json.dumps(stored))
    (loaded,) = store.load()
    assert (loaded.owner, loaded.kicks, loaded.server_lock) == (b"ann", (), b"")


def test_no_secret_is_stored_as_it_was_given(tmp_path):
    store = SavedRooms(tmp_path)
    stage = Stage({"saved_rooms": store}, password="front door")
    ann = stage.greet(password=b"front door", person=b"ann's token")
    ann.enter(room="den", password=b"sesame")
    store.close(10)
    stored = "".join(path.read_text() for path in (tmp_path / "rooms").iterdir())
    for secret in (b"front door", b"ann's token", b"sesame", ann.code.encode()):
        assert secret.decode() not in stored and secret.hex() not in stored
    assert '"den"' in stored


@pytest.mark.parametrize(
    "damage",
    [
        {"version": 2},
        {"lock": "xyz"},
        {"mazes": []},
        {"settings": {"lives": 999}},
        {"name": 5},
        {"kicks": [{"shown": 6}]},
        None,
    ],
)
def test_a_damaged_file_costs_only_its_own_room(tmp_path, caplog, damage):
    store = save(tmp_path, record("den"))
    (file,) = (tmp_path / "rooms").iterdir()
    file.write_text(json.dumps(json.loads(file.read_text()) | damage) if damage else "{")
    save(tmp_path, record("attic"))
    assert [each.name for each in store.load()] == ["attic"]
    assert "could not be read" in caplog.text


def test_nobody_waits_for_the_disk_and_a_failed_write_is_tried_again(tmp_path, monkeypatch, caplog):
    stalled, released, real = threading.Event(), threading.Event(), saved_rooms.replace_file

    def stall_and_fail(path, data):
        monkeypatch.setattr(saved_rooms, "replace_file", real)
        stalled.set()
        released.wait(10)
        raise OSError("No space left on device")

    monkeypatch.setattr(saved_rooms, "replace_file", stall_and_fail)
    store = SavedRooms(tmp_path)
    store.save(record("den"))
    assert stalled.wait(10)
    store.save(record("attic"))
    released.set()
    store.close(10)
    assert sorted(each.name for each in store.load()) == ["attic", "den"]
    assert "not being saved" in caplog.text
