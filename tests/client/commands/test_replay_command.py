import io
import json
import subprocess
import sys
from pathlib import Path

import pygame
import pytest
from PIL import Image, ImageChops, ImageSequence

from pacnet_client.cli import main
from pacnet_client.commands import replay as command
from pacnet_client.desktop import clips
from pacnet_client.render.film import Camera, Clip
from pacnet_shared.disk.reading import open_replay
from pacnet_shared.replay import format as fmt
from tests.shared.odd_replays import blocks_of, file_of

DATA = Path(__file__).parents[2] / "data"
CLASSIC = DATA / "classic.pacreplay"
# What these games came to when they were played. Every later release must agree.
EXPECTED = json.loads((DATA / "replays.json").read_bytes())


def verify(tmp_path, data):
    (tmp_path / "game.pacreplay").write_bytes(data)
    return main(["replay", str(tmp_path / "game.pacreplay"), "--verify"])


@pytest.mark.parametrize("name", ["classic.pacreplay", "versus.pacreplay"])
def test_the_committed_games_play_to_the_same_score_catches_and_last_tick(name, capsys):
    assert main(["replay", str(DATA / name), "--verify"]) == 0
    out = capsys.readouterr().out
    assert (
        "score {score}, catches {catches}, last tick {last_tick},".format(**EXPECTED[name]) in out
    )


def test_verifying_needs_no_pygame():
    script = "import sys, pacnet_client.cli as c; sys.modules['pygame'] = None; sys.exit(c.main())"
    words = [sys.executable, "-c", script, "replay", DATA / "versus.pacreplay", "--verify"]
    assert subprocess.run(words, capture_output=True, check=True).stdout.startswith(b"verified")


def test_a_file_cut_short_verifies_up_to_the_cut_and_says_so(tmp_path, capsys):
    assert verify(tmp_path, CLASSIC.read_bytes()[:2000]) == 0
    assert "cut short" in capsys.readouterr().out


def test_a_raised_score_fails_in_one_line(tmp_path, capsys):
    blocks = blocks_of(CLASSIC.read_bytes())
    next(block for block in blocks if block[0] == fmt.CHUNK)[2] += 10
    assert verify(tmp_path, file_of(blocks, CLASSIC.read_bytes()[: len(fmt.PREAMBLE)])) == 1
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert "game.pacreplay: the score at 0:0" in err


def test_a_long_check_shows_progress(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(command, "_PROGRESS_EVERY_S", 0)
    assert verify(tmp_path, CLASSIC.read_bytes()[:2000]) == 0
    assert "checked 0:00 of" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("path", "cause"), [("missing", "cannot read"), (__file__, "not a pacnet")]
)
def test_a_wrong_file_is_refused_before_any_window_opens(path, cause, capsys):
    assert main(["replay", path]) == 1
    assert cause in capsys.readouterr().err


def test_a_clip_shows_that_stretch_at_its_true_speed(tmp_path, capsys):
    out = tmp_path / "clip.gif"
    assert main(["replay", str(CLASSIC), "--gif", str(out), "--from", "0:06", "--to", "7.5"]) == 0
    assert "drawn 0:00 of 0:01" in capsys.readouterr().err
    assert out.stat().st_size < 1.5 * 300_000
    with Image.open(out) as gif:
        assert sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif)) == 1500
        last = gif.convert("RGB")
    drawn = Camera(Clip(open_replay(CLASSIC), 0, 1)).frame_at(448)
    truth = Image.frombytes("RGB", drawn.size, pygame.image.tobytes(drawn, "RGB"))
    # The palette shifts colours a little. A figure out of place would differ by 200 or more.
    assert max(high for _, high in ImageChops.difference(last, truth).getextrema()) < 80


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--gif {0}/a.gif --from 9999", "start the clip sooner"),
        ("--gif {0}/a.gif --from 5 --to 5", "end after it starts"),
        ("--gif {0}/missing/a.gif --to 0.1", "Cannot write"),
        ("--gif {0}/game.pacreplay", "is not a GIF"),
        ("--from 5", "add --gif"),
    ],
)
def test_a_clip_that_cannot_be_made_is_one_line_and_spoils_nothing(tmp_path, capsys, words, cause):
    game = tmp_path / "game.pacreplay"
    game.write_bytes(CLASSIC.read_bytes())
    assert main(["replay", str(game), *(each.format(tmp_path) for each in words.split())]) == 1
    assert cause in capsys.readouterr().err.splitlines()[-1]
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [CLASSIC.read_bytes()]


def test_a_clip_that_would_be_too_large_gets_fewer_frames(monkeypatch):
    monkeypatch.setattr(clips, "_BYTES_A_TICK", 300)
    monkeypatch.setattr(clips, "_FIRST_FRAME_BYTES", 60_000)
    data = b"".join(piece for _, piece in clips.make_gif(Clip(open_replay(CLASSIC), 300, 480)))
    with Image.open(io.BytesIO(data)) as gif:
        assert 10 < gif.n_frames < 80
    assert len(data) < 60_000 + 180 * 300 + 10_000
