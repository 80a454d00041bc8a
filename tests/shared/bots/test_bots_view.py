"""What a reader's own bot is given."""

import math

import pytest

from pacnet_shared.bots.pilot import Pilot
from pacnet_shared.bots.view import OwnBrain, View
from pacnet_shared.geometry import DOWN, LEFT, RIGHT
from pacnet_shared.match import Match
from pacnet_shared.mazes.reader import read_maze
from pacnet_shared.rules.keyframe import checksum
from pacnet_shared.rules.seats import ANY_PACMAN, ANY_SEAT, BLINKY, PACMAN, PINKY
from pacnet_shared.rules.settings import VERSUS
from pacnet_shared.rules.sight import HINT_AFTER_TICKS
from pacnet_shared.rules.state import FALLEN, PLAY
from tests.games import playing, put, run_until


def test_it_describes_the_start_of_a_game():
    view = View(playing(), PACMAN)
    assert view.me == view.pacman
    assert (view.me.name, view.me.tile.row, view.me.heading) == ("pacman", 23, "left")
    assert set(view.moves) == {"left", "right"}
    assert (len(view.dots), view.fruit) == (240, None)
    assert view.energizers == [(1, 3), (26, 3), (1, 23), (26, 23)]
    assert [ghost.name for ghost in view.ghosts if ghost.dangerous] == ["blinky"]


def test_a_bot_may_subclass_the_view_and_keep_notes_on_it():
    class Mine(View):
        pass

    for view in (View(playing(), PACMAN), Mine(playing(), PACMAN)):
        view.note = view.me.name
        assert vars(view)["note"] == "pacman"


def test_distances_go_through_tunnels_but_not_walls():
    view = View(playing(), PACMAN)
    assert view.distance((1, 1), (6, 5)) == 9
    assert view.distance((0, 14), (27, 14)) == 5
    assert view.exits((-2, 14)) == {"left": (29, 14), "right": (-1, 14)}
    for nowhere in [(0, 0), (13, 14), (33, 0), (-500, -500), (5, 999)]:
        assert view.exits(nowhere) == {}
        assert view.distance((1, 1), nowhere) == view.distance(nowhere, (1, 1)) == math.inf


def test_after_plays_the_rules_on_a_copy():
    state = playing()
    put(state, PACMAN, 5, 29, RIGHT)
    put(state, BLINKY, 8, 29, LEFT)
    view, before = View(state, PACMAN), checksum(state)
    away = view.after("left").after("left")
    assert (away.me.tile, away.caught, away.score) == ((3, 29), False, 30)
    assert view.after("right").after(None).after(None).caught
    assert checksum(state) == before


def test_a_ghost_gets_only_what_a_person_would_see():
    state = playing((PACMAN, BLINKY), mode=VERSUS)
    put(state, BLINKY, 12, 5, DOWN).reverse_ready = 999
    state.unseen_ticks = 1
    view = View(state, BLINKY)
    assert (view.pacman, view.hint, set(view.moves)) == (None, None, {"left", "right"})
    state.unseen_ticks = HINT_AFTER_TICKS
    assert View(state, BLINKY).hint == "down"
    assert View(state, PACMAN).pacman is not None


def test_a_bot_is_asked_once_a_tile_and_again_when_it_stands_still():
    asked = []
    brain = OwnBrain(lambda view: asked.append(view.me.tile.col) or "left")
    match = Match(playing(()), Pilot(brain, lead_ticks=1))
    for _ in range(120):
        match.advance()
    assert asked[-10:] == [13, 12, 11, 10, 9, 8, 7, 6, 6, 6]


@pytest.mark.parametrize("move", ["LEFT", 1, ["left"]])
def test_anything_but_a_move_is_an_error(move):
    with pytest.raises(ValueError, match="a move is 'up', 'left'"):
        OwnBrain(lambda view: move)(playing(), PACMAN)


def all_that_is_in(view):
    later = [view, view.after("left"), view.after("right").after(None).after(None)]
    names = ("pacman", "hint", "dots", "energizers", "ghosts", "score", "caught", "blue_seconds")
    return [[getattr(each, name) for name in names] for each in later]


def test_in_the_dark_nothing_in_a_view_depends_on_where_pacman_is_or_has_eaten():
    views = []
    for col, heading in ((2, LEFT), (25, RIGHT)):
        state = playing((PACMAN, BLINKY), mode=VERSUS)
        put(state, BLINKY, 12, 5, DOWN)
        put(state, PINKY, 21, 5, DOWN)
        state.mode_switches = state.unseen_ticks = 1
        state.food[put(state, PACMAN, col, 23, heading).tile] = 0
        views.append(all_that_is_in(View(state, BLINKY)))
        assert len(View(state, PACMAN).dots) == 239
    assert views[0] == views[1]
    dots = views[0][0][2]
    assert ((9, 5) in dots, (1, 5) in dots) == (True, False)


def test_a_bot_is_not_asked_once_the_last_dot_has_gone():
    state = playing(maze=read_maze("#########\n#..P###G#\n###   # #\n#####   #\n#########"))
    food_seen = []
    pilot = Pilot(OwnBrain(lambda view: food_seen.append(len(view.dots))), lead_ticks=1)
    match = Match(state)
    while state.phase == PLAY:
        match.advance()
        pilot.steer(state, match.schedule)
    assert (state.dots_left, min(food_seen)) == (0, 1)


def test_among_rivals_the_view_says_who_can_eat_whom():
    state = playing([ANY_SEAT] * 2, mode="royale")
    first, second = state.pacmen[:2]
    second.power_ticks, state.ghosts[0].blue = 120, True
    small, big = View(state, first.seat), View(state, second.seat)
    assert (big.me.name, big.seat, big.pacman) == ("pacman", "pacman2", big.me)
    assert [each.name for each in big.pacmen] == ["pacman2", "pacman3", "pacman4"]
    assert (big.powered, big.blue_seconds, small.powered, small.blue_seconds) == (True, 2, False, 0)
    assert [each.blue for each in big.pacmen] == [True] * 3
    assert [each.dangerous for each in small.pacmen] == [True, False, False]
    assert (big.ghosts[0].blue, small.ghosts[0].blue) == (True, False)
    assert 119 < big.seconds_left <= 120


def test_among_team_mates_the_view_foresees_a_fall_and_shows_the_fallen():
    state = playing([ANY_PACMAN] * 2, mode="coop")
    mate = state.pacmen[1]
    put(state, mate.seat, 5, 29, RIGHT)
    put(state, BLINKY, 6, 29, LEFT)
    mate.safe_ticks = 0
    hunter = View(state, BLINKY)
    assert hunter.pacman.name == "pacman2"
    assert hunter.after("left").caught
    assert View(state, mate.seat).after("right").caught
    run_until(state, lambda: mate.status == FALLEN)
    view = View(state, PACMAN)
    assert ([each.name for each in view.fallen], view.caught) == (["pacman2"], False)
