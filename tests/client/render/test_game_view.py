import pygame
import pytest

from pacnet_client.online.smoothing import positions_of
from pacnet_client.render import palette, pen
from pacnet_client.render.game_view import GameView
from pacnet_client.render.layout import lay_out
from pacnet_client.render.picture import Picture
from pacnet_shared.geometry import DOWN, LEFT, RIGHT, UP
from pacnet_shared.match import Match
from pacnet_shared.mazes.model import EMPTY
from pacnet_shared.mazes.reader import read_maze
from pacnet_shared.rules import timing
from pacnet_shared.rules.fright import begin_fright
from pacnet_shared.rules.seats import BLINKY, CLYDE, PACMAN, PINKY, SEATS
from pacnet_shared.rules.state import CLEARED, DYING, EYES, INTERMISSION, OVER, READY, ROAMING
from tests.client.pixels import SIZE, UNDRAWN, Shot, pixels
from tests.games import playing, put, run, run_until, stick

OWN = {"own_players": (1,)}


def at_phase(phase, ticks=0, **settings):
    state = playing(**settings)
    state.enter(phase)
    state.phase_ticks = ticks
    return state


@pytest.mark.parametrize("size", [(320, 240), (896, 1152), (1920, 1080), (500, 1400), (3440, 900)])
@pytest.mark.parametrize("tiles", [(28, 31), (5, 3), (66, 66), (64, 5), (5, 64)])
def test_everything_fits_any_window_without_overlap(size, tiles):
    layout = lay_out(size, *tiles, 5)
    parts = [layout.top, layout.maze, layout.bottom, *layout.cards, layout.free]
    assert layout.maze.size == (tiles[0] * layout.tile_px, tiles[1] * layout.tile_px)
    assert len(layout.cards) == 5
    for index, part in enumerate(parts):
        assert pygame.Rect((0, 0), size).contains(part)
        assert part.collidelistall(parts) == [index]


@pytest.mark.parametrize("size", [(1, 1), (30, 40), (60, 50), (100, 130), (900, 40), SIZE])
def test_the_whole_surface_is_drawn_however_small(size):
    state = playing((PINKY, PACMAN))
    assert Shot(state, size, seated_s=0.1, overlay=True, **OWN).count(UNDRAWN) == 0


def test_each_actor_is_where_the_state_has_it():
    shot = Shot(playing())
    for seat in SEATS:
        colour = palette.SEAT_COLOURS[seat]
        assert shot.count(colour, shot.around(seat)) > 200


def test_dots_go_when_eaten_and_come_back_on_a_rewind():
    state, view = playing(), GameView()
    before = Shot(state.copy(), view=view)
    run(state, 40)
    after = Shot(state, view=view)
    assert before.count(palette.DOT, before.cell(11, 23)) > 0
    assert after.count(palette.DOT, after.cell(11, 23)) == 0
    assert Shot(before.state, view=view).pixels() == before.pixels()


def test_energizers_blink_unless_flashing_is_reduced():
    def lit(play_tick, **options):
        state.play_tick = play_tick
        shot = Shot(state, **options)
        return shot.count(palette.DOT, shot.cell(1, 3)) > 0

    state = playing()
    assert [lit(0), lit(10), lit(10, reduced_flashing=True)] == [True, False, True]
    state.food[state.maze.tile_of(1, 3)] = EMPTY
    assert not lit(0)


def test_a_ghost_is_blue_then_white_then_eyes():
    def area_of(colour, **options):
        shot = Shot(state, **options)
        return shot.count(colour, shot.around(BLINKY))

    state = playing()
    begin_fright(state)
    assert area_of(palette.FRIGHTENED) > 300 > area_of(palette.WHITE)
    state.fright_passes = 100
    assert area_of(palette.WHITE, reduced_flashing=True) > 300
    state.flash_white = True
    assert area_of(palette.WHITE) > 300 > area_of(palette.FRIGHTENED)
    state.ghosts[0].place = EYES
    assert area_of(palette.PUPIL) > 0 and area_of(palette.WHITE) < 120


def test_points_stand_in_for_pacman_and_the_ghost_he_ate():
    state = playing()
    put(state, PACMAN, 6, 8, DOWN)
    put(state, BLINKY, 6, 8, DOWN)
    begin_fright(state)
    run(state, 20)
    shot = Shot(state)
    area = shot.around(PACMAN, 3)
    assert shot.count(palette.CYAN, area) > 20
    assert shot.count(palette.YELLOW, area) == shot.count(palette.FRIGHTENED, area) == 0


def test_fruit_shows_and_then_its_points():
    state = playing()
    for fruit_ticks, score_ticks, colour in ((50, 0, palette.RED), (0, 50, palette.PINK)):
        plain = Shot(playing())
        state.fruit_ticks, state.fruit_score_ticks = fruit_ticks, score_ticks
        area = plain.square(*state.maze.fruit)
        assert Shot(state).count(colour, area) > 20 > plain.count(colour, area)


def test_pacman_folds_up_alone_but_only_once_the_catch_is_confirmed():
    left = []
    for ticks in (70, 100, 125, 200):
        shot = Shot(at_phase(DYING, ticks))
        left.append(shot.count(palette.YELLOW, shot.maze))
        assert shot.count(palette.RED, shot.maze) == 0
    assert left[0] > left[1] > left[2] > left[3] == 0
    guessed = Shot(at_phase(DYING, 200), confirmed=playing())
    assert guessed.count(palette.YELLOW, guessed.maze) > left[1]
    assert guessed.count(palette.RED, guessed.maze) > 0


@pytest.mark.parametrize(("reduced", "flashes"), [(False, 4), (True, 1)])
def test_a_cleared_maze_flashes(reduced, flashes):
    state, view, seen = at_phase(CLEARED), GameView(), ""
    for state.phase_ticks in range(timing.CLEARED_STILL_TICKS - 6, timing.CLEARED_TICKS, 6):
        shot = Shot(state, view=view, reduced_flashing=reduced)
        red, _, blue, _ = pygame.transform.average_color(shot.surface, shot.cell(3, 0))
        seen += "-" if not blue else "W" if red > blue * 0.8 else "b"
    assert seen.count("bW") == flashes
    assert seen.endswith("-")


def test_ready_game_over_and_a_win_are_announced():
    ready, over, play = Shot(at_phase(READY)), Shot(at_phase(OVER)), Shot(playing())
    spot = play.square(*play.state.maze.fruit, 3)
    assert ready.count(palette.YELLOW, spot) > 50 > play.count(palette.YELLOW, spot)
    assert over.count(palette.RED, spot) > 50
    over.state.won = True
    won = Shot(over.state)
    assert won.count(palette.YELLOW, won.maze) > 500 > won.count(palette.RED, won.maze)


def test_there_are_three_intermissions_and_each_moves():
    frames = set()
    for level in (2, 5, 9):
        state, view = at_phase(INTERMISSION, start_level=level), GameView()
        for state.phase_ticks in range(60, timing.INTERMISSION_TICKS - 60, 40):
            shot = Shot(state, view=view)
            assert shot.count(palette.YELLOW, shot.maze) > 300
            frames.add(shot.pixels(shot.maze))
    assert len(frames) == 18


def test_scores_and_lives_come_from_the_confirmed_state():
    confirmed, guess = playing(), playing()
    guess.score = guess.players[0].score = 9990
    guess.lives = 1
    assert Shot(guess, confirmed=confirmed).pixels() == Shot(confirmed).pixels()
    layout = lay_out(SIZE, 28, 31, 5)
    assert Shot(guess).pixels(layout.top) != Shot(confirmed).pixels(layout.top)
    assert Shot(guess).count(palette.YELLOW, layout.bottom) == 0
    assert Shot(confirmed).count(palette.YELLOW, layout.bottom) > 400


@pytest.mark.parametrize("size", [SIZE, (600, 900)])
def test_a_card_shows_its_seats_name_score_and_ping(size):
    state, cards = playing((PINKY,)), lay_out(size, 28, 31, 5).cards
    plain = Shot(state, size)
    changes = [Shot(state, size, names={1: "Ada\0\ud800"}), Shot(state, size, pings_ms={1: 300})]
    state.players[0].score = 1000
    for shot in (*changes, Shot(state, size)):
        assert [
            seat for seat in SEATS if shot.pixels(cards[seat]) != plain.pixels(cards[seat])
        ] == [PINKY]


def test_a_beaten_high_score_turns_yellow_and_practice_has_none():
    state, top = playing(), lay_out(SIZE, 28, 31, 5).top
    middle = top.inflate(-top.width // 2, 0)
    state.score = 500
    assert Shot(state, high_score=400).count(palette.YELLOW, middle) == 0, "the computer's points"
    state.players[0].pacman_score = 500
    assert Shot(state, high_score=900).count(palette.YELLOW, middle) == 0
    assert Shot(state, high_score=400).count(palette.YELLOW, middle) > 0
    assert not any(Shot(state, high_score=None).pixels(middle))


def test_an_actor_is_cut_off_at_the_tunnels_mouth():
    state = playing()
    empty = Shot(state)
    put(state, PACMAN, -1, 14, LEFT)
    shot = Shot(state)
    outside = pygame.Rect(0, shot.maze.top, shot.maze.left, shot.maze.height)
    assert shot.maze.left > 0
    assert shot.pixels(outside) == empty.pixels(outside)
    assert 0 < shot.count(palette.YELLOW, shot.maze) < empty.count(palette.YELLOW, empty.maze) / 2


def test_a_ghost_that_cannot_catch_yet_is_faded():
    state = playing(maze=read_maze("#########\n#P......#\n#.#####.#\n#G.G.G.G#\n#########"))
    state.invincible = True
    waiting = Shot(state)
    assert waiting.count(palette.ORANGE, waiting.maze) == 0
    run_until(state, lambda: state.ghosts[CLYDE - 1].place == ROAMING)
    roaming = Shot(state)
    assert roaming.count(palette.ORANGE, roaming.maze) > 0


def test_taking_a_seat_points_you_out_for_a_while():
    state = playing((BLINKY,))
    put(state, BLINKY, 6, 14, RIGHT)
    new, settled = Shot(state, seated_s=0.4, **OWN), Shot(state, **OWN)
    near, hint_row = new.around(BLINKY, 12), lay_out(SIZE, 28, 31, 5).bottom
    assert new.pixels(near) != settled.pixels(near)
    assert new.count(palette.BLACK, hint_row) < settled.count(palette.BLACK, hint_row) / 2


def test_only_you_see_your_queued_turn():
    state = playing()
    stick(state, 1, UP)
    own, other = Shot(state, **OWN), Shot(state)
    above = own.square(state.pacman.x, state.pacman.y - 12, 1.5)
    assert own.count(palette.GREEN, above) > 10
    assert other.count(palette.GREEN, above) == 0


def test_a_ghosts_ring_fills_as_its_reverse_comes_back():
    state, brightness = playing((BLINKY,)), []
    for wait_ticks in (170, 90, 0):
        state.ghosts[0].reverse_ready = state.play_tick + wait_ticks
        shot = Shot(state, **OWN)
        brightness.append(sum(shot.pixels(shot.around(BLINKY, 3))))
    assert brightness[0] < brightness[1] < brightness[2]


def test_play_draws_no_new_sprites(monkeypatch):
    match, view, surface = (
        Match(playing((BLINKY,), start_level=2)),
        GameView(),
        pygame.Surface((433, 371)),
    )
    state = match.state
    state.invincible = True

    def draw():
        view.draw(surface, Picture(state, state, positions_of(state), state.tick / 60, **OWN))

    draw()
    while view.prepare():
        pass
    monkeypatch.setattr(pen.Pen, "finish", lambda _: pytest.fail("a sprite was drawn in play"))
    first = pixels(surface)
    begin_fright(state)
    for _ in range(700):
        match.advance()
        draw()
    assert pixels(surface) != first


def test_on_small_tiles_the_names_of_others_wait_for_a_lull():
    def name_shows(size):
        one, other = (Shot(state, size, names={1: name}) for name in ("Ann", "Bo"))
        return one.pixels(one.maze) != other.pixels(other.maze)

    state = playing()
    assert name_shows(SIZE) and not name_shows((390, 844))
    state.paused = True
    assert name_shows((390, 844))
