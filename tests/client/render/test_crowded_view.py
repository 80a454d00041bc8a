"""Co-op and Royale on the board, and the clock."""

from itertools import combinations

import pygame
import pytest

from pacnet_client.render import font, labels, palette, sprites
from pacnet_shared.rules.seats import ANY_PACMAN, BLINKY, PACMAN, pacman_seats
from pacnet_shared.rules.state import FALLEN, OUT, ROUND_OVER
from tests.client.pixels import Shot, count
from tests.games import playing, run

SECOND = pacman_seats(2)[1]
COLOURS = palette.SEAT_COLOURS


@pytest.fixture
def words(monkeypatch):
    drawn = []

    def noting(draw):
        def note(surface, text, *args, **options):
            drawn.append(text)
            return draw(surface, text, *args, **options)

        return note

    monkeypatch.setattr(font, "draw_text", noting(font.draw_text))
    monkeypatch.setattr(labels, "draw_label", noting(labels.draw_label))
    return drawn


def royale(people=8):
    return playing([ANY_PACMAN] * people, mode="royale")


def test_each_of_eight_is_drawn_in_their_colour_and_only_ones_own_has_a_ring():
    state = royale()
    plain, own = Shot(state), Shot(state, own_players=(2,))
    for seat in pacman_seats(8):
        assert plain.count(COLOURS[seat], plain.around(seat)) > 250
    area = own.around(SECOND, 3)
    assert own.count(palette.WHITE, area) > plain.count(palette.WHITE, area) + 20


def test_the_marks_differ_without_colour():
    def ink(seat):
        mask = pygame.mask.from_threshold(
            sprites.pacman(32, 3, 0, seat, True), COLOURS[seat], (60,) * 4
        )
        return {(x, y) for x in range(32) for y in range(32) if mask.get_at((x, y))}

    for one, other in combinations(map(ink, pacman_seats(8)), 2):
        assert len(one ^ other) > 20


def test_an_energizer_makes_one_big_and_the_others_blue_inside_their_outlines():
    state = royale()
    before = Shot(state)
    state.pacman.power_ticks = 300
    after = Shot(state)
    area = after.around(PACMAN, 3)
    assert after.count(COLOURS[PACMAN], area) > 1.8 * before.count(COLOURS[PACMAN], area)
    prey = after.around(SECOND)
    assert after.count(palette.FRIGHTENED, prey) > 100 and after.count(COLOURS[SECOND], prey) > 40


def test_a_knock_out_that_is_only_predicted_is_not_shown():
    confirmed = royale()
    guess = confirmed.copy()
    guess.pacman_in(SECOND).become(OUT)
    guess.pacman_in(SECOND).status_ticks = 100
    unsure, sure = Shot(guess, confirmed=confirmed), Shot(guess)
    assert unsure.count(COLOURS[SECOND], unsure.around(SECOND)) > 250
    assert sure.count(COLOURS[SECOND], sure.around(SECOND)) == 0


def test_whoever_is_knocked_out_is_told_which_ghost_they_are(words):
    state = royale(4)
    state.pacman.become(FALLEN)
    run(state, 1)
    Shot(state, own_players=(1,), seated_s=1)
    assert state.driven_by(1).seat >= BLINKY
    assert any("Hunt the Pac-Men" in text for text in words) and "OUT" in words


def test_the_ring_round_a_fallen_team_mate_runs_down(words):
    state = playing([ANY_PACMAN] * 2, mode="coop")
    fallen = state.pacman_in(SECOND)
    fallen.become(FALLEN)
    rings = []
    for fallen.status_ticks in (0, 300, 570):
        shot = Shot(state)
        rings.append(count(shot.surface, palette.WHITE, shot.around(SECOND, 3)))
    assert rings[0] > rings[1] > rings[2]
    assert any("A rescue in time" in text for text in words)


def test_a_round_s_winner_is_named(words):
    state = royale()
    state.round_winner = SECOND
    state.enter(ROUND_OVER)
    Shot(state, names={2: "Bob"})
    assert words[-3:-1] == ["Bob", "WINS THE ROUND"]


def test_a_time_limit_shows_a_clock(words):
    Shot(playing(time_limit_minutes=5))
    assert {"TIME", "5:00"} <= set(words)


def test_a_bot_s_points_are_no_high_score(words):
    state = playing()
    state.players[0].pacman_score = 7770
    Shot(state, high_score=120, bots=frozenset({1}))
    assert "120" in words and "7770" not in words
    Shot(state, high_score=120)
    assert "7770" in words
