"""Bans and the certificate: what a server keeps between runs, besides scores."""

import hashlib
import ssl
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from pacnet_server.storage.bans import Bans, as_banned
from pacnet_server.storage.certificate import load_identity
from pacnet_shared.errors import PacnetError


def test_a_ban_outlives_the_server_until_it_is_lifted(tmp_path):
    Bans(tmp_path).add("192.0.2.1")
    bans = Bans(tmp_path)
    assert bans.holds("192.0.2.1") and bans.holds("::ffff:192.0.2.1")
    assert not bans.holds("192.0.2.2") and not bans.holds("::ffff:192.0.2.2")
    bans.remove("192.0.2.1")
    assert not bans.holds("192.0.2.1") and not Bans(tmp_path).holds("192.0.2.1")


def test_an_ipv6_ban_covers_its_64(tmp_path):
    bans = Bans(tmp_path)
    bans.add("2001:db8:0:1::5")
    assert bans.holds("2001:db8:0:1:ffff::9%eth0") and not bans.holds("2001:db8:0:2::5")
    assert bans.listed == {as_banned("2001:db8:0:1::/64")} == {"2001:db8:0:1::/64"}
    assert as_banned("Blinky") is as_banned("7") is None


def test_servers_on_one_folder_keep_each_others_bans(tmp_path):
    one, other = Bans(tmp_path), Bans(tmp_path)
    one.add("192.0.2.1")
    other.add("192.0.2.2")
    assert Bans(tmp_path).listed == {"192.0.2.1", "192.0.2.2"}


@pytest.mark.parametrize("text", ["", "[]", '{"version": 1, "banned": [3]}', '{"version": 2}'])
def test_unreadable_bans_are_not_taken_for_none(tmp_path, text):
    (tmp_path / "bans.json").write_text(text)
    with pytest.raises(PacnetError, match=r"bans\.json is (damaged|from a newer)"):
        Bans(tmp_path)


def test_servers_that_start_together_agree_on_one_lasting_identity(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        prints = {identity.fingerprint for identity in pool.map(load_identity, [tmp_path] * 8)}
    certificate = (tmp_path / "identity" / "server.pem").read_text().split("-----BEGIN PRIV")[0]
    assert prints == {hashlib.sha256(ssl.PEM_cert_to_DER_cert(certificate)).hexdigest()}
    assert prints == {load_identity(tmp_path).fingerprint}
    assert [path.name for path in tmp_path.iterdir()] == ["identity"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_the_key_is_private_even_after_a_careless_restore(tmp_path):
    key = tmp_path / "data" / "identity" / "server.pem"
    load_identity(tmp_path / "data")
    assert [path.stat().st_mode & 0o77 for path in (key, key.parent, key.parents[2])] == [0, 0, 0]
    key.chmod(0o644)
    load_identity(tmp_path / "data")
    assert key.stat().st_mode & 0o77 == 0


def test_a_damaged_key_is_reported_and_kept(tmp_path):
    load_identity(tmp_path)
    key = tmp_path / "identity" / "server.pem"
    half = key.read_bytes()[:-100]
    key.write_bytes(half)
    with pytest.raises(PacnetError, match="damaged"):
        load_identity(tmp_path)
    assert key.read_bytes() == half


def test_a_key_that_cannot_be_made_is_reported_with_its_cause(tmp_path, monkeypatch):
    (tmp_path / "cryptography.py").write_text("raise ImportError('DLL load failed')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(PacnetError, match=r"cannot make .*DLL load failed"):
        load_identity(tmp_path / "data")
    assert list((tmp_path / "data").iterdir()) == []
