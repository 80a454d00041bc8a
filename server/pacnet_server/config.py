"""The server's options, each declared once for flags, the environment and a TOML file.

A flag beats the environment, which beats the file. `--max-rooms` is `PACNET_MAX_ROOMS` in the one
and `max_rooms` in the other.
"""

import difflib
import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from ipaddress import ip_network
from pathlib import Path
from typing import Any, Final, NamedTuple

import platformdirs

from pacnet_server.lobby.addresses import parse_ip
from pacnet_shared.disk.reading import read_head
from pacnet_shared.disk.replay_folder import QUOTA_BYTES
from pacnet_shared.errors import BadData, PacnetError
from pacnet_shared.limits import DEFAULT_PORT, PASSWORD_CHARS
from pacnet_shared.links import Site, parse_site
from pacnet_shared.mazes.shipped import shipped_names
from pacnet_shared.protocol.discovery import SERVER_NAME_CHARS
from pacnet_shared.rules.settings import CHOICES, Choice, Settings, describe
from pacnet_shared.text import clean_text, from_console
from pacnet_shared.typed_text import WINDOWS_PATH_ADVICE, decode_text, read_toml, suggest

MIB: Final = 1024 * 1024

_PREFIX: Final = "PACNET_"
_CONFIG_VARIABLE: Final = f"{_PREFIX}CONFIG"
_FILE_BYTES: Final = 64 * 1024
# With a room and a code after it, a link must fit its message and a QR code.
_URL_CHARS: Final = 160
_HOST_AND_PORT: Final = re.compile(r"([\w.-]{1,253}|\[[0-9a-fA-F:.]+\])(:[0-9]{1,5})?")


def _usual_data_dir() -> Path:
    try:
        return platformdirs.user_data_path("pacnet-server", appauthor=False)
    except RuntimeError:
        raise PacnetError("this user has no home folder: give a --data-dir") from None


@dataclass(frozen=True)
class Config:
    bind: str | None = None
    port: int = DEFAULT_PORT
    public_address: str | None = None
    public_url: Site | None = None
    proxy: tuple[str, ...] = ()
    share: bool = False
    no_web: bool = False
    name: str = "pacnet"
    data_dir: Path = field(default_factory=_usual_data_dir)
    password: str | None = field(default=None, repr=False)
    max_rooms: int = 64
    replay_quota_mib: int = QUOTA_BYTES // MIB
    trust: tuple[str, ...] = ()
    log_format: str = "text"
    maze: tuple[str, ...] = ("classic",)
    settings: Settings = field(default_factory=Settings)


class Option(NamedTuple):
    """`parse` takes text from any source, and raises ValueError unless it is as `expected`."""

    name: str
    metavar: str
    help: str
    expected: str
    parse: Callable[[str], object]
    repeats: bool = False

    @property
    def is_switch(self) -> bool:
        """Its flag takes no value."""
        return self.parse is _yes_or_no

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def variable(self) -> str:
        return _PREFIX + self.name.upper()


def _among(choice: Choice) -> Option:
    numeric = isinstance(choice.values, range)

    def parse(text: str) -> int | str:
        value = int(text) if numeric else text.strip().lower()
        if value not in choice.values:
            raise ValueError
        return value

    metavar = "N" if numeric else "|".join(map(str, choice.values))
    return Option(choice.name, metavar, choice.help, describe(choice.values), parse)


def _ip(text: str) -> str:
    text = text.strip("[] ")
    return "127.0.0.1" if text == "localhost" else str(parse_ip(text))


def _bind(text: str) -> str:
    """A link-local address keeps its zone, without which it cannot be bound."""
    return _ip(text) + "".join(text.strip("[] ").partition("%")[1:])


def _network(text: str) -> str:
    return str(ip_network(text.strip(), strict=False)) if "/" in text else _ip(text)


def _url(text: str) -> Site:
    try:
        site = parse_site(text.strip())
    except PacnetError:
        raise ValueError from None
    if len(str(site)) > _URL_CHARS or set(text) & set("#?"):
        raise ValueError
    return site


def _yes_or_no(text: str) -> bool:
    word = text.strip().lower()
    if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise ValueError
    return word in ("true", "yes", "on", "1")


def _host(text: str) -> str:
    return text if _HOST_AND_PORT.fullmatch(text) else _ip(text)


def _name(text: str) -> str:
    name = clean_text(text, SERVER_NAME_CHARS + 1)
    if not 0 < len(name) <= SERVER_NAME_CHARS:
        raise ValueError
    return name


def _file_name(text: str) -> str:
    if not text or "\0" in text:
        raise ValueError
    try:
        os.fsencode(text)
    except UnicodeEncodeError:
        # The locale lacks its letters, so whatever made the file will have used UTF-8.
        return os.fsdecode(text.encode())
    return text


def _path(text: str) -> Path:
    try:
        return Path(_file_name(text)).expanduser()
    except RuntimeError:  # ~nobody-by-that-name
        raise ValueError from None


def _password(text: str) -> str:
    text = from_console(text)
    if not 0 < len(text) <= PASSWORD_CHARS or not text.isprintable():
        raise ValueError
    return text


_IP: Final = "an IP address, such as 192.168.1.20"
# Never a flag, since anyone on the machine can list those.
PASSWORD: Final = Option(
    "password", "", "", f"one line of 1 to {PASSWORD_CHARS} characters", _password
)
PORT: Final = _among(Choice("port", "for both TCP and UDP; 0 picks a free one", range(65536)))
DATA_DIR: Final = Option(
    "data_dir", "DIR", "where scores, replays, bans and the key are kept", "a folder", _path
)
SERVER_OPTIONS: Final = (
    Option("bind", "ADDR", "listen on this address only, instead of all", _IP, _bind),
    PORT,
    Option(
        "public_address",
        "HOST[:PORT]",
        "the address to give to friends on the internet",
        "a host name or an IP address, with or without a port",
        _host,
    ),
    Option(
        "public_url",
        "URL",
        "the link to give to friends, when a reverse proxy is in front",
        f"a link such as https://pacnet.example.org, of up to {_URL_CHARS} characters",
        _url,
    ),
    Option(
        "proxy",
        "ADDR",
        "believe this reverse proxy about who its visitors are",
        "an IP address or a network, such as 127.0.0.1 or 10.0.0.0/24",
        _network,
        repeats=True,
    ),
    Option(
        "share",
        "",
        "open a link for the internet, through Cloudflare; needs cloudflared",
        "true or false",
        _yes_or_no,
    ),
    Option("no_web", "", "serve no web page and no WebSocket", "true or false", _yes_or_no),
    Option("name", "TEXT", "the server's name", f"1 to {SERVER_NAME_CHARS} characters", _name),
    DATA_DIR,
    Option("password_file", "FILE", "ask players for the password in this file", "a file", _path),
    _among(Choice("max_rooms", "the most rooms at once", range(1, 1001))),
    _among(Choice("replay_quota_mib", "disk space for recorded games", range(1, 1_000_001))),
    Option("trust", "ADDR", "lift the per-address limits for this address", _IP, _ip, repeats=True),
    _among(Choice("log_format", "how events are written to standard error", ("text", "json"))),
)
ROOM_OPTIONS: Final = (
    Option(
        "maze", "NAME|FILE", "play these in turn", "a maze's name or file", _file_name, repeats=True
    ),
    *map(_among, CHOICES),
)
_OPTIONS: Final = {option.name: option for option in (*SERVER_OPTIONS, *ROOM_OPTIONS, PASSWORD)}

Values = dict[str, Any]


def load_config(flags: Mapping[str, Any], environ: Mapping[str, str]) -> Config:
    """`flags` has text by option name (a list if it repeats), and perhaps a file under "config"."""
    return _merged(_layers(flags, environ))


def locate_server(flags: Mapping[str, Any], environ: Mapping[str, str]) -> Config:
    """Only the folder and the port, so that the operator's commands need no password file."""
    wanted = (DATA_DIR.name, PORT.name)
    layers = _layers(flags, environ)
    return _merged([{name: layer[name] for name in wanted if name in layer} for layer in layers])


def values_from_toml(data: bytes, source: str) -> Values:
    try:
        table = read_toml(decode_text(data))
    except BadData as error:
        raise PacnetError(f"{source}: {error}") from None
    values = {}
    for key, value in table.items():
        if type(value) is dict:
            raise PacnetError(f"{source} has a section {key!r}: put every key at the top level")
        if key not in _OPTIONS:
            raise PacnetError(f"{source} has an unknown key {key!r}: {suggest(key, _OPTIONS)}")
        option = _OPTIONS[key]
        items = value if option.repeats and type(value) is list else [value]
        # A password of 0x1F or 1_000 would silently become another.
        allowed = (str,) if option is PASSWORD else (str, bool) if option.is_switch else (str, int)
        if any(type(item) not in allowed for item in items):
            quotes = "" if option.metavar == "N" or option.is_switch else ", in quotes"
            raise PacnetError(f"{key} in {source} must be {option.expected}{quotes}")
        # In double quotes, "C:\temp" has a tab in it.
        is_path = option.parse in (_path, _file_name)
        if is_path and any(re.search("[\b\t\n\f\r]", str(item)) for item in items):
            raise PacnetError(f"{key} in {source} has a \\ escape: {WINDOWS_PATH_ADVICE}")
        values[key] = _parsed(option, items, f"{key} in {source}")
    return values


def check_variable_names(environ: Iterable[str]) -> None:
    """Refuses near misses only, since the environment is not ours alone."""
    known = [*_OPTIONS, "config"]
    for variable in environ:
        name = variable.removeprefix(_PREFIX).lower()
        if variable.startswith(_PREFIX) and name not in known:
            for near in difflib.get_close_matches(name, known, n=1, cutoff=0.75):
                raise PacnetError(f"{variable} is unknown: did you mean {_PREFIX}{near.upper()}?")


def _layers(flags: Mapping[str, Any], environ: Mapping[str, str]) -> list[Values]:
    """What each source says, the weakest first."""
    from_flags, from_environ = {}, {}
    for name, option in _OPTIONS.items():
        if (given := flags.get(name)) is not None:
            from_flags[name] = _parsed(option, given if option.repeats else [given], option.flag)
        if text := environ.get(option.variable):
            texts = [part.strip() for part in text.split(",")] if option.repeats else [text]
            from_environ[name] = _parsed(option, texts, option.variable)
    file = flags.get("config") or environ.get(_CONFIG_VARIABLE)
    return [_from_file(Path(file)) if file else {}, from_environ, from_flags]


def _from_file(path: Path) -> Values:
    """Paths in the file are relative to it, wherever the server is started."""
    values = values_from_toml(_read(path), str(path))
    for name, value in values.items():
        if isinstance(value, Path):
            values[name] = path.parent / value
        elif name == "maze":
            values[name] = tuple(
                maze if maze.lower() in shipped_names() else str(path.parent / maze)
                for maze in value
            )
    return values


def _parsed(option: Option, items: Iterable[str | int], where: str) -> object:
    try:
        values = tuple(option.parse(str(item)) for item in items)
    except ValueError:
        # The value is left out, as it may be a password.
        raise PacnetError(f"{where} must be {option.expected}") from None
    return values if option.repeats else values[0]


def _merged(layers: list[Values]) -> Config:
    values: Values = {}
    for layer in layers:
        if "password" in layer and "password_file" in layer:
            raise PacnetError("both a password and a password file are set: keep one")
        if "password" in layer:
            values.pop("password_file", None)
        values |= layer
    if file := values.pop("password_file", None):
        values["password"] = _password_in(file)
    if values.get("no_web") and (values.get("share") or values.get("public_url")):
        raise PacnetError("--share and --public-url need the web page: leave out --no-web")
    chosen = {choice.name: values.pop(choice.name) for choice in CHOICES if choice.name in values}
    return Config(**values, settings=Settings(**chosen))


def _password_in(file: Path) -> object:
    """Without the spaces and blank lines around it, which nobody can see."""
    try:
        text = decode_text(_read(file)).strip()
    except BadData as error:
        raise PacnetError(f"{file}: {error}") from None
    if "\n" in text:
        raise PacnetError(f"{file} has several lines of text: leave only the password")
    if hidden := next((char for char in text if not char.isprintable()), None):
        raise PacnetError(f"{file} has the unseen character U+{ord(hidden):04X}: type it afresh")
    return _parsed(PASSWORD, [text], f"the password in {file}")


def _read(path: Path) -> bytes:
    data = read_head(path, _FILE_BYTES)
    if len(data) > _FILE_BYTES:
        raise PacnetError(f"{path} is over {_FILE_BYTES // 1024} KiB: is it the right file?")
    return data
