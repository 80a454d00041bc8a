"""Runs a command until it ends, or until standard input closes.

The server holds the other end of that pipe, and the system closes it however the server ends, so
even `kill -9` leaves no tunnel open. Windows and macOS have no simpler way to tie two processes.
"""

import os
import signal
import subprocess
import sys
import threading


def main(command: list[str]) -> int:
    try:
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    except OSError as error:
        print(f"{command[0]} cannot be run: {error.strerror}")
        return 1

    def kill_when_orphaned() -> None:
        while os.read(sys.stdin.fileno(), 1024):
            pass
        # Asked politely, cloudflared would linger for half a minute.
        child.kill()

    signal.signal(signal.SIGTERM, lambda *_: child.kill())
    threading.Thread(target=kill_when_orphaned, daemon=True).start()
    return child.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
