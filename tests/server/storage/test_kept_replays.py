from itertools import count

from pacnet_server.storage import score_file
from pacnet_server.storage.kept_replays import NEW_RANKINGS_AT_ONCE, SHARES_OF_QUOTA, KeptReplays
from pacnet_shared.disk.replay_folder import BLOCK_BYTES, ReplayFolder


class Games:
    """Stands for recorders, each with a game of one block to keep."""

    def __init__(self, data_dir):
        self.data_dir = data_dir
        self.kept = data_dir / "replays" / "kept"
        self.kept.mkdir(parents=True)
        self.now_s = 0
        self._numbers = count()

    def protect(self):
        name = f"{next(self._numbers)}.pacreplay"
        (self.kept / name).write_bytes(b"game")
        return name

    def rank(self, *names):
        scores = [score_file.Score(name, "A", 10, 1, name, "") for name in names]
        score_file.add(self.data_dir / score_file.FILE_NAME, scores, wait_s=1)

    def start_server(self, quota_blocks):
        folder = ReplayFolder(self.kept.parent, quota_blocks * BLOCK_BYTES)
        replays = KeptReplays(self.data_dir, folder, lambda: self.now_s)
        replays.tidy()
        return replays

    def names(self):
        return {path.name for path in self.kept.iterdir()}


def test_past_the_quota_only_games_that_hold_no_high_score_are_let_go(tmp_path):
    games = Games(tmp_path)
    *ranked, unranked = (games.protect() for _ in range(4))
    games.rank(*ranked)
    games.start_server(quota_blocks=4)
    assert games.names() == {*ranked, unranked}
    full = games.start_server(quota_blocks=1)
    assert full.keep(games, "10.0.0.1", opens_ranking=False) is None
    assert games.names() == set(ranked)
    assert (games.kept.parent / unranked).read_bytes() == b"game"
    assert games.start_server(quota_blocks=3).keep(games, "10.0.0.1", opens_ranking=False)


def test_one_address_opens_rankings_with_replays_only_so_fast(tmp_path):
    games = Games(tmp_path)
    replays = games.start_server(quota_blocks=10_000)
    kept = [replays.keep(games, "10.0.0.66", opens_ranking=True) for _ in range(100)]
    assert sum(map(bool, kept)) == NEW_RANKINGS_AT_ONCE
    assert replays.keep(games, "10.0.0.66", opens_ranking=False)
    assert replays.keep(games, "10.0.0.1", opens_ranking=True)


def test_a_patient_address_fills_only_its_share_even_across_restarts(tmp_path):
    games = Games(tmp_path)
    for _ in range(12):
        replays = games.start_server(quota_blocks=SHARES_OF_QUOTA * 3)
        games.now_s += 86_400
        if name := replays.keep(games, "10.0.0.66", opens_ranking=True):
            games.rank(name)
        replays.tidy()
    assert len(games.names()) == 3 + 1
    assert replays.keep(games, "10.0.0.1", opens_ranking=True)
    assert "10.0.0.66" not in (tmp_path / "kept-replays.json").read_text()


def test_an_address_gets_its_share_back_as_its_scores_are_beaten(tmp_path):
    games = Games(tmp_path)
    replays = games.start_server(quota_blocks=SHARES_OF_QUOTA)
    neighbours = replays.keep(games, "10.0.0.2", opens_ranking=False)
    for _ in range(2):
        replays.keep(games, "10.0.0.1", opens_ranking=False)
    replays.tidy()
    assert games.names() == {neighbours}
    assert replays.keep(games, "10.0.0.1", opens_ranking=False)
