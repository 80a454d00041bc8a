"""The page's files, as a browser asks for them."""

import gzip
import io
import random
import re
import zipfile
from contextlib import closing
from functools import cache

import pytest
from pytest_twisted import ensureDeferred

from pacnet_server.net.web import bundle, runtime, site
from tests.e2e.rig import until
from tests.e2e.web_client import RawPeer, fetch

WASM = random.Random(1).randbytes(3 << 20)


@pytest.fixture(scope="module")
def load_bundle(tmp_path_factory):
    """With a made-up runtime."""
    folder = tmp_path_factory.mktemp("runtime")
    for name in runtime.FILES:
        data = WASM if name.endswith(".wasm") else name.encode()
        (folder / f"{name}.gz").write_bytes(gzip.compress(data, 0))
    return cache(lambda: bundle.load_bundle(folder))


@pytest.fixture
def server(rig, load_bundle, monkeypatch):
    monkeypatch.setattr(site, "load_bundle", load_bundle)
    return rig.server(name='<b>"Zoë" {{build}}')


def wasm_request(load_bundle):
    url = f"/{load_bundle().runtime_url}pyodide.asm.wasm"
    return f"GET {url} HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: gzip\r\n\r\n".encode()


@ensureDeferred
async def test_the_page_is_fresh_and_strict_and_all_that_it_names_is_kept_for_good(server):
    page = await fetch(server.address, "/?from=chat")
    text, policy = page.body.decode(), page.headers["Content-Security-Policy"]
    assert page.headers["Cache-Control"] == "no-cache"
    assert "&lt;b&gt;&quot;Zoë&quot; {{build}}" in text and "<b>" not in text
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert not re.search(r"'unsafe-|https?:|\*", policy)

    build, folder = re.search(r'data-build="(.*?)" data-runtime="(.*?)"', text).groups()
    named = re.findall(r'(?:src|href)="(.*?)"', text)
    assert len(named) >= 2
    for url in [*named, f"{build}/game.zip", *(folder + name for name in runtime.FILES)]:
        packed = await fetch(server.address, f"/{url}", Accept_Encoding="br, gzip")
        plain = await fetch(server.address, f"/{url}", Accept_Encoding="gzip;q=0")
        assert (packed.status, packed.headers["Content-Encoding"]) == (200, "gzip")
        assert "immutable" in packed.headers["Cache-Control"]
        assert gzip.decompress(packed.body) == plain.body != b""
    wasm = await fetch(server.address, f"/{folder}pyodide.asm.wasm", "HEAD")
    assert (wasm.headers["Content-Type"], wasm.body) == ("application/wasm", b"")
    assert int(wasm.headers["Content-Length"]) == len(WASM)


def test_the_archive_holds_the_game_and_nothing_of_the_server_or_the_desktop(load_bundle):
    loaded = load_bundle()
    packed = loaded.assets[f"/{loaded.build}/game.zip"].gzipped
    names = zipfile.ZipFile(io.BytesIO(gzip.decompress(packed))).namelist()
    assert {"pacnet_shared/rules/play.py", "pacnet_shared/mazes/files/classic.txt"} < set(names)
    assert not [name for name in names if re.search(r"server/|desktop/|\.so$|__pycache__", name)]


def test_with_no_runtime_the_page_uses_the_cdn_under_another_name(load_bundle, tmp_path):
    without = bundle.load_bundle(tmp_path)
    assert without.runtime_url == runtime.CDN and without.build != load_bundle().build


@ensureDeferred
async def test_no_request_names_a_file_outside_the_bundle(server, load_bundle):
    build, folder = load_bundle().build, load_bundle().runtime_url
    for path in (
        f"/{build}/../main.py",
        f"/{build}/%2e%2e/main.py",
        f"/{build}/..\\main.py",
        f"/{build}/",
        f"/{folder}pyodide.mjs.gz",
        f"/{folder}../../../../../pyproject.toml",
        "/0123456789abcdef/main.js",
        f"/{bundle.__file__.replace(' ', '%20').encode('ascii', 'ignore').decode()}",
    ):
        assert (await fetch(server.address, path)).status == 404


@ensureDeferred
async def test_requests_on_one_connection_are_answered_in_turn(server):
    request = b"%s / HTTP/1.1\r\nHost: localhost\r\n\r\n"
    with closing(RawPeer(server.address, request % b"GET" + request % b"HEAD")) as peer:
        await until(lambda: peer.had.count(b"HTTP/1.1 200") == 2)
        peer.socket.sendall(request % b"GET")
        await until(lambda: peer.had.count(b"</html>") == 2)
        assert peer.had.count(b"HTTP/1.1 200") == 3 and not peer.is_closed


@ensureDeferred
async def test_a_download_that_is_not_read_is_given_up(server, load_bundle, monkeypatch):
    monkeypatch.setattr(site, "STALL_S", 0.2)
    with closing(RawPeer(server.address, wasm_request(load_bundle) * 10)) as peer:
        await until(lambda: len(server.web.waiting))
        await until(lambda: not len(server.web.waiting), 5)
        await until(lambda: peer.is_closed)
        assert 0 < len(peer.had) < 10 * len(WASM)


@ensureDeferred
async def test_an_address_can_download_only_so_much(server, load_bundle, monkeypatch):
    monkeypatch.setattr(site, "BURST_BYTES", 2.5 * len(WASM))
    monkeypatch.setattr(site, "BYTES_PER_S", 1)
    with closing(RawPeer(server.address, wasm_request(load_bundle) * 10)) as peer:
        await until(lambda: peer.is_closed)
        assert re.findall(rb"HTTP/1\.1 (\d+) ", peer.had) == [b"200", b"200", b"429"]


@ensureDeferred
async def test_a_damaged_install_is_reported_and_tried_again(server, load_bundle, monkeypatch):
    def missing():
        raise FileNotFoundError("index.html")

    monkeypatch.setattr(site, "load_bundle", missing)
    assert (await fetch(server.address, "/")).status == 500
    monkeypatch.setattr(site, "load_bundle", load_bundle)
    assert (await fetch(server.address, "/")).status == 200
