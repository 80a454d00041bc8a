import hashlib

import pytest

from pacnet_client.offline.arena import play_game
from pacnet_shared.bots.pilot import Pilot
from pacnet_shared.errors import PacnetError
from pacnet_shared.mazes.dice import MOST_SEED, Dice
from pacnet_shared.mazes.generator import generate, is_random, seed_in
from pacnet_shared.mazes.reader import read_maze
from pacnet_shared.mazes.shipped import classic
from tests.shared.arcade_look import faults_of_look, grid_of
from tests.shared.odd_mazes import assert_sound


def test_the_dice_give_splitmix64s_published_numbers():
    dice = Dice(1234567)
    assert [dice.below(2**64) for _ in range(2)] == [6457827717110365317, 3203168211198807973]


def test_a_seed_gives_the_same_maze_everywhere():
    texts = [generate(7), generate(MOST_SEED), generate(0, (19, 19)), generate(3, (64, 41))]
    assert hashlib.sha256("".join(texts).encode()).hexdigest()[:16] == "f05baef2e89b00a6"


def test_the_judge_of_looks_passes_the_classic_and_sees_each_fault():
    assert faults_of_look(classic()) == set()
    plain = read_maze("#######\n#P....#\n#..##.#\n#.....#\n#.#####\n#######")
    assert faults_of_look(plain) == {
        *("lopsided", "wide corridor", "dead end", "thin wall"),
        *("no house", "no tunnel", "not four energizers"),
    }


def test_every_width_and_every_height_looks_like_the_arcades():
    sizes = [(side, 19 + side * 17 % 46) for side in range(19, 65)] + [(19, 19), (64, 64)]
    for seed, size in enumerate([*sizes, *[(28, 31)] * 40]):
        maze = read_maze(generate(seed, size))
        assert (maze.width, maze.height) == size
        assert faults_of_look(maze) == set(), (seed, size)
        assert_sound(maze)


def test_seeds_give_different_grids():
    assert len({grid_of(generate(seed)) for seed in range(200)}) == 200


@pytest.mark.parametrize("seed", [1, 2])
def test_the_hard_bot_clears_level_1(seed):
    outcome = play_game(Pilot.of_skill("hard"), read_maze(generate(seed)), seed, last_level=1)
    assert outcome.ending == "won"


@pytest.mark.parametrize("size", [(18, 31), (28, 18), (65, 31), (28, 65)])
def test_a_size_out_of_range_is_refused(size):
    with pytest.raises(PacnetError, match="from 19x19 to 64x64"):
        generate(1, size)


def test_a_maze_is_named_so_that_it_can_be_asked_for_again():
    for seed in (0, 42, MOST_SEED):
        name = read_maze(generate(seed)).name
        assert is_random(name)
        assert seed_in(name) == seed
    assert is_random("Random")
    assert seed_in("random") is None
    assert not is_random("random.txt")


@pytest.mark.parametrize("seed", ["", "-1", "x", "1.5", str(MOST_SEED + 1), "9" * 5000])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(PacnetError, match="whole number"):
        seed_in(f"random:{seed}")
