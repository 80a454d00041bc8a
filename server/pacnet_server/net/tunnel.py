"""Invite over the internet: a Cloudflare quick tunnel, kept open by `cloudflared`."""

import os
import re
import shutil
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, Final

from pacnet_shared.errors import PacnetError
from pacnet_shared.links import (
    TUNNEL_FAILED,
    TUNNEL_OFF,
    TUNNEL_OPEN,
    TUNNEL_OPENING,
    Site,
    parse_site,
)
from pacnet_shared.text import clean_text

PATIENCE_S: Final = 45
# Its errors name https://api.trycloudflare.com, which is no tunnel.
_LINK: Final = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com(:\d{1,5})?")
_CONNECTED: Final = "Registered tunnel connection"
_LOG_PREFIX: Final = re.compile(r"\S+ (DBG|INF|WRN|ERR|FTL) ")
_COMPLAINT_CHARS: Final = 90
_HOW_TO_INSTALL: Final = {
    "win32": "with 'winget install Cloudflare.cloudflared', restart pacnet",
    "darwin": "with 'brew install cloudflared'",
}


def find_cloudflared() -> str:
    path = shutil.which("cloudflared")
    if path is None:
        how = _HOW_TO_INSTALL.get(sys.platform, "from pkg.cloudflare.com")
        raise PacnetError(
            f"Inviting over the internet needs cloudflared. Install it {how}, and try again."
        )
    return path


class Tunnel:
    """`changed` is called whenever it has opened or failed, with whether it was open before.

    cloudflared is pointed at a loopback port of its own, `socket`. Whatever arrives there has come
    through the tunnel, and no header can make it pass for a neighbour.
    """

    def __init__(self, reactor: Any, changed: Callable[[bool], None]) -> None:
        self.state = TUNNEL_OFF
        # While it is open.
        self.site: Site | None = None
        # Once it has failed: the cause, and what to do.
        self.problem = ""
        self.socket = socket.create_server(("127.0.0.1", 0))
        self.socket.setblocking(False)
        self._reactor = reactor
        self._changed = changed
        self._guard: subprocess.Popen[bytes] | None = None
        self._timer: Any = None
        self._complaint = ""
        self._is_connected = False

    def open(self) -> None:
        if self._guard is not None:
            return
        try:
            self._guard = self._start(find_cloudflared())
        except (PacnetError, OSError) as error:
            self._fail(str(error))
            return
        self.state, self.problem, self._complaint, self._is_connected = (
            TUNNEL_OPENING,
            "",
            "",
            False,
        )
        self._timer = self._reactor.callLater(PATIENCE_S, self._check_progress)
        # Windows cannot poll a pipe, so a thread reads it.
        threading.Thread(target=self._read_log, args=(self._guard,), daemon=True).start()

    def close(self) -> None:
        guard, self._guard = self._guard, None
        self.state, self.site, self.problem = TUNNEL_OFF, None, ""
        if self._timer is not None and self._timer.active():
            self._timer.cancel()
        if guard is not None and guard.stdin is not None:
            guard.stdin.close()

    def _start(self, program: str) -> subprocess.Popen[bytes]:
        # The user's own cloudflared settings would win over --url, and publish whatever they name.
        environment = {k: v for k, v in os.environ.items() if not k.startswith("TUNNEL_")}
        url = f"http://127.0.0.1:{self.socket.getsockname()[1]}"
        command = [program, "tunnel", "--url", url, "--no-autoupdate", "--config="]
        return subprocess.Popen(
            [sys.executable, "-I", "-S", Path(__file__).with_name("tunnel_guard.py"), *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=environment,
            # Ctrl+C is for the server, which closes the tunnel when it has said its goodbyes.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def _read_log(self, guard: subprocess.Popen[bytes]) -> None:
        assert guard.stdout is not None
        with guard.stdout:
            for line in guard.stdout:
                self._reactor.callFromThread(self._heard, guard, line.decode(errors="replace"))
        guard.wait()
        self._reactor.callFromThread(self._ended, guard)

    def _heard(self, guard: subprocess.Popen[bytes], line: str) -> None:
        if guard is not self._guard:
            return
        prefix = _LOG_PREFIX.match(line)
        if _CONNECTED in line:
            self._is_connected, self._complaint = True, ""
        elif self.site is None and (link := _LINK.search(line)):
            self.state, self.site, self._complaint = TUNNEL_OPEN, parse_site(link[0]), ""
            self._changed(False)
        elif line.strip() and (prefix is None or prefix[1] in ("ERR", "FTL")):
            self._complaint = clean_text(line[prefix.end() if prefix else 0 :], _COMPLAINT_CHARS)

    def _ended(self, guard: subprocess.Popen[bytes]) -> None:
        if guard is self._guard:
            self._give_up("stopped" if self.site else "could not open a tunnel")

    def _check_progress(self) -> None:
        """It is given its link first, and only then finds out whether a firewall is in the way."""
        if self.site is None or (self._complaint and not self._is_connected):
            self._give_up("could not reach Cloudflare")

    def _give_up(self, what: str) -> None:
        why = f" ({self._complaint})" if self._complaint else ""
        self._fail(f"cloudflared {what}{why}. Check your connection, then share again.")

    def _fail(self, problem: str) -> None:
        was_open = self.site is not None
        self.close()
        self.state, self.problem = TUNNEL_FAILED, problem
        self._changed(was_open)
