"""Whatever one address does, the evening goes on. The checks fail when a defence is taken away."""

import pytest

from pacnet_server.room import votes
from pacnet_server.room.pauses import Pauses
from pacnet_server.room.results import Results
from pacnet_shared.rules.modes import MODES
from tests.rowdy_evening import Evening


@pytest.mark.parametrize("seed", range(len(MODES)), ids=list(MODES))
def test_friends_have_their_evening(seed, tmp_path):
    evening = Evening(seed, tmp_path)
    evening.play(least_s=25)
    assert evening.games_ended and evening.pests_made > 10


def allow_every_pause(monkeypatch):
    monkeypatch.setattr(Pauses, "_charge", lambda *_: None)


def count_a_vote_for_each_connection(monkeypatch):
    def missing(ayes, voters, _):
        return max(len(voters) // 2 + 1 - len(ayes), 0)

    monkeypatch.setattr(votes, "_votes_missing", missing)


def bank_each_player_id_once(monkeypatch):
    bank, banked = Results.bank, set()

    def bank_once(results, state, member, player_id):
        if player_id not in banked:
            banked.add(player_id)
            bank(results, state, member, player_id)

    monkeypatch.setattr(Results, "bank", bank_once)


@pytest.mark.parametrize(
    ("undo", "complaint"),
    [
        (allow_every_pause, "stands still|kept paused"),
        (count_a_vote_for_each_connection, "removed you"),
        (bank_each_player_id_once, "saved once"),
    ],
)
def test_it_notices_a_fix_that_is_undone(undo, complaint, monkeypatch, tmp_path):
    undo(monkeypatch)
    with pytest.raises(AssertionError, match=complaint):
        for seed in range(8):
            Evening(seed, tmp_path / str(seed)).play(least_s=25)
