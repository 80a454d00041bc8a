"""Bots on sessions, joined to a real hub by simulated lines."""

import pytest

from pacnet_client.online.session_bot import SessionBot
from pacnet_shared.bots.brain import Decision
from pacnet_shared.bots.skills import built_in
from pacnet_shared.geometry import LEFT
from pacnet_shared.rules.seats import ANY_SEAT, BLINKY, PACMAN
from pacnet_shared.rules.settings import VERSUS, Settings
from pacnet_shared.rules.state import IDLE, OVER, PLAY, PRESENT
from tests.simulation import BAD, LAN, World


def seat_bot(world, wish, brain, line=LAN):
    screen = world.join("Bot", wish, line=line, wait=False)
    bot = SessionBot(screen.session, brain)
    screen.on_frame = lambda _: bot.play(screen.clock())
    return screen, bot


@pytest.mark.parametrize("line", [LAN, BAD], ids=["lan", "bad"])
def test_it_plays_pacman_well_over_a_line(line):
    world = World()
    screen, bot = seat_bot(world, PACMAN, built_in("normal"), line)
    world.run(15)
    assert screen.session.state.dots_left < 244 - 60
    assert screen.session.desyncs == 0
    assert 14 * 60 <= bot.ticks <= 15 * 60


def test_bots_follow_their_seats_and_are_ready_for_the_rematch():
    world = World(settings=Settings(mode=VERSUS, target_points=300))
    screens = [seat_bot(world, ANY_SEAT, built_in("easy"))[0] for _ in range(2)]
    world.run(1)
    state = world.room().relay.match.state
    world.run_until(lambda: state.phase == OVER, 120)
    assert all(state.player(screen.player).pacman_score >= 100 for screen in screens)
    games = state.games
    world.run_until(lambda: state.games > games and state.phase == PLAY, 12)


def test_a_bot_that_was_taken_for_idle_gets_its_seat_back():
    world = World()
    screen, _ = seat_bot(world, BLINKY, lambda state, seat: Decision(LEFT, 60))
    world.run(1)
    player = world.room().relay.match.state.player(screen.player)
    world.run_until(lambda: player.presence == IDLE, 60)
    world.run_until(lambda: (player.presence, player.seat) == (PRESENT, BLINKY), 1)
