"""Real Caddy on loopback, set up by the project's own Caddyfile."""

import os
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from tests.e2e.proxy import HOST
from tests.e2e.rig import quiet_port

needs_caddy = pytest.mark.skipif(not shutil.which("caddy"), reason="Caddy is not installed")

# For an IP address Caddy is its own authority, and this keeps it out of the computer's trust store.
_OPTIONS = f"""{{
    admin off
    auto_https disable_redirects
    skip_install_trust
    default_bind {HOST}
    default_sni {HOST}
    servers {{
        protocols h1 h2
    }}
}}
"""


class Caddy:
    def __init__(self, home, upstream_port, scheme="https"):
        self.port = quiet_port()
        self.url = f"{scheme}://{HOST}:{self.port}/"
        self.authority = home / "caddy/pki/authorities/local/root.crt"
        self._log = home / "log"
        home.mkdir()
        site = (Path(__file__).parents[2] / "deploy" / "Caddyfile").read_text("utf-8")
        (home / "Caddyfile").write_text(_OPTIONS + site, "utf-8")
        environment = os.environ | dict.fromkeys(
            ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(home)
        )
        environment |= {"PACNET_DOMAIN": self.url.rstrip("/"), "PACNET_PORT": str(upstream_port)}
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                ["caddy", "run"], cwd=home, env=environment, stderr=log
            )

    def is_ready(self):
        assert self._process.poll() is None, self._log.read_text("utf-8")
        with socket.socket() as probe:
            is_open = probe.connect_ex((HOST, self.port)) == 0
        has_certificate = b"certificate obtained" in self._log.read_bytes()
        return is_open and (has_certificate or self.url.startswith("http:"))

    def close(self):
        self._process.kill()
        self._process.wait()
