"""Bad lines and bad clocks. `pytest -s` prints the times; the limits here allow for a busy host."""

import time
from itertools import pairwise
from time import perf_counter

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet import reactor
from twisted.internet.selectreactor import SelectReactor

from pacnet_client.desktop.known_servers import KnownServers
from pacnet_client.online import line_watch
from pacnet_client.online.session import Status
from pacnet_shared.protocol.messages import Notice
from pacnet_shared.rules.seats import ANY_SEAT, BLINKY, CLYDE, COMPUTER, INKY, PACMAN
from tests.e2e.rig import in_step, sleep, until


async def on_udp(rig, server, name="Ann", wish=CLYDE):
    proxy = rig.proxy(server)
    client = await rig.join(proxy.address, name, wish)
    await until(lambda: client.link.transport == server.member(name)["transport"] == "udp")
    return proxy, client


async def steering(server, client):
    """Until the server has had more of their inputs."""
    had = server.member(client.session.name)["inputs"]
    return await until(lambda: server.member(client.session.name)["inputs"] not in (0, had))


def leaps(client, since_s):
    """Frames that moved on by more than their time. A fast-forward would be a run of them."""
    frames = [each for each in client.drawn if each[0] >= since_s]
    return sum(tick - was > (s - was_s) * 66 + 2 for (was_s, was), (s, tick) in pairwise(frames))


def lead_ticks(server, client):
    client.turn()
    return client.drawn[-1][1] - server.room.state.tick


@ensureDeferred
async def test_with_udp_blocked_from_the_start_play_is_by_tcp_until_it_opens(rig):
    server = rig.server()
    proxy = rig.proxy(server)
    proxy.passes_udp = False
    ann = await rig.join(proxy.address, "Ann", CLYDE)
    told_s = await until(lambda: ann.link.udp_blocked)
    await steering(server, ann)
    await in_step(ann)
    assert ann.link.transport == server.member("Ann")["transport"] == "tcp"

    proxy.passes_udp = True
    back_s = await until(lambda: server.member("Ann")["transport"] == "udp")
    assert not ann.link.udp_blocked
    print(f"told after {told_s:.2f} s, on UDP after {back_s:.2f} s")


@ensureDeferred
async def test_with_udp_blocked_in_mid_game_play_goes_on_by_tcp(rig):
    server = rig.server()
    proxy, ann = await on_udp(rig, server)
    await in_step(ann)
    proxy.passes_udp = False
    stream, beyond = ann.session.game.stream, server.room.state.tick + 5
    resumed_s = await until(lambda: stream.confirmed_tick > beyond)
    told_s = resumed_s + await until(lambda: ann.link.udp_blocked)
    await until(lambda: server.driver(CLYDE) == ann.player)
    await steering(server, ann)
    assert resumed_s < 3

    proxy.passes_udp = True
    back_s = await until(lambda: server.member("Ann")["transport"] == "udp")
    await in_step(ann)
    assert ann.session.reconnects == 0
    print(f"on TCP after {resumed_s:.2f} s, told after {told_s:.2f} s, back after {back_s:.2f} s")


@ensureDeferred
async def test_a_stalled_server_is_not_blamed_on_the_firewall(rig):
    server = rig.server()
    proxy, ann = await on_udp(rig, server)
    proxy.go_dead()
    blamed = []
    await until(lambda: blamed.append(ann.link.udp_blocked) or ann.link.stalled)
    await sleep(0.7)
    assert not any(blamed) and not ann.link.udp_blocked


@pytest.mark.parametrize("mishap", ["cut", "go_dead"])
@ensureDeferred
async def test_the_computer_covers_a_dropped_seat_and_its_player_gets_it_back(rig, mishap):
    server = rig.server()
    proxy, ann = await on_udp(rig, server)
    bob = await rig.join(server.address, "Bob", BLINKY)
    player, state = ann.player, server.room.state
    # A score of her own to get back. Others learn of it as they would after a desync.
    state.player(player).score = 1230
    for member in server.room.audience.members:
        server.room.audience.open_stream(member, server.room.relay, server.room.record)
    await in_step(ann, bob)

    getattr(proxy, mishap)()
    dropped_tick = state.tick
    await until(lambda: server.driver(CLYDE) == COMPUTER)
    covered_ticks = state.tick - dropped_tick
    assert covered_ticks <= 120
    await until(lambda: ann.session.status is Status.RECONNECTING)
    rival = rig.dial(server.address, "Cy", CLYDE)
    await until(lambda: rival.said("Ann has Clyde"))

    proxy.mend()
    back_s = await until(lambda: ann.session.reconnects and server.driver(CLYDE) == player)
    await steering(server, ann)
    await in_step(ann, bob)
    assert (ann.player, ann.session.names[player]) == (player, "Ann")
    assert ann.session.state.player(player).score >= 1230
    print(f"{mishap}: covered after {covered_ticks / 60:.2f} s, back {back_s:.2f} s later")


@ensureDeferred
async def test_the_stream_follows_a_player_to_a_new_udp_address(rig):
    server = rig.server()
    proxy, ann = await on_udp(rig, server)
    stream = server.room.audience.members[0].stream
    old = stream.udp_address
    proxy.change_udp_address()
    moved_s = await until(lambda: stream.udp_address != old)
    await in_step(ann)
    assert (ann.link.transport, ann.session.reconnects) == ("udp", 0)
    print(f"followed after {moved_s:.2f} s")


@ensureDeferred
async def test_a_move_that_udp_survives_and_tcp_does_not_is_noticed(rig, monkeypatch):
    monkeypatch.setattr(line_watch, "ANSWER_WITHIN_S", 1.5)
    server = rig.server()
    proxy, ann = await on_udp(rig, server)
    proxy.go_dead()
    await until(lambda: ann.link.transport == "tcp")
    proxy.mend()
    await until(lambda: ann.session.reconnects, patience_s=10)
    ann.session.ask.say("still here")
    await until(lambda: ann.said("still here"))


@ensureDeferred
async def test_udp_replies_may_come_from_another_address(rig):
    server = rig.server()
    proxy = rig.proxy(server)
    proxy.reply_from_elsewhere()
    ann = await rig.join(proxy.address, "Ann", CLYDE)
    await until(lambda: server.member("Ann")["transport"] == "udp")
    await in_step(ann)


@ensureDeferred
async def test_a_restarted_client_is_not_locked_out_by_its_dead_connection(rig, tmp_path):
    server = rig.server()
    crashed = await rig.join(server.address, "Ann", PACMAN, memory=KnownServers(tmp_path))
    crashed.crash()
    ann = await rig.join(server.address, "Ann", PACMAN, memory=KnownServers(tmp_path))
    await until(lambda: ann.seat == PACMAN)
    assert (ann.player, ann.session.names[ann.player]) == (crashed.player, "Ann")
    assert len(server.hub.status()["members"]) == 1


@ensureDeferred
async def test_two_clients_on_one_computer_never_take_each_others_seat(rig, tmp_path):
    server = rig.server()

    def start():
        return rig.join(server.address, "Ann", ANY_SEAT, memory=KnownServers(tmp_path))

    first, second, third = await start(), await start(), await start()
    assert len({first.player, second.player, third.player}) == 3
    # The first's file falls free too, and must not be mistaken for the one that crashed.
    first.connection.close()
    third.crash()
    restarted = await start()
    assert restarted.player == third.player
    await in_step(second, restarted)
    assert (second.session.status, second.session.reconnects) == (Status.CONNECTED, 0)


@ensureDeferred
async def test_after_a_freeze_of_five_seconds_play_resumes_where_the_game_is(rig):
    server = rig.server()
    _, ann = await on_udp(rig, server, "Ann", INKY)
    watcher = await rig.join(server.address, "Cy")
    bob = await rig.join(server.address, "Bob", BLINKY)
    frozen_s, ann.frozen, watcher.frozen = perf_counter(), True, True
    await until(lambda: server.driver(INKY) == COMPUTER)
    await in_step(bob)
    await sleep(frozen_s + 5 - perf_counter())

    thawed_s, ann.frozen, watcher.frozen = perf_counter(), False, False
    back_s = await until(lambda: ann.seat == INKY and 0 <= lead_ticks(server, ann) < 30)
    await in_step(ann, bob, watcher)
    await sleep(thawed_s + 1.5 - perf_counter())
    assert server.driver(INKY) == ann.player
    assert ann.session.reconnects == watcher.session.reconnects == 0
    leapt = [leaps(each, thawed_s) for each in (ann, watcher)]
    print(f"playing after {back_s:.2f} s, with {leapt} leaps")
    assert max(leapt) <= 3


@ensureDeferred
async def test_a_server_stall_of_half_a_second_is_played_through(rig):
    server = rig.server()
    ann = await rig.join(server.address, "Ann", CLYDE)
    await in_step(ann)
    stalled_s = perf_counter()
    # This blocks the server's reactor, and not the client's.
    while perf_counter() < stalled_s + 0.5:
        ann.turn()
        time.sleep(1 / 120)
    await steering(server, ann)
    await in_step(ann)
    assert ann.session.reconnects == 0
    assert leaps(ann, stalled_s) <= 2
    print(f"{leaps(ann, stalled_s)} leaps, {server.listener.status()['skipped_ticks']} skipped")


@ensureDeferred
async def test_clocks_that_drift_keep_their_lead(rig):
    server = rig.server()
    # The second pair drifts as far in these seconds as the first would in a minute.
    clocks = [lambda rate=rate: rate * perf_counter() for rate in (0.995, 1.005, 0.95, 1.05)]
    clients = [await rig.join(server.address, "Ann", ANY_SEAT, clock=each) for each in clocks]
    await sleep(1)
    since_s = [client.clock() for client in clients]
    await sleep(5)
    for client, began_s in zip(clients, since_s, strict=True):
        await until(lambda c=client: 0 < lead_ticks(server, c) < 18, patience_s=5)
        assert leaps(client, began_s) <= 2
    await in_step(*clients)
    print("late inputs:", [f"{c.session.late_inputs} of {c.session.inputs}" for c in clients])


STEPPING_CLOCK = """
import os, time
true_time = time.time
time.time = lambda: true_time() - 3600 * os.path.exists({flag!r})
"""


@ensureDeferred
async def test_the_wall_clock_may_step_at_both_ends(rig, tmp_path, monkeypatch):
    flag = tmp_path / "stepped"
    server = await rig.process(tmp_path, prelude=STEPPING_CLOCK.format(flag=str(flag)))
    true_time = time.time
    monkeypatch.setattr(reactor, "seconds", true_time)
    monkeypatch.setattr(time, "time", lambda: true_time() - 3600 * flag.exists())
    monkeypatch.setattr(SelectReactor, "seconds", staticmethod(time.time))
    ann = await rig.join(server.address, "Ann", CLYDE)
    for step in (flag.touch, flag.unlink):
        stepped_s = perf_counter()
        step()
        await sleep(0.2)
        await in_step(ann)
        assert leaps(ann, stepped_s) <= 2
    assert ann.session.reconnects == 0


@ensureDeferred
async def test_a_client_that_stops_reading_is_dropped_and_delays_nobody(rig):
    server = rig.server()
    proxy, _ = await on_udp(rig, server)
    bob = await rig.join(server.address, "Bob", BLINKY)
    deaf = server.room.audience.members[0]
    wire, sent = deaf.wire, 0
    proxy.stop_reading_from_server()
    while deaf.wire is wire:
        assert sent < 4_000_000
        for _ in range(40):
            deaf.send(Notice("x" * 250))
        sent += 40 * 250
        await sleep(0.005)
    await steering(server, bob)
    await in_step(bob)
    assert bob.session.reconnects == 0
    print(f"dropped after {sent} bytes")
