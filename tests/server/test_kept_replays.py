from pacnet_server import score_file
from pacnet_server.kept_replays import release_surplus
from pacnet_shared.replay.store import BLOCK_BYTES, Store


def test_past_the_quota_unranked_games_go_first_and_then_the_lowest(tmp_path):
    kept = tmp_path / "replays" / "kept"
    kept.mkdir(parents=True)
    points = {"best": 900, "good": 500, "poor": 10}
    for name in (*points, "unranked"):
        (kept / name).write_bytes(b"game")
    scores = [score_file.Score(name, "A", points[name], 1, name, "") for name in points]
    score_file.add(tmp_path / score_file.FILE_NAME, scores, wait_s=1)

    def left_with_room_for(files):
        release_surplus(tmp_path, Store(kept.parent, files * BLOCK_BYTES))
        return {path.name for path in kept.iterdir()}

    assert left_with_room_for(4) == {*points, "unranked"}
    assert left_with_room_for(3) == set(points)
    assert left_with_room_for(1) == {"best"}
    assert (kept.parent / "poor").read_bytes() == b"game"
