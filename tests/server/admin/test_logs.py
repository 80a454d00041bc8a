import json
import logging
import threading

from pacnet_server.admin.logs import LogWriter, as_json, as_text


def event(message="player joined", exc_info=None, **fields):
    record = {"msg": message, "levelname": "INFO", "created": 0, "msecs": 7, "exc_info": exc_info}
    return logging.makeLogRecord(record | {"fields": fields})


def test_text_quotes_what_could_pass_for_another_field_or_line():
    line = as_text(event(name="Zoë seat=1", chat="a\n\x1b[2J\u2028", room=3))
    assert line == (
        '1970-01-01T00:00:00.007Z INFO player joined name="Zoë seat=1"'
        r" chat=a\n\x1b[2J\u2028 room=3"
    )


def test_json_keeps_a_field_that_shares_a_name_with_ours():
    assert json.loads(as_json(event(level=3))) == {
        "time": "1970-01-01T00:00:00.007Z",
        "level": "info",
        "event": "player joined",
        "level_": 3,
    }


def test_a_traceback_stays_on_its_events_line():
    record = event(exc_info=(ValueError, ValueError("two\nlines"), None))
    for line in (as_text(record), as_json(record)):
        assert "ValueError: two" in line and "\n" not in line


def test_a_blocked_reader_costs_lines_but_no_time_and_the_loss_is_counted():
    unblocked, caught_up, lines = threading.Event(), threading.Event(), []

    def write(line):
        unblocked.wait()
        lines.append(json.loads(line))
        if len(lines) == 10_000:
            caught_up.set()

    writer = LogWriter(write, as_json)
    for _ in range(10_050):
        writer.handle(event())
    assert lines == []
    unblocked.set()
    assert caught_up.wait(20)
    writer.handle(event("later"))
    writer.close()
    *kept, gap, last = lines
    assert (len(kept) + gap["n"], last["event"]) == (10_050, "later")


def test_a_console_gets_its_own_encoding_and_escapes_for_the_letters_that_it_lacks():
    lines = []
    writer = LogWriter(lines.append, as_text, "cp850")
    writer.handle(event(room="Zoë小"))
    writer.close()
    assert lines[0].decode("cp850").endswith("room=Zoë\\u5c0f\n")
