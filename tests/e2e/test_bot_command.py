"""The real `pacnet bot` process against a server on loopback."""

import json
import signal
import sys

import pytest
from pytest_twisted import ensureDeferred

from pacnet_client.desktop.folders import user_folders
from pacnet_client.desktop.known_servers import KnownServers
from pacnet_shared.rules.seats import PACMAN, PINKY
from tests.e2e.commands import ending, starter
from tests.e2e.rig import until


@pytest.fixture
def bot():
    yield from starter("bot")


@ensureDeferred
async def test_it_plays_for_a_while_and_reports(rig, bot):
    server = rig.server()
    process = bot(server, "--as", "pacman", "--seconds", "3", "--tcp", "--json")
    status, out, _ = await ending(process)
    report = json.loads(out)
    assert (status, report["seat"], report["transport"]) == (0, "pacman", "tcp")
    assert report["desyncs"] == report["reconnects"] == 0
    assert report["inputs"] > 0
    assert report["ticks"] > 120
    assert {"late_inputs", "rtt_ms"} < report.keys()


@ensureDeferred
async def test_it_makes_a_room_with_its_own_maze(rig, bot, tmp_path):
    server = rig.server()
    (tmp_path / "ring.txt").write_text("#######\n#P...o#\n#.###.#\n#....G#\n#######")
    bot(server, "--room", "den", "--maze", str(tmp_path / "ring.txt"))
    await until(lambda: "den" in server.hub.rooms.by_name)
    assert server.hub.rooms.by_name["den"].state.maze.name == "ring"


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process")
@ensureDeferred
async def test_it_owns_up_to_being_a_bot_and_leaves_cleanly_on_ctrl_c(rig, bot):
    server = rig.server()
    ann = await rig.join(server.address, wish=PACMAN)
    process = bot(server, "--as", "pinky", "--name", "Robo")
    await until(lambda: len(ann.session.view.people) == 2 and server.driver(PINKY))
    assert {person.name: person.is_bot for person in ann.session.view.people} == {
        "Ann": False,
        "Robo": True,
    }
    process.send_signal(signal.SIGINT)
    status, _, err = await ending(process)
    assert (status, "Traceback" in err) == (0, False)
    await until(lambda: len(server.room.state.players) == 1, 3)


@ensureDeferred
async def test_a_taken_seat_and_a_locked_room_are_one_line_each(rig, bot):
    server = rig.server()
    await rig.join(server.address, wish=PACMAN, room=("den", "sesame"))
    locked_out = bot(server, "--room", "den")
    let_in = bot(server, "--room", "den", "--as", "pacman", PACNET_PASSWORD="sesame")
    for process, words in ((locked_out, "PACNET_ROOM_PASSWORD"), (let_in, "Ann has Pac-Man")):
        status, out, err = await ending(process)
        assert (status, out, len(err.splitlines())) == (1, "", 1)
        assert words in err


@ensureDeferred
async def test_it_locks_the_room_that_it_makes_and_reports_a_changed_certificate(rig, bot):
    server = rig.server()
    KnownServers(user_folders().data).remember_fingerprint(server.address, "0" * 64)
    status, _, err = await ending(bot(server, "--seconds", "0.1"))
    assert (status, "has a new certificate" in err) == (0, True)
    status, _, err = await ending(bot(server, "--room", "den", PACNET_ROOM_PASSWORD="sesame"))
    assert (status, "gets no password" in err, len(err.splitlines())) == (1, True, 1)

    pin = "--fingerprint", server.identity.fingerprint
    bot(server, "--room", "den", *pin, PACNET_ROOM_PASSWORD="sesame")
    await until(lambda: "den" in server.hub.rooms.by_name)
    stranger = rig.dial(server.address, room=("den", None))
    await until(lambda: stranger.said("password"))
    await rig.join(server.address, room=("den", "sesame"))
