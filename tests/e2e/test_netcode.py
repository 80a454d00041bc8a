"""Short, seeded runs of the netcode benchmark, and what a line must never do to a screen."""

from itertools import pairwise
from math import dist, floor

import pytest

from pacnet_shared.geometry import RIGHT
from pacnet_shared.rules.events import ATE_DOT
from pacnet_shared.rules.seats import BLINKY, PACMAN
from pacnet_shared.rules.state import DYING, PLAY, ROAMING
from pacnet_shared.rules.timing import CAUGHT_FREEZE_TICKS
from tests.bench.netcode import BAD_TCP, Trial, settling_s
from tests.simulation import AWFUL, BAD, BURSTY, GOOD, WIFI, Line, World
from tests.tcp_model import TcpWay


@pytest.mark.parametrize(
    ("line", "on_time", "exact"), [(GOOD, 99, 97.5), (BAD, 99, 93), (AWFUL, 99, 81)]
)
def test_five_people(line, on_time, exact):
    """A little under the table's figures, as 40 s is a small sample."""
    trial = Trial([line] * 5).measure(40)
    assert trial.on_time >= on_time
    assert trial.percent("person exact", "person") >= exact
    assert trial.percent("presses shown", "presses") > 99
    assert trial.counts["checks"] > 30
    assert not any(each.session.game.stream.extra_lead_ticks for each in trial.screens)
    assert trial.counts["desyncs"] == trial.counts["lost"] == 0


def test_the_lead_grows_by_the_length_of_wifis_holds():
    """With no allowance for them, about six of these inputs would be late."""
    trial = Trial([WIFI] * 5)
    trial.world.run(8)
    trial.measure(30)
    assert sum(trial.late) <= 2
    assert trial.percent("person exact", "person") >= 97
    for screen in trial.screens:
        assert screen.session.game.stream.extra_lead_ticks == pytest.approx(7.2, abs=2)


def test_the_server_sends_news_sooner_to_a_client_that_leads_further():
    def due_tick(line):
        world = World()
        world.join("Ann", BLINKY, line=line)
        world.run(15)
        (stream,) = world.room().relay.streams
        stream.mute()
        stream.expect(5000)
        return stream.due_tick

    sooner_ticks = due_tick(Line(60)) - due_tick(Line(60, hold_ms=120, hold_every_s=1))
    assert sooner_ticks == pytest.approx(7.2, abs=2)


@pytest.mark.parametrize("has_udp", [True, False])
def test_the_simulated_wifi_holds_everything_both_ways(has_udp):
    world = World()
    screen = world.join("Ann", line=Line(60, hold_ms=120, has_udp=has_udp))
    delays_ms = {"up": [], "down": []}
    tcp = {way: TcpWay(screen, way) for way in delays_ms}
    screen.frozen = True
    for _ in range(2000):
        for way, noted in delays_ms.items():

            def arrive(noted=noted, sent_s=world.now_s):
                noted.append(round(1000 * (world.now_s - sent_s)))

            if has_udp:
                screen.carry(way, b"", arrive)
            else:
                tcp[way].send(arrive)
        world.run(0.02)
    for noted in delays_ms.values():
        assert (min(noted), max(noted)) == (30, pytest.approx(150, abs=5))
        assert sum(each > 30 for each in noted) / len(noted) == pytest.approx(0.06, abs=0.015)


def test_five_people_on_a_bad_tcp_route():
    """A little under the table's figure. Stamped as they are for UDP, 88% would be on time."""
    trial = Trial([BAD_TCP] * 5).measure(40)
    assert trial.on_time >= 95
    assert trial.counts["desyncs"] == trial.counts["lost"] == 0


def test_a_clean_tcp_route_gets_no_extra_lead_even_after_a_hitch():
    world = World()
    ann = world.join("Ann", PACMAN, line=Line(60, 5, has_udp=False))
    stream = ann.session.game.stream
    world.run(2)
    ann.frozen = True
    world.run(0.3)
    ann.frozen = False
    world.run(10)
    assert (stream.loss, stream.margin_ticks() < 1.1) == (0, True)


@pytest.mark.parametrize(("is_followed", "delay_s"), [(False, 0.29), (True, 0.105)])
def test_the_simulated_tcp_resends_after_200_ms_unless_more_follows(is_followed, delay_s):
    world = World()
    screen = world.join("Ann", line=Line(60))
    way, sent_s, arrivals_s = TcpWay(screen, "up"), world.now_s, []
    screen.line = Line(60, loss=0.999999)
    way.send(lambda: arrivals_s.append(world.now_s - sent_s))
    screen.line = Line(60)
    if is_followed:
        way.send(lambda: None)
    world.run(1)
    assert arrivals_s == [pytest.approx(delay_s)]


def test_computer_ghosts_are_where_they_really_are():
    assert Trial([BAD] * 3).measure(30).percent("computer exact", "computer") >= 99.5


def test_bursts_make_inputs_late_but_lose_none():
    """Over 40 s, chance alone moves the figure by two points."""
    trial = Trial([BURSTY] * 5).measure(160)
    assert 94 <= trial.on_time < 100
    assert trial.counts["lost"] == 0


def test_one_awful_line_delays_nobody_else():
    trial = Trial([GOOD] * 4 + [AWFUL]).measure(30)
    assert sum(trial.late[:4]) <= 1


def test_the_lead_settles():
    assert max(settling_s(BAD, seed=1)) <= 2


def watch(screen, note):
    """Call `note` with each frame that the screen draws from now on."""
    play = screen.on_frame

    def on_frame(screen):
        if play:
            play(screen)
        else:
            screen.frame = screen.session.frame(screen.clock())
        if screen.frame:
            note(screen.frame)

    screen.on_frame = on_frame


def test_your_own_turn_moves_the_very_next_frame():
    world = World()
    ann = world.join("Ann", PACMAN, line=AWFUL)
    world.run_until(lambda: ann.frame and ann.frame.predicted.life_ticks > 15)
    # Until UDP takes over, TCP can stall on this line for so long that the computer stands in.
    world.run_until(lambda: ann.frame.predicted.pacman.driver == ann.player)
    x = ann.frame.positions[PACMAN][0]
    ann.steer(RIGHT)
    frames = []
    watch(ann, lambda frame: frames.append((frame.predicted.pacman.heading, frame.positions[0])))
    world.run(0.06)
    assert RIGHT in (frames[0][0], frames[1][0])
    assert frames[-1][1][0] > x


def test_corrections_glide_inside_the_corridors_and_sounds_come_once():
    trial = Trial([AWFUL] * 5)
    screen, dots, steps = trial.screens[BLINKY], [], []

    def note(frame):
        state = frame.predicted
        dots.extend((event.value, event.tick) for event in frame.events if event.kind == ATE_DOT)
        assert state.phase != DYING or frame.confirmed.phase == DYING
        for actor, (x, y) in zip(state.actors(), frame.positions, strict=True):
            if state.phase == PLAY and getattr(actor, "place", ROAMING) == ROAMING:
                tile = state.maze.tile_at(floor(x), floor(y))
                assert state.maze.exits[tile] or dist((x, y), state.maze.gates[0]) < 9
        steps.append(frame.positions if state.phase == PLAY and state.life_ticks > 30 else None)

    watch(screen, note)
    trial.measure(30)
    moves = [
        dist(a, b) for pair in pairwise(steps) if all(pair) for a, b in zip(*pair, strict=True)
    ]
    assert screen.session.link(screen.clock()).corrections > 20
    # But for the wrap. Without gliding, a correction on this line is a jump of 20 px or more.
    assert not [move for move in moves if 16 < move < 150]
    assert len(dots) > 60
    # A dot that was guessed wrongly sounds again when it is really eaten, much later.
    assert all(a[0] != b[0] or b[1] - a[1] > 60 for a, b in pairwise(sorted(dots)))


def test_pacman_freezes_at_once_but_dies_only_when_it_is_confirmed():
    world = World()
    ann = world.join("Ann", PACMAN, line=BAD)
    world.run_until(lambda: ann.frame and ann.frame.predicted.phase == DYING)
    assert ann.frame.confirmed.phase == PLAY
    ann.line = type(BAD)(loss=1, rtt_ms=5000)
    world.run(2)
    frame = ann.frame
    assert frame.predicted.phase_ticks < CAUGHT_FREEZE_TICKS or frame.confirmed.phase == DYING


@pytest.mark.parametrize("line", [GOOD, BAD, AWFUL, BURSTY], ids=["good", "bad", "awful", "bursty"])
def test_a_spectator_joins_in_mid_game_and_sees_steady_true_play(line):
    trial = Trial([GOOD] * 5)
    trial.world.run(6)
    eve, ticks = trial.world.join("Eve", line=line), []
    trial.world.run(4)
    predictor = eve.session.game.follower.predictor
    watch(eve, lambda frame: ticks.append((frame.predicted.tick, predictor.server_tick)))
    trial.world.run(20)
    assert {b[0] - a[0] for a, b in pairwise(ticks)} <= {0, 1, 2}
    assert sum(shown <= known for shown, known in ticks) / len(ticks) > 0.95
    assert (eve.session.desyncs, predictor.checks > 1) == (0, True)


@pytest.mark.parametrize("rate", [0.995, 1.005])
def test_a_drifting_clock_keeps_inputs_on_time(rate):
    trial = Trial([GOOD] * 2)
    trial.screens[0].clock_rate = rate
    trial.measure(60)
    link = trial.screens[0].session.link(trial.screens[0].clock())
    assert trial.late[0] <= 1
    assert link.lead_ticks < 25


def test_a_desync_is_counted_and_mended_by_a_keyframe():
    world = World()
    ann = world.join("Ann", BLINKY, line=GOOD)
    world.run(3)
    ann.session.state.score += 10
    world.run(7)
    assert ann.session.desyncs == 1
    assert ann.session.game.follower.predictor.desynced_at is None


@pytest.mark.parametrize("frozen_s", [0.85, 0.95, 1.05, 1.2, 5])
def test_a_key_held_through_a_freeze_goes_on_steering(frozen_s):
    world = World()
    ann = world.join("Ann", BLINKY, line=BAD)
    world.run(2)
    ann.steer(RIGHT)
    world.run(0.5)
    ann.frozen = True
    world.run(frozen_s)
    ann.frozen = False
    world.run(1.5)
    blinky = world.room().state.actor(BLINKY)
    assert (blinky.driver, blinky.stick) == (ann.player, RIGHT)
