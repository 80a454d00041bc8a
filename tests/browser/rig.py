"""Real Chromium, which can reach nothing but this computer, and the page in its tabs."""

import fnmatch
import json
import os
import shutil
import time
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pacnet_client
import pacnet_shared
from pacnet_server.net.web import bundle, runtime
from tests.e2e.proxy import HOST

# For what takes a moment, on a machine that is busy with other tests.
PATIENCE_S = 40
DESKTOP = {"viewport": {"width": 640, "height": 480}}
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 3,
    "is_mobile": True,
    "has_touch": True,
}
_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}",
)

# A module is loaded once, so this finds the page's own Python.
_RUN_PYTHON = """async (code) => {
    const { loaded } = await import(`./${document.documentElement.dataset.build}/main.js`);
    const { pyodide, page } = await loaded;
    pyodide.globals.set("page", page);
    return pyodide.runPython(code);
}"""
_NAMES = """
import json
app = page.app
def session():
    return app.platform.connection and app.platform.connection.session
def actor():
    own = session() and session().state and session().own_players
    return session().state.driven_by(own[0]) if own else None
def checks():
    return session().game.follower.predictor.checks if session() and session().game else 0
"""


def find_chromium():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=_FLAGS)


def prepare_runtime():
    """Raises `runtime.Unavailable`."""
    client, shared = (Path(each.__file__).parent for each in (pacnet_client, pacnet_shared))
    folder = client / runtime.FOLDER
    if not runtime.served_files(folder) or uncompiled_modules(folder / runtime.BYTECODE):
        # `prepare` goes by the files' times, which an installer may have set in any order.
        (folder / runtime.BYTECODE).unlink(missing_ok=True)
        runtime.prepare(client, shared)
    return folder


def uncompiled_modules(bytecode):
    """Those of the page's that a server would send as source, for want of bytecode."""
    with ZipFile(BytesIO(bundle._game_archive(bytecode))) as game:
        ours = fnmatch.filter(game.namelist(), "pacnet_*.py")
    return [name for name in ours if not name.endswith("/precompile.py")]


def until(condition, meanwhile=lambda: None):
    """Returns what the condition gave."""
    deadline_s = time.perf_counter() + PATIENCE_S
    while not (result := condition()):
        assert time.perf_counter() < deadline_s, f"not reached in {PATIENCE_S} s"
        for _ in range(3):
            meanwhile()
            time.sleep(1 / 60)
    return result


class Tab:
    """`page` is Playwright's. Whatever goes wrong in it is added to `errors`."""

    def __init__(self, device, page=None):
        self.page = page or device.new_page()
        self.page.set_default_timeout(PATIENCE_S * 1000)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._logged)
        self._devtools = None

    def _logged(self, message):
        # A cut line is logged as an error too.
        if message.type == "error" and "net::ERR" not in message.text:
            self.errors += [] if message.text.startswith("WebSocket") else [message.text]

    def open(self, url):
        self.page.goto(url, wait_until="domcontentloaded")
        return self

    def run(self, code):
        return self.page.evaluate(_RUN_PYTHON, code)

    def ask(self, expression):
        """In the page's Python, where `_NAMES` are defined. Waits for the game to be loaded."""
        assert self.errors == []
        names = f"if 'app' not in globals(): exec({_NAMES!r})"
        return json.loads(self.run(f"{names}\njson.dumps(({expression}))"))

    def devtools(self, method, **parameters):
        self._devtools = self._devtools or self.page.context.new_cdp_session(self.page)
        return self._devtools.send(method, parameters)

    def touch(self, kind, *points):
        """`kind` is Start, Move or End, and `points` are the fingers that are then down."""
        fingers = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
        self.devtools("Input.dispatchTouchEvent", type=f"touch{kind}", touchPoints=fingers)

    @property
    def seat(self):
        return self.ask("actor() and actor().seat")

    @property
    def scene(self):
        return self.ask("type(app.top).__name__ if app.scenes else ''")

    def canvas_count(self):
        module = "import(`./${document.documentElement.dataset.build}/canvases.js`)"
        return self.page.evaluate(f"{module}.then((canvases) => canvases.canvasCount())")
