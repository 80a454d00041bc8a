import errno
import os
import threading

from pacnet_shared.disk import replay_folder
from pacnet_shared.disk.reading import open_replay
from pacnet_shared.disk.replay_folder import ReplayFolder
from pacnet_shared.disk.replay_writer import ReplayWriter
from pacnet_shared.replay.verify import verify
from pacnet_shared.rules.keyframe import checksum
from tests.replays import Table


def test_rooms_and_servers_share_a_folder_and_closing_writes_everything(tmp_path):
    servers = [
        ReplayWriter(ReplayFolder(tmp_path), print),
        ReplayWriter(ReplayFolder(tmp_path), print),
    ]
    tables = [Table(servers[seed % 2].recorder(), seed=seed, lives=1) for seed in range(4)]
    for table in tables:
        table.finish()
    for server in servers:
        server.close()
    played = [checksum(verify(open_replay(file)).last) for file in tmp_path.iterdir()]
    assert sorted(played) == sorted(checksum(table.state) for table in tables)


def test_a_game_goes_on_while_the_disk_hangs(tmp_path, monkeypatch):
    hanging, released = threading.Event(), threading.Event()
    write_all = replay_folder._write_all

    def hang(handle, data):
        hanging.set()
        assert released.wait(30)
        return write_all(handle, data)

    monkeypatch.setattr(replay_folder, "_write_all", hang)
    recordings = ReplayWriter(ReplayFolder(tmp_path), print)
    table = Table(recordings.recorder())
    table.run(500)
    assert hanging.wait(30)
    table.finish()
    name = table.recorder.protect()
    released.set()
    recordings.close()
    assert checksum(verify(open_replay(tmp_path / "kept" / name)).last) == checksum(table.state)


def test_a_full_disk_is_reported_once(tmp_path, monkeypatch):
    def full(handle, data):
        os.close(handle)
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(replay_folder, "_write_all", full)
    causes = []
    recordings = ReplayWriter(ReplayFolder(tmp_path), causes.append)
    for seed in range(3):
        Table(recordings.recorder(), seed=seed, lives=1).finish()
    recordings.close()
    assert causes == ["No space left on device"]
    assert list(tmp_path.iterdir()) == []
