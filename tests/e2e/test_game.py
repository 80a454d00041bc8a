"""Whole games on real sockets."""

from functools import partial
from time import perf_counter

from pytest_twisted import ensureDeferred
from twisted.internet import reactor
from twisted.internet.task import LoopingCall

from pacnet_client.online.session import Status
from pacnet_server.net import listener, wires
from pacnet_server.room.services import Services
from pacnet_server.storage.certificate import load_identity
from pacnet_server.storage.scores import Scores
from pacnet_shared.bots.pilot import Pilot
from pacnet_shared.bots.skills import built_in
from pacnet_shared.geometry import DOWN, LEFT, RIGHT, UP
from pacnet_shared.mazes.shipped import shipped_maze
from pacnet_shared.protocol.messages import ScoreSaved
from pacnet_shared.rules.schedule import Schedule
from pacnet_shared.rules.seats import ANY_GHOST, ANY_SEAT, BLINKY, PACMAN, SEATS
from pacnet_shared.rules.settings import VERSUS, Settings
from pacnet_shared.rules.state import DROPPED, LOBBY, PLAY, PRESENT
from tests.e2e.rig import in_step, quiet_port, sleep, until


@ensureDeferred
async def test_five_players_and_a_spectator_come_and_go_and_agree_on_the_game(rig, tmp_path):
    server = await rig.process(tmp_path)
    ann = await rig.join(server.address, "Ann", PACMAN)
    await until(lambda: ann.session.state.phase == PLAY)
    ghosts = [await rig.join(server.address, f"Ghost {n}", ANY_GHOST) for n in range(4)]
    watcher = await rig.join(server.address, "Watcher")
    everyone = [ann, *ghosts, watcher]
    await until(lambda: {each.seat for each in [ann, *ghosts]} == set(SEATS))
    await until(lambda: all(each.link.transport == "udp" for each in everyone))
    await in_step(*everyone)
    assert ann.session.state.games == 1

    leaver = next(each for each in ghosts if each.seat == BLINKY)
    leaver.connection.close()
    watcher.connection.close()
    await until(lambda: len(ann.session.view.people) == 4 and len(ann.session.state.players) == 4)
    assert ann.session.state.actor(BLINKY).driver == 0

    late = await rig.join(server.address, "Late", ANY_SEAT)
    late_watcher = await rig.join(server.address, "Late watcher")
    await until(lambda: late.seat == BLINKY)
    staying = [each for each in everyone if each not in (leaver, watcher)] + [late]
    for _ in range(2):
        await in_step(*staying, late_watcher)
    assert all(each.session.inputs > 0 for each in staying)
    assert late_watcher.session.state.score > 0
    assert "desync" not in [each["event"] for each in server.events()]


@ensureDeferred
async def test_everyone_is_back_in_their_room_and_seat_after_a_restart(rig, tmp_path):
    server = await rig.process(tmp_path, port=quiet_port())
    den = ("den", "sesame")
    ann = await rig.join(server.address, "Ann", PACMAN, room=den)
    ann.session.ask.configure(Settings(lives=7), ["orbit"])
    await until(lambda: ann.session.state.settings.lives == 7)
    bob = await rig.join(server.address, "Bob", BLINKY, room=den)
    watcher = await rig.join(server.address, "Cy", room=den)
    everyone = [ann, bob, watcher]

    await server.stop(kill=True)
    await until(lambda: all(each.session.status is Status.RECONNECTING for each in everyone))
    games = [each.session.game for each in everyone]
    server = await rig.process(tmp_path, port=server.address.port)
    await until(lambda: all(each.session.game not in games for each in everyone))
    await until(lambda: (ann.seat, bob.seat) == (PACMAN, BLINKY))
    await in_step(*everyone)
    state = watcher.session.state
    assert (watcher.session.room, state.settings.lives, state.maze.name) == ("den", 7, "orbit")
    stranger = rig.dial(server.address, "Dee", room=("den", None))
    await until(lambda: stranger.said("needs a password"))


class Crank:
    """Stands in for the server's ticker and everyone's clock, and turns as fast as it can.

    Time passes only when everyone has had a turn, and slows for packets that a busy machine delays.
    """

    TICKS_A_TURN = 4

    def __init__(self, monkeypatch):
        self._now_s = 1.0
        self._released_s = None
        monkeypatch.setattr(listener, "Ticker", self._as_ticker)
        monkeypatch.setattr(wires, "perf_counter", self.now)

    def _as_ticker(self, reactor, drain, tick, *_):
        self._drain, self._tick = drain, tick
        self._draining = LoopingCall(drain)
        self._draining.start(0.01, now=False)
        return self

    def now(self):
        return self._now_s + (perf_counter() - self._released_s if self._released_s else 0)

    def stop(self):
        self._draining.stop()
        self._released_s = perf_counter()

    async def until(self, rig, room, condition, most_s=400):
        until_s = self._now_s + most_s
        while not condition():
            assert self._now_s < until_s
            self._drain()
            for _ in range(self.TICKS_A_TURN):
                self._now_s += 1 / 60
                self._tick(self._now_s)
            lagging = any(room.state.tick - each.heard_tick > 28 for each in room.relay.streams)
            await sleep(0.05 if lagging else 0)
            rig.turn()
            for client in rig.clients:
                client.session.poll(self._now_s)


def meet(pilot, client, state):
    """Ghosts hunt. Pac-Man eats for two seconds and then runs at Blinky, to keep lives short."""
    if state.phase != PLAY or client.seat is None:
        return
    if client.seat == PACMAN and state.life_ticks > 120:
        dx, dy = state.ghosts[0].x - state.pacman.x, state.ghosts[0].y - state.pacman.y
        across = state.tick // 12 % 2
        way = (RIGHT if dx > 0 else LEFT) if across else (DOWN if dy > 0 else UP)
        client.session.steer(client.player, way, client.clock())
    elif move := pilot.steer(state, Schedule(), client.seat):
        client.session.steer(client.player, move[1], client.clock())


@ensureDeferred
async def test_seven_play_versus_to_the_end_and_their_scores_outlive_the_server(
    rig, tmp_path, monkeypatch
):
    crank = Crank(monkeypatch)
    scores = Scores(tmp_path, reactor.callFromThread)
    server = rig.server(
        port=quiet_port(),
        identity=load_identity(tmp_path),
        services=Services(scores),
        settings=Settings(mode=VERSUS, target_points=200),
        mazes=(shipped_maze("compact"),),
    )
    proxy = rig.proxy(server)
    addresses = [proxy.address] + 6 * [server.address]
    players = [rig.dial(at, f"P{n}", ANY_SEAT, clock=crank.now) for n, at in enumerate(addresses)]
    for client in players:
        client.play = partial(meet, Pilot(built_in("easy"), lead_ticks=1))
    await until(lambda: all(each.session.own_players for each in players))
    rig.frames.stop()
    state, unlucky = server.room.state, players[0]
    ids = [each.player for each in players]
    pacmen = set()

    def playing_until(condition):
        def look():
            pacmen.update([state.pacman.driver] if state.phase == PLAY else [])
            return condition()

        return crank.until(rig, server.room, look)

    await playing_until(lambda: len(pacmen) >= 2 and state.pacman.driver != unlucky.player)
    proxy.cut()
    await playing_until(lambda: state.player(ids[0]).presence == DROPPED)
    proxy.mend()
    # Its redialling goes by the real clock, so the game waits.
    while unlucky.session.status is not Status.CONNECTED:
        await sleep(0.01)
        rig.turn()
    await playing_until(lambda: state.player(ids[0]).presence == PRESENT)

    await playing_until(lambda: all(each.session.state.phase == LOBBY for each in players))
    assert pacmen - {0} == {each.id for each in state.players if not each.owed_turn}
    assert pacmen - {0} == set(ids) or state.final_turns == 4
    assert [each.player for each in players] == ids
    final = {player.id: player.score for player in state.players}
    best = [player for player, points in final.items() if points == max(final.values())]
    for client in players:
        assert {player.id: player.score for player in client.session.state.players} == final
        assert set(client.session.view.tally) == {(client.session.names[each], 1) for each in best}
        client.session.ask.set_ready(True)

    await playing_until(lambda: all(each.session.state.games == 2 for each in players))
    assert not any(player.score for player in state.players)
    assert all(each.checks > 3 and not each.session.desyncs for each in players)

    rig.frames.start(1 / 60)
    await server.stop()
    scores.close(5)
    earned = {(each.session.name, final[each.player]) for each in players if final[each.player]}
    told = {item[:2] for each in players for item in each.news if isinstance(item, ScoreSaved)}
    assert earned and told <= earned
    flags = ["--mode", "versus", "--target-points", 200, "--maze", "compact"]
    for client in players:
        client.play = lambda *_: None
        client.session.high_scores = []
    await rig.process(tmp_path, *flags, port=server.address.port)
    await until(lambda: all(len(each.session.high_scores) == len(earned) for each in players))
    assert {score[:2] for score in unlucky.session.high_scores} == earned
