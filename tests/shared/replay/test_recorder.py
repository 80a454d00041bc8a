import pytest

from pacnet_shared.disk import spool
from pacnet_shared.disk.reading import open_replay
from pacnet_shared.mazes.shipped import classic, shipped_maze
from pacnet_shared.replay import recorder
from pacnet_shared.replay.playhead import Playhead
from pacnet_shared.replay.reader import Ending
from pacnet_shared.replay.verify import verify
from pacnet_shared.rules.commands import JOIN, LEAVE, NEW_GAME, PAUSE, STICK, Command
from pacnet_shared.rules.events import CAUGHT
from pacnet_shared.rules.keyframe import checksum
from pacnet_shared.rules.seats import BLINKY, PACMAN
from tests.replays import NAMES, NOON_S, Disk, Table


@pytest.fixture
def disk(tmp_path):
    return Disk(tmp_path / "replays")


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"mode": "versus", "target_points": 300},
        {"mode": "coop", "lives": 1},
        {"mode": "royale", "rounds_to_win": 1},
    ],
)
def test_a_game_plays_back_to_the_same_end(disk, settings):
    mazes = (shipped_maze("compact"), classic())
    table = Table(disk.recorder(), mazes=mazes, **settings)
    table.finish()
    (file,) = disk.files()
    replay = open_replay(file)
    result, contents = verify(replay), replay.contents
    assert checksum(result.last) == checksum(table.state)
    assert result.last.settings == table.state.settings
    assert [maze.text for maze in replay.mazes] == [maze.text for maze in mazes]
    caught = [(event.tick - 1, event.seat) for event in table.events if event.kind == CAUGHT]
    assert caught
    assert [(mark.position, mark.seat) for mark in contents.catches] == caught
    assert (contents.score, contents.winner) == (table.state.score, table.state.winner)
    assert (contents.ending, contents.started_s, result.gaps) == (Ending.FINISHED, NOON_S, 0)
    assert contents.names_at(0) == dict(enumerate(NAMES, 1))


def test_each_game_gets_a_file_and_the_lobby_gets_none(disk):
    table = Table(disk.recorder(), lives=1)
    table.finish()
    table.run(400)
    table.new_game()
    table.run(200)
    table.new_game()
    table.finish()
    replays = [open_replay(file) for file in disk.files()]
    endings = [replay.contents.ending for replay in replays]
    assert endings == [Ending.FINISHED, Ending.LEFT, Ending.FINISHED]
    assert [verify(replay).last.games for replay in replays] == [1, 2, 3]
    assert all(len(replay.contents.names_at(0)) == 5 for replay in replays)


def test_a_game_given_up_during_ready_leaves_no_file(disk):
    table = Table(disk.recorder())
    table.run(60)
    table.recorder.close()
    assert disk.files() == []
    assert table.recorder.protect() is None


def test_a_reconnection_goes_on_in_the_same_file(disk):
    table = Table(disk.recorder(), lives=9)
    table.run(299)
    table.run(500, recorded=False)
    table.recorder.restart(table.state.copy())
    rejoined = checksum(table.state)
    table.run(400)
    table.recorder.close()
    (file,) = disk.files()
    replay = open_replay(file)
    assert replay.contents.ticks == 699
    result = verify(replay)
    assert (result.gaps, checksum(result.last)) == (1, checksum(table.state))
    playhead = Playhead(replay)
    for _ in range(299):
        playhead.advance()
    assert checksum(playhead.state) == rejoined


def test_a_reconnection_into_another_game_starts_another_file(disk):
    table = Table(disk.recorder())
    table.run(300)
    table.match.append(Command(NEW_GAME))
    table.run(300, recorded=False)
    table.recorder.restart(table.state)
    table.finish()
    first, second = (open_replay(file) for file in disk.files())
    assert first.contents.ending is Ending.LEFT
    assert (verify(second).last.games, verify(second).gaps) == (2, 1)


def test_a_player_id_that_is_used_again_has_each_name_in_its_time(disk):
    table = Table(disk.recorder(), seats=(PACMAN, BLINKY), lives=9)
    table.run(300)
    table.match.append(Command(LEAVE, 2))
    table.run(600)
    table.recorder.named(2, "newcomer")
    table.match.append(Command(JOIN, 2, BLINKY))
    table.run(300)
    table.recorder.close()
    contents = open_replay(disk.files()[0]).contents
    assert (contents.names_at(300)[2], contents.names_at(901)[2]) == ("two", "newcomer")


@pytest.mark.parametrize(("changes_per_s", "first_id"), [(4, 1), (8, 251)])
def test_five_players_take_at_most_10_kib_a_minute(disk, changes_per_s, first_id):
    table = Table(disk.recorder(), changes_per_s=changes_per_s, first_id=first_id, lives=9)
    table.run(3600)
    table.recorder.close()
    (file,) = disk.files()
    assert open_replay(file).contents.ticks > 3540
    assert file.stat().st_size <= 10 * 1024


def test_a_crash_loses_at_most_ten_seconds(disk):
    table = Table(disk.recorder(), changes_per_s=0)
    table.match.append(Command(PAUSE))
    for seconds in range(10, 40):
        table.run(seconds * 60 + 1 - table.state.tick)
        contents = open_replay(disk.files()[0]).contents
        assert contents.ending is Ending.CUT
        assert contents.ticks >= (seconds - 10) * 60


def test_a_flood_of_commands_stays_within_what_the_reader_takes(disk):
    table = Table(disk.recorder())
    for _ in range(300):
        for _ in range(64):
            table.match.append(Command(STICK, 1, 1))
        table.tick()
    table.recorder.close()
    assert checksum(verify(open_replay(disk.files()[0])).last) == checksum(table.state)


def test_a_game_too_long_for_one_file_goes_on_in_the_next(disk, monkeypatch):
    monkeypatch.setattr(recorder, "_MOST_SECTIONS", 2)
    table = Table(disk.recorder())
    table.match.append(Command(PAUSE))
    table.run(2999)
    table.recorder.close()
    first, second = (open_replay(file) for file in disk.files())
    assert first.contents.ticks + second.contents.ticks == 2999
    assert checksum(verify(first).last) == checksum(Playhead(second).state)


def test_a_high_score_is_kept_even_if_the_next_game_has_begun(disk):
    table = Table(disk.recorder(), lives=1)
    table.finish()
    table.new_game()
    name = table.recorder.protect()
    table.finish()
    assert open_replay(disk.store.folder / "kept" / name).contents.ending is Ending.FINISHED
    assert [entry.kept for entry in disk.store.entries()].count(True) == 1


def test_a_game_that_is_kept_while_in_play_is_recorded_to_its_end(disk):
    table = Table(disk.recorder(), lives=1)
    table.run(150)
    name = table.recorder.protect()
    table.finish()
    assert disk.files() == [disk.store.folder / "kept" / name]
    assert checksum(verify(open_replay(disk.files()[0])).last) == checksum(table.state)


def test_a_game_deleted_while_in_play_stays_deleted(disk):
    table = Table(disk.recorder())
    table.run(500)
    disk.files()[0].unlink()
    table.finish()
    assert (disk.files(), disk.complaints) == ([], [])


def test_a_folder_that_cannot_be_written_is_reported_once_and_tried_again(disk):
    disk.store.folder.write_text("in the way")
    table = Table(disk.recorder(), lives=1)
    for _ in range(2):
        table.finish()
        table.new_game()
    assert len(disk.complaints) == 1
    disk.store.folder.unlink()
    table.finish()
    assert verify(open_replay(disk.files()[0])).last.games == 3


def test_behind_a_stalled_disk_a_game_is_cut_short_and_has_no_hole(disk, monkeypatch):
    monkeypatch.setattr(spool, "MOST_WAITING", 2)
    table = Table(disk.recorder(), lives=9)
    disk.stalled = True
    table.run(1500)
    disk.stalled = False
    disk.spool.drain()
    table.run(1000)
    replay = open_replay(disk.files()[0])
    assert replay.contents.ending is Ending.CUT
    assert 600 < verify(replay).last.tick < 1000
    assert disk.complaints == ["the disk is too slow"]
