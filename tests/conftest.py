"""What holds for every test: nothing fails unseen, and the user's own files are out of reach."""

import logging
import os
import uuid

import pytest
from twisted.logger import LogLevel, eventAsText, globalLogPublisher

# What platformdirs reads on Linux and macOS, and on Windows.
_FOLDER_VARIABLES = (
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "XDG_STATE_HOME",
    "XDG_CACHE_HOME",
    "WIN_PD_OVERRIDE_APPDATA",
    "WIN_PD_OVERRIDE_LOCAL_APPDATA",
)


def _move_home(patch, tmp_path_factory):
    home = tmp_path_factory.getbasetemp() / f"home-{uuid.uuid4().hex[:8]}"
    for name in _FOLDER_VARIABLES:
        patch.setenv(name, str(home / name.lower()))


@pytest.fixture(scope="session", autouse=True)
def _away_from_home(tmp_path_factory):
    """For fixtures that outlive a test. Child processes inherit this too."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [each for each in os.environ if each.startswith("PACNET_")]:
            patch.delenv(name)
        # run.py sets it for pytest's own sake. Our programs must cope without.
        patch.delenv("PYTHONIOENCODING", raising=False)
        _move_home(patch, tmp_path_factory)
        yield


@pytest.fixture(autouse=True)
def _new_home(monkeypatch, tmp_path_factory):
    _move_home(monkeypatch, tmp_path_factory)


class Faults(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self._seen = []

    def emit(self, record):
        self._seen.append(self.format(record))

    def observe(self, event):
        if event["log_level"] in (LogLevel.error, LogLevel.critical):
            self._seen.append(eventAsText(event))

    def take(self):
        """The faults so far, which then no longer fail the test."""
        seen, self._seen = self._seen, []
        return seen


@pytest.fixture(autouse=True)
def faults(request):
    """A reactor logs an exception and carries on, and so does the hub. Here that fails the test.

    A test that expects one takes it from this fixture, or asks for `caplog` and reads it there.
    """
    caught = Faults()
    names = () if "caplog" in request.fixturenames else ("shared", "server", "client")
    loggers = [logging.getLogger(f"pacnet_{name}") for name in names]
    globalLogPublisher.addObserver(caught.observe)
    for logger in loggers:
        logger.addHandler(caught)
    yield caught
    globalLogPublisher.removeObserver(caught.observe)
    for logger in loggers:
        logger.removeHandler(caught)
    if unexpected := caught.take():
        pytest.fail("\n".join(["Logged during the test:", *unexpected]), pytrace=False)
