"""This computer's fonts, looked for when a name or a line of chat first needs one."""

import contextlib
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
from pacnet_shared.disk.writing import replace_file

_SURVEY_S: Final = 120

log = logging.getLogger(__name__)


class SystemFonts:
    """Reading hundreds of fonts is left to another process: a thread would stall our frames."""

    def __init__(
        self, saved: Path | None = None, folders: Sequence[Path] = (), patient: bool = False
    ) -> None:
        """The last run's survey, `saved` in a file, serves until this run's is done.

        With no `folders`, the system's. If `patient`, as for a clip, `face` waits for the survey.
        """
        self.revision = 0
        self._saved = saved
        self._folders = folders
        self._patient = patient
        self._finder = threading.Thread(target=self._find, daemon=True)
        # The code points at which the face changes, and the face from each of them on.
        self._spans: tuple[list[int], list[Face | None]] = [0], [None]

    def face(self, char: str) -> Face | None:
        if self._finder.ident is None:
            self._finder.start()
        if self._patient:
            self._finder.join()
        starts, faces = self._spans
        return faces[bisect_right(starts, ord(char)) - 1]

    def _find(self) -> None:
        last = b""
        if self._saved is not None:
            with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
                self._adopt(last := self._saved.read_bytes())
        try:
            found = self._survey()
        except (OSError, subprocess.SubprocessError) as error:
            log.warning("Fonts were not found, so some letters may show as numbers: %s", error)
            return
        if found != last:
            if self._saved is not None:
                with contextlib.suppress(OSError):
                    replace_file(self._saved, found)
            self._adopt(found)

    def _survey(self) -> bytes:
        program = [sys.executable, "-P", "-m", "pacnet_client.desktop.font_survey"]
        done = subprocess.run(
            [*program, *map(str, self._folders)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=True,
            timeout=_SURVEY_S,
        )
        # pygame may have printed its greeting first.
        return done.stdout.splitlines()[-1]

    def _adopt(self, survey: bytes) -> None:
        found = json.loads(survey)
        faces = [Face(*each) for each in found["faces"]]
        self._spans = found["starts"], [None if n is None else faces[n] for n in found["choices"]]
        self.revision += 1
