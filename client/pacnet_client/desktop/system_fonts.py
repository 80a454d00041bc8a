"""This computer's fonts, looked for when a name or a line of chat first needs one."""

import json
import logging
import subprocess
import sys
import threading
from bisect import bisect_right
from collections.abc import Sequence
from pathlib import Path
from typing import Final

from pacnet_client.render.faces import Face

_SURVEY_S: Final = 120

log = logging.getLogger(__name__)


class SystemFonts:
    """Reading hundreds of fonts is left to another process: a thread would stall our frames."""

    def __init__(self, folders: Sequence[Path] = (), patient: bool = False) -> None:
        """With no `folders`, the system's. If `patient`, as for a clip, `face` waits."""
        self.revision = 0
        self._patient = patient
        self._asker = threading.Thread(target=self._ask, args=[folders], daemon=True)
        # The code points at which the face changes, and the face from each of them on.
        self._spans: tuple[list[int], list[Face | None]] = [0], [None]

    def face(self, char: str) -> Face | None:
        if self._asker.ident is None:
            self._asker.start()
        if self._patient:
            self._asker.join()
        starts, faces = self._spans
        return faces[bisect_right(starts, ord(char)) - 1]

    def _ask(self, folders: Sequence[Path]) -> None:
        command = [sys.executable, "-P", "-m", "pacnet_client.desktop.font_survey"]
        try:
            done = subprocess.run(
                [*command, *map(str, folders)],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                check=True,
                timeout=_SURVEY_S,
            )
            found = json.loads(done.stdout.splitlines()[-1])
        except (OSError, subprocess.SubprocessError) as error:
            log.warning("No fonts were found, so some letters will show as numbers: %s", error)
            return
        faces = [Face(*each) for each in found["faces"]]
        self._spans = found["starts"], [None if n is None else faces[n] for n in found["choices"]]
        self.revision += 1
