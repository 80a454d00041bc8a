import pytest

from pacnet_shared.errors import BadData
from pacnet_shared.typed_text import decode_text, read_toml

TYPED = 'port = 1\nname = "Zoë"\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"], ids=["LF", "CRLF", "CR"])
def test_a_file_reads_the_same_from_any_system(encoding, line_end):
    assert decode_text(TYPED.replace("\n", line_end).encode(encoding)) == TYPED


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (TYPED.encode("utf-16"), "saved as UTF-16"),
        (TYPED.encode("utf-16-be"), "saved as UTF-16"),
        (TYPED.encode("cp1252"), "line 2 is not UTF-8"),
        (rb"{\rtf1\ansi port = 1}", "rich text"),
        ("a = 1\nname = \u201cZoë\u201d".encode(), "line 2.*curly"),
        ("port =\u00a01".encode(), "not a plain space"),
        (b"```toml\nport = 1\n```", "remove the lines"),
        (rb'data_dir = "C:\Users\zoe"', "single quotes"),
        (b"# \xe2\x80\x9cfine\xe2\x80\x9d\nport =", r"at line 2\)$"),
    ],
    ids=["UTF-16", "no mark", "ANSI", "RTF", "quotes", "space", "fence", "path", "no advice"],
)
def test_what_an_editor_did_to_a_file_is_named(data, cause):
    with pytest.raises(BadData, match=cause):
        read_toml(decode_text(data))
