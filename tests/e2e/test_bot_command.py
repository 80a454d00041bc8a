"""The real `pacnet bot` process against a server on loopback."""

import json
import signal
import sys

import pytest
from pytest_twisted import ensureDeferred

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
