"""Servers, proxies and players that a test or a benchmark starts, and that end with it."""

import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack

from pacnet_client.online.address import Address
from pacnet_client.online.session import Session
from pacnet_shared.protocol.messages import AddPlayer
from tests.browser.line import Line
from tests.browser.rig import DESKTOP, Tab, until
from tests.e2e.proxy import HOST
from tests.e2e.rig import Client, ServerProcess, quiet_port

# Caddy makes its own certificate, and keeps it out of the computer's trust store.
_CADDYFILE = """{{
    admin off
    auto_https disable_redirects
    skip_install_trust
    default_sni {host}
    servers {{
        protocols h1 h2
    }}
}}
https://{host}:{port} {{
    bind {host}
    tls internal
    reverse_proxy {host}:{upstream}
}}
"""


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
    def __init__(self, browser, folder):
        super().__init__()
        self._browser, self._folder = browser, folder
        self._desktops = []

    def server(self, *flags, **options):
        server = Server(self._folder / "server", *flags, **options)
        self.callback(server.end)
        return server

    def caddy(self, server):
        """Returns the port on which it takes HTTPS."""
        port, home = quiet_port(), self._folder / "caddy"
        home.mkdir()
        (home / "Caddyfile").write_text(
            _CADDYFILE.format(host=HOST, port=port, upstream=server.port), "utf-8"
        )
        folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(home))
        log = self.enter_context((home / "log").open("wb"))
        caddy = subprocess.Popen(["caddy", "run"], cwd=home, env=os.environ | folders, stderr=log)
        self.callback(caddy.wait)
        self.callback(caddy.kill)
        until(lambda: b"certificate obtained" in (home / "log").read_bytes() and _is_open(port))
        return port

    def line(self, port, source=HOST):
        line = Line(port, source)
        self.callback(line.close)
        return line

    def device(self, **options):
        """A browser with no history, and its own storage and cache."""
        context = self._browser.new_context(**DESKTOP | options, ignore_https_errors=True)
        self.callback(context.close)
        return context

    def visit(self, url, **options):
        return Tab(self.device(**options)).open(url)

    def desktop(self, server, name, wish, password=None):
        """It plays whenever `until` is waiting."""
        session = Session(name, password)
        session.enter_room(None, [AddPlayer(name, wish)])
        self._desktops.append(Client(Address(HOST, server.port), session))
        self.callback(self._desktops[-1].close)
        return self._desktops[-1]

    def until(self, condition):
        return until(condition, lambda: [each.turn() for each in self._desktops])


def _is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
