from pacnet_server.storage import score_file
from pacnet_server.storage.kept_replays import KeptReplays
from pacnet_shared.disk.replay_folder import BLOCK_BYTES, ReplayFolder


def test_past_the_quota_only_games_that_hold_no_high_score_are_let_go(tmp_path):
    kept = tmp_path / "replays" / "kept"
    kept.mkdir(parents=True)
    points = {"best": 900, "good": 500, "poor": 10}
    for name in (*points, "unranked"):
        (kept / name).write_bytes(b"game")
    scores = [score_file.Score(name, "A", points[name], 1, name, "") for name in points]
    score_file.add(tmp_path / score_file.FILE_NAME, scores, wait_s=1)

    def tidied_with_room_for(files):
        replays = KeptReplays(tmp_path, ReplayFolder(kept.parent, files * BLOCK_BYTES))
        replays.tidy()
        return {path.name for path in kept.iterdir()}, replays.has_space()

    assert tidied_with_room_for(4) == ({*points, "unranked"}, True)
    assert tidied_with_room_for(3) == (set(points), True)
    assert tidied_with_room_for(1) == (set(points), False)
    assert (kept.parent / "unranked").read_bytes() == b"game"
