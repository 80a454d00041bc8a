"""A server with no runtime, a server that is upgraded, and what must not end in a black screen."""

import gzip
from pathlib import PurePosixPath

import pytest

from pacnet_server.net.web import bundle, runtime
from pacnet_shared.rules.seats import PACMAN
from tests.browser.rig import Tab, prepare_runtime, uncompiled_modules, until
from tests.e2e.rig import quiet_port

NO_RUNTIME = (
    "import pacnet_server.net.web.bundle as b, pathlib; b.runtime.FOLDER = pathlib.Path('none')"
)
NEW_RELEASE = """
import pacnet_server.net.web.bundle as b
sources = list(b._sources())
b._sources = lambda: [*sources, ("pacnet_client/added.py", b"")]
"""


def message_of(tab):
    text = until(tab.page.get_by_role("alert", include_hidden=True).inner_text)
    assert tab.page.get_by_role("alert").is_visible()
    assert tab.page.get_by_role("button", name="Try again").is_visible()
    return text


def test_a_server_without_the_runtime_sends_the_page_to_the_cdn(world):
    folder, asked = prepare_runtime(), []

    def answer_as_the_cdn(route):
        name = route.request.url.removeprefix(runtime.CDN)
        asked.append(name)
        route.fulfill(
            body=gzip.decompress((folder / f"{name}.gz").read_bytes()),
            content_type=bundle._CONTENT_TYPES[PurePosixPath(name).suffix],
            headers={"Access-Control-Allow-Origin": "*"},
        )

    device = world.device()
    device.route(f"{runtime.CDN}*", answer_as_the_cdn)
    tab = Tab(device).open(f"{world.server(prelude=NO_RUNTIME).url}#name=Ann")
    until(lambda: tab.seat == PACMAN and tab.ask("checks()"))
    assert sorted(asked) == sorted(runtime.FILES)


def test_bytecode_is_judged_by_its_sources_and_not_by_their_times(chromium, monkeypatch):
    monkeypatch.setattr(runtime, "_is_stale", lambda *_: True)
    monkeypatch.setattr(runtime, "_precompile", lambda *_: pytest.fail("it was compiled again"))
    bytecode = prepare_runtime() / runtime.BYTECODE
    edited = [
        (name, source + b"#" * name.endswith("/sight.py")) for name, source in bundle._sources()
    ]
    monkeypatch.setattr(bundle, "_sources", lambda: edited)
    assert sorted(uncompiled_modules(bytecode)) == [
        "pacnet_client/render/sight.py",
        "pacnet_shared/rules/sight.py",
    ]


def test_a_runtime_that_will_not_load_gives_a_message(world):
    url = world.server().url
    for pattern, answer in (
        ("**/*.wasm", lambda route: route.abort()),
        ("**/*.wasm", lambda route: route.fulfill(body="no", content_type="application/wasm")),
        ("**/pyodide.mjs", lambda route: route.abort()),
        ("**/game.zip", lambda route: route.fulfill(status=404)),
    ):
        device = world.device()
        device.route(pattern, answer)
        assert "could not be loaded" in message_of(Tab(device).open(url))
        device.close()


def test_a_python_error_gives_a_message_and_the_seat_is_kept(world):
    tab = world.visit(f"{world.server().url}#name=Ann")
    player = until(lambda: tab.ask("session() and session().own_players"))
    tab.run("app.top.update = lambda now_s: 1 / 0")
    assert "has stopped" in message_of(tab)
    assert "ZeroDivisionError" in tab.page.locator("#details").inner_text()
    tab.errors.clear()
    with tab.page.expect_navigation(wait_until="domcontentloaded"):
        tab.page.get_by_role("button", name="Try again").click()
    until(lambda: tab.seat == PACMAN)
    assert tab.ask("session().own_players") == player


def test_a_faulty_link_is_explained_and_an_upgrade_reloads_the_page(world):
    port = quiet_port()
    old = world.server(port=port)
    tab = world.visit(f"{old.url}#name=Ann&as=mario")
    until(lambda: tab.scene == "Dialog")
    assert "'mario' is not a seat" in tab.ask("app.top.message")

    with tab.page.expect_event("domcontentloaded"):
        tab.page.evaluate("location.hash = 'name=Ann&room=Yard'")
    until(lambda: tab.seat == PACMAN)
    build = tab.page.get_attribute("html", "data-build")
    with tab.page.expect_event("domcontentloaded"):
        old.end()
        world.server(port=port, prelude=NEW_RELEASE)
    assert tab.page.get_attribute("html", "data-build") != build
    until(lambda: tab.seat == PACMAN)
    assert tab.ask("session().name, session().room") == ["Ann", "Yard"]
