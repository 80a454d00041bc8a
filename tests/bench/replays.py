"""What replays cost: `python -m tests.bench.replays [HOURS...]` (default: 1 and 10).

Five people each change their stick four times a second. Times are CPU time.
"""

import argparse
import random
import tempfile
import time
from pathlib import Path

from pacnet_shared.disk.reading import open_replay
from pacnet_shared.disk.replay_folder import BLOCK_BYTES, QUOTA_BYTES, ReplayFolder, file_name
from pacnet_shared.disk.replay_writer import ReplayWriter
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.replay.playhead import Playhead
from pacnet_shared.replay.verify import verify
from tests.replays import NOON_S, Disk, Table

ROOMS = 500
# Together these write as much as leads to one count of the folder.
GAMES_EACH = 16
GAME_S = 20
SEEKS = 200


def timed(work):
    began = time.process_time()
    result = work()
    return time.process_time() - began, result


def long_game(folder, hours):
    disk = Disk(folder)
    # Nobody reaches this target, so the match goes on for as long as it is run.
    table = Table(disk.recorder(), mode="versus", target_points=100_000)
    table.run(round(hours * 3600 * TICKS_PER_S))
    table.recorder.close()
    (file,) = disk.files()

    open_s, replay = timed(lambda: open_replay(file))
    assert replay.contents.ticks > hours * 3599 * TICKS_PER_S, "the match ended early"
    playhead, dice = Playhead(replay), random.Random(1)
    # The tick before a keyframe is the furthest from the one before.
    ends = [section.start - 1 for section in replay.contents.sections[1:]]
    seeks_s = sorted(timed(lambda: playhead.seek(dice.choice(ends)))[0] for _ in range(SEEKS))
    verify_s, _ = timed(lambda: verify(replay))
    print(
        f"{hours:g} h, {len(replay.contents.catches)} catches: "
        f"{file.stat().st_size / 1024 / hours / 60:.1f} KiB a minute, opens in {open_s:.2f} s, "
        f"furthest seeks {seeks_s[SEEKS // 2] * 1000:.0f} ms (worst {seeks_s[-1] * 1000:.0f} ms), "
        f"verified in {verify_s:.1f} s"
    )


class Calls(list):
    """Notes what a room tells its recorder, so that the recorder can be timed without the rules."""

    def stepped(self, state, commands, events):
        self.append((state.copy(), commands, events))

    def named(self, player_id, name):
        pass

    def restart(self, state):
        pass


def recording(folder):
    calls = Calls()
    # Each game is ended by the start of the next.
    table = Table(calls)
    table.run(GAME_S * TICKS_PER_S)
    full = ReplayFolder(folder)
    for serial in range(QUOTA_BYTES // BLOCK_BYTES):
        full.create(file_name(NOON_S, serial), b"old")
    print(f"listing a full folder: {timed(full.entries)[0]:.2f} s")

    recordings = ReplayWriter(ReplayFolder(folder), print)
    recorders = [recordings.recorder() for _ in range(ROOMS)]
    for recorder in recorders:
        for player_id in table.ids:
            recorder.named(player_id, f"Player {player_id}")
    began_s, own_began_s = time.process_time(), time.thread_time()
    for _ in range(GAMES_EACH):
        for state, commands, events in calls:
            for recorder in recorders:
                recorder.stepped(state, commands, events)
            # A real server leaves the writer time between ticks.
            time.sleep(0.002)
    recordings.close()
    total_s, own_s = time.process_time() - began_s, time.thread_time() - own_began_s
    each_us = 1e6 / (ROOMS * GAMES_EACH * GAME_S)
    print(
        f"{ROOMS} rooms, {GAME_S} s games, folder at its quota: "
        f"{total_s * each_us:.0f} us a room-second, {own_s * each_us:.0f} us of it in the tick"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hours", type=float, nargs="*", default=[1, 10])
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        recording(Path(folder))
    for hours in args.hours:
        with tempfile.TemporaryDirectory() as folder:
            long_game(Path(folder), hours)


if __name__ == "__main__":
    main()
