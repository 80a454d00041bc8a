"""Running `pacnet` itself against a test's server."""

import os
import subprocess
import sys

from tests.e2e.rig import until


def starter(command):
    """The body of a fixture: yields a function that starts `pacnet COMMAND`, then ends them all."""
    started = []

    def start(server, *words, **environ):
        line = [sys.executable, "-m", "pacnet_client", command, str(server.address), *words]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        started.append(subprocess.Popen(line, env=os.environ | environ, text=True, **pipes))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


async def ending(process):
    """Its exit status, output and errors."""
    await until(lambda: process.poll() is not None, 60)
    return process.returncode, *process.communicate()
