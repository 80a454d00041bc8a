"""A stand-in for cloudflared, which logs as the real one does and opens no tunnel."""

import json
import os
import sys

HOST_NAME = "waka-waka-waka.trycloudflare.com"

_SCRIPT = """
import json, os, sys, time
folder = os.path.dirname(os.path.abspath(__file__))
facts = {"pid": os.getpid(), "arguments": sys.argv[1:], "environment": list(os.environ)}
with open(os.path.join(folder, "facts.part"), "w") as file:
    json.dump(facts, file)
os.replace(file.name, os.path.join(folder, "facts.json"))
with open(os.path.join(folder, "log")) as file:
    sys.stderr.write(file.read())
sys.stderr.flush()
while not os.path.exists(os.path.join(folder, "die")):
    time.sleep(0.02)
sys.exit(1)
"""
_AT = "2027-01-02T10:00:00Z"
ASKING = f"""{_AT} INF Thank you. See https://www.cloudflare.com/website-terms/ for the terms.
{_AT} INF Requesting new quick Tunnel on trycloudflare.com...
"""
GRANTED = f"{ASKING}{_AT} INF |  https://{HOST_NAME}          |\n"
CONNECTED = f"{GRANTED}{_AT} INF Registered tunnel connection connIndex=0 protocol=quic\n"
BLOCKED = f'{GRANTED}{_AT} ERR Failed to dial a quic connection error="timeout"\n'
OFFLINE = f'{ASKING}failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel"\n'


class Cloudflared:
    """It is the only one on `path`. It is a shell script, so not for Windows."""

    def __init__(self, folder, log=CONNECTED):
        self._folder = folder
        self.path = str(folder)
        folder.mkdir()
        (folder / "log").write_text(log)
        script = folder / "stand_in.py"
        script.write_text(_SCRIPT)
        program = folder / "cloudflared"
        program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -S "{script}" "$@"\n', "utf-8")
        program.chmod(0o700)

    @property
    def facts(self):
        path = self._folder / "facts.json"
        return json.loads(path.read_text()) if path.exists() else None

    @property
    def port(self):
        """The one that it was told to forward to."""
        arguments = self.facts["arguments"]
        return int(arguments[arguments.index("--url") + 1].rpartition(":")[2])

    def die(self):
        (self._folder / "die").touch()

    def is_running(self):
        try:
            os.kill(self.facts["pid"], 0)
        except ProcessLookupError:
            return False
        return True
