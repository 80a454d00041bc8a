import subprocess
import sys

import pytest

from pacnet_client.commands.bot_files import load_brain
from pacnet_shared.errors import PacnetError

BOT = 'NAME = "Zoë"\r\ndef move(view):\r\n    return "left"\r\n'


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (BOT.encode("utf-16"), "saved as UTF-16"),
        (BOT.encode("cp1252"), "line 1 is not UTF-8"),
        (rb"{\rtf1\ansi def move(view):}", "rich text"),
    ],
    ids=["UTF-16", "ANSI", "RTF"],
)
def test_a_bot_that_was_saved_wrongly_is_told_so(tmp_path, saved, cause):
    (tmp_path / "bot.py").write_bytes(saved)
    with pytest.raises(PacnetError, match=cause):
        load_brain(str(tmp_path / "bot.py"))


def test_watching_a_bot_that_hangs_ends_with_where_it_was(tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text("import time\ntime.sleep(60)\n")
    line = [sys.executable, "-m", "pacnet_client", "play", "--brain", bot, "--timeout", "0.1"]
    ended = subprocess.run(line, capture_output=True, text=True, timeout=30)
    assert ended.returncode == 1
    assert "Timeout" in ended.stderr
    assert 'bot.py", line 2' in ended.stderr
