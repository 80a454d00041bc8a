"""The real `pacnet-server` process on loopback, as its host and its players meet it."""

import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import time

import pytest

from pacnet_client.desktop.discovery import Search
from pacnet_client.desktop.network import Network
from pacnet_client.online.address import Address
from pacnet_client.online.connection import Connection
from pacnet_client.online.session import Session, Status
from pacnet_server.cli import main
from pacnet_shared.protocol.messages import AddPlayer
from pacnet_shared.rules.seats import ANY_SEAT

HOST = "127.0.0.1"
PATIENCE_S = 30

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send SIGTERM")


class Site:
    """A data folder, the servers on it, and their players."""

    def __init__(self, folder, stack, capsys):
        self.folder = folder
        self._stack = stack
        self._capsys = capsys
        self._network = Network()
        self._links = []

    def spawn(self, *flags, **environ):
        command = [sys.executable, "-m", "pacnet_server", "--bind", HOST, "--port", "0"]
        pipe = subprocess.PIPE
        server = subprocess.Popen(
            [*command, "--data-dir", self.folder, *map(str, flags)],
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            text=True,
            env=os.environ | environ,
        )
        self._stack.enter_context(server)
        self._stack.callback(server.kill)
        return server

    def start(self, *flags, **environ):
        server = self.spawn(*flags, **environ)
        server.stdout.readline()
        port, server.fingerprint = re.search(r":(\d+) \S+ (\w+)", server.stdout.readline()).groups()
        server.port = int(port)
        return server

    def command(self, *words):
        code = main([*map(str, words), "--data-dir", str(self.folder)])
        return code, "".join(self._capsys.readouterr())

    def join(self, server, name, password=None, **session):
        session = Session(name, password, **session)
        session.enter_room(None, [AddPlayer(name, ANY_SEAT)])
        address = Address(HOST, server.port)
        link = Connection(
            self._network.dial, address, session, time.perf_counter, fingerprint=server.fingerprint
        )
        self._stack.callback(self._network.say_goodbye, link)
        self._links.append(link)
        self.until(lambda: session.own_players or session.failure)
        return session

    def until(self, condition):
        deadline_s = time.monotonic() + PATIENCE_S
        while not condition():
            assert time.monotonic() < deadline_s
            self._network.pump(0.01)
            for link in self._links:
                link.poll()
                link.session.frame(time.perf_counter())

    def hears(self, session, words):
        self.until(lambda: any(words in getattr(news, "text", "") for news in session.take_news()))


@pytest.fixture
def site(tmp_path, capsys):
    with contextlib.ExitStack() as stack:
        yield Site(tmp_path, stack, capsys)


def test_the_operator_sees_tells_kicks_and_bans(site):
    server = site.start("--name", "attic", PACNET_PASSWORD="wakka wakka")
    ann, bob = site.join(server, "Ann", "wakka wakka"), site.join(server, "Bøb", "wakka wakka")
    assert "password" in site.join(server, "Eve", "wakka?").failure.text

    status = json.loads(site.command("status", "--json")[1])
    seats = [(member["name"], member["address"]) for member in status["members"]]
    assert seats == [("Ann", HOST), ("Bøb", HOST)]
    assert re.search(rf"(?m)^2 +{HOST} .* Bøb$", site.command("status")[1])
    assert f"http://{HOST}:{server.port}/#code=" in site.command("status")[1]
    (found,) = Search([(HOST, server.port)], seconds=0.6).wait()
    assert found.listing[2:] == ("attic", 2, 1, True)

    assert site.command("say", "pizza", "is here")[0] == 0
    site.hears(ann, "pizza is here")
    assert site.command("say", "a" * 201)[0] == 1
    assert site.command("kick", 9)[0] == 1
    assert site.command("kick", "BØB") == (0, "Kicked Bøb.\n")
    site.until(lambda: bob.failure)
    assert ann.status is Status.CONNECTED

    assert site.command("ban", 1) == (0, f"Banned {HOST} and kicked Ann.\n")
    site.until(lambda: ann.failure)
    assert "banned" in ann.failure.text
    server.kill()
    output, log = server.communicate()
    assert "kicked member=2" in log and "wakka" not in output + log

    server = site.start()
    assert "banned" in site.join(server, "Ann").failure.text
    assert site.command("unban", HOST)[0] == 0
    assert site.join(server, "Ann").own_players


def test_a_ban_takes_effect_even_when_it_cannot_be_saved(site):
    server = site.start()
    ann = site.join(server, "Ann")
    (site.folder / "bans.json").mkdir()
    status, output = site.command("ban", "Ann")
    assert status == 1 and "kicked Ann" in output and "not outlast a restart" in output
    site.until(lambda: ann.failure)
    assert "banned" in site.join(server, "Ann").failure.text
    assert site.command("ban") == (0, f"{HOST}\n")
    (site.folder / "bans.json").rmdir()
    assert site.command("unban", HOST)[0] == 0
    assert site.join(server, "Ann").own_players


@posix_only
def test_sigterm_saves_the_game_under_way_and_players_return_with_the_server(site):
    server = site.start()
    ann = site.join(server, "Ann")
    site.until(lambda: ann.state.score)
    server.terminate()
    site.hears(ann, "The server has stopped")
    assert server.wait(5) == 0
    (score,) = json.loads(site.command("scores", "--json")[1])
    assert score["name"] == "Ann" and score["points"] >= ann.state.score
    assert (site.folder / "replays" / "kept" / score["replay"]).stat().st_size

    again = site.start("--port", server.port)
    assert again.fingerprint == server.fingerprint
    site.until(lambda: ann.reconnects and ann.high_scores)
    assert ann.high_scores[0].points == score["points"]


@posix_only
def test_json_logs_are_all_json_and_ctrl_c_twice_is_a_clean_stop(site):
    server = site.spawn("--log-format", "json")
    started = json.loads(server.stderr.readline())
    assert started["addresses"] == f"{HOST}:{started['port']}"

    second = site.spawn("--port", started["port"])
    assert second.wait() == 1
    (complaint,) = second.stderr.read().splitlines()
    assert f"port {started['port']} is in use" in complaint

    server.send_signal(signal.SIGINT)
    server.send_signal(signal.SIGINT)
    output, log = server.communicate(timeout=5)
    events = [json.loads(line)["event"] for line in log.splitlines()]
    assert (server.returncode, output, events) == (0, "", ["stopped"])


def test_children_share_a_folder_report_its_damage_and_end_with_their_pipe(site):
    (site.folder / "scores.db").write_bytes(b"junk" * 99)
    children = [site.spawn("--child") for _ in range(2)]
    for child in children:
        print(
            json.dumps({"password": "sécret", "host_key": b"key".hex()}),
            file=child.stdin,
            flush=True,
        )
    replies = [json.loads(child.stdout.readline()) for child in children]
    assert replies[0]["fingerprint"] == replies[1]["fingerprint"]
    assert "damaged" in str([reply["notices"] for reply in replies])
    for child, reply in zip(children, replies, strict=True):
        child.port, child.fingerprint = reply["port"], reply["fingerprint"]
        assert reply["addresses"] == [{"address": f"{HOST}:{child.port}", "lan_only": True}]
    assert site.join(children[0], "Eve").failure
    players = [site.join(child, "Ann", "sécret", host_key=b"key") for child in children]
    assert all(player.is_owner for player in players)

    assert "--port" in site.command("status")[1]
    assert site.command("status", "--port", children[1].port)[0] == 0
    assert site.command("ban", HOST) == (0, f"Banned {HOST} and kicked Ann, Ann.\n")
    site.until(lambda: all(player.failure for player in players))
    for child in children:
        child.stdin.close()
    assert [child.wait(5) for child in children] == [0, 0]


def test_a_child_that_cannot_start_tells_its_parent_why(site):
    child = site.spawn("--child", "--maze", "nowhere")
    output, _ = child.communicate('{"password": null}\n')
    assert child.returncode == 1 and "nowhere" in json.loads(output)["error"]
