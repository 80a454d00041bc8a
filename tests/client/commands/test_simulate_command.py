import json
from pathlib import Path

import pytest

from pacnet_client.cli import main

NINTH_KEY = Path(__file__).parents[2] / "data" / "traces" / "level21-ninth-key.json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_ninth_key_clears_its_board(tmp_path, capsys, encoding):
    path = tmp_path / "key.json"
    path.write_text(NINTH_KEY.read_text(), encoding=encoding, newline="\r\n")
    assert main(["simulate", str(path)]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["caught"], result["cleared_frame"], result["score"]) == (None, 3808, 12_600)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "is not JSON"),
        ("[]", "expected an object"),
        ('{"level": 0, "inputs": []}', '"level" must be'),
        ('{"inputs": [[0, "left"], [5, "north"]]}', "input 2 must be"),
    ],
)
def test_a_bad_file_gets_one_line_that_names_the_cause(tmp_path, capsys, text, cause):
    path = tmp_path / "bad.json"
    path.write_text(text)
    assert main(["simulate", str(path)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
