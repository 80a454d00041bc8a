import os
import random
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from pacnet_server.config import (
    ROOM_OPTIONS,
    SERVER_OPTIONS,
    Config,
    check_variable_names,
    load_config,
    locate_server,
    values_from_toml,
)
from pacnet_shared.errors import PacnetError

EXAMPLE = Path(__file__).parents[2] / "deploy" / "pacnet.toml"


def from_file(tmp_path, text, flags=(), **environ):
    path = tmp_path / "server.toml"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_config({"config": str(path), **dict(flags)}, environ)


def test_flags_beat_the_environment_which_beats_the_file(tmp_path):
    text = "port = 1\nlives = 1\nmax_rooms = 1"
    config = from_file(tmp_path, text, {"port": "3"}, PACNET_PORT="2", PACNET_LIVES="2")
    assert (config.port, config.settings.lives, config.max_rooms) == (3, 2, 1)


def test_the_example_file_states_the_defaults_and_mentions_every_option():
    assert load_config({}, {"PACNET_CONFIG": str(EXAMPLE)}) == Config()
    uncommented = re.sub(r"(?m)^# (\w+ = )", r"\1", EXAMPLE.read_text(encoding="utf-8"))
    names = {option.name for option in (*SERVER_OPTIONS, *ROOM_OPTIONS)}
    assert set(tomllib.loads(uncommented)) == names | {"password"}
    assert values_from_toml(uncommented.encode(), "example")["bind"] == "192.168.1.20"


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    text = "name = 'Zoë'\nmode = 'versus'\n"
    saved = text.replace("\n", "\r\n").encode("utf-8-sig")
    assert from_file(tmp_path, saved) == from_file(tmp_path, text) != Config()


def test_lists_come_from_every_source(tmp_path):
    both = ("10.0.0.1", "::1")
    assert from_file(tmp_path, "trust = ['10.0.0.1', '::1']").trust == both
    assert from_file(tmp_path, "trust = '10.0.0.1'").trust == both[:1]
    assert load_config({}, {"PACNET_TRUST": "10.0.0.1, [::1]"}).trust == both
    assert load_config({"trust": ["::ffff:10.0.0.1", "::1"]}, {}).trust == both


def test_paths_in_the_file_are_relative_to_it(tmp_path):
    config = from_file(tmp_path, "data_dir = 'data'\nmaze = ['classic', 'mine.txt']")
    assert config.data_dir == tmp_path / "data"
    assert config.maze == ("classic", str(tmp_path / "mine.txt"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("max_roms = 3", "unknown key 'max_roms': did you mean max_rooms?"),
        ("max-rooms = 3", "did you mean max_rooms?"),
        ("PORT = 3", "did you mean port?"),
        ("[room]\nlives = 3", "section 'room'"),
        ("lives = 0", "must be a whole number from 1 to 9"),
        ("lives = true", "must be a whole number from 1 to 9"),
        ("port = [1]", "must be a whole number"),
        ("mode = 'vs'", "must be one of classic, versus"),
        ("bind = 'example.org'", "must be an IP address"),
        ("public_address = 'a; b'", "must be a host name"),
        ("password = 0x1F", "in quotes"),
        ("password = ''", "1 to 128 characters"),
        ("password = 'a'\npassword_file = 'b'", "keep one"),
        ("password_file = 'missing'", "cannot read"),
        (r'data_dir = "C:\temp"', "'single quotes'"),
        (r'maze = ["classic", "D:\new.txt"]', "'single quotes'"),
        ("mode = versus", "line 1"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("port = 1".encode("utf-16"), "save it as UTF-8"),
        ("#" * 70_000, "over 64 KiB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_gets_one_line_that_names_it(tmp_path, text, message):
    with pytest.raises(PacnetError, match=re.escape(message)) as caught:
        from_file(tmp_path, text)
    assert "\n" not in str(caught.value)


def test_a_misspelt_variable_is_refused_but_a_foreign_one_is_not():
    check_variable_names(["PACNET_PORT", "PACNET_CONFIG", "PACNET_SERVICE_HOST", "PORTS"])
    with pytest.raises(PacnetError, match=r"PACNET_PASWORD .* PACNET_PASSWORD\?"):
        check_variable_names(["PACNET_PASWORD"])


def test_the_stronger_source_chooses_between_password_and_password_file(tmp_path):
    file = tmp_path / "secret"
    file.write_bytes("wakka wakka\r\n".encode("utf-8-sig"))
    flags = {"password_file": str(file)}
    assert from_file(tmp_path, "password = 'old'", flags).password == "wakka wakka"
    assert from_file(tmp_path, "password_file = 'secret'", PACNET_PASSWORD="new").password == "new"


@pytest.mark.parametrize(
    "saved", ["a plum \r\n", "a plum\n \n", "\n\ta plum\u00a0\r", "\ufeffa plum"]
)
def test_what_surrounds_the_password_in_a_file_is_not_part_of_it(tmp_path, saved):
    (tmp_path / "secret").write_bytes(saved.encode())
    assert from_file(tmp_path, "password_file = 'secret'").password == "a plum"


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("plum\r\n".encode("utf-16"), "saved as UTF-16"),
        ("plümm".encode("cp1252"), "not UTF-8"),
        (b"plum\npear\n", "several lines"),
        ("pl\u200bum".encode(), "U+200B"),
        (b" \n", "1 to 128 characters"),
    ],
    ids=["UTF-16", "ANSI", "two", "unseen", "empty"],
)
def test_a_password_file_that_cannot_be_used_gets_the_real_reason(tmp_path, saved, cause):
    (tmp_path / "secret").write_bytes(saved)
    with pytest.raises(PacnetError, match=re.escape(cause)):
        from_file(tmp_path, "password_file = 'secret'")


def test_a_hosts_text_is_whole_in_a_locale_that_is_not_utf_8(tmp_path):
    file = tmp_path / "pacnet.toml"
    file.write_text("data_dir = 'данные'", encoding="utf-8")
    program = (
        "import os, sys; from pacnet_server.config import load_config;"
        "config = load_config({'config': sys.argv[1], 'name': sys.argv[2]}, os.environ);"
        "config.data_dir.mkdir(); print(ascii([config.name, config.password]))"
    )
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    environ = os.environ | locale | {"PACNET_PASSWORD": "café"}
    printed = subprocess.check_output([sys.executable, "-c", program, file, "Zoë 小"], env=environ)
    assert printed.decode().strip() == ascii(["Zoë 小", "café"])
    assert (tmp_path / "данные").is_dir()


def test_a_password_is_never_shown():
    assert "wakka" not in repr(load_config({}, {"PACNET_PASSWORD": "wakka"}))
    with pytest.raises(PacnetError) as caught:
        load_config({}, {"PACNET_PASSWORD": "wakka" * 99})
    assert "wakka" not in str(caught.value)


def test_finding_the_server_needs_no_password_file():
    config = locate_server({"data_dir": "here"}, {"PACNET_PASSWORD_FILE": "/missing"})
    assert config.data_dir == Path("here")


def test_mutated_files_are_read_or_refused_in_one_line():
    rng = random.Random(1)
    example = re.sub(rb"(?m)^#.*\n", b"", EXAMPLE.read_bytes())
    refused = 0
    for _ in range(1000):
        data = bytearray(example)
        at = rng.randrange(len(data))
        data[at : at + rng.randrange(4)] = rng.choices(b"\"'[]{}=.\\\n\xff 09ax", k=2)
        try:
            values_from_toml(bytes(data), "file")
        except PacnetError as error:
            assert str(error).isprintable()
            refused += 1
    assert 0 < refused < 1000


def test_the_web_options_come_from_any_source(tmp_path):
    (tmp_path / "a.toml").write_text('share = true\nproxy = ["10.0.0.9/24", "::1"]')
    flags = {"config": tmp_path / "a.toml", "public_url": "HTTPS://Example.org/pacman"}
    config = load_config(flags, {})
    assert (config.share, config.proxy) == (True, ("10.0.0.0/24", "::1"))
    assert str(config.public_url) == "https://example.org/pacman/"
    assert not load_config(flags, {"PACNET_SHARE": "no"}).share
    assert load_config({"bind": "[fe80::20%lan]"}, {}).bind == "fe80::20%lan"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ({"public_url": "example.org"}, "--public-url must be a link such as https://"),
        ({"public_url": "https://example.org/#code=A"}, "--public-url must be"),
        ({"proxy": ["caddy"]}, "--proxy must be an IP address or a network"),
        ({"share": True, "no_web": True}, "leave out --no-web"),
    ],
)
def test_bad_web_options_are_refused_with_the_cause(flags, cause):
    with pytest.raises(PacnetError, match=cause):
        load_config(flags, {})
