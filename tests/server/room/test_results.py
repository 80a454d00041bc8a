"""Every earned score is saved once, in the right ranking, and the tally follows the person."""

import pytest

from pacnet_server.room.rankings import board_of
from pacnet_shared.protocol import messages as m
from pacnet_shared.rules.commands import NEW_GAME
from pacnet_shared.rules.seats import ANY_SEAT, BLINKY, LAST_PLAYER_ID, PACMAN
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.state import OVER
from tests.peers import Ledger, Stage


@pytest.fixture
def ledger():
    return Ledger()


def saved(ledger):
    ledger.commit()
    return [(name, points, "against people" in board) for board, name, points, _ in ledger.rows]


def earn(stage, peer, points):
    player = stage.room().state.player(peer.player)
    player.score = player.pacman_score = player.solo_score = player.team_score = points


def test_a_reused_player_id_loses_no_score(ledger):
    stage = Stage({"scores": ledger}, trusted=["10.0.0.1"])
    stage.join("Watcher")
    first = stage.join("First", PACMAN)
    stage.tick()
    earn(stage, first, 30)
    first.send(m.Bye())
    for _ in range(LAST_PLAYER_ID - 1):
        stage.join("Visitor", BLINKY).send(m.Bye())
    stage.tick()
    ann = stage.join("Ann", PACMAN)
    stage.tick()
    assert ann.player == first.player
    earn(stage, ann, 100)
    ann.send(m.Bye())
    assert saved(ledger) == [("First", 30, False), ("Ann", 100, False)]


def test_a_person_with_a_crashed_bots_token_has_the_seat_and_a_score_of_their_own(ledger):
    stage = Stage({"scores": ledger})
    stage.join("Watcher")
    bot = stage.greet("Bot", is_bot=True)
    bot.enter(PACMAN)
    stage.tick()
    earn(stage, bot, 5000)
    bot.drop()
    ann = stage.greet("Ann", token=bot.token)
    ann.enter(PACMAN)
    stage.tick()
    assert stage.room().state.player(ann.player).score == 0
    earn(stage, ann, 70)
    stage.hub.shut_down()
    assert saved(ledger) == [("Ann", 70, False)]


def test_a_passer_by_does_not_move_a_solo_run_to_another_ranking(ledger):
    stage = Stage({"scores": ledger})
    ann = stage.join("Ann", PACMAN)
    stage.play(5, ann)
    state = stage.room().state
    points = state.score
    visitor = stage.join("Mal", BLINKY, address="10.6.6.6")
    stage.tick(6)
    visitor.send(m.Bye())
    ann.send(m.Bye())
    assert state.hunted and saved(ledger) == [("Ann", points, False)]


@pytest.mark.parametrize("mode", ["classic", "versus", "coop", "royale"])
def test_a_score_is_saved_once_however_its_game_ends(ledger, mode):
    stage = Stage({"scores": ledger}, settings=Settings(mode=mode))
    ann = stage.join("Ann", PACMAN)
    stage.tick()
    earn(stage, ann, 500)
    ann.ask(NEW_GAME)
    ann.ask(NEW_GAME)
    stage.tick()
    earn(stage, ann, 600)
    ann.ask(NEW_GAME)
    ann.send(m.Bye())
    assert saved(ledger) == [("Ann", 500, False), ("Ann", 600, False)]

    eve = stage.greet("Eve")
    eve.send(m.ListRankings())
    ((title, scores),) = eve.last(m.RankingList).rankings
    assert title.endswith(": compact") and [each.points for each in scores] == [600, 500]


def test_rankings_come_in_pages_that_fit_a_client(ledger):
    ledger.rows = [(f"{'x' * 400}{n} #0", "Ann", 2**60, 1) for n in range(25)]
    eve = Stage({"scores": ledger}).greet("Eve")
    eve.send(m.ListRankings(m.RANKINGS_PER_PAGE))
    page = eve.last(m.RankingList)
    assert (page.first, page.total, len(page.rankings)) == (20, 25, 5)


def test_a_first_record_can_be_signed(ledger):
    stage = Stage({"scores": ledger})
    ann = stage.join("Player", PACMAN)
    stage.tick()
    earn(stage, ann, 500)
    ann.ask(NEW_GAME)
    ledger.commit()
    ann.send(m.SignScores("Ann"))
    stage.play(2.25, ann)
    assert ann.last(m.HighScores).scores == [m.Score("Ann", 500, 1)]
    assert ann.last(m.Seated).players[0].name == "Ann"


def test_the_tally_spans_modes_and_follows_the_person():
    stage = Stage()
    ann = stage.join("Ann", ANY_SEAT, room="den", person=b"ann")
    bob = stage.join("Bob", ANY_SEAT, room="den", person=b"bob")
    for settings in (Settings(lives=1), Settings(mode="versus", target_points=10)):
        ann.send(m.Configure(settings, []))
        ann.ask(NEW_GAME)
        stage.tick()
        state = stage.room("den").state
        state.player(bob.player).score = 100_000
        while state.phase != OVER:
            stage.play(0.25, ann, bob)
    bob.send(m.Bye())
    stage.join("Bob", ANY_SEAT, room="den", person=b"a namesake")
    stage.join("Robert", ANY_SEAT, room="den", person=b"bob")
    stage.play(0.5, ann)
    assert ann.last(m.RoomView).tally == [m.Wins("Robert", 2)]


@pytest.mark.parametrize("occasion", ["asking", "game over"])
def test_in_play_a_room_hears_of_a_new_best_score_and_of_the_rest_when_it_matters(ledger, occasion):
    stage = Stage({"scores": ledger})
    ann = stage.join("Ann", PACMAN)
    board = board_of(Settings(), stage.room().state.mazes, hunted=False)
    for points in (500, 900, 700):
        ledger.rows.append((board, "Bo", points, 1))
        stage.play(2, ann)
    assert [each.points for each in ann.last(m.HighScores).scores] == [900, 500]
    if occasion == "asking":
        ann.send(m.ListRankings(0))
    else:
        stage.room().state.enter(OVER)
        stage.play(2, ann)
    assert [each.points for each in ann.last(m.HighScores).scores] == [900, 700, 500]
