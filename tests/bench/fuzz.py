"""Coverage-guided fuzzing of the decoders: `python -m tests.bench.fuzz NAME SECONDS`.

Needs `pip install atheris` (Linux or macOS). A decoder may return or raise BadData; anything else
stops the run and leaves the input in the folder that is named at the start.
"""

import argparse
import contextlib
import logging
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import atheris

from pacnet_shared.errors import BadData, PacnetError

SLOWEST_INPUT_S = 10
INSTRUMENTED = ["pacnet_shared", "pacnet_server", "pacnet_client", "h11", "wsproto"]


class Target(NamedTuple):
    decode: Callable[[bytes], object]
    examples: list[bytes]


# Each target imports what it tests, so that the import is instrumented.
def maze() -> Target:
    from pacnet_shared.mazes.reader import read_maze
    from tests.shared.odd_mazes import SAMPLES, assert_sound

    def decode(data: bytes) -> None:
        accepted = read_maze(data.decode(errors="replace"))
        try:
            assert_sound(accepted)
        except BadData as error:
            raise AssertionError("the reader refused its own spelling") from error

    typed = [path.read_bytes() for path in SAMPLES]
    return Target(decode, typed + [read_maze(text.decode()).text.encode() for text in typed])


def keyframe() -> Target:
    from pacnet_shared.rules.keyframe import encode_keyframe
    from tests.shared.odd_replays import example_states, play_keyframe

    return Target(play_keyframe, [encode_keyframe(state) for state in example_states()])


def replay() -> Target:
    from tests.shared.odd_replays import example_replays, play_replay, reframed

    def decode(data: bytes) -> None:
        # With its CRCs put right, a mutation gets past the framing.
        play_replay(reframed(data) if len(data) % 8 else data)

    return Target(decode, example_replays())


def config() -> Target:
    from pacnet_server.config import values_from_toml

    def decode(data: bytes) -> None:
        try:
            values_from_toml(data, "file")
        except PacnetError as error:
            assert str(error).isprintable()

    example = (Path(__file__).parents[2] / "deploy" / "pacnet.toml").read_bytes()
    return Target(decode, [line.removeprefix(b"# ") for line in example.splitlines()] + [example])


def discovery() -> Target:
    from pacnet_shared.protocol import discovery as wire

    def decode(data: bytes) -> None:
        with contextlib.suppress(BadData):
            assert len(wire.decode_query(data)) == wire.TOKEN_BYTES
        token, listing = wire.decode_reply(data)
        assert "\x1b" not in listing.name + listing.release
        assert len(wire.encode_reply(token, listing)) <= wire.QUERY_BYTES

    listing = wire.Listing(7, "0.1.0", "Zoë's attic", 3, 2, True)
    return Target(decode, [wire.encode_query(bytes(8)), wire.encode_reply(bytes(8), listing)])


def tcp() -> Target:
    from tests.odd_traffic import frame_examples, play_frames

    return Target(play_frames, frame_examples())


def udp() -> Target:
    from tests.odd_traffic import payload_examples, play_payloads

    return Target(play_payloads, payload_examples())


def web() -> Target:
    from tests.odd_requests import play_request, request_examples

    return Target(play_request, request_examples())


def paste() -> Target:
    from pacnet_client.online.address import parse_address
    from pacnet_client.online.destination import Destination
    from pacnet_client.online.pasted import destination_from_text

    def decode(data: bytes) -> None:
        try:
            address = destination_from_text(data.decode(errors="replace"), Destination()).address
        except PacnetError:
            return
        assert str(parse_address(address)) == address

    link = b"https://[::1]:4/a/#as=inky&name=Zo%C3%AB&room=a+b&code=KXMPTR&watch"
    command = b"pacnet join 'a:1' --room=b --as inky --fingerprint " + b"ab" * 16 + b"  # near"
    return Target(decode, [link, command, b"http://a.b:5/", b"fe80::1%lan"])


TARGETS = {
    "paste": paste,
    "web": web,
    "tcp": tcp,
    "udp": udp,
    "config": config,
    "discovery": discovery,
    "maze": maze,
    "keyframe": keyframe,
    "replay": replay,
}


class RaiseOnError(logging.Handler):
    """The hub contains a fault in a room and logs it, but here it is a finding."""

    def emit(self, record: logging.LogRecord) -> None:
        raise AssertionError(self.format(record))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=TARGETS)
    parser.add_argument("seconds", type=int)
    args = parser.parse_args()
    logging.getLogger().addHandler(RaiseOnError(logging.ERROR))
    with atheris.instrument_imports(include=INSTRUMENTED):
        target = TARGETS[args.name]()

    folder = Path(tempfile.mkdtemp(prefix=f"pacnet-fuzz-{args.name}-"))
    print(f"Inputs and findings go to {folder}", flush=True)
    for number, example in enumerate(target.examples):
        (folder / f"example-{number}").write_bytes(example)

    def try_input(data: bytes) -> None:
        with contextlib.suppress(BadData):
            target.decode(data)

    options = [f"-max_total_time={args.seconds}", f"-timeout={SLOWEST_INPUT_S}"]
    atheris.Setup([sys.argv[0], *options, f"-artifact_prefix={folder}/", str(folder)], try_input)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
