"""`pacnet replay FILE [--verify]`"""

import argparse
import sys
import time
from pathlib import Path
from typing import Final

from pacnet_shared.disk.reading import open_replay
from pacnet_shared.errors import PacnetError
from pacnet_shared.replay.reader import Replay
from pacnet_shared.replay.verify import clock_text, verify

_PROGRESS_EVERY_S: Final = 1.0


def run(args: argparse.Namespace) -> int:
    replay = open_replay(args.file)
    if args.verify:
        _verify(args.file, replay)
        return 0
    # Here, so that verifying needs no pygame.
    from pacnet_client.desktop.platform import run_window
    from pacnet_client.scenes.playback.viewer import ViewerScene

    return run_window(lambda app: [ViewerScene(app, replay)])


def _verify(path: Path, replay: Replay) -> None:
    contents = replay.contents
    due_s = time.monotonic() + _PROGRESS_EVERY_S

    def show_progress(position: int) -> None:
        nonlocal due_s
        if time.monotonic() >= due_s:
            due_s = time.monotonic() + _PROGRESS_EVERY_S
            line = f"checked {clock_text(position)} of {clock_text(contents.ticks)}"
            print(line, end="\r" if sys.stderr.isatty() else "\n", file=sys.stderr, flush=True)

    try:
        last, catches, gaps = verify(replay, show_progress)
    except PacnetError as error:
        raise PacnetError(f"{path}: {error}") from None
    print(
        f"verified: score {last.score}, catches {len(catches)}, last tick {last.tick}, "
        f"level {last.level} ({clock_text(contents.ticks)}, {contents.ending.value})"
    )
    names = contents.names_at(contents.ticks)
    # A name must not fail on a console that lacks its letters.
    encoding = sys.stdout.encoding
    for player in sorted(last.players, key=lambda player: -player.score):
        name = names.get(player.id, f"Player {player.id}").encode(encoding, "replace")
        print(f"{player.score:>9}  {name.decode(encoding)}")
    if gaps:
        print(f"gaps: {gaps}; play that the recorder did not see is taken on trust")
