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
