"""An evening as a new group meets it: choosing a game, the lobby, the results and the way back."""

import pytest

from pacnet_client.online.smoothing import positions_of
from pacnet_client.render.picture import Picture
from pacnet_client.scenes.menus.main_menu import MainMenuScene
from pacnet_client.scenes.room.awards import awards_for
from pacnet_client.scenes.room.clip import ClipScene
from pacnet_client.scenes.room.commentary import commentary
from pacnet_client.scenes.room.results import Results
from pacnet_client.scenes.room.room_menu import RoomMenu
from pacnet_shared.protocol.messages import AddPlayer, Ranking, Score
from pacnet_shared.rules.events import CAUGHT, FELL, RESCUED, Event
from pacnet_shared.rules.modes import MODES
from pacnet_shared.rules.seats import ANY_SEAT, BLINKY, INKY, PACMAN, PINKY, SEAT_TABLE
from pacnet_shared.rules.settings import VERSUS, Settings
from pacnet_shared.rules.state import DYING, LOBBY, READY, Player
from tests.client.ui_world import (
    arrive,
    open_page,
    open_world,
    room_scene,
    skip_to_the_lobby,
    until_play,
)
from tests.games import playing
from tests.simulation import Screen


def test_a_game_is_a_card_and_a_maze_with_the_knobs_under_advanced(ui):
    ui.start(MainMenuScene(ui.app))
    ui.choose("Play")
    for mode in MODES.values():
        assert ui.shows(mode.title) and ui.shows(mode.summary)
    ui.click("CO-OP")
    form = ui.top.form
    assert ui.shows("Maze") and not ui.shows("Turn buffer")
    ui.choose("Time limit")
    ui.tap("right")
    assert ui.shows("5 min")
    ui.choose("Advanced")
    ui.choose("Turn buffer")
    assert form.settings == Settings("coop", time_limit_minutes=5, turn_buffer_ticks=27)
    for page in ("Time limit", "Choose a game", "Host a game"):
        ui.tap("escape")
        assert ui.shows(page)


def test_a_room_made_from_the_menu_invites_and_waits_for_its_owner(ui):
    world = open_world(ui)
    arrive(ui)
    open_page(ui, "Rooms")
    for label in ("Make a room", "Classic", "Open the room"):
        ui.choose(label)
    ui.until("Copy the link")
    bo = world.join("Bo", ANY_SEAT, room="Ann")
    bo.session.ask.set_ready(True)
    ui.until("Bo is here")
    world.join("Cy", ANY_SEAT, room="Ann").session.ask.set_ready(True)
    ui.until("Just in: Bo, Cy.")
    assert ui.shows("Copy the link")
    ui.tap("return")
    ui.until("Press space to start")
    ui.wait(20)
    assert world.room("ann").state.phase == LOBBY
    ui.tap("space")
    ui.until(lambda: world.room("ann").state.phase == READY, most_s=4)


def test_the_invitation_makes_way_for_a_game_that_starts_without_its_owner(ui):
    world = open_world(ui)
    room = arrive(ui, room="den", wait=True)
    world.join("Bo", ANY_SEAT, room="den").session.ask.set_ready(True)
    for _ in range(160):
        assert (ui.top is room) == (room.state.phase != LOBBY)
        world.run(0.4)
        ui.frames()
    assert ui.top is room


def test_steering_ahead_of_the_start_costs_nobody_their_seat(ui):
    world = open_world(ui)
    room = arrive(ui, room="den", wait=True)
    world.join("Bo", INKY, room="den").session.ask.set_ready(True)
    ui.tap("escape", "right")
    ui.wait(0.3)
    ui.tap("space")
    ui.until("Starting in")
    ui.tap("right")
    ui.wait(0.3)
    assert room.stay.own_players()[0].seat == BLINKY


def test_no_game_starts_under_the_owners_menu(ui):
    world = open_world(ui)
    arrive(ui, room="den", wait=True)
    world.join("Bo", ANY_SEAT, room="den").session.ask.set_ready(True)
    ui.tap("escape")
    ui.until("Press space to start")
    ui.tap("space")
    ui.until("Starting in")
    ui.tap("escape")
    for _ in range(8):
        for _ in range(25):
            world.run(0.4)
            ui.frames()
        ui.tap("down")
    assert world.room("den").state.phase == LOBBY


def test_a_guest_is_told_whom_the_lobby_waits_for(ui):
    owner = open_world(ui).join("Bo", wait=False)
    owner.session.enter_room("den", [AddPlayer("Bo", PACMAN)], wait=True)
    ui.wait(0.5)
    arrive(ui, room="den")
    ui.tap("space")
    ui.until("Waiting for the host")
    assert ui.shows(f"Invite code {owner.session.view.code}")


def test_the_couch_lobby_says_who_has_which_controls(ui):
    open_world(ui)
    arrive(ui, room="den", wait=True)
    ui.tap("escape")
    assert ui.shows("Arrows Ann WASD Press E to join Gamepad 1 Press Y to join")
    for join, name in ((lambda: ui.tap("e"), "Bo"), (lambda: ui.pad("y", pad=3), "Cy")):
        join()
        ui.type(name)
        ui.tap("return")
        ui.wait(0.4)
    assert ui.shows("Arrows Ann WASD Bo Gamepad 1 Cy Gamepad 2 Press Y to join")
    open_page(ui, "People")
    assert [row.label for row in ui.top.rows()] == ["Ann (you)", "Bo", "Cy"]


def test_results_say_who_plays_next_and_show_the_last_catch_exactly(ui):
    world = open_world(ui, settings=Settings(lives=1))
    room = arrive(ui, wish=PACMAN)
    bo = world.join("Bo", ANY_SEAT)
    skip_to_the_lobby(ui, world)
    ended = room.between_games.results
    assert {each.player_id: each.seat for each in ended.places.standings} == {
        room.session.own_players[0]: PACMAN,
        bo.player: BLINKY,
    }
    assert ui.shows("Next Bo Ann")
    ui.tap("r")
    clip = ui.top
    assert isinstance(clip, ClipScene) and clip.state.phase != DYING
    ui.until(lambda: ui.top is room, most_s=9)
    assert clip.state.phase == DYING
    assert clip.state.score == ended.state.score
    bo.session.ask.set_ready(True)
    ui.until("Next Bo ✓ Ann")


def test_equal_scores_share_a_step_of_the_podium(ui):
    world = open_world(ui, settings=Settings(mode=VERSUS, target_points=50))
    room = arrive(ui, wish=PACMAN)
    for name in ("Bo", "Cy"):
        world.join(name, ANY_SEAT)
    skip_to_the_lobby(ui, world)
    picture = room.between_games.results.picture
    for player, score in zip(picture.confirmed.players, (70, 70, 10), strict=True):
        player.score = score
    room.between_games.results = Results(picture, room.stay)
    ui.wait(0.2)
    assert ui.shows("Ann and Bo share the win!")
    heights = [box.top for words, box in ui.words if words in ("1", "3") and box.height > 12]
    assert heights[0] == heights[1] < heights[2]


def test_awards_go_to_outright_leaders_and_are_spread_out():
    ann = Player(1, PACMAN, ghosts_eaten=4, fruit=2, dots=200, rescues=1)
    bo, cy = Player(2, BLINKY, catches=2, assists=1), Player(3, PINKY, catches=2, assists=3)
    assert awards_for([ann, bo, cy]) == [
        ("Lifesaver", 1, "1 rescue"),
        ("Team player", 3, "3 assists"),
        ("Ghost eater", 1, "4 ghosts"),
    ]
    assert awards_for([ann]) == []


def test_a_name_in_the_chat_has_its_seats_colour(ui):
    world = open_world(ui)
    room = arrive(ui)
    for seat in (PINKY, INKY):
        world.join("Bo", seat).session.ask.say("hello")
        ui.wait(0.4)
        name = [box for words, box in ui.words if words.startswith("Bo") and words.endswith(":")]
        assert ui.pixels_of(SEAT_TABLE[seat].colour, max(name, key=lambda box: box.top)) > 3
    assert room.stay.chat.entries[-1].text == "hello"


@pytest.mark.parametrize("page", ["Seats", "People", "Rooms", "High scores", "Settings"])
def test_escape_goes_back_one_step(ui, page):
    open_world(ui)
    room = arrive(ui)
    open_page(ui, page)
    ui.tap("escape")
    assert isinstance(ui.top, RoomMenu)
    ui.tap("escape")
    assert ui.top is room


def test_leaving_a_run_alone_asks_first(ui):
    open_world(ui)
    room = arrive(ui)
    until_play(ui)
    open_page(ui, "Leave")
    ui.tap("return")
    assert room_scene(ui) is room
    ui.choose("Leave")
    ui.choose("Leave")
    assert isinstance(ui.top, MainMenuScene)


def test_every_ranking_can_be_paged_through_or_picked(ui):
    open_world(ui)
    session = arrive(ui).session
    open_page(ui, "High scores")
    session.rankings = [Ranking(f"Rules {n}", [Score(f"Ace {n}", 500, 1)]) for n in range(30)]
    ui.tap("left")
    assert ui.shows("Rules 29 (31 of 31)") and ui.shows("Ace 29")
    ui.tap("return")
    ui.choose("Rules 3")
    assert ui.shows("Ace 3")


def test_a_watcher_is_told_of_a_catch(ui):
    world = open_world(ui, settings=Settings(lives=1))
    world.join("Bo", PACMAN)
    arrive(ui, wish=None)
    skip_to_the_lobby(ui, world)
    assert ui.shows("Inky caught Bo")


def test_with_several_pacmen_the_commentary_names_the_one_who_fell():
    state = playing([ANY_SEAT] * 2, mode="royale")
    ann, bo = state.players
    picture = Picture(state, state, positions_of(state), names={ann.id: "Ann", bo.id: "Bo"})
    events = [Event(CAUGHT, 1, bo.seat, bo.id), Event(FELL, 1, 7, bo.seat)]
    events += [Event(CAUGHT, 2, PINKY), Event(FELL, 2, bo.seat, PINKY)]
    events += [Event(RESCUED, 3, bo.seat, ann.seat)]
    lines = ["Bo ate Pac-Man 4", "Pinky caught Bo", "Ann rescued Bo"]
    assert list(commentary(picture, events)) == lines


def test_final_turns_have_a_clock_and_a_line(ui):
    world = open_world(ui, settings=Settings(mode=VERSUS, target_points=50))
    arrive(ui, wish=PACMAN)
    world.join("Bo", ANY_SEAT)
    ui.until("Final turn 1 of 1")
    assert ui.shows("most points wins") and ui.shows("0:30")


def test_a_bots_points_do_not_raise_the_live_high_score(ui):
    bot = Screen(open_world(ui), "Robo", is_bot=True)
    bot.session.enter_room(None, [AddPlayer("Robo", PACMAN)])
    arrive(ui, wish=None)
    ui.until("Score 70")
    assert ui.shows("High score 0")


def test_a_score_attack_ends_when_its_time_is_up(ui):
    world = open_world(ui, settings=Settings(time_limit_minutes=1, lives=9))
    room = arrive(ui, wish=PACMAN)
    until_play(ui)
    world.room().state.deadline_tick = room.state.deadline_tick = 120
    skip_to_the_lobby(ui, world)
    assert ui.shows("Time's up")


def test_the_whole_main_menu_shows_without_scrolling(ui):
    ui.start(MainMenuScene(ui.app))
    assert all(ui.shows(row.label) for row in ui.top.rows())


def test_the_results_do_not_say_that_the_computer_caught_nobody(ui):
    world = open_world(ui, settings=Settings(lives=1, bot_skill="easy"))
    arrive(ui, wish=BLINKY)
    skip_to_the_lobby(ui, world)
    assert ui.shows(f"Computer {world.room().state.score}")
