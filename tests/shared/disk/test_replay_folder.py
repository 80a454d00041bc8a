import os

import pytest

from pacnet_shared.disk import replay_folder as store_module
from pacnet_shared.disk.replay_folder import BLOCK_BYTES, ReplayFolder, file_name
from tests.replays import NOON_S


def add(store, serial, size=100):
    """Older for a lower serial, whatever the resolution of the disk's clock."""
    name = file_name(NOON_S, serial)
    store.create(name, bytes(size))
    os.utime(store.folder / name, (NOON_S + serial, NOON_S + serial))
    return name


def names_in(store):
    return [entry.path.name for entry in store.entries()]


@pytest.fixture
def store(tmp_path):
    return ReplayFolder(tmp_path / "new" / "replays", 4 * BLOCK_BYTES)


def test_a_name_is_the_time_and_a_number():
    assert file_name(NOON_S + 61, 2**32 + 255) == "2026-01-01_12-01-01_000000ff.pacreplay"


def test_a_missing_folder_has_no_entries_and_is_not_made(store):
    assert store.entries() == []
    assert not store.folder.exists()


def test_past_the_quota_the_oldest_go(store):
    names = [add(store, serial) for serial in range(10)]
    assert names_in(store) == names[:5:-1]


def test_a_game_that_grows_pushes_older_ones_out_but_never_itself(store):
    old, growing = add(store, 1), add(store, 2)
    store.append(growing, bytes(2 * BLOCK_BYTES))
    assert names_in(store) == [growing, old]
    store.append(growing, bytes(5 * BLOCK_BYTES))
    assert names_in(store) == [growing]


def test_a_long_game_in_play_outlasts_shorter_ones_begun_after_it(tmp_path):
    store = ReplayFolder(tmp_path, 64 * BLOCK_BYTES)
    long_game = add(store, 0)
    for serial in range(1, 200):
        add(store, serial)
        if serial % 30 == 0:
            store.append(long_game, b"more")
            os.utime(tmp_path / long_game, (NOON_S + serial, NOON_S + serial))
    assert long_game in names_in(store)
    assert len(names_in(store)) == 64


def test_a_kept_game_neither_expires_nor_counts_until_it_is_released(store):
    kept = add(store, 0)
    store.keep(kept)
    names = [add(store, serial) for serial in range(1, 10)]
    assert names_in(store) == [*names[:4:-1], kept]
    store.release(kept)
    add(store, 10)
    assert kept not in names_in(store)


def test_files_that_a_person_put_there_are_left_alone(store):
    add(store, 0)
    theirs = [store.folder / name for name in ("final.pacreplay", "notes.txt")]
    for path in theirs:
        path.write_bytes(bytes(10 * BLOCK_BYTES))
        os.utime(path, (1, 1))
    for serial in range(1, 10):
        add(store, serial)
    assert all(path.exists() for path in theirs)
    assert len(names_in(store)) == 5


def test_keeping_never_overwrites(store):
    name = add(store, 0, size=1)
    kept = store.keep(name)
    add(store, 0, size=2)
    with pytest.raises(FileExistsError):
        store.keep(name)
    assert kept.stat().st_size == 1


def test_two_processes_hold_one_quota_between_them(tmp_path):
    stores = [ReplayFolder(tmp_path, 64 * BLOCK_BYTES) for _ in range(2)]
    names = []
    for serial in range(300):
        names.append(add(stores[serial % 3 == 0], serial))
        assert min(serial, 56) <= len(list(tmp_path.iterdir())) <= 80
    assert names_in(stores[0])[:56] == names[::-1][:56]


def test_the_folder_is_not_read_for_each_game(tmp_path, monkeypatch):
    reads = []
    replays_in = store_module._replays_in
    monkeypatch.setattr(store_module, "_replays_in", lambda at: reads.append(at) or replays_in(at))
    store = ReplayFolder(tmp_path, 320 * BLOCK_BYTES)
    for serial in range(640):
        add(store, serial)
    assert len(reads) == 16
    assert len(names_in(store)) == 320
