"""The real `pacnet swarm` process against a server on loopback."""

import json

import pytest
from pytest_twisted import ensureDeferred

from pacnet_shared.rules.modes import MODES
from pacnet_shared.rules.state import ACTIVE, OVER
from tests.e2e.commands import ending, starter
from tests.e2e.proxy import HOST
from tests.e2e.rig import until


@pytest.fixture
def swarm():
    yield from starter("swarm")


@ensureDeferred
async def test_it_fills_rooms_steers_restarts_and_leaves_nothing_behind(rig, swarm):
    server = rig.server(password="sesame")
    words = ["--rooms", "2", "--spectators", "1", "--seconds", "4", "--json"]
    process = swarm(server, *words, PACNET_PASSWORD="sesame")

    def by_udp():
        return sum(each["transport"] == "udp" for each in server.hub.status()["members"])

    await until(lambda: by_udp() == 12, 60)
    rooms = list(server.hub.rooms.by_name.values())
    assert [(each.summary().players, each.summary().spectators) for each in rooms] == [(5, 1)] * 2
    assert all(member.is_bot for room in rooms for member in room.audience.members)
    games = rooms[0].state.games
    rooms[0].state.enter(OVER)
    # The room's owner finds that it is out of step, and asks for the game as it is.
    rooms[0].relay.audit()
    await until(lambda: rooms[0].state.games > games)

    status, out, _ = await ending(process)
    ready, *lines = out.splitlines()
    totals = json.loads(lines[-1])
    assert (status, ready) == (0, "ready")
    assert 0 < totals["ticks_in_play"] < totals["ticks"]
    assert 60 < totals["inputs"] <= 10 * (4 * totals["seconds"] + 2)
    await until(lambda: not server.hub.rooms.by_name)


@pytest.mark.parametrize(
    ("rules", "rooms", "cause", "way_out"),
    [
        ({}, "7", "32 connections", "--trust"),
        ({"max_rooms": 1, "trusted": [HOST]}, "2", "limit of 1 room", "--max-rooms 2"),
        ({"password": "sesame"}, "1", "needs a password", "PACNET_PASSWORD"),
    ],
)
@ensureDeferred
async def test_a_refusal_is_one_line_with_the_way_out(rig, swarm, rules, rooms, cause, way_out):
    status, out, errors = await ending(swarm(rig.server(**rules), "--rooms", rooms))
    [line] = [each for each in errors.splitlines() if not each.endswith("so far")]
    assert (status, out) == (1, "")
    assert cause in line
    assert way_out in line


@ensureDeferred
async def test_some_of_it_can_connect_as_browsers_do(rig, swarm):
    server = rig.server()
    swarm(server, "--rooms", "1", "--browsers", "2")
    wanted = ["udp"] * 3 + ["websocket"] * 2
    await until(
        lambda: sorted(m["transport"] for m in server.hub.status()["members"]) == wanted, 60
    )


@ensureDeferred
async def test_an_evening_has_every_mode_with_people_and_the_computer(rig, swarm):
    server = rig.server(trusted=[HOST])
    swarm(server, "--rooms", "8", "--evening", "--scores")
    wanted = ["udp"] * 12 + ["websocket"] * 12
    await until(
        lambda: sorted(m["transport"] for m in server.hub.status()["members"]) == wanted, 60
    )
    rooms = list(server.hub.rooms.by_name.values())
    assert {room.state.settings.mode for room in rooms} == set(MODES)
    assert not any(member.is_bot for room in rooms for member in room.audience.members)

    def computer_pacmen():
        pacmen = [each for room in rooms for each in room.state.pacmen]
        return sum(each.status == ACTIVE and not each.driver for each in pacmen)

    await until(lambda: computer_pacmen() == 6)
