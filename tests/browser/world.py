"""Servers, proxies and players that a test or a benchmark starts, and that end with it."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack

from pacnet_client.online.address import Address
from pacnet_client.online.session import Session
from pacnet_shared.protocol.messages import AddPlayer
from tests.browser.line import Line
from tests.browser.rig import DESKTOP, Tab, until
from tests.e2e.caddy import Caddy
from tests.e2e.proxy import HOST
from tests.e2e.rig import Client, ServerProcess

_FEW_FRAMES = """{
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (draw) => setTimeout(() => request(draw), 70);
}"""


class Server(ServerProcess):
    def __init__(self, folder, *flags, **options):
        super().__init__(folder, *flags, **options)
        self.folder = folder
        self.port = until(self.events)[0]["port"]
        self.url = f"http://{HOST}:{self.port}/"

    def command(self, *words):
        command = [sys.executable, "-m", "pacnet_server", *words, "--data-dir", str(self.folder)]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    def status(self):
        return json.loads(self.command("status", "--json"))

    def end(self):
        self._process.terminate()
        self._process.wait()
        assert [each for each in self.events() if each["level"].lower() == "error"] == []


class World(ExitStack):
    """With no graphics card, frames are most of what a test costs. `few_frames` saves on them."""

    def __init__(self, browser, folder, few_frames=False):
        super().__init__()
        self._few_frames = few_frames
        self._browser, self._folder = browser, folder
        self._desktops = []

    def server(self, *flags, **options):
        server = Server(self._folder / "server", *flags, **options)
        self.callback(server.end)
        return server

    def caddy(self, server):
        """Returns the port on which it takes HTTPS."""
        caddy = Caddy(self._folder / "caddy", server.port)
        self.callback(caddy.close)
        until(caddy.is_ready)
        return caddy.port

    def line(self, port, source=HOST, **speed):
        line = Line(port, source, **speed)
        self.callback(line.close)
        return line

    def device(self, **options):
        """A browser with no history, and its own storage and cache."""
        context = self._browser.new_context(**DESKTOP | options, ignore_https_errors=True)
        self.callback(context.close)
        if self._few_frames:
            context.add_init_script(_FEW_FRAMES)
        return context

    def visit(self, url, **options):
        return Tab(self.device(**options)).open(url)

    def desktop(self, server, name, wish, password=None):
        """It plays whenever `until` is waiting."""
        session = Session(name, password)
        session.enter_room(None, [AddPlayer(name, wish)])
        self._desktops.append(Client(Address(HOST, server.port), session))
        self.callback(self._desktops[-1].close)
        self.until(lambda: session.own_players)
        return self._desktops[-1]

    def bot(self, server):
        """Takes Pac-Man's seat."""
        words = ["bot", f"{HOST}:{server.port}", "--as", "pacman"]
        home = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self._folder / "bot"))
        command = [sys.executable, "-m", "pacnet_client", *words]
        quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
        bot = subprocess.Popen(command, env=os.environ | home, **quiet)
        self.callback(bot.wait)
        self.callback(bot.kill)
        until(lambda: server.status()["members"])

    def until(self, condition):
        return until(condition, lambda: [each.turn() for each in self._desktops])
