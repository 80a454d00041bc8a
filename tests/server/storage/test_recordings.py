import errno
import os
import threading

from pacnet_server.storage.recordings import Recordings
from pacnet_shared.disk import replay_folder as store
from pacnet_shared.replay.reader import open_replay
from pacnet_shared.replay.verify import verify
from pacnet_shared.rules.keyframe import checksum
from tests.replays import Table


def test_rooms_and_servers_share_a_folder_and_closing_writes_everything(tmp_path):
    servers = [Recordings(tmp_path), Recordings(tmp_path)]
    tables = [Table(servers[seed % 2].recorder(), seed=seed, lives=1) for seed in range(4)]
    for table in tables:
        table.finish()
    for server in servers:
        server.close()
    played = [checksum(verify(open_replay(file)).last) for file in tmp_path.iterdir()]
    assert sorted(played) == sorted(checksum(table.state) for table in tables)


def test_a_game_goes_on_while_the_disk_hangs(tmp_path, monkeypatch):
    hanging, released = threading.Event(), threading.Event()
    write_all = store._write_all

    def hang(handle, data):
        hanging.set()
        assert released.wait(30)
        return write_all(handle, data)

    monkeypatch.setattr(store, "_write_all", hang)
    recordings = Recordings(tmp_path)
    table = Table(recordings.recorder())
    table.run(500)
    assert hanging.wait(30)
    table.finish()
    name = table.recorder.protect()
    released.set()
    recordings.close()
    assert checksum(verify(open_replay(tmp_path / "kept" / name)).last) == checksum(table.state)


def test_a_full_disk_is_logged_once(tmp_path, monkeypatch, caplog):
    def full(handle, data):
        os.close(handle)
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(store, "_write_all", full)
    recordings = Recordings(tmp_path)
    for seed in range(3):
        Table(recordings.recorder(), seed=seed, lives=1).finish()
    recordings.close()
    assert [record.fields["cause"] for record in caplog.records] == ["No space left on device"]
    assert list(tmp_path.iterdir()) == []
