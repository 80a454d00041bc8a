import os

import pytest
from filelock import FileLock

from pacnet_server.net.web import runtime
from tests.browser import rig
from tests.browser.world import World


def missing(what):
    """`.ci/run` installs everything, so there a missing tool is a failure."""
    (pytest.fail if os.environ.get("BROWSER_TESTS") == "required" else pytest.skip)(what)


@pytest.fixture(scope="package")
def chromium(tmp_path_factory):
    if not rig.find_chromium():
        missing("Chromium is not installed")
    try:
        # One of pytest's workers does it for all.
        with FileLock(tmp_path_factory.getbasetemp().parent / "runtime.lock"):
            rig.prepare_runtime()
    except runtime.Unavailable as why:
        missing(f"Pyodide cannot be fetched, as {why}")
    # Its library need not load where there is no browser to drive.
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield rig.launch(playwright)


@pytest.fixture
def world(chromium, tmp_path):
    with World(chromium, tmp_path, few_frames=True) as made:
        yield made


@pytest.fixture(scope="module")
def module_world(chromium, tmp_path_factory):
    with World(chromium, tmp_path_factory.mktemp("world"), few_frames=True) as made:
        yield made
