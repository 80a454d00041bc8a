"""Friends join by a link, and play with someone at a desktop."""

import shutil

import pytest

from pacnet_shared.geometry import DOWN, LEFT, RIGHT, UP
from pacnet_shared.rules.seats import BLINKY, PACMAN, PINKY
from tests.browser.conftest import missing
from tests.browser.rig import PHONE
from tests.e2e.proxy import HOST

PASSWORD = "open sesame"


def stick_at(desktop, seat):
    """What the desktop has heard, through the server, of the stick of whoever has this seat."""
    return desktop.session.state.actor(seat).stick


def wait_until_in_step(world, desktop, *tabs):
    """Each checks its game against the server's checksum once more, and finds it right."""
    before = [desktop.checks, *(tab.ask("checks()") for tab in tabs)]
    world.until(lambda: desktop.checks > before[0])
    for tab, checks in zip(tabs, before[1:], strict=True):
        world.until(lambda tab=tab, checks=checks: tab.ask("checks()") > checks)
        assert tab.ask("session().desyncs, session().game.follower.predictor.desynced_at") == [
            0,
            None,
        ]
    assert desktop.session.desyncs == 0
    assert desktop.session.game.follower.predictor.desynced_at is None


@pytest.mark.timeout(240)
@pytest.mark.parametrize("scheme", ["http", "https"])
def test_a_party(world, scheme, tmp_path):
    if scheme == "https" and not shutil.which("caddy"):
        missing("Caddy is not installed")
    (tmp_path / "password").write_text(PASSWORD)
    proxy = ("--proxy", HOST) if scheme == "https" else ()
    server = world.server("--password-file", tmp_path / "password", "--lives", 9, *proxy)
    port = world.caddy(server) if proxy else server.port
    homes = [f"{scheme}://{HOST}:{world.line(port, f'127.0.0.{n}').port}/" for n in (2, 3, 4)]
    desktop = world.desktop(server, "Dee", PINKY, PASSWORD)
    code = world.until(lambda: desktop.session.view.code)

    # The link has all that is needed.
    ann = world.visit(f"{homes[0]}#as=pacman&name=Ann&code={code}")
    world.until(lambda: ann.seat == PACMAN)
    for key, direction in (("ArrowRight", RIGHT), ("w", UP)):
        ann.page.keyboard.down(key)
        world.until(lambda direction=direction: stick_at(desktop, PACMAN) == direction)
        ann.page.keyboard.up(key)

    # This link has neither a name nor the code, and the first code typed is wrong.
    bob = world.visit(f"{homes[1]}#as=blinky", **PHONE | {"device_scale_factor": 1.5})
    bob.page.get_by_label("Your name").fill("Bob")
    bob.page.get_by_label("Invite code").fill(code[::-1] if code != code[::-1] else "X")
    bob.page.get_by_role("button", name="Play").tap()
    world.until(bob.page.locator("#field").is_visible)
    assert "code" in bob.ask("session().failure.text")
    bob.page.locator("#field").fill(code.lower())
    bob.page.keyboard.press("Enter")
    world.until(lambda: bob.seat == BLINKY)
    bob.touch("Start", (200, 200))
    for point, direction in (((120, 200), LEFT), ((120, 320), DOWN)):
        bob.touch("Move", point)
        world.until(lambda direction=direction: stick_at(desktop, BLINKY) == direction)
    bob.touch("End")
    assert bob.page.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]

    watcher = world.visit(f"{homes[2]}#watch&code={code}")
    world.until(lambda: watcher.ask("session() and (session().room or session().failure)"))
    assert watcher.ask("session().failure") is None
    assert watcher.ask("session().own_players") == []
    wait_until_in_step(world, desktop, ann, bob, watcher)
    watcher.page.close()
    transports = {each["name"]: each["transport"] for each in server.status()["members"]}
    assert (transports["Ann"], transports["Bob"]) == ("websocket", "websocket")
    link = ann.ask("session().link(app.now_s)._asdict()")
    assert (link["transport"], link["udp_blocked"]) == ("websocket", False)

    # A reload asks for nothing, and gives back the same players: Bob, and a friend at his screen.
    bob.run("app.top.stay.couch.add_guest('wasd', 'Cy')")
    players = world.until(lambda: bob.ask("session().own_players[1:] and session().own_players"))
    bob.page.reload(wait_until="domcontentloaded")
    world.until(lambda: bob.seat == BLINKY)
    assert bob.ask("session().own_players") == players
    assert bob.ask("app.top.stay.couch.player_for('wasd')") == players[1]
    assert sorted(each.name for each in desktop.session.view.people if each.players) == [
        "Ann",
        "Bob",
        "Dee",
    ]

    server.command("ban", "Bob")
    assert "ban" in world.until(lambda: bob.ask("session().failure and session().failure.text"))
    wait_until_in_step(world, desktop, ann)
    assert ann.ask("session().reconnects") == 0
    assert "127.0.0.3" in server.command("ban")
