"""An evening on one server: the real hub and sessions, in simulated time."""

import pytest

from pacnet_shared.geometry import LEFT, RIGHT
from pacnet_shared.protocol import messages as m
from pacnet_shared.rules import roster
from pacnet_shared.rules.seats import ANY_GHOST, ANY_SEAT, BLINKY, COMPUTER, INKY, PACMAN, PINKY
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.state import LOBBY, PLAY, READY, ROAMING
from tests.peers import Ledger
from tests.simulation import World


def number(screen):
    return screen.session.welcome.member


@pytest.mark.parametrize("wish", [PACMAN, BLINKY, INKY, ANY_GHOST])
def test_someone_alone_is_playing_within_three_seconds(wish):
    world = World()
    ann = world.join("Ann", wish, wait=False)
    world.run(3.05)
    state = world.room().state
    assert state.phase == PLAY
    assert state.actor(ann.seat).driver == ann.player
    world.run(1.5)
    assert ann.seat == PACMAN or state.actor(ann.seat).place == ROAMING


def test_a_person_takes_over_a_ghost_in_mid_game_and_hands_it_back():
    world = World()
    world.join("Ann")
    world.run(5)
    state = world.room().state
    games = state.games
    bob = world.join("Bob", PINKY)
    assert state.actor(PINKY).driver == bob.player
    bob.session.leave()
    world.run(0.1)
    assert (state.actor(PINKY).driver, state.games, state.phase) == (COMPUTER, games, PLAY)
    assert state.score > 0


def test_asking_for_a_taken_seat_names_its_holder_and_the_free_ones():
    world = World()
    world.join("Ann", PACMAN, BLINKY)
    bob = world.join("Bob", PACMAN)
    (taken,) = [news for news in bob.news if isinstance(news, m.SeatTaken)]
    assert taken.text == "Ann has Pac-Man. You can take Pinky, Inky, Clyde, or watch."
    assert (taken.free_seats, bob.session.own_players, bob.session.room) == ([2, 3, 4], (), "main")


def test_two_who_ask_at_once_are_not_both_promised_the_seat():
    world = World()
    screens = [world.join(name, PACMAN, wait=False) for name in ("Ann", "Bob")]
    world.run(1)
    assert sorted(len(screen.session.own_players) for screen in screens) == [0, 1]


def test_names_are_cleaned_and_made_unique():
    world = World()
    world.join("Ann", PACMAN)
    other = world.join("A\u202en\x00n", BLINKY, PINKY)
    assert sorted(other.session.names.values()) == ["Ann", "Ann 2", "Ann 3"]


def test_an_empty_room_goes_away_and_an_abandoned_one_waits():
    world = World()
    ann = world.join("Ann", PACMAN, room="den")
    ann.drop()
    tick = world.room("den").state.tick
    world.run(59)
    assert world.room("den").state.tick == tick
    world.run(3)
    assert not world.hub.rooms.by_name


def test_rooms_are_listed_made_and_switched_without_reconnecting():
    world = World()
    settings = Settings(mode="versus")
    world.join("Ann", PACMAN, room="Den", password="x", settings=settings, mazes=["compact"])
    bob = world.join("Bob", PACMAN)
    bob.session.ask.list_rooms()
    bob.session.enter_room("den", [m.AddPlayer("Bob", ANY_SEAT)], "wrong")
    world.run(0.3)
    assert [(room.name, room.mode, room.players, room.locked) for room in bob.session.rooms] == [
        ("main", "classic", 1, False),
        ("Den", "versus", 1, True),
    ]
    assert bob.session.room == "main"
    bob.session.enter_room("den", [m.AddPlayer("Bob", ANY_SEAT)], "x")
    world.run(0.5)
    assert (bob.session.room, bob.seat, bob.session.reconnects) == ("Den", BLINKY, 0)
    assert (bob.session.state.settings, bob.session.state.maze.width) == (settings, 17)
    assert list(world.hub.rooms.by_name) == ["den"]


def test_new_settings_keep_the_seats_and_open_a_lobby():
    world = World()
    ann, bob = world.join("Ann", INKY, room="den"), world.join("Bob", PACMAN, room="den")
    bob.session.ask.configure(Settings(lives=1), [])
    ann.session.ask.configure(Settings(lives=5), ["orbit"])
    world.run(1)
    state = bob.session.state
    assert bob.said("Only Ann can change this room")
    assert (state.phase, state.lives, state.maze.name.lower()) == (LOBBY, 5, "orbit")
    assert (ann.seat, bob.seat) == (INKY, PACMAN)
    for screen in (ann, bob):
        screen.session.ask.set_ready(True)
    world.run(3.5)
    assert bob.session.state.phase == READY
    bob.steer(RIGHT)
    world.run(3)
    assert world.room("den").state.pacman.heading == RIGHT


def test_ownership_passes_to_a_player_when_the_owner_leaves():
    world = World()
    ann = world.join("Ann", PACMAN, room="den")
    world.join("Eve", room="den")
    bob = world.join("Bob", BLINKY, room="den")
    ann.session.leave()
    world.run(0.5)
    assert bob.session.is_owner


def test_the_default_room_restarts_by_a_majority_of_its_players():
    world = World()
    ann, bob, _ = (world.join(name, ANY_SEAT) for name in ("Ann", "Bob", "Cy"))
    eve = world.join("Eve")
    state = world.room().state
    for screen in (ann, ann, eve):
        screen.session.ask.new_game()
    world.run(0.3)
    assert state.games == 1
    assert bob.said("Ann voted for a new game (1 of 2 needed)")
    assert eve.said("Only players can vote")
    bob.session.ask.new_game()
    world.run(0.3)
    assert state.games == 2


def test_a_name_that_nobody_can_type_is_kicked_by_number_and_stays_out():
    world = World()
    ann, bob, pest = (world.join(name, ANY_SEAT) for name in ("Ann", "Bob", "\U0001d57f\u0f12"))
    ann.session.ask.kick(number(pest))
    world.run(0.3)
    assert pest.session.room == "main"
    bob.session.ask.kick(number(pest))
    world.run(0.3)
    assert (pest.session.room, len(world.room().state.players)) == (None, 2)
    again = world.join("Again", ANY_SEAT, address=pest.address[0])
    assert again.said("Someone at your address was removed")


def test_one_of_two_cannot_vote_the_other_out():
    world = World()
    ann, bob = world.join("Ann", ANY_SEAT), world.join("Bob", ANY_SEAT)
    ann.session.ask.kick(number(bob))
    world.run(0.3)
    assert bob.session.room == "main"


def test_a_player_who_walks_away_is_covered_and_a_spectator_is_left_alone():
    world = World(settings=Settings(lives=9))
    ann, eve = world.join("Ann", BLINKY), world.join("Eve")
    state = world.room().state
    world.run_until(lambda: state.play_tick > 29 * 60, most_s=120)
    assert state.actor(BLINKY).driver == ann.player
    world.run_until(lambda: state.play_tick > 31 * 60)
    assert state.actor(BLINKY).driver == COMPUTER
    world.run(65)
    ann.steer(LEFT)
    world.run(1)
    assert (state.actor(BLINKY).driver, state.actor(BLINKY).stick) == (ann.player, LEFT)
    assert eve.session.room == "main"


def test_a_spectator_can_queue_and_see_their_place():
    world = World()
    full = world.join("Ann", *[ANY_SEAT] * 5)
    eve = world.join("Eve")
    eve.session.ask.add_player("Eve", PACMAN, will_wait=True)
    world.run(0.5)
    assert [player.id for player in roster.queue(eve.session.state)] == [eve.player]
    full.session.ask.remove_player(full.player)
    world.run(0.5)
    assert eve.seat == PACMAN


def test_nobody_can_hold_a_room_paused():
    world = World()
    ann, _ = world.join("Ann", PACMAN), world.join("Bob", BLINKY)
    state = world.room().state
    ann.session.ask.pause()
    world.run(1)
    assert 30 < world.run_until(lambda: not state.paused, most_s=40) < 34
    ann.session.ask.pause()
    world.run(0.3)
    assert not state.paused
    assert ann.said("You can pause again in")


def test_someone_alone_may_pause_for_as_long_and_as_often_as_they_like():
    world = World()
    ann = world.join("Ann", PACMAN)
    for seconds in (70, 1):
        ann.session.ask.pause()
        world.run(seconds)
        assert ann.session.state.paused
        ann.session.ask.resume()
        world.run(3.5)
        assert not ann.session.state.paused


def test_chat_is_cleaned_and_rate_limited():
    world = World()
    ann, eve = world.join("Ann", PACMAN), world.join("Eve")
    for index in range(8):
        ann.session.ask.say(f"hi\x1b[2J\n{index}")
    world.run(0.3)
    chat = [(news.name, news.text) for news in eve.news if isinstance(news, m.Chat)]
    assert chat == [("Ann", f"hi[2J {index}") for index in range(5)]
    assert ann.said("too fast")


def test_a_whole_game_is_scored_once_saved_and_played_again():
    ledger = Ledger()
    world = World(settings=Settings(lives=1), services={"scores": ledger})
    ann, eve = world.join("Ann", PACMAN), world.join("Eve")
    world.run_until(lambda: ann.session.state.phase == LOBBY, most_s=30)
    assert not ann.session.high_scores
    ledger.commit()
    ann.session.ask.set_ready(True)
    world.run(0.5)
    assert eve.session.high_scores == [m.Score("Ann", 70, 1)]
    assert m.ScoreSaved("Ann", 70, 1) in ann.news
    assert (ann.session.state.phase, len(ledger.rows)) == (READY, 1)


def test_a_score_is_kept_when_its_player_leaves_and_ranks_apart_against_people():
    ledger = Ledger()
    world = World(services={"scores": ledger})
    ann, _ = world.join("Ann", PACMAN), world.join("Bob", INKY)
    world.run(4)
    ann.session.leave()
    world.run(4)
    ledger.commit()
    ((board, name, points, _),) = ledger.rows
    assert ("against people" in board, name, points) == (True, "Ann", 70)


def test_pacman_still_goes_round_after_the_settings_change():
    world = World()
    ann, bob = world.join("Ann", ANY_SEAT, room="den"), world.join("Bob", ANY_SEAT, room="den")
    ann.session.ask.configure(Settings(lives=1), [])
    world.run(0.5)
    ann.session.ask.new_game()
    world.run(0.5)
    assert (ann.seat, bob.seat) == (PACMAN, BLINKY)
    world.run_until(lambda: bob.session.state.phase == LOBBY, most_s=60)
    assert (ann.seat, bob.seat) == (BLINKY, PACMAN)


def test_a_desync_is_mended_even_if_udp_overtakes_its_keyframe():
    world = World()
    ann, bob = world.join("Ann", PACMAN), world.join("Bob", BLINKY)
    room = world.room()
    game = ann.session.game
    game.follower.predictor.confirmed.score += 10
    deliver, late = ann.session.frame_received, []
    ann.session.frame_received = lambda data, _: late.append(data)
    world.run_until(lambda: ann.session.desyncs)
    world.run(0.1)
    bob.steer(RIGHT)
    world.run(1)
    ann.session.frame_received = deliver
    for data in late:
        deliver(data, ann.clock())
    world.run(3)
    assert room.state.tick - ann.session.state.tick < 30
    assert game.follower.predictor.desynced_at is None


def test_a_fresh_match_speaks_of_the_settings_only_if_they_changed():
    world = World()
    ann = world.join("Ann", PACMAN, room="den")
    ann.session.ask.configure(Settings(), ["classic"])
    world.run(1)
    assert not ann.said("settings have changed")
    ann.session.ask.configure(Settings(), ["compact"])
    world.run(1)
    assert ann.said("settings have changed")
