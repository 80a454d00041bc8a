"""The built-in bots. How far they get over many seeds is measured in tests/bench/bots.py."""

import random

import pytest

from pacnet_client.offline.arena import play_game
from pacnet_shared.bots.brain import Decision
from pacnet_shared.bots.entries import FREE, PER_TILE, entries_of
from pacnet_shared.bots.floods import floods_of
from pacnet_shared.bots.hunter import Hunter
from pacnet_shared.bots.pilot import BOT_LEAD_TICKS, Pilot
from pacnet_shared.bots.routes import MARGIN_TICKS
from pacnet_shared.bots.skills import NORMAL, SKILL_NAMES, built_in
from pacnet_shared.bots.threats import ticks_per_tile, ticks_until_near, whereabouts_of
from pacnet_shared.bots.whereabouts import MOST_ENTRIES
from pacnet_shared.geometry import DIRECTIONS, DOWN, LEFT, RELEASED, RIGHT, UP, opposite
from pacnet_shared.match import Match
from pacnet_shared.mazes.reader import read_maze
from pacnet_shared.mazes.shipped import classic, shipped_maze
from pacnet_shared.rules import sight
from pacnet_shared.rules.commands import PAUSE, Command
from pacnet_shared.rules.events import ATE_ENERGIZER, CAUGHT
from pacnet_shared.rules.fright import FLASH_BELOW_PASSES, begin_fright
from pacnet_shared.rules.keyframe import checksum
from pacnet_shared.rules.modes import versus
from pacnet_shared.rules.seats import ANY_GHOST, BLINKY, CLYDE, PACMAN, PINKY
from pacnet_shared.rules.settings import CHOICES, VERSUS
from pacnet_shared.rules.state import PLAY, ROAMING
from pacnet_shared.rules.step import step
from tests.bench.versus import play_match
from tests.bot_mazes import AWKWARD_MAZES, warren
from tests.games import playing, put, run, stick


def play(match, ticks):
    return [event for _ in range(ticks) for event in match.advance()]


@pytest.mark.parametrize("maze", [shipped_maze("crossroads"), warren(9, 3)], ids=lambda m: m.name)
def test_floods_and_entries_follow_the_corridors_through_tunnels_and_dead_ends(maze):
    floods, entries = floods_of(maze), 0

    def after(tile, heading):
        entry = tile * PER_TILE + heading
        offsets = entries_of(maze).offsets(entry, maze.exits[tile])
        return [divmod(entry + offset, PER_TILE) for offset in offsets]

    for tile, exits in enumerate(maze.exits):
        ways = [way for way in DIRECTIONS if exits >> way & 1]
        assert floods.spread(1 << tile) == sum(1 << maze.neighbour(tile, way) for way in ways)
        assert after(tile, FREE) == [(maze.neighbour(tile, way), FREE) for way in ways]
        for back in ways:
            onward = [way for way in ways if way != back] or ways
            assert after(tile, opposite(back)) == [(maze.neighbour(tile, w), w) for w in onward]
            entries += 1
    assert entries > 60


@pytest.mark.parametrize("wishes", [(PACMAN,), (PACMAN, BLINKY, PINKY)])
def test_ghosts_go_only_where_they_were_foreseen(wishes):
    dice, state = random.Random(1), playing(wishes)
    state.invincible = True
    state.food = bytearray(food & 1 for food in state.food)
    checked = 0
    for _ in range(40):
        roaming = [ghost for ghost in state.ghosts if ghost.place == ROAMING]
        foreseen = [(ghost, whereabouts_of(state, ghost, 70)) for ghost in roaming]
        for ticks in range(1, 61):
            stick(state, dice.randint(1, len(wishes)), dice.choice(DIRECTIONS))
            for ghost, whereabouts in foreseen:
                assert whereabouts.may_be_on(ghost.tile, ticks - 10, ticks + 10)
                checked += 1
    assert checked > 5000


@pytest.mark.parametrize("wishes", [(), (BLINKY, PINKY)])
def test_a_ghost_is_never_in_his_way_before_he_starts_to_heed_it(wishes):
    match, tile_ticks, met = Match(playing(wishes)), ticks_per_tile(80), 0
    state, maze = match.state, match.state.maze
    state.invincible = True
    for _ in range(12):
        play(match, 77)
        steps = maze.distances_to(state.pacman.tile)
        for ghost in state.ghosts:
            whereabouts = whereabouts_of(state, ghost, 150)
            near_ticks = ticks_until_near(state, ghost, state.pacman, tile_ticks)
            for tile in (tile for tile, count in enumerate(steps) if count < 16):
                # He is at least this long in getting there, if he is about to leave his own tile.
                arrives = (steps[tile] - 1) * tile_ticks - MARGIN_TICKS
                assert arrives >= near_ticks or not whereabouts.may_be_on(tile, 0, near_ticks)
                met += whereabouts.may_be_on(tile, arrives, 150)
    assert met > 500


def test_in_open_ground_a_ghost_is_foreseen_only_nearby():
    state = playing((), AWKWARD_MAZES["largest field"]())
    whereabouts = whereabouts_of(state, put(state, BLINKY, 30, 30, RIGHT), 150)
    tiles = [tile for tile in range(len(state.food)) if whereabouts.may_be_on(tile, 0, 150)]
    assert 50 < len(tiles) < MOST_ENTRIES


def test_he_lets_go_of_the_stick_if_a_keyframe_has_put_him_in_a_wall():
    state = playing(())
    put(state, PACMAN, -2, -2, RIGHT)
    assert NORMAL(state, PACMAN).direction == RELEASED


def test_every_skill_that_a_room_offers_exists():
    assert next(choice.values for choice in CHOICES if choice.name == "bot_skill") == SKILL_NAMES


@pytest.mark.parametrize("skill", SKILL_NAMES)
def test_he_eats_with_few_sticks_each_stamped_twelve_ticks_ahead(skill):
    match, leads = Match(playing((), bot_skill=skill)), []
    for _ in range(900):
        play(match, 1)
        leads += [tick - match.state.tick for tick, _ in match.planned]
    assert set(leads) == {BOT_LEAD_TICKS} == {12}
    assert len(leads) < 45
    assert match.state.dots_left < 244 - 60


@pytest.mark.parametrize("skill", SKILL_NAMES)
def test_a_seed_gives_its_own_game_every_time(skill):
    def board(seed):
        match = Match(playing((), seed=seed, bot_skill=skill))
        play(match, 420)
        return bytes(match.state.food)

    assert board(1) == board(1)
    assert len({board(seed) for seed in range(1, 5)}) > 1


@pytest.mark.parametrize("seat", [PACMAN, BLINKY])
def test_thinking_leaves_the_game_as_it_is(seat):
    state = playing((PACMAN,) if seat == PACMAN else (PACMAN, BLINKY))
    brain = built_in("hard")
    for _ in range(60):
        before = checksum(state)
        direction = brain(state, seat).direction
        assert checksum(state) == before
        stick(state, state.actor(seat).driver, direction)


@pytest.mark.parametrize("name", ["field", "warren"])
def test_hard_clears_open_ground_and_dead_ends(name):
    assert play_game(Pilot.of_skill("hard"), AWKWARD_MAZES[name](), 1, 1).ending == "won"


def test_he_crosses_the_largest_maze_for_the_last_dot():
    state = playing((), AWKWARD_MAZES["largest warren"]())
    state.invincible, state.dots_left = True, 1
    state.food = bytearray(len(state.food))
    state.food[state.maze.tile_of(61, 31)] = 1
    match = Match(state)
    steps = state.maze.distances_to(state.maze.tile_of(61, 31))[state.pacman.tile]
    while state.dots_left and state.play_tick < 3 * 8 * steps:
        match.advance()
    assert steps > 90
    assert state.dots_left == 0


def test_he_plays_on_after_a_rewind_and_sends_nothing_in_a_pause():
    pilot = Pilot.of_skill("hard")
    match = Match(playing(()), pilot)
    start = match.state.copy()
    play(match, 200)
    rewound = Match(start, pilot)
    play(rewound, 200)
    assert start.dots_left < 244 - 15
    rewound.append(Command(PAUSE))
    play(rewound, 60)
    assert rewound.schedule.pending() == []


def head_on(**settings):
    """Pac-Man is going right along the bottom row, and Clyde comes to meet him."""
    state = playing((PACMAN, BLINKY), **settings)
    put(state, PACMAN, 3, 29, RIGHT)
    put(state, CLYDE, 8, 29, LEFT)
    return state


def test_he_turns_back_from_a_ghost_unless_it_is_grey_or_blue():
    assert NORMAL(head_on(), PACMAN).direction == LEFT
    grey, recruited, blue = head_on(mode=VERSUS), head_on(mode=VERSUS), head_on()
    recruited.ghosts[3].ally = 2
    begin_fright(blue)
    assert NORMAL(grey, PACMAN).direction != LEFT
    assert NORMAL(recruited, PACMAN).direction == LEFT
    assert NORMAL(blue, PACMAN).direction != LEFT


def test_cornered_he_goes_for_the_energizer():
    state = playing(())
    put(state, PACMAN, 1, 20, DOWN)
    put(state, BLINKY, 4, 20, LEFT)
    put(state, PINKY, 6, 26, LEFT)
    kinds = [event.kind for event in play(Match(state), 60)]
    assert ATE_ENERGIZER in kinds
    assert CAUGHT not in kinds


def test_a_bot_that_never_eats_is_stopped():
    maze = read_maze("#########\n#P...#.G#\n#.##.#..#\n#.......#\n#########")

    def hide(state, seat):
        state.invincible = True
        return Decision(UP, 600)

    assert play_game(Pilot(hide, lead_ticks=1), maze, 1).ending == "stalled"


def test_the_hunter_takes_the_way_out_that_its_fellow_leaves_open():
    ring = read_maze("#########\n#...P...#\n#.#####.#\n#.......#\n####G####\n#########")

    def way_with_blinky_at(col, heading):
        state = playing((PACMAN, BLINKY, PINKY), ring)
        put(state, BLINKY, col, 1, heading)
        put(state, PINKY, 4, 3, UP)
        return Hunter()(state, PINKY).direction

    assert way_with_blinky_at(6, LEFT) == LEFT
    assert way_with_blinky_at(2, RIGHT) == RIGHT


def hunters_way(pacman_col, unseen_ticks, **settings):
    state = playing((PACMAN, BLINKY), mode=VERSUS, **settings)
    put(state, PACMAN, pacman_col, 29, LEFT)
    put(state, BLINKY, 12, 5, DOWN)
    state.unseen_ticks = unseen_ticks
    return Hunter()(state, BLINKY).direction


def test_the_hunter_does_not_know_where_a_hidden_pacman_is():
    assert hunters_way(1, 60) == hunters_way(26, 60)
    assert (hunters_way(1, 60, sight="full"), hunters_way(26, 60, sight="full")) == (LEFT, RIGHT)


@pytest.mark.parametrize(("pacman_col", "way"), [(1, LEFT), (26, RIGHT)])
def test_the_hunter_follows_the_hint(pacman_col, way):
    state = playing((PACMAN, BLINKY), mode=VERSUS)
    put(state, PACMAN, pacman_col, 1, LEFT)
    put(state, BLINKY, 12, 5, DOWN)
    state.unseen_ticks = sight.HINT_AFTER_TICKS
    assert Hunter()(state, BLINKY).direction == way


def test_a_blue_hunter_runs_away():
    state = playing((PACMAN, BLINKY))
    put(state, PACMAN, 8, 5, RIGHT)
    put(state, BLINKY, 12, 5, DOWN)
    assert Hunter()(state, BLINKY).direction == LEFT
    begin_fright(state)
    assert Hunter()(state, BLINKY).direction == RIGHT


def test_bots_play_a_versus_match_from_the_lobby_to_the_podium():
    result = play_match(5, 1, classic(), target_points=1000)
    assert result.finished
    assert result.were_pacman == {1, 2, 3, 4, 5}


@pytest.mark.parametrize("hunters", [1, 2, 3, 4])
def test_a_versus_fright_suits_the_number_of_hunters_and_always_flashes(hunters):
    state = playing((PACMAN, *[ANY_GHOST] * hunters), mode=VERSUS)
    state.invincible = True
    put(state, PACMAN, 1, 1, LEFT)
    run(state, 1)
    begin_fright(state)
    passes = []
    while state.fright_passes and state.phase == PLAY:
        step(state)
        passes += [] if state.score_pause_ticks else [state.fright_passes]
    assert len(passes) == pytest.approx(360 * versus.FRIGHT_PCT[hunters] / 100, abs=3)
    assert sum(left < FLASH_BELOW_PASSES for left in passes) >= FLASH_BELOW_PASSES // 2 - 1
    assert max(passes) <= 720
