import json
import sys

import pytest
import pytest_twisted
from twisted.internet import reactor
from twisted.internet.threads import deferToThread

from pacnet_server.admin.channel import ask, running_servers
from pacnet_server.admin.channel_listener import ChannelListener
from pacnet_shared.errors import PacnetError


def refuse():
    raise PacnetError("nobody has that name")


@pytest.fixture(params=["d", "too long for a socket" * 6], ids=["short", "long"])
def data_dir(request, tmp_path_factory):
    return tmp_path_factory.mktemp("c") / request.param


@pytest_twisted.async_yield_fixture()
async def listener(data_dir):
    listener = ChannelListener(reactor, data_dir, 5, {"echo": lambda text: text, "kick": refuse})
    yield listener
    await listener.close()
    assert list((data_dir / "running").iterdir()) == []


@pytest_twisted.ensureDeferred
async def test_a_command_finds_the_server_and_gets_its_answer_or_its_refusal(listener, data_dir):
    (server,) = await deferToThread(running_servers, data_dir)
    assert server.game_port == 5
    assert await deferToThread(ask, server, "echo", text="two\nlines é") == "two\nlines é"
    with pytest.raises(PacnetError, match="nobody has that name"):
        await deferToThread(ask, server, "kick")


@pytest_twisted.ensureDeferred
async def test_nothing_is_done_without_the_secret(listener):
    for secret in ("", "é", None):
        with pytest.raises(PacnetError, match="secret is wrong"):
            await deferToThread(ask, listener.server._replace(secret=secret), "echo", text="")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_other_users_can_read_neither_card_nor_socket(listener):
    folder = listener.server.path.parent
    assert {path.stat().st_mode & 0o77 for path in (folder, *folder.iterdir())} == {0}


@pytest_twisted.ensureDeferred
async def test_the_card_of_a_dead_server_is_cleared_away(data_dir):
    dead = ChannelListener(reactor, data_dir, 5, {})
    await dead.close()
    dead.server.path.write_bytes(dead.server.to_json())
    newer = dead.server.path.with_name("newer.json")
    newer.write_text(json.dumps({"version": 2}))
    assert running_servers(data_dir) == []
    assert list(newer.parent.iterdir()) == [newer]
